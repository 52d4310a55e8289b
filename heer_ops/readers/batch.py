"""What a reader yields: the rows it could use, and a record of each that it could not."""

from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa

SET_ASIDE = pa.schema(
    {"file": pa.string(), "line": pa.int64(), "reason": pa.string(), "excerpt": pa.string()}
)
NOTHING_SET_ASIDE = SET_ASIDE.empty_table()
# Holds line numbers beside a file's own columns, so it is no name that a file would use.
LINE = "\0line"
_EXCERPT_LENGTH = 200


class Batch(NamedTuple):
    rows: pa.Table
    set_aside: pa.Table = NOTHING_SET_ASIDE


class BadRow(NamedTuple):
    line: int
    reason: str
    text: str


def set_aside(file: str, rows: Iterable[BadRow]) -> pa.Table:
    records = [
        {"file": file, "line": line, "reason": reason, "excerpt": text[:_EXCERPT_LENGTH]}
        for line, reason, text in rows
    ]
    return pa.Table.from_pylist(records, SET_ASIDE) if records else NOTHING_SET_ASIDE


def in_line_order(*set_asides: pa.Table) -> pa.Table:
    filled = [table for table in set_asides if len(table)]
    return pa.concat_tables(filled).sort_by("line") if filled else NOTHING_SET_ASIDE
