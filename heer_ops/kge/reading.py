"""Reads a folder of tab-separated facts. docs/kge.md has the format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.errors import UserError
from heer_ops.kge.graph import FACTS, Graph
from heer_ops.readers.sources import open_sources

_HEADERS = (["head", "relation", "tail"], ["subject", "predicate", "object"])
_YEAR = r"^(?P<year>-?\d{1,4})(?:-.*)?$"
# A year with unknown digits, as in 19##, is unknown.
_UNKNOWN_YEAR = r"^$|^-?\d*#"


def read_graph(folder: Path, with_text: bool = False) -> Graph:
    graph = Graph.of(read_split(folder, "train"), read_split(folder, "text") if with_text else None)
    if not (path := find_file(folder, "names")):
        return graph
    blocks = _blocks(path, (2,), "an id and a name")
    return replace(graph, names=dict(row for cells in blocks for row in cells.to_pylist()))


def find_file(folder: Path, name: str) -> Path | None:
    paths = (folder / f"{name}{suffix}" for suffix in (".tsv", ".tsv.gz", ".txt", ".txt.gz"))
    return next(filter(Path.is_file, paths), None)


def read_split(folder: Path, name: str) -> pa.Table:
    if not (path := find_file(folder, name)):
        raise UserError(f"{folder} has no {name}.tsv or {name}.tsv.gz; docs/kge.md shows the format.")
    blocks = _blocks(path, (3, 4, 5), "a head, a relation and a tail")
    facts = pa.concat_tables([FACTS.empty_table(), *(_facts(cells, path) for cells in blocks)])
    if not len(facts):
        raise UserError(f"{path} holds no fact; give a head, a relation and a tail on each line.")
    return facts


def _blocks(path: Path, widths: tuple[int, ...], expected: str) -> Iterator[pa.ListArray]:
    for source in open_sources(path, None, "kg"):
        for first_number, texts in source.lines():
            lines = pc.utf8_trim_whitespace(texts)
            cells, is_filled = pc.split_pattern_regex(lines, " *\t *"), pc.not_equal(lines, "")
            is_whole = pc.and_not(
                pc.is_in(pc.list_value_length(cells), pa.array(widths, pa.int32())),
                pc.match_substring_regex(lines, r"^[^\t]*(\t[^\t]*)?\t *\t"),
            )
            if (place := pc.index(pc.and_not(is_filled, is_whole), True).as_py()) >= 0:
                raise UserError(
                    f"{source.name}, line {first_number + place}: give {expected}, split by tabs."
                )
            yield cells.filter(is_filled)


def _facts(cells: pa.ListArray, path: Path) -> pa.Table:
    if len(cells) and [cell.lower() for cell in cells[0].as_py()[:3]] in _HEADERS:
        cells = cells[1:]
    padded = pc.list_slice(cells, 0, len(FACTS), return_fixed_size_list=True)
    head, relation, tail, start, end = (pc.list_element(padded, place) for place in range(len(FACTS)))
    # One date is a moment.
    return pa.table(
        [head, relation, tail, _years(start, path), _years(pc.coalesce(end, start), path)], FACTS.names
    )


def _years(dates: pa.Array, path: Path) -> pa.Array:
    years = pc.struct_field(pc.extract_regex(dates, _YEAR), "year").cast(pa.int64())
    is_read = pc.or_(years.is_valid(), pc.match_substring_regex(dates.fill_null(""), _UNKNOWN_YEAR))
    if unread := dates.filter(pc.invert(is_read))[:1].to_pylist():
        raise UserError(
            f"{path}: {unread[0]!r} is no date; write YYYY or YYYY-MM-DD, or #### if it is unknown."
        )
    return years
