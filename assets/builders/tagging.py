"""NER on Spark's workers. Each distinct sentence is tagged once per model, and the first answer stands."""

import time
from pathlib import Path

import pyarrow as pa
from pyspark.sql import DataFrame, functions
from pyspark.sql.pandas.types import from_arrow_schema

from assets.build import Build, Rows, map_batches
from assets.progress import LOG, Progress
from assets.spark import spark_path
from heer_ops.ner.options import TaggerOptions
from heer_ops.ner.tagger import fetch_model, load_tagger
from heer_ops.storage.tag_cache import TAGS, TagCache

# Lines go to the workers in rounds. Each round is kept, so a stopped run loses one at most.
_FIRST_ROUND_LINES_PER_CORE = 600
_SECONDS_PER_ROUND = 30


def mentions(build: Build) -> Rows:
    cache = TagCache.of(build.project.warehouse, build.project.settings.ner)
    _tag_missing(build, cache)
    with_tags = build.frame("sentences").join(_read(build, cache.files()), "text_id")
    spans = with_tags.select("sentence_id", "article_key", "text", functions.inline("spans"))
    return spans.withColumns(
        {
            "text": functions.expr("substring(text, start + 1, end - start)"),
            "is_possessive": functions.expr("substring(text, end + 1, 3) rlike '^[\\'’][sS]($|[^a-zA-Z])'"),
        }
    )


def _tag_missing(build: Build, cache: TagCache) -> None:
    lines = cache.missing(build.path("sentences"))
    if not len(lines):
        return
    options, cores = build.project.tagger_options, build.project.cores
    fetch_model(options)
    LOG.info(f"{build.chunk.name}: tagging {len(lines):,} new lines")
    progress = Progress(f"{build.chunk.name}: tagging", "lines")
    done, size = 0, _FIRST_ROUND_LINES_PER_CORE * cores
    while done < len(lines):
        started = time.monotonic()
        batch = lines.slice(done, size)
        cache.add(_tag(build.spark.createDataFrame(batch).repartition(cores), options).toArrow())
        done += len(batch)
        size = max(size, int(size * _SECONDS_PER_ROUND / (time.monotonic() - started)))
        progress(done, len(lines))


def _tag(lines: DataFrame, options: TaggerOptions) -> DataFrame:
    def tag(batch: pa.RecordBatch) -> pa.Table:
        # Spark runs one worker a core, and each keeps its model from task to task.
        spans = load_tagger(options, threads=1).tag(batch["text"])
        return pa.table({"text_id": batch["text_id"], "spans": spans})

    return map_batches(lines, tag, TAGS)


def _read(build: Build, files: list[Path]) -> DataFrame:
    return build.spark.read.schema(from_arrow_schema(TAGS)).parquet(*map(spark_path, files))
