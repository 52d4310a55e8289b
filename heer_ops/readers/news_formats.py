"""Tells a news file's format, and reads it into tables that still have the file's own columns."""

import re
from collections.abc import Iterator

from heer_ops.errors import UserError
from heer_ops.readers import files
from heer_ops.readers.batch import Batch
from heer_ops.readers.delimited import find_dialect, read_delimited
from heer_ops.readers.json_files import read_json
from heer_ops.readers.layout import column_key
from heer_ops.readers.news_columns import NewsColumns
from heer_ops.readers.parquet import read_parquet
from heer_ops.readers.records import tabulate
from heer_ops.readers.sources import Source
from heer_ops.readers.spreadsheets import load_sheets, read_sheets
from heer_ops.readers.text_files import read_text
from heer_ops.readers.xml_files import read_xml

_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_XML_START = re.compile(r"\s*<(?:\?xml|rss|feed|!doctype html|html)\b", re.I)
_DELIMITER = re.compile(r"[\t,;|]")
_FORMATS = "CSV, TSV, xlsx, JSON, JSON Lines, RSS, Atom, XML, Parquet or .txt"


def read_tables(source: Source, columns: NewsColumns) -> Iterator[Batch]:
    if not source.n_packed_bytes:
        return iter(())
    if source.suffix in files.PARQUET:
        return read_parquet(source, lambda names: _known_names(source, names, columns))
    if source.suffix in files.SPREADSHEETS:
        return _read_workbook(source, columns)
    if not source.head.strip():
        return read_text(source)
    if _XML_START.match(source.head) or (source.suffix in files.XML and not _JSON_START.match(source.head)):
        return tabulate(source.name, read_xml(source, columns), columns)
    if source.suffix in files.JSON or _JSON_START.match(source.head):
        return tabulate(source.name, read_json(source, columns), columns)
    if source.suffix in files.DELIMITED or _starts_with_header(source.head, columns):
        return _read_table(source, columns)
    if source.suffix not in (".txt", ".text", ".md", "") or source.head.count("\0") > len(source.head) / 10:
        raise UserError(
            f"{source.name}: not in a format that is read as news; save it as {_FORMATS}, in UTF-8."
        )
    return read_text(source)


def _starts_with_header(head: str, columns: NewsColumns) -> bool:
    """Excel saves tab-separated tables as .txt."""
    keys = [column_key(cell) for cell in _DELIMITER.split(head.lstrip().partition("\n")[0], 100)]
    is_one_column = keys in (["headline"], ["headlines"], ["headlinetext"])
    return is_one_column or (columns.has_text(keys) and sum(map(columns.is_known, keys)) > 1)


def _known_names(source: Source, names: list[str], columns: NewsColumns) -> list[str]:
    columns.check(source.name, names)
    return [name for name in names if columns.is_known(column_key(name))]


def _read_table(source: Source, columns: NewsColumns) -> Iterator[Batch]:
    dialect = find_dialect(source, columns.find_header)
    columns.check(
        source.name, dialect.names if dialect else _DELIMITER.split(source.head.strip().split("\n")[0])
    )
    if dialect is None:
        raise UserError(
            f"{source.name}: no header row was found; add one, or check its quotes and separators."
        )
    return read_delimited(source, dialect)


def _read_workbook(source: Source, columns: NewsColumns) -> Iterator[Batch]:
    sheets = load_sheets(source)
    batches = list(read_sheets(sheets, columns.find_header))
    if not batches:
        if sheets:
            columns.check(source.name, next((row for row in sheets[0] if any(row)), []))
        return
    # A sheet of notes may have a "Title" or a "Description" too, but the news has more of the usual columns.
    fits = [
        sum(columns.is_known(column_key(name)) for name in batch.rows.column_names[:-1]) for batch in batches
    ]
    for batch, fit in zip(batches, fits, strict=True):
        if fit > 1 or fit == max(fits):
            columns.check(source.name, batch.rows.column_names[:-1])
            yield batch
