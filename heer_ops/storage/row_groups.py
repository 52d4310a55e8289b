"""Streams batches into a Parquet file."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

_ROWS_PER_GROUP = 100_000


def write_batches(path: Path, batches: Iterator[pa.Table]) -> None:
    """Write nothing if there are no rows. Small batches are joined: a folder gives one per article."""
    groups = _join_small(batches)
    first = next(groups, None)
    if first is not None:
        with pq.ParquetWriter(path, first.schema) as writer:
            writer.write_table(first)
            for group in groups:
                writer.write_table(group)


def _join_small(batches: Iterator[pa.Table]) -> Iterator[pa.Table]:
    waiting: list[pa.Table] = []
    n_waiting = 0
    for batch in batches:
        waiting.append(batch)
        n_waiting += len(batch)
        if n_waiting >= _ROWS_PER_GROUP or len(waiting) >= 5_000:
            yield pa.concat_tables(waiting)
            waiting, n_waiting = [], 0
    if n_waiting:
        yield pa.concat_tables(waiting)
