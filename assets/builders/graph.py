"""Window counting on Spark's workers. SQL models add up the batches."""

import numpy as np
import pyarrow as pa

from assets.build import Build, Rows
from assets.workers import map_batches
from dbt_like_sql.contracts import load_contracts
from heer_ops.graph.nodes import encode_sentences
from heer_ops.graph.windows import count_windows


def word_counts(build: Build) -> Rows:
    def count(sentences: pa.RecordBatch) -> pa.Table:
        _, vocabulary = encode_sentences(sentences["text"], sentences["entities"])
        return vocabulary

    return map_batches(
        build.project, build.frame("sentence_entities"), count, load_contracts()["word_counts"].arrow_schema
    )


def window_counts(build: Build) -> Rows:
    words = build.read("words", ["word_id", "is_rare"])
    rare_words = np.sort(words["word_id"].filter(words["is_rare"]).to_numpy())
    window = build.project.settings.graph.window

    def count(sentences: pa.RecordBatch) -> pa.Table:
        nodes, _ = encode_sentences(sentences["text"], sentences["entities"])
        return count_windows(nodes, window, rare_words)

    return map_batches(
        build.project, build.frame("sentence_entities"), count, load_contracts()["window_counts"].arrow_schema
    )
