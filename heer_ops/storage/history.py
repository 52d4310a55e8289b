"""What a day takes from the chunks before it, at a cost that does not grow with their number."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from heer_ops.storage import duck
from heer_ops.storage.chunks import Chunk
from heer_ops.storage.files import replacing
from heer_ops.storage.warehouse import Warehouse

_RECENT_DAYS = 7
_RANDOM_DAYS = 7
_DAYS_PER_SNAPSHOT = 14


@dataclass(frozen=True)
class History:
    warehouse: Warehouse
    # The archive first.
    chunks: Sequence[Chunk]

    def holding(self, table: str) -> list[Chunk]:
        """The chunks in which the table has rows."""
        return [chunk for chunk in self.chunks if self.warehouse.audit(chunk, table).n_rows]

    def sample_chunks(self, table: str, seed: int) -> list[Chunk]:
        """Of the chunks with such rows: the first, the last seven, and seven of those between."""
        chunks = self.holding(table)
        recent, between = chunks[1:][-_RECENT_DAYS:], chunks[1:][:-_RECENT_DAYS]
        return [*chunks[:1], *random.Random(seed).sample(between, min(len(between), _RANDOM_DAYS)), *recent]

    def sample_edges(
        self, table: str, ends: Sequence[str], total_weight: float, seed: int
    ) -> pa.Table | None:
        """Earlier edges, thinned without bias so that their weights add up to about `total_weight`."""
        chunks = self.sample_chunks(table, seed)
        if not chunks:
            return None
        with duck.connect() as connection:
            duck.add_view(connection, "edges", [self.warehouse.path(chunk, table) for chunk in chunks])
            (earlier_weight,) = connection.execute("select sum(weight) from edges").fetchall()[0]
            # A light edge is kept by chance and then counts as 1. The hash makes that repeatable.
            return connection.sql(
                f"select {', '.join(ends)}, greatest(weight * $rate, 1) as weight from edges"
                f" where hash(hash({', '.join(ends)}, $seed)) / pow(2, 64) < weight * $rate",
                params={"rate": min(1.0, total_weight / earlier_weight), "seed": seed},
            ).to_arrow_table()

    def vectors(self, node_ids: np.ndarray) -> pa.Table | None:
        """The newest row of `embeddings` for each of these nodes that has one."""
        chunks = self.holding("embeddings")
        snapshots = [self._snapshot_path(chunk) for chunk in chunks]
        start = max((place for place, path in enumerate(snapshots) if path.exists()), default=None)
        layers = [self.warehouse.path(chunk, "embeddings") for chunk in chunks]
        if start is not None:
            layers = [snapshots[start], *layers[start + 1 :]]
        if len(layers) > _DAYS_PER_SNAPSHOT:
            with replacing(snapshots[-1]) as draft:
                pq.write_table(_overlay(layers), draft, use_dictionary=False, compression="none")
            for outdated in set(snapshots[-1].parent.glob("*.parquet")) - {snapshots[-1]}:
                outdated.unlink()
            layers = snapshots[-1:]
        return _overlay(layers, pc.field("node_id").isin(node_ids)) if layers else None

    def _snapshot_path(self, chunk: Chunk) -> Path:
        return self.warehouse.cache / "vectors" / f"{chunk.name}-{chunk.fingerprint}.parquet"


def _overlay(layers: Sequence[Path], wanted: pc.Expression | None = None) -> pa.Table:
    newest_first = pa.concat_tables(pq.read_table(layer, filters=wanted) for layer in reversed(layers))
    _, first_rows = np.unique(newest_first["node_id"].to_numpy(), return_index=True)
    return newest_first.take(first_rows)
