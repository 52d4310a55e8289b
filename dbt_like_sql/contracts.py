"""Table contracts: the one declaration of each table's grain, columns, lineage and rules."""

from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Literal

import pyarrow as pa
import yaml
from pydantic import BaseModel, ConfigDict

from dbt_like_sql.templates import tables_read_by

ARROW_TYPES = {
    "string": pa.string(),
    "int": pa.int32(),
    "long": pa.int64(),
    "double": pa.float64(),
    "boolean": pa.bool_(),
    "binary": pa.binary(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us", "UTC"),
    "array<long>": pa.list_(pa.int64()),
    "array<string>": pa.list_(pa.string()),
    "array<float>": pa.list_(pa.float32()),
    "array<date>": pa.list_(pa.date32()),
    "array<rival>": pa.list_(
        pa.struct({"points": pa.float64(), "entity_id": pa.int64(), "is_guess": pa.bool_()})
    ),
    "array<span>": pa.list_(pa.struct({"start": pa.int32(), "end": pa.int32(), "entity_id": pa.int64()})),
}


class _Declaration(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Column(_Declaration):
    type: str
    description: str
    nullable: bool = False
    at_least: float | None = None
    at_most: float | None = None
    one_of: list[str] | None = None
    references: str | None = None  # table.column


class RowCount(_Declaration):
    at_least: int | None = None
    at_most: int | None = None
    same_as: str | None = None
    at_most_those_of: str | None = None


class Contract(_Declaration):
    name: str
    description: str
    # Tables of one stage depend on the same inputs and settings, so they go stale together.
    stage: Literal["kg", "news", "tags", "graph", "learning"]
    engine: Literal["sql", "spark", "python", "numpy", "scikitlearn"]
    inputs: list[str] = []
    key: list[str] = []
    rows: RowCount = RowCount()
    columns: dict[str, Column]
    sql: str | None = None

    @property
    def arrow_schema(self) -> pa.Schema:
        return pa.schema({name: ARROW_TYPES[column.type] for name, column in self.columns.items()})


def _load(path: Path) -> Contract:
    declared = yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    model = path.with_suffix(".sql")
    if model.exists():
        sql = model.read_text("utf-8")
        declared |= {"engine": "sql", "sql": sql, "inputs": tables_read_by(sql)}
    return Contract(name=path.stem, **declared)


@cache
def load_contracts() -> dict[str, Contract]:
    """Every table by name, each after its inputs."""
    contracts = {path.stem: _load(path) for path in sorted(Path(__file__).parent.rglob("*.yml"))}
    order = TopologicalSorter({name: contract.inputs for name, contract in contracts.items()})
    return {name: contracts[name] for name in order.static_order()}
