"""Times every command of a project and the library's entry points, on inputs that nothing was tuned on.

The KG is YAGO. The small project has a month of Guardian business headlines as its archive. The large one
has all of those, ABC's, and the New York Times of 2020. Each has one day after that.
"""

import json
import shutil
import subprocess
import timeit
from collections.abc import Iterator
from datetime import date
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from corpora import argument_parser, headlines, read_archive
from measuring import HEER, measure

from heer_ops.detection import PUClassifier
from heer_ops.embedding import Edges, JointEmbedder, JointGraph
from heer_ops.embedding.node_vectors import to_matrix
from heer_ops.graph.nodes import encode_sentences
from heer_ops.graph.windows import count_windows
from pipeline.projects import open_project

DAY = date(2020, 7, 1)
FEEDS = {
    "small": [("guardian-business", "2020-06-01")],
    "large": [("guardian-business", "0"), ("abc-2003", "0"), ("nyt", "2020-01-01")],
}


def time_commands(data: Path, folder: Path, size: str) -> Iterator[tuple[str, float]]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    news, lines, kg = folder / "news.parquet", folder / "lines.txt", data / "kg" / "yago.tsv.gz"
    rows = pa.concat_tables(
        headlines(data, feed, start, str(DAY + date.resolution)) for feed, start in FEEDS[size]
    )
    pq.write_table(rows, news)
    lines.write_text("\n".join(rows["headline"].to_pylist()[: len(rows) // 20]), "utf-8")

    def timed(name: str, *arguments: object) -> tuple[str, float]:
        return name, measure("-C", folder, *name.split(",")[0].split(), *arguments).seconds

    print(f"{len(rows):,} headlines")
    yield timed("read news", news)
    yield timed("read kg", kg)
    yield timed("init", folder, "--news", news, "--kg", kg, "--first-day", DAY)
    yield timed("tag, a twentieth", lines)
    yield timed("run --dry-run")
    yield timed("run, the archive", "--through", DAY - date.resolution)
    yield timed("run, the day")
    yield timed("run, with nothing to do")
    best = json.loads(
        subprocess.check_output([HEER, "-C", folder, "relations", "--limit=1", "--format=jsonl"])
    )
    ends = best["head_id"], best["tail_id"]
    for name in ("status", "relations", "relations --format csv", "entities", "same-as", "report"):
        yield timed(name)
    yield timed("explain", *ends)
    yield timed("similar", ends[0])
    for format_ in ("nquads", "neo4j", "word2vec"):
        yield timed(f"export --format {format_}", "--out", folder / format_)
    if size == "large":  # The small one has too few known pairs.
        yield timed("evaluate protocol-b --seeds 1 --no-detector")
    yield timed("review accept", *ends)
    yield timed("review list")
    yield timed("withdraw", "--article", best["evidence"][0]["article_id"])


def time_library(folder: Path) -> Iterator[tuple[str, float]]:
    project = open_project(folder)
    texts = read_archive(project, "sentences")["text"].combine_chunks()
    no_names = pa.array(
        [[]] * len(texts),
        pa.list_(pa.struct({"start": pa.int32(), "end": pa.int32(), "entity_id": pa.int64()})),
    )
    yield (
        "count_windows",
        timeit.timeit(lambda: count_windows(encode_sentences(texts, no_names)[0]), number=1),
    )
    features = to_matrix(read_archive(project, "features")["features"])
    is_positive = np.random.default_rng(0).random(len(features)) < 0.1
    yield "PUClassifier.fit", timeit.timeit(lambda: PUClassifier().fit(features, is_positive), number=1)
    edges = [
        Edges(*map(np.asarray, read_archive(project, f"{name}_edges").columns))
        for name in ("entity_entity", "entity_word", "word_word")
    ]
    yield (
        "JointEmbedder.fit",
        timeit.timeit(lambda: JointEmbedder().fit(JointGraph(*edges, Edges.empty())), number=1),
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sizes", nargs="+", choices=FEEDS, default=list(FEEDS))
    arguments = parser.parse_args()
    for size in arguments.sizes:
        folder = arguments.work.resolve() / f"commands-{size}"
        for name, seconds in chain(time_commands(arguments.data, folder, size), time_library(folder)):
            print(f"| {size} | `{name}` | {seconds:,.1f} |", flush=True)


if __name__ == "__main__":
    main()
