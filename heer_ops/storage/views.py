"""What readers see: the published chunks as one set of DuckDB views. It takes no lock and starts no JVM."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from heer_ops.errors import UserError
from heer_ops.storage import duck
from heer_ops.storage.chunks import Chunk, start_of
from heer_ops.storage.decisions import Decision, standing
from heer_ops.storage.identities import add_identities, kg_versions
from heer_ops.storage.statements import Row, Statements
from heer_ops.storage.warehouse import Head, Warehouse

RELATION_FIELDS = (
    *("head", "tail", "head_id", "tail_id", "kind", "relation", "score", "status"),
    *("first_seen", "last_seen", "lead_days", "n_sentences", "evidence"),
)
_QUOTE_FIELDS = ("sentence", "article_id", "source", "published")
_QUOTES_IN_A_ROW = 5
_NO_LIMIT = 2**62


@dataclass(frozen=True)
class Published(Statements):
    warehouse: Warehouse
    # A view's `file_order` rises along these.
    chunks: Sequence[Chunk]
    decisions: Sequence[Decision]

    def relations(
        self,
        entity: str | None = None,
        day: date | None = None,
        kind: str | None = None,
        status: str | None = None,
        limit: int | None = None,
    ) -> Iterator[Row]:
        """Best first. `entity` is a name in any casing, or an id; `day` keeps that day's pairs."""
        self.choose(entity, day, kind, [status] if status else None, limit)
        return map(public_fields, self.describe())

    def choose(
        self,
        entity: str | None = None,
        day: date | None = None,
        kind: str | None = None,
        statuses: list[str] | None = None,
        limit: int | None = None,
    ) -> None:
        self.run(
            "choose_relations", entity=entity, day=day, kind=kind, statuses=statuses, limit=_or_all(limit)
        )

    def choose_pairs(self, pairs: Iterable[Sequence[int]]) -> None:
        self.run("choose_pairs", pairs=[sorted(pair) for pair in pairs])

    def describe(self, n_quotes: int = _QUOTES_IN_A_ROW) -> Iterator[Row]:
        """The relations last chosen, with more than their public fields."""
        return self.rows("describe_relations", n_quotes=n_quotes)

    def entities(self, state: str | None = None, limit: int | None = None) -> Iterator[Row]:
        """The most mentioned first."""
        return self.rows("list_entities", state=state, limit=_or_all(limit))

    def standing_decisions(self) -> list[Decision]:
        """The oldest first. Of two verdicts on one pair under different ids, the newer stands."""
        outdated = self.connection.sql("select place from pair_decisions except select place from verdicts")
        places = {place for (place,) in outdated.fetchall()}
        others = (each for place, each in enumerate(self.decisions, start=1) if place not in places)
        return sorted(standing(others), key=lambda decision: decision.time)

    def add_vectors(self) -> None:
        self.add_stored("embeddings", "words")
        self.run("vectors")

    def add_stored(self, *tables: str) -> None:
        """A view `stored_TABLE` of each table's rows in all chunks."""
        for table in tables:
            paths = [self.warehouse.path(chunk, table) for chunk in self.chunks]
            duck.add_view(self.connection, f"stored_{table}", paths)


def public_fields(relation: Row) -> Row:
    evidence = [{field: quote[field] for field in _QUOTE_FIELDS} for quote in relation["evidence"]]
    return {field: relation[field] for field in RELATION_FIELDS} | {"evidence": evidence}


def ends_of(relation: Row) -> list[Row]:
    """The head and the tail of a described relation, as entities."""
    return [
        {"name": relation[end]} | {field: relation[f"{end}_{field}"] for field in ("id", "type", "state")}
        for end in ("head", "tail")
    ]


@contextmanager
def open_published(
    warehouse: Warehouse, decisions: Sequence[Decision], as_of: date | None = None
) -> Iterator[Published]:
    """`as_of` leaves out the days after it, and so the KG versions and decisions that came with them."""
    chunks = _chunks_as_of(warehouse.head(), as_of)
    made = [decision for decision in decisions if start_of(decision.chunk) <= (as_of or date.max)]
    versions = kg_versions(chunks)
    with duck.connect() as connection:
        published = Published(connection, warehouse, chunks, made)
        published.add_stored("articles", "sentences", "candidate_pairs")
        published.add_stored("relations", "extracted_relations", "kg_updates")
        add_identities(published, warehouse, chunks, made)
        if len(versions) > 1 or any(decision.decision == "merge" for decision in made):
            _add_kg_edges(published, versions)
            published.run("moved", newest=len(versions) - 1)
        else:
            published.run("unmoved")
        published.run("published")
        yield published


def _chunks_as_of(head: Head, day: date | None) -> list[Chunk]:
    if not head.chunks:
        raise UserError("Nothing is built yet; run `heer run` first.")
    if day and head.first_day and day < head.first_day - date.resolution:
        raise UserError(
            f"The news before {head.first_day} was learnt from all at once, as the archive;"
            f" give --as-of {head.first_day - date.resolution} or later."
        )
    return [chunk for chunk in head.chunks if start_of(chunk.name) <= (day or date.max)]


def _add_kg_edges(published: Published, versions: Sequence[Chunk]) -> None:
    editions = []
    for place, chunk in enumerate(versions):
        duck.add_view(published.connection, f"edges_{place}", [published.warehouse.path(chunk, "kg_edges")])
        since = duck.literal(chunk.name if place else None)
        editions.append(f"select *, {place} as version, {since}::date as since from edges_{place}")
    published.connection.execute(f"create view kg_edges as {' union all '.join(editions)}")


def _or_all(limit: int | None) -> int:
    return _NO_LIMIT if limit is None else limit
