"""Reads a news file of any format into clean, dated articles."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.errors import EmptyFileError
from heer_ops.readers import limits
from heer_ops.readers.batch import BadRow, Batch, in_line_order, set_aside
from heer_ops.readers.date_spellings import day_in_path
from heer_ops.readers.dates import INSTANT, DateReader
from heer_ops.readers.news_columns import NewsColumns
from heer_ops.readers.news_formats import read_tables
from heer_ops.readers.options import NewsOptions
from heer_ops.readers.sources import Source, open_sources
from heer_ops.text.bodies import clean_bodies
from heer_ops.text.titles import clean_titles

ARTICLES = pa.schema(
    {
        "id": pa.string(),
        "published": INSTANT,
        "day": pa.date32(),
        "title": pa.string(),
        "text": pa.string(),
        "source": pa.string(),
        "line": pa.int64(),
    }
)


def read_news(path: Path, options: NewsOptions, name: str | None = None) -> Iterator[Batch]:
    """Stream the rows of `ARTICLES`. `name` stands for the path in messages, and dates undated rows."""
    columns = NewsColumns(options)
    is_empty = True
    for source in open_sources(path, name, "news"):
        for batch in _read_source(source, columns, options):
            is_empty = False
            yield batch
    if is_empty:
        raise EmptyFileError(f"{name or path}: the file is empty, or has a header but no rows.")


def _read_source(source: Source, columns: NewsColumns, options: NewsOptions) -> Iterator[Batch]:
    def all_dates() -> Iterator[pa.Array]:
        selected = (columns.select(batch.rows) for batch in read_tables(source, columns))
        return (roles["published"] for roles in selected if "published" in roles)

    dates = DateReader(source.name, options, all_dates)
    for table, unparsed in read_tables(source, columns):
        if len(table) or len(unparsed):
            rows, unusable = _to_articles(source.name, columns.select(table), dates, options.timezone)
            yield Batch(rows, in_line_order(unparsed, unusable))


def _to_articles(name: str, roles: dict[str, pa.Array], dates: DateReader, timezone: str) -> Batch:
    lines = roles["line"]
    absent = pa.nulls(len(lines), pa.string())
    titles, texts = (_within_limit(name, roles.get(role, absent), lines) for role in ("title", "text"))
    titles, texts = clean_titles(titles, roles.get("outlet")), clean_bodies(texts)
    published, reasons = pa.nulls(len(lines), INSTANT), absent
    if "published" in roles:
        published, reasons = dates.read(roles["published"])
    if published.null_count and (day := day_in_path(name)):
        published = published.fill_null(dates.read(pa.array([day], pa.date32()))[0][0])
    days = pc.local_timestamp(published.cast(pa.timestamp("us", timezone))).cast(pa.date32())
    rows = pa.table(
        [roles.get("id", absent), published, days, titles, texts, roles.get("source", absent), lines],
        schema=ARTICLES,
    )
    reasons = pc.if_else(pc.and_(pc.equal(titles, ""), pc.equal(texts, "")), "no title or text", reasons)
    if reasons.null_count == len(rows):
        return Batch(rows)
    shown = (roles[role].cast(pa.string()) for role in ("id", "published", "title", "text") if role in roles)
    excerpts = pc.binary_join_element_wise(*shown, pa.repeat("", len(rows)), " ", null_handling="skip")
    bad = (
        column.filter(reasons.is_valid()).to_pylist()
        for column in (lines, reasons, pc.utf8_rtrim(excerpts, " "))
    )
    return Batch(rows.filter(reasons.is_null()), set_aside(name, map(BadRow, *bad, strict=True)))


def _within_limit(name: str, values: pa.Array, lines: pa.Array) -> pa.Array:
    values = values.fill_null("")
    if values.nbytes > limits.MAX_ROW_BYTES:
        too_long = lines.filter(pc.greater(pc.binary_length(values), limits.MAX_ROW_BYTES))
        if len(too_long):
            raise limits.row_too_long(name, too_long[0].as_py())
    return values
