"""From the names that a person types to the published entities."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from heer_ops.errors import UserError
from heer_ops.storage.statements import Row
from heer_ops.storage.views import Published


class Names:
    """Looks all the names up at once. Each may be an id, or an entity's or the news's name in any casing."""

    def __init__(self, published: Published, names: Iterable[str]) -> None:
        self._published = published
        self._meanings: dict[str, list[Row]] = defaultdict(list)
        for row in published.rows("find_entities", names=list(names)):
            self._meanings[row["asked"]].append(row)

    def meanings(self, name: str) -> list[Row]:
        """The likeliest first."""
        return self._meanings[name]

    def entity(self, name: str) -> Row:
        meanings = self._some_meanings(name)
        best = [entity for entity in meanings if entity["fit"] == meanings[0]["fit"]]
        return _only([entity for entity in best if entity["state"] != "ambiguous"] or best, name)

    def possible_pairs(self, one: str, other: str) -> list[tuple[int, int]]:
        return [
            (a["entity_id"], b["entity_id"]) for a, b in product(self.meanings(one), self.meanings(other))
        ]

    def pair(self, one: str, other: str, among: set[frozenset[int]]) -> tuple[Row, Row]:
        """Of namesakes, those are meant that form one of the pairs `among`."""
        pairs = [
            (a, b)
            for a, b in product(self._some_meanings(one), self._some_meanings(other))
            if frozenset((a["entity_id"], b["entity_id"])) in among
        ]
        if not pairs:
            return self.entity(one), self.entity(other)
        best_fit = max(a["fit"] + b["fit"] for a, b in pairs)
        firsts, seconds = zip(*((a, b) for a, b in pairs if a["fit"] + b["fit"] == best_fit), strict=True)
        return _only(firsts, one), _only(seconds, other)

    def complaint(self, name: str) -> str | None:
        """What to say of a name that no entity has."""
        if self.meanings(name):
            return None
        near = [repr(row["name"]) for row in self._published.rows("suggest_names", name=name.strip())]
        remedy = f"did you mean {' or '.join(near)}?" if near else "`heer entities` lists them."
        return f"The news has no entity {name!r}; {remedy}"

    def _some_meanings(self, name: str) -> list[Row]:
        if complaint := self.complaint(name):
            raise UserError(complaint)
        return self.meanings(name)


def _only(entities: Iterable[Row], name: str) -> Row:
    by_id = {entity["id"]: entity for entity in entities}
    if len(by_id) > 1:
        raise UserError(f"Several entities are called {name!r}; give one of their ids: {', '.join(by_id)}.")
    return next(iter(by_id.values()))
