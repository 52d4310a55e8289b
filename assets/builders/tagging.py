"""NER. Each distinct sentence is tagged once per configured model, and the first answer stands."""

from pyspark.sql import functions
from pyspark.sql.pandas.types import from_arrow_schema

from assets.build import Build, Rows
from assets.progress import LOG, Progress
from assets.spark import spark_path
from assets.taggers import Taggers
from assets.workers import restart_workers
from heer_ops.storage.tag_cache import TAGS

# The taggers leave over 1 GB in each worker, which the joins of such a chunk have better use for.
_LINES_OF_A_LARGE_CHUNK = 100_000
_NAME = "substring(text, start + 1, end - start)"
# An uncased tagger cannot see that a sentence which capitalises its names has left these words in lower case.
_END_OF_CAPITALS = (
    f"if(text rlike '.[A-Z]', end - length(regexp_extract({_NAME}, '(^| )[a-z][a-z .-]*$', 0)), end)"
)
_POSSESSIVE_FOLLOWS = "substring(text, end + 1, 3) rlike '^[\\'’][sS]($|[^a-zA-Z])'"


def mentions(build: Build) -> Rows:
    taggers = Taggers(build)
    _tag_missing(build, taggers)
    tags = build.spark.read.schema(from_arrow_schema(TAGS)).parquet(*map(spark_path, taggers.cache.files()))
    with_tags = build.frame("sentences").join(tags, "text_id")
    spans = with_tags.select("sentence_id", "article_key", "text", functions.inline("spans"))
    names = spans.withColumn("end", functions.expr(_END_OF_CAPITALS)).where("end > start")
    return names.withColumns(
        {"text": functions.expr(_NAME), "is_possessive": functions.expr(_POSSESSIVE_FOLLOWS)}
    )


def _tag_missing(build: Build, taggers: Taggers) -> None:
    lines = taggers.cache.missing(build.path("sentences"))
    if not len(lines):
        return
    LOG.info(f"{build.chunk.name}: tagging {len(lines):,} new lines")
    progress = Progress(f"{build.chunk.name}: tagging", "lines")
    students = [
        taggers.shelf.path(row["number"]) for row in build.read("student").to_pylist() if row["number"]
    ]
    # The cache may have been deleted since the student was chosen.
    if students and students[0].exists():
        taggers.tag_by_student(lines, students[0], progress)
    else:
        taggers.tag_by_teacher(lines, progress)
    if len(lines) > _LINES_OF_A_LARGE_CHUNK:
        restart_workers()
