"""What readers see: the published chunks as one set of DuckDB views. It takes no lock and starts no JVM."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Any

import duckdb

from heer_ops.errors import UserError
from heer_ops.storage import duck
from heer_ops.storage.chunks import Chunk, start_of
from heer_ops.storage.decisions import read_decisions
from heer_ops.storage.warehouse import Head, Warehouse

Row = dict[str, Any]

_STATEMENTS = Path(__file__).parent / "sql"
_RELINKED = ("entities", "candidate_pairs", "relations", "kg_updates")
_TABLES = ("articles", "sentences", *_RELINKED)
_NO_LIMIT = 2**62


@dataclass(frozen=True)
class Published:
    connection: duckdb.DuckDBPyConnection

    def relations(
        self,
        entity: str | None = None,
        day: date | None = None,
        kind: str | None = None,
        status: str | None = None,
        limit: int | None = None,
    ) -> Iterator[Row]:
        """Best first. `entity` is a name in any casing, or an id; `day` keeps that day's pairs."""
        self.run("choose_relations", entity=entity, day=day, kind=kind, status=status, limit=_or_all(limit))
        return self.rows("describe_relations")

    def entities(self, state: str | None = None, limit: int | None = None) -> Iterator[Row]:
        """The most mentioned first."""
        return self.rows("list_entities", state=state, limit=_or_all(limit))

    def run(self, statement: str, **parameters: object) -> duckdb.DuckDBPyConnection:
        """Run a file of `sql/`."""
        for name, value in parameters.items():
            self.connection.execute(f"set variable {name}_ = {duck.literal(value)}")
        return self.connection.execute((_STATEMENTS / f"{statement}.sql").read_text("utf-8"))

    def rows(self, statement: str, **parameters: object) -> Iterator[Row]:
        result = self.run(statement, **parameters)
        columns = [column[0] for column in result.description]
        while batch := result.fetchmany(10_000):
            yield from (dict(zip(columns, row, strict=True)) for row in batch)


@contextmanager
def open_published(warehouse: Warehouse, decisions: Path, as_of: date | None = None) -> Iterator[Published]:
    """`as_of` leaves out the days after it, and so the KG versions that came with them."""
    chunks = _chunks_as_of(warehouse.head(), as_of)
    versions = [next(same) for _, same in groupby(chunks, lambda chunk: chunk.kg_version)]
    with duck.connect() as connection:
        for table in _TABLES:
            view = f"stored_{table}" if len(versions) > 1 and table in _RELINKED else f"chunk_{table}"
            duck.add_view(connection, view, [warehouse.path(chunk, table) for chunk in chunks])
        published = Published(connection)
        if len(versions) > 1:
            _lay_newest_kg_over(published, warehouse, versions[1:], decisions)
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


def _lay_newest_kg_over(
    published: Published, warehouse: Warehouse, updates: list[Chunk], decisions: Path
) -> None:
    """`updates` are the chunks that brought a new KG version."""
    connection = published.connection
    for table in ("kg_aliases", "kg_entities"):
        duck.add_view(connection, table, [warehouse.path(updates[-1], table)])
    editions = [
        f"select *, {duck.literal(chunk.name)}::date as since from edges_{place}"
        for place, chunk in enumerate(updates)
    ]
    for place, chunk in enumerate(updates):
        duck.add_view(connection, f"edges_{place}", [warehouse.path(chunk, "kg_edges")])
    connection.execute(f"create view kg_edges as {' union all '.join(editions)}")
    undone = [[decision.minted_id, decision.kg_id] for decision in read_decisions(decisions)]
    published.run("relinked", newest=updates[-1].name, undone=json.dumps(undone))


def _or_all(limit: int | None) -> int:
    return _NO_LIMIT if limit is None else limit
