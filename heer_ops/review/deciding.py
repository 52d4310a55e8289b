"""Turns what a person says of names into decisions on entities."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import prod
from typing import Literal

from heer_ops.detection.schema import Schema
from heer_ops.errors import UserError
from heer_ops.review.names import Names
from heer_ops.storage.decisions import Decision
from heer_ops.storage.statements import Row
from heer_ops.storage.views import Published


@dataclass(frozen=True)
class Verdict:
    decision: Literal["accept", "reject"]
    # Each end's id or name, or both with the id first.
    head: Sequence[str]
    tail: Sequence[str]
    # By default, the one that the pair has now, in its direction.
    relation: str | None = None
    reason: str | None = None
    author: str | None = None
    # When it was given, if not now. A later decision on the pair then stands.
    time: datetime | None = None
    # Starts an error's message.
    place: str = ""


@dataclass(frozen=True)
class Reviewer:
    published: Published
    author: str

    def judge(self, verdicts: Sequence[Verdict], schema: Schema) -> list[Decision]:
        """Outdated verdicts and those that stand already are left out. A faulty one refuses them all."""
        names = Names(
            self.published, (name for verdict in verdicts for name in (*verdict.head, *verdict.tail))
        )
        typed = [
            [next(filter(names.meanings, end), end[-1]) for end in (verdict.head, verdict.tail)]
            for verdict in verdicts
        ]
        self.published.choose_pairs(pair for ends in typed for pair in names.possible_pairs(*ends))
        rows = {
            frozenset((row["entity_id_a"], row["entity_id_b"])): row for row in self.published.describe(1)
        }
        pairs = set(rows)
        newest = self.published.connection.sql(
            "select entity_id_a, entity_id_b, max(time)::timestamp from pair_decisions group by all"
        )
        decided_at = {frozenset(pair): time.replace(tzinfo=UTC) for *pair, time in newest.fetchall()}
        decisions: dict[frozenset[int], Decision] = {}
        for verdict, (one, other) in zip(verdicts, typed, strict=True):
            try:
                head, tail = names.pair(one, other, pairs)
                pair = frozenset((head["entity_id"], tail["entity_id"]))
                if verdict.time and pair in decided_at and decided_at[pair] >= verdict.time:
                    continue
                decision = self._decide_on(verdict, head, tail, rows.get(pair), schema)
                if str(decisions.setdefault(pair, decision)) != str(decision):
                    raise UserError("An earlier row says otherwise of this pair; keep one.")
            except UserError as error:
                raise UserError(f"{verdict.place}{error}") from None
        return [decision for pair, decision in decisions.items() if not _stands(decision, rows[pair])]

    def correct_type(self, name: str, type_: str, reason: str | None) -> Decision:
        entity = Names(self.published, [name]).entity(name)
        return self._decision("type", head=entity["name"], head_id=entity["id"], type=type_, reason=reason)

    def merge(self, name: str, into: str, reason: str | None) -> Decision:
        names = Names(self.published, [name, into])
        gone, kept = names.entity(name), names.entity(into)
        if gone["id"] == kept["id"]:
            raise UserError(f"{name!r} and {into!r} are one entity already.")
        for entity in (gone, kept):
            if entity["state"] == "ambiguous":
                raise UserError(
                    f"{entity['name']!r} is ambiguous, so it has no relations to merge;"
                    " say what it means in the file `aliases` of heer.toml."
                )
        # A KG's id must not give way to a minted one.
        ends = (kept, gone) if (gone["state"], kept["state"]) == ("known", "new") else (gone, kept)
        return self._decision("merge", **_ends(*ends), reason=reason)

    def part(self, name: str) -> list[Decision]:
        """Undo the same-as links of an entity."""
        links = list(self.published.rows("list_same_as", entity=name))
        if not links:
            raise UserError(f"{name!r} has no same-as link; `heer same-as` lists them.")
        fields = {"head": "minted_name", "head_id": "minted_id", "tail": "kg_name", "tail_id": "kg_id"}
        return [
            self._decision("different", **{field: link[column] for field, column in fields.items()})
            for link in links
        ]

    def undo(self, typed: Sequence[str], reason: str | None) -> Decision:
        """Take back the decision on a pair, or on the type of one entity."""
        names = Names(self.published, typed)
        now = dict(
            self.published.connection.sql("select id, entity_id from moved_decided_entities").fetchall()
        )

        def fit(name: str | None, id_: str | None, asked: str) -> int:
            """After a merge one entity has several names, so the name that was recorded fits best."""
            if asked.casefold() == (name or "").casefold() or asked == id_:
                return 2
            return int(any(entity["entity_id"] == now.get(id_) for entity in names.meanings(asked)))

        def rank(decision: Decision) -> tuple[int, datetime]:
            ends = [(decision.head, decision.head_id), (decision.tail, decision.tail_id)]
            fits = (
                prod(fit(*end, asked) for end, asked in zip(ends, order, strict=False))
                for order in (typed, typed[::-1])
            )
            return max(fits), decision.time

        alike = [
            each
            for each in self.published.standing_decisions()
            if (each.tail_id is None) == (len(typed) == 1)
        ]
        best = max(alike, key=rank, default=None)
        if best is None or not rank(best)[0]:
            both = " and ".join(map(repr, typed))
            raise UserError(f"No decision stands on {both}; `heer review list` shows those that do.")
        ends = best.model_dump(include={"head", "head_id", "tail", "tail_id"})
        return self._decision("undo", **ends, of=best.topic, reason=reason)

    def _decide_on(self, verdict: Verdict, head: Row, tail: Row, row: Row | None, schema: Schema) -> Decision:
        if row is None:
            raise UserError(
                f"{head['name']!r} and {tail['name']!r} are no scored pair; `heer explain` says why."
            )
        relation = verdict.relation if verdict.decision == "accept" else None
        if relation and (relation, head["id"]) != (row["relation"], row["head_id"]):
            _require_fit(relation, head, tail, schema)
        # A sheet made from an export still has the reason for the decision that it reverses.
        is_left_over = verdict.reason == row["reason"] and _standing_verdict(row) != verdict.decision
        if relation is None and head["id"] != row["head_id"]:
            head, tail = tail, head
        return self._decision(
            verdict.decision,
            **_ends(head, tail),
            relation=relation or row["relation"],
            reason=None if is_left_over else verdict.reason,
            last_seen=row["last_seen"],
            author=verdict.author or self.author,
        )

    def _decision(self, decision: str, **fields: object) -> Decision:
        made = {"author": self.author, "time": datetime.now(UTC), "chunk": self.published.chunks[-1].name}
        return Decision.model_validate({"decision": decision, **made, **fields})


def _ends(head: Row, tail: Row) -> Row:
    return {"head": head["name"], "head_id": head["id"], "tail": tail["name"], "tail_id": tail["id"]}


def _require_fit(relation: str, head: Row, tail: Row, schema: Schema) -> None:
    if relation not in schema:
        raise UserError(f"The schema has no relation {relation!r}; give one of {', '.join(schema)}.")
    declared = schema[relation]
    if head["type"] not in declared.head or tail["type"] not in declared.tail:
        raise UserError(
            f"{relation} reads from {' or '.join(declared.head)} to {' or '.join(declared.tail)},"
            f" but {head['name']!r} is {head['type']} and {tail['name']!r} {tail['type']};"
            " swap the names, or correct one with `heer review type`."
        )


def _standing_verdict(row: Row) -> str | None:
    return None if row["author"] is None else "reject" if row["status"] == "rejected" else "accept"


def _stands(decision: Decision, row: Row) -> bool:
    is_same = (decision.head_id, decision.relation) == (row["head_id"], row["relation"])
    return (
        is_same and _standing_verdict(row) == decision.decision and decision.reason in (None, row["reason"])
    )
