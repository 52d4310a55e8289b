"""Reads a folder of tab-separated facts. docs/kge.md has the format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.errors import UserError
from heer_ops.kge.graph import FACTS, Graph
from heer_ops.readers.kg_tables import roles_in
from heer_ops.readers.sources import open_sources

_YEAR = r"^(?P<year>-?\d{1,4})(?:-[\d#]+(?:-[\d#]{1,2}(?:[T ].*)?)?)?$"
# A year with unknown digits, as in 19##, is unknown.
_UNKNOWN_YEAR = r"^$|^-?\d*#"


def read_graph(folder: Path, family: str = "") -> Graph:
    """With the dates or the text, if that family of models learns from them."""
    mentions = read_split(folder, "text") if family == "textual" else None
    graph = Graph.of(read_split(folder, "train", family), mentions)
    if not (path := find_file(folder, "names")):
        return graph
    ids, names = _columns(path, 2, 2, "an id and a name")[1:]
    return replace(graph, names=dict(zip(ids.to_pylist(), names.to_pylist(), strict=True)))


def find_file(folder: Path, name: str) -> Path | None:
    paths = (folder / f"{name}{suffix}" for suffix in (".tsv", ".tsv.gz", ".txt", ".txt.gz"))
    return next(filter(Path.is_file, paths), None)


def read_split(folder: Path, name: str, family: str = "") -> pa.Table:
    if not (path := find_file(folder, name)):
        raise UserError(f"{folder} has no {name}.tsv or {name}.tsv.gz; docs/kge.md shows the format.")
    lines, *columns = _columns(path, 3, len(FACTS), "a head, a relation and a tail")
    roles = roles_in([column[0].as_py() for column in columns[:3]]) if len(lines) else {}
    if len(roles) == 3:
        lines, *columns = (
            each[1:] for each in (lines, *(columns[at] for at in roles.values()), *columns[3:])
        )
    if not len(lines):
        raise UserError(f"{path} holds no fact; give a head, a relation and a tail on each line.")
    *triple, start, end = columns
    # A start with no cell after it is a moment. An empty cell is an open end.
    dates = [start, pc.coalesce(end, start)] if family == "temporal" else []
    arrays = [*triple, *(_years(each, lines, path) for each in dates)]
    return pa.table(arrays, FACTS.names[: len(arrays)])


def _columns(path: Path, n_needed: int, n_read: int, expected: str) -> list[pa.ChunkedArray]:
    """The numbers of the lines that are not blank, then their first cells."""
    blocks = list(_blocks(path, n_read))
    lines = pa.chunked_array([block[0] for block in blocks], pa.int64())
    columns = [pa.chunked_array([block[1 + at] for block in blocks], pa.string()) for at in range(n_read)]
    for column in columns[:n_needed]:
        if (place := pc.index(column.fill_null(""), "").as_py()) >= 0:
            raise UserError(f"{path}, line {lines[place]}: give {expected}, split by tabs.")
    return [lines, *columns]


def _blocks(path: Path, n_read: int) -> Iterator[list[pa.Array]]:
    for source in open_sources(path, None, "kg"):
        for first_number, texts in source.lines():
            is_filled = pc.not_equal(pc.utf8_trim_whitespace(texts), "")
            rows = pc.list_slice(
                pc.split_pattern(texts.filter(is_filled), "\t"), 0, n_read, return_fixed_size_list=True
            )
            cells = (_unquoted(pc.utf8_trim_whitespace(pc.list_element(rows, at))) for at in range(n_read))
            yield [pa.array(first_number + np.flatnonzero(is_filled)), *cells]


def _unquoted(cells: pa.Array) -> pa.Array:
    """A spreadsheet quotes a cell that holds a comma or a quote."""
    is_quoted = pc.match_substring_regex(cells, r'^"(?:[^"]|"")*"$')
    return pc.if_else(
        is_quoted, pc.replace_substring(pc.utf8_slice_codeunits(cells, 1, -1), '""', '"'), cells
    )


def _years(dates: pa.ChunkedArray, lines: pa.ChunkedArray, path: Path) -> pa.ChunkedArray:
    years = pc.struct_field(pc.extract_regex(dates, _YEAR), "year").cast(pa.int64())
    is_read = pc.or_(years.is_valid(), pc.match_substring_regex(dates.fill_null(""), _UNKNOWN_YEAR))
    if (place := pc.index(is_read, False).as_py()) >= 0:
        raise UserError(
            f"{path}, line {lines[place]}: {dates[place].as_py()!r} is no date;"
            " write YYYY or YYYY-MM-DD, or #### if it is unknown."
        )
    return years
