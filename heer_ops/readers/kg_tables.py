"""Triples in a table: which columns hold them, and their cells as terms."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NoReturn

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.errors import UserError
from heer_ops.readers import files
from heer_ops.readers.batch import LINE, BadRow, Batch, in_line_order, set_aside
from heer_ops.readers.delimited import find_dialect, read_delimited
from heer_ops.readers.kg_predicates import kind_of
from heer_ops.readers.layout import Layout, column_key
from heer_ops.readers.news_columns import NewsColumns
from heer_ops.readers.options import NewsOptions
from heer_ops.readers.parquet import read_parquet
from heer_ops.readers.rdf import TERMS
from heer_ops.readers.sources import Source
from heer_ops.readers.spreadsheets import load_sheets, read_sheets
from heer_ops.text.arrays import as_array, change_where, map_matching

# Best first.
_USUAL_NAMES = {
    "head": "head subject subj s h headid headentity startid node1 entity1 e1 from src source sourceid start",
    "relation": "relation predicate pred p r rel relationship relationtype property edge edgetype type label",
    "tail": "tail object obj o t tailid tailentity endid node2 entity2 e2 to dst target targetid end",
}
_RELATION_HEADINGS = {"relation", "relationship", "relationtype", "predicate", "property", "rel"}
_NO_RELATION = "related_to"
# What may follow a triple in a table with no header: N-Triples' full stop, a weight or dates.
_EXTRA_CELL = re.compile(r"[\d\s.:#+TZ-]*")
_YAGO_FACT_ID = re.compile(r"(?:<id_\w+>)?")
_DATE_OR_DECIMAL = r"^(?:\d{4}-[\d#]{2}-[\d#]{2}(?:T[\d:.+Z-]+)?|-?\d+\.\d{2,})$"
_LITERAL = r'^".*"(?:@[A-Za-z-]+|\^\^\S+)?$'


def read_table(source: Source) -> Iterator[Batch]:
    if source.suffix in files.PARQUET:
        batches = read_parquet(source, lambda names: _triple_columns(source, names))
    elif source.suffix in files.SPREADSHEETS:
        batches = iter(list(read_sheets(load_sheets(source), _find_layout)) or _refuse(source))
    else:
        batches = read_delimited(source, find_dialect(source, _find_layout) or _refuse(source))
    for table, unparsed in batches:
        terms, incomplete = _to_terms(source.name, table)
        yield Batch(terms, in_line_order(unparsed, incomplete))


def _refuse(source: Source) -> NoReturn:
    raise UserError(
        f"{source.name}: no triples were found. Give N-Triples, N-Quads or Turtle, or a table with three"
        " columns or with a header that names head, relation and tail."
    )


def _triple_columns(source: Source, names: list[str]) -> list[str]:
    return [names[index] for index in (roles_in(names) or _refuse(source)).values()]


def roles_in(header: Sequence[str]) -> dict[str, int]:
    """Each role's column. Empty if the row is no header."""
    keys = [column_key(cell) for cell in header]
    roles = {}
    for role, names in _USUAL_NAMES.items():
        if name := next((name for name in names.split() if name in keys), None):
            roles[role] = keys.index(name)
    return roles if roles.keys() >= {"head", "tail"} else {}


def _find_layout(rows: Sequence[Sequence[str]]) -> Layout | None:
    filled = {i: row for i, row in enumerate(rows) if "".join(row).strip() and not row[0].startswith("#")}
    if not filled:
        return None
    width, n_rows = Counter(map(len, filled.values())).most_common(1)[0]
    # Further down, a row like "S, follows, T" is a triple.
    for index, row in list(filled.items())[:10]:
        roles = roles_in(row)
        if len(roles) == 3 or (roles and index == min(filled)):
            return Layout(len(rows) + len(roles), index + 1, [cell.strip() for cell in row])
    # The ends may have any names, as in "Company, Relationship, Partner".
    first, row = next(iter(filled.items()))
    if len(row) == 3 and column_key(row[1]) in _RELATION_HEADINGS:
        return Layout(len(rows), first + 1, list(_USUAL_NAMES))
    usual = [row for row in filled.values() if len(row) == width]
    if width < 3 or n_rows < len(filled) / 2 or _is_news(usual[0]):
        return None
    start = int(width > 3 and all(_YAGO_FACT_ID.fullmatch(row[0]) for row in usual))
    if not all(_EXTRA_CELL.fullmatch(cell) for row in usual for cell in row[start + 3 :]):
        return None
    return Layout(n_rows, 0, [""] * start + list(_USUAL_NAMES) + [""] * (width - start - 3))


def _is_news(row: Sequence[str]) -> bool:
    layout = NewsColumns(NewsOptions()).find_header([row])
    return layout is not None and layout.fit > 1


def _to_terms(name: str, table: pa.Table) -> Batch:
    cells = {
        role: pc.utf8_trim_whitespace(as_array(table.column(index)).cast(pa.string()).fill_null(""))
        for role, index in roles_in(table.column_names).items()
    }
    heads, tails = cells["head"], cells["tail"]
    relations = cells.get("relation", pa.repeat(_NO_RELATION, len(table)))
    # Where ids are in brackets, a tail that is not, and has no prefix, lost its quotes to the CSV parser.
    was_quoted = pc.and_(
        pc.match_substring_regex(heads, "^<.*>$"), pc.match_substring_regex(tails, r'^[^<"][^:]*$')
    )
    is_label = pc.is_in(relations, pa.array(_label_predicates(relations), pa.string()))
    is_text = pc.or_(pc.or_(was_quoted, is_label), pc.match_substring_regex(tails, _DATE_OR_DECIMAL))
    is_literal = pc.match_substring_regex(tails, _LITERAL)
    is_missing = pc.or_(pc.or_(pc.equal(heads, ""), pc.equal(relations, "")), pc.equal(tails, ""))
    # "Weird Al" Yankovic is a name, and must not look like a literal.
    is_name = pc.and_not(pc.starts_with(tails, '"'), pc.or_(is_literal, is_text))
    terms = change_where(tails, is_name, lambda some: pc.replace_substring(some, '"', "%22"))
    is_text = pc.and_not(pc.and_not(is_text, is_literal), pc.match_substring_regex(tails, r"^<.*>$|^\w+://"))
    terms = change_where(terms, is_text, lambda some: map_matching(some, "", _to_literal))
    rows = pa.table([_without_brackets(column) for column in (heads, relations, terms)], schema=TERMS)
    is_comment = pc.starts_with(heads, "# ")
    bad = pc.and_not(is_missing, is_comment)
    excerpts = pc.binary_join_element_wise(
        *(column.filter(bad) for column in (heads, relations, tails)), " | "
    )
    bad_rows = zip(table[LINE].filter(bad).to_pylist(), excerpts.to_pylist(), strict=True)
    return Batch(
        rows.filter(pc.invert(pc.or_(is_missing, is_comment))),
        set_aside(
            name, (BadRow(line, "the head, relation or tail is empty", text) for line, text in bad_rows)
        ),
    )


def _label_predicates(relations: pa.Array) -> list[str]:
    return [name for name in pc.unique(relations).to_pylist() if kind_of(name.strip("<>")) == "label"]


def _to_literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _without_brackets(cells: pa.Array) -> pa.Array:
    is_bracketed = pc.match_substring_regex(cells, "^<.+>$")
    return change_where(cells, is_bracketed, lambda some: pc.utf8_slice_codeunits(some, 1, -1))
