"""From the record to the warehouse's first tables."""

import shutil
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyspark.sql import functions

from assets.build import Build, Rows
from assets.workers import map_batches
from dbt_like_sql.contracts import load_contracts
from heer_ops.storage.kg_record import KgRecord
from heer_ops.storage.news_record import NewsRecord
from heer_ops.text.sentences import split_articles


def kg_triples(build: Build) -> Rows:
    triples = KgRecord(build.project.kg_folder).triples(build.chunk.kg_version)
    if hidden := build.planner.hidden_iris:
        is_kept = ~pc.field("head").isin(hidden) & ~pc.field("tail").isin(hidden)
        return partial(_copy_rows, triples, is_kept)
    return partial(shutil.copyfile, triples)


def _copy_rows(source: Path, is_kept: pc.Expression, target: Path) -> None:
    """A batch at a time, since a whole KG may not fit the memory."""
    with pq.ParquetFile(source) as file, pq.ParquetWriter(target, file.schema_arrow) as writer:
        for batch in file.iter_batches(1_000_000):
            writer.write_table(pa.table(batch).filter(is_kept))


def articles(build: Build) -> Rows:
    record = NewsRecord(build.project.news_folder)
    columns = load_contracts()["articles"].columns
    return partial(record.write_articles, build.chunk.name, build.project.settings.first_day, columns)


def sentences(build: Build) -> Rows:
    def split(articles: pa.RecordBatch) -> pa.Table:
        found = split_articles(articles["title"], articles["text"])
        for column in ("article_key", "day"):
            found = found.append_column(column, articles[column].take(found["row"]))
        return found

    schema = load_contracts()["sentences"].arrow_schema
    schema = pa.schema(field for field in schema if field.name not in ("sentence_id", "text_id"))
    rows = map_batches(
        build.project, build.frame("articles").select("article_key", "day", "title", "text"), split, schema
    )
    return rows.withColumns(
        {"sentence_id": functions.xxhash64("article_key", "position"), "text_id": functions.xxhash64("text")}
    )
