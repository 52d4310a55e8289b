"""CSV and TSV, with true line numbers. A bad row costs that row alone.

Arrow parses the lines that are a whole, regular row. It neither numbers lines nor recovers from a stray
quote, so Python's parser takes the rest: rows over several lines, padded quotes and mistakes.
"""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from heer_ops.readers import limits
from heer_ops.readers.batch import LINE, BadRow, Batch, set_aside
from heer_ops.readers.layout import SAMPLE_ROWS, FindLayout
from heer_ops.readers.sources import Lines, Source

# The first is in no text. It wins for a table of one column, whose commas then stay in the values.
_DELIMITERS = "\x1f\t,;| "
# Beyond this, the pattern of a row is too large for RE2.
_MAX_ARROW_COLUMNS = 200

csv.field_size_limit(max(csv.field_size_limit(), 4 * limits.MAX_ROW_BYTES))


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    n_lines_above: int
    names: list[str]


def find_dialect(source: Source, find_layout: FindLayout) -> Dialect | None:
    best, best_fit = None, 0
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(source.head), delimiter=delimiter, skipinitialspace=True)
        rows, n_lines = [], [0]
        for row in itertools.islice(reader, SAMPLE_ROWS):
            rows.append(row)
            n_lines.append(reader.line_num)
        if (layout := find_layout(rows)) and layout.fit > best_fit:
            best, best_fit = Dialect(delimiter, n_lines[layout.n_rows_above], layout.names), layout.fit
    return best


def read_delimited(source: Source, dialect: Dialect) -> Iterator[Batch]:
    """The named columns as strings, and `LINE`."""
    waiting = Lines(dialect.n_lines_above + 1, pa.array([], pa.string()))
    for block, following in itertools.pairwise(itertools.chain(source.lines(), [None])):
        assert block is not None
        texts = block.texts[max(0, dialect.n_lines_above + 1 - block.first_number) :]
        lines = Lines(waiting.first_number, pa.concat_arrays([waiting.texts, texts]))
        batch, n_used = _parse_block(source.name, lines, dialect, is_last=following is None)
        waiting = Lines(lines.first_number + n_used, lines.texts[n_used:])
        if waiting.texts.nbytes > limits.MAX_ROW_BYTES:
            raise limits.row_too_long(source.name, waiting.first_number)
        yield batch


def _parse_block(name: str, lines: Lines, dialect: Dialect, is_last: bool) -> tuple[Batch, int]:
    """Also return how many lines were used: the last row may go on in the next block."""
    is_blank = _matches(lines.texts, rf"^[\s\"{re.escape(dialect.delimiter)}]*$|^```\w*$")
    is_regular = _find_regular(lines.texts, dialect) & ~is_blank
    irregular = np.flatnonzero(~is_regular & ~is_blank).tolist()
    texts = lines.texts.to_pylist() if irregular else []
    rows, numbers, bad_rows = [], [], []
    end, n_used = 0, len(lines.texts)
    for start in irregular:
        if start < end:
            continue
        cells, end = _parse_row(texts, start, dialect)
        if end > len(texts) and not is_last:
            is_regular[start:], n_used = False, start
            break
        if cells is None or not _fits(cells, dialect):
            reason = _reason(cells, dialect)
            cells, end = _split_literally(texts[start], dialect), start + 1
        is_regular[start:end] = False
        if cells is not None:
            rows.append((cells + [""] * len(dialect.names))[: len(dialect.names)])
            numbers.append(lines.first_number + start)
        elif not texts[start].startswith("# "):
            bad_rows.append(BadRow(lines.first_number + start, reason, texts[start]))
    table = _parse_regular(lines, is_regular, dialect)
    if rows:
        others = pa.table([*zip(*rows, strict=True), numbers], schema=table.schema)
        table = pa.concat_tables([table, others]).sort_by(LINE)
    return Batch(table.rename_columns([*dialect.names, LINE]), set_aside(name, bad_rows)), n_used


def _matches(texts: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def _find_regular(texts: pa.Array, dialect: Dialect) -> np.ndarray:
    if len(dialect.names) > _MAX_ARROW_COLUMNS:
        return np.zeros(len(texts), bool)
    delimiter = rf"\x{ord(dialect.delimiter):02x}"
    padding = "" if dialect.delimiter == " " else " *"
    cell = rf'(?:"(?:[^"]|"")*"|{padding}(?:[^" {delimiter}][^{delimiter}]*)?)'
    return _matches(texts, rf"^{cell}(?:{delimiter}{cell}){{{len(dialect.names) - 1}}}$")


def _parse_regular(lines: Lines, is_regular: np.ndarray, dialect: Dialect) -> pa.Table:
    schema = pa.schema((str(index), pa.string()) for index in range(len(dialect.names)))
    table = schema.empty_table()
    if is_regular.any():
        texts = lines.texts.filter(is_regular)
        joined = pc.binary_join(pa.ListArray.from_arrays([0, len(texts)], texts), "\n")[0].as_buffer()
        table = pyarrow.csv.read_csv(
            pa.BufferReader(joined),
            pyarrow.csv.ReadOptions(column_names=schema.names, block_size=len(joined) + 1, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=dialect.delimiter),
            pyarrow.csv.ConvertOptions(column_types=schema),
        )
    return table.append_column(LINE, pa.array(lines.first_number + np.flatnonzero(is_regular)))


def _parse_row(texts: list[str], start: int, dialect: Dialect) -> tuple[list[str] | None, int]:
    """The cells, or None if the quotes are wrong; and the next line, which is past the end if one is open."""
    end = start

    def feed() -> Iterator[str]:
        nonlocal end
        # More quotes than the cells could have: stop early, or each bad line would rescan the block.
        n_quotes = 0
        while n_quotes <= 2 * len(dialect.names):
            end += 1
            if end > len(texts):
                return
            n_quotes += texts[end - 1].replace('""', "").count('"') if end > start + 1 else 0
            yield texts[end - 1].rstrip(" ") + "\n"

    try:
        return next(csv.reader(feed(), delimiter=dialect.delimiter, skipinitialspace=True, strict=True)), end
    except csv.Error:
        return None, end


def _fits(cells: list[str], dialect: Dialect) -> bool:
    """Spreadsheets add and drop empty cells to the right of the named columns."""
    return not any(dialect.names[len(cells) :]) and not "".join(cells[len(dialect.names) :]).strip()


def _split_literally(text: str, dialect: Dialect) -> list[str] | None:
    """Many files quote nothing, so a quote in them is text. Beside commas, a lone one means a cut-off row."""
    cells = text.split(dialect.delimiter)
    is_cut_off = dialect.delimiter in ",;" and any(cell.count('"') % 2 for cell in cells)
    return cells if _fits(cells, dialect) and not is_cut_off else None


def _reason(cells: list[str] | None, dialect: Dialect) -> str:
    if cells is None:
        return "a quote is not closed, or is not doubled"
    return f"expected {len(dialect.names)} fields, found {len(cells)}"
