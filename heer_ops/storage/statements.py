"""Runs the files of `sql/` on one DuckDB connection."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from heer_ops.storage import duck

Row = dict[str, Any]

_STATEMENTS = Path(__file__).parent / "sql"


@dataclass(frozen=True)
class Statements:
    connection: duckdb.DuckDBPyConnection

    def run(self, statement: str | Path, **parameters: object) -> duckdb.DuckDBPyConnection:
        """The file reads a parameter as `getvariable('NAME_')`: text, which for a list is JSON."""
        for name, value in parameters.items():
            text = json.dumps(value, default=str) if isinstance(value, list) else value
            self.connection.execute(f"set variable {name}_ = {duck.literal(text)}")
        return self.connection.execute(_read(statement))

    def query(self, statement: str | Path) -> duckdb.DuckDBPyRelation:
        return self.connection.sql(_read(statement))

    def rows(self, statement: str | Path, **parameters: object) -> Iterator[Row]:
        result = self.run(statement, **parameters)
        columns = [column[0] for column in result.description]
        while batch := result.fetchmany(10_000):
            yield from (dict(zip(columns, row, strict=True)) for row in batch)


def _read(statement: str | Path) -> str:
    path = statement if isinstance(statement, Path) else _STATEMENTS / f"{statement}.sql"
    return path.read_text("utf-8")
