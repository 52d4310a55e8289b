"""Parquet files. A row's line is its number, from 1."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from heer_ops.errors import UserError
from heer_ops.readers.batch import LINE, Batch
from heer_ops.readers.sources import Source

_BATCH_BYTES = 30_000_000
_MAX_BATCH_ROWS = 200_000


def read_parquet(source: Source, choose_columns: Callable[[list[str]], list[str]]) -> Iterator[Batch]:
    """Times and dates keep their types, and the rest become strings. A struct's fields are `outer.inner`."""
    try:
        with source.open_packed() as packed:
            file = pq.ParquetFile(
                packed if packed.read(4) == b"PAR1" else pa.BufferReader(source.whole_bytes())
            )
            names = choose_columns(file.schema_arrow.empty_table().flatten().column_names)
            n_bytes = sum(file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups))
            n_rows = min(_MAX_BATCH_ROWS, 1 + _BATCH_BYTES * file.metadata.num_rows // max(n_bytes, 1))
            first = 1
            for batch in file.iter_batches(n_rows, columns=names):
                table = pa.Table.from_batches([batch]).flatten()
                columns = [_simplify(table[name]) for name in names]
                yield Batch(pa.table([*columns, np.arange(first, first + len(table))], [*names, LINE]))
                first += len(table)
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"{source.name}: not readable as Parquet ({error}); write it again.") from None


def _simplify(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        return column
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        column = pc.binary_join(column.cast(pa.list_(pa.string())), "\n")
    elif pa.types.is_floating(column.type):
        # pandas stores whole numbers with gaps as floats, which Arrow would print as 1.7e+09.
        column = pc.if_else(pc.is_finite(column), column, None).cast(pa.int64(), safe=False)
    return pa.chunked_array([] if not len(column) else column.cast(pa.string()).chunks, pa.string())
