"""Starts Spark and loads the tagger on one core, while the other imports Dagster and the rest."""

import contextlib
import gc
import threading
from collections.abc import Sequence

import pyarrow as pa

from assets.planning import Planner
from assets.project import Project
from assets.spark import start_spark
from assets.workers import Kernel, map_batches, tagger_for_workers
from heer_ops.ner.tagger import load_tagger
from heer_ops.storage.chunks import Chunk

# Below this many articles and statements, compiling hot Java code twice costs more than it saves.
_LIGHT_RUN_ROWS = 100_000


def warm_up(planner: Planner, due: Sequence[Chunk]) -> None:
    project, warehouse = planner.project, planner.project.warehouse

    def n_articles(table: str) -> int:
        lacking = (chunk for chunk in due if not warehouse.has(chunk, table))
        return sum(planner.news.count(chunk.name, planner.first_day) for chunk in lacking)

    n_rows = n_articles("candidate_pairs")
    if not n_rows:
        return
    if not warehouse.has(due[-1], "kg_aliases"):
        n_rows += planner.kg.versions[-1].n_triples
    has_untagged_news = n_articles("mentions") > 0

    def start() -> None:
        # The step that needs either will meet the same error, and report it.
        with contextlib.suppress(Exception):
            spark = start_spark(project, is_light=n_rows < _LIGHT_RUN_ROWS)
            if has_untagged_news:
                one_per_worker = spark.range(project.spark_cores, numPartitions=project.spark_cores)
                map_batches(
                    project, one_per_worker, _loader(project), pa.schema({"id": pa.int64()})
                ).collect()

    threading.Thread(target=start, daemon=True).start()


def _loader(project: Project) -> Kernel:
    options = tagger_for_workers(project)

    def load(batch: pa.RecordBatch) -> pa.Table:
        gc.set_threshold(100_000)
        load_tagger(options, threads=1)
        return pa.table(batch)

    return load
