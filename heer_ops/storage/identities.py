"""Lays same-as links and people's decisions over the entities of some chunks."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from heer_ops.storage import duck
from heer_ops.storage.chunks import Chunk
from heer_ops.storage.decisions import Decision
from heer_ops.storage.statements import Statements
from heer_ops.storage.warehouse import Warehouse

if TYPE_CHECKING:
    import pyarrow as pa


class Reviews(NamedTuple):
    """What stands of the decisions, under the ids of the stored tables."""

    # `entity_id_a`, `entity_id_b` and `decision`, the newest first.
    verdicts: pa.Table
    # `entity_id` and `type`.
    types: pa.Table


def kg_versions(chunks: Sequence[Chunk]) -> list[Chunk]:
    """The chunk that brought each version."""
    return [next(same) for _, same in groupby(chunks, lambda chunk: chunk.kg_version)]


def add_identities(
    sql: Statements, warehouse: Warehouse, chunks: Sequence[Chunk], decisions: Sequence[Decision]
) -> None:
    for table in ("entities", "names"):
        duck.add_view(sql.connection, f"stored_{table}", [warehouse.path(chunk, table) for chunk in chunks])
    sql.run(
        "decisions",
        decisions=[each.model_dump(exclude_none=True) | {"topic": each.topic} for each in decisions],
    )
    if len(kg_versions(chunks)) > 1:
        for table in ("kg_aliases", "kg_entities"):
            duck.add_view(sql.connection, table, [warehouse.path(chunks[-1], table)])
        sql.run("same_as")
    sql.run("identities")


def find_reviews(warehouse: Warehouse, chunks: Sequence[Chunk], decisions: Sequence[Decision]) -> Reviews:
    if not decisions:
        import pyarrow as pa

        ids, words = pa.array([], pa.int64()), pa.array([], pa.string())
        return Reviews(
            pa.table({"entity_id_a": ids, "entity_id_b": ids, "decision": words}),
            pa.table({"entity_id": ids, "type": words}),
        )
    with duck.connect() as connection:
        sql = Statements(connection)
        add_identities(sql, warehouse, chunks, decisions)
        sql.run("stored_decisions")
        return Reviews(*(connection.table(f"stored_{name}").to_arrow_table() for name in Reviews._fields))
