"""What readers see: the published chunks as one set of DuckDB views. It takes no lock and starts no JVM."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import duckdb

from heer_ops.errors import UserError
from heer_ops.storage import duck
from heer_ops.storage.warehouse import Warehouse

Row = dict[str, Any]

_STATEMENTS = Path(__file__).parent / "sql"
_TABLES = ("articles", "sentences", "entities", "candidate_pairs", "relations", "kg_updates")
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
def open_published(warehouse: Warehouse) -> Iterator[Published]:
    chunks = warehouse.head().chunks
    if not chunks:
        raise UserError("Nothing is built yet; run `heer run` first.")
    with duck.connect() as connection:
        for table in _TABLES:
            duck.add_view(connection, f"chunk_{table}", [warehouse.path(chunk, table) for chunk in chunks])
        published = Published(connection)
        published.run("published")
        yield published


def _or_all(limit: int | None) -> int:
    return _NO_LIMIT if limit is None else limit
