"""Time window counting on real headlines: our kernel under Spark, plain Spark SQL on strings, and DuckDB.

python benchmarks/window_counting.py DATA [LINES]

Each reads tokens that are already split, from Parquet, and writes the summed counts to Parquet. No tagger
runs, so every node is a word.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from corpora import project_in
from pyspark.sql import SparkSession

from assets.project import Project
from assets.spark import spark_path, start_spark
from assets.workers import map_batches
from heer_ops.graph.nodes import encode_sentences
from heer_ops.graph.windows import count_windows

CORES = os.cpu_count() or 1
BATCH_LINES = 100_000
# The JVM needs this many to compile its hot loops.
WARM_UP_LINES = 100_000
COUNTS = pa.schema(dict.fromkeys(["node_id_a", "node_id_b", "weight"], pa.int64()))

SUM_BATCHES = "select node_id_a as a, node_id_b as b, sum(weight) as weight from {batches} group by all"
SPARK_ON_STRINGS = """
    select least(word, neighbour) as a, greatest(word, neighbour) as b, count(*) as weight
    from {lines}
    lateral view posexplode(words) as place, word
    lateral view explode(slice(words, place + 2, 4)) as neighbour
    where word != neighbour
    group by all
"""
DUCKDB_ON_IDS = """
    with tokens as (select nodes, unnest(nodes) as node, generate_subscripts(nodes, 1) as place from lines),
    pairs as (select node, unnest(nodes[place + 1 : place + 4]) as neighbour from tokens)
    select least(node, neighbour) as a, greatest(node, neighbour) as b, count(*) as weight
    from pairs
    where node != neighbour
    group by all
"""


def with_kernel(project: Project, spark: SparkSession, lines: Path, out: Path) -> None:
    nodes = spark.read.parquet(spark_path(lines)).select("nodes")
    batches = map_batches(project, nodes, lambda batch: count_windows(batch["nodes"]), COUNTS)
    spark.sql(SUM_BATCHES, batches=batches).write.parquet(str(out))


def with_spark_sql(spark: SparkSession, lines: Path, out: Path) -> None:
    spark.sql(SPARK_ON_STRINGS, lines=spark.read.parquet(spark_path(lines))).write.parquet(str(out))


def with_duckdb(lines: Path, out: Path) -> None:
    duckdb.read_parquet(str(lines / "*.parquet")).create_view("lines")
    duckdb.execute(f"copy ({DUCKDB_ON_IDS}) to ? (format parquet, compression zstd)", [str(out)])


def read_headlines(data: Path, n_lines: int) -> pa.Array:
    """Return a seeded sample of the distinct headlines."""
    files = sorted((data / "news" / "headlines").glob("*.parquet"))
    if not files:
        raise SystemExit(f"{data} has no news/headlines/*.parquet; pass the data folder.")
    texts = pc.unique(pa.concat_tables(pq.read_table(path, columns=["headline"]) for path in files)[0])
    return texts.take(np.random.default_rng(0).permutation(len(texts))[:n_lines])


def encode(texts: pa.Array) -> tuple[pa.Table, pa.Table]:
    """Return each line's nodes and words, and the vocabulary. Print the speed of encoding."""
    started = time.process_time()
    batches = [texts[first : first + BATCH_LINES] for first in range(0, len(texts), BATCH_LINES)]
    encoded = [encode_sentences(batch, pa.nulls(len(batch))) for batch in batches]
    print(f"encode_sentences: {len(texts) / (time.process_time() - started):,.0f} lines per CPU second")

    nodes = pa.concat_arrays([nodes for nodes, _ in encoded])
    vocabulary = pa.concat_tables([words for _, words in encoded]).combine_chunks()
    words = pa.ListArray.from_arrays(nodes.offsets, spell(nodes.flatten(), vocabulary).combine_chunks())
    return pa.table({"nodes": nodes, "words": words}), vocabulary


def spell(ids: pa.Array, vocabulary: pa.Table) -> pa.ChunkedArray:
    return vocabulary["word"].take(pc.index_in(ids, vocabulary["word_id"]))


def write_lines(lines: pa.Table, folder: Path) -> Path:
    """One file per core, so that every engine can use them all."""
    folder.mkdir()
    size = -(-len(lines) // CORES)
    for part in range(CORES):
        pq.write_table(lines.slice(part * size, size), folder / f"{part}.parquet")
    return folder


def read_counts(path: Path, vocabulary: pa.Table) -> pa.Table:
    """Return the counts as sorted pairs of words, whether the engine counted ids or strings."""
    counts = pq.read_table(path)
    ends = [spell(end, vocabulary) if end.type == pa.int64() else end for end in (counts["a"], counts["b"])]
    columns = {"a": pc.min_element_wise(*ends), "b": pc.max_element_wise(*ends), "weight": counts["weight"]}
    return pa.table(columns).sort_by([("a", "ascending"), ("b", "ascending")])


def cpu_seconds() -> float:
    """The total of this process, the JVM and the Python workers."""
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def timed(run: Callable[[], None]) -> tuple[float, float]:
    """Return CPU seconds and seconds by the clock."""
    cpu, wall = cpu_seconds(), time.perf_counter()
    run()
    return cpu_seconds() - cpu, time.perf_counter() - wall


def main(data: Path, n_lines: int, scratch: Path) -> None:
    table, vocabulary = encode(read_headlines(data, n_lines))
    lines = write_lines(table, scratch / "lines")
    few_lines = write_lines(table[:WARM_UP_LINES], scratch / "few-lines")
    project = project_in(scratch / "project", [lines], [lines])
    spark = start_spark(project)
    engines: dict[str, Callable[[Path, Path], None]] = {
        "mapInArrow on ids": partial(with_kernel, project, spark),
        "Spark SQL on strings": partial(with_spark_sql, spark),
        "DuckDB on ids": with_duckdb,
    }
    for name, count in engines.items():
        count(few_lines, scratch / f"warm-up of {name}")
    times = {name: timed(partial(count, lines, scratch / name)) for name, count in engines.items()}
    spark.stop()

    print(f"{len(table):,} lines on {CORES} cores\n{'':22}{'CPU s':>8}{'wall s':>8}")
    for name, (cpu, wall) in times.items():
        print(f"{name:22}{cpu:8.1f}{wall:8.1f}")
    cpu_ratio, wall_ratio = np.divide(times["Spark SQL on strings"], times["mapInArrow on ids"])
    print(f"Against Spark SQL: {cpu_ratio:.1f}x in CPU time, {wall_ratio:.1f}x by the clock (target 2x)")

    ours, *others = (read_counts(scratch / name, vocabulary) for name in engines)
    if not all(ours.equals(other) for other in others):
        raise SystemExit("The counts differ.")
    print(f"All three give the same {len(ours):,} pairs and counts")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time window counting on real headlines.")
    parser.add_argument("data", type=Path, help="the data folder, which holds news/headlines/")
    parser.add_argument("lines", type=int, nargs="?", default=1_000_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(arguments.data, arguments.lines, Path(folder))
