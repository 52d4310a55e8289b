"""The paper's Figure 5: learn from half of the news, then meet the rest in five chunks.

A chunk tests protocol A's unlabelled pairs that it is the first to name. They are scored before they are
trained on or promoted. The seed draws the chunks and so their order.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from heer_ops.baselines.corpus import Corpus
from heer_ops.baselines.embeddings import join_edges
from heer_ops.detection.pairs import PAIR, pair_features
from heer_ops.embedding import Edges, JointGraph, NodeVectors
from heer_ops.evaluation.case import Case, Row, has_counterpart, is_true
from heer_ops.evaluation.protocol_a import instances, measures
from heer_ops.evaluation.split import Split, require_pairs
from heer_ops.graph.windows import count_windows

N_CHUNKS = 5
PROMOTION_THRESHOLD = 0.95

# Which of a chunk's emerging pairs enter the KG, given their scores.
UPDATES: dict[str, Callable[[pa.Table, np.ndarray], np.ndarray]] = {
    "Incremental": lambda pairs, scores: scores >= PROMOTION_THRESHOLD,
    "Optimal update": lambda pairs, scores: is_true(pairs),
}


def figure_five(case: Case) -> Iterator[Row]:
    corpus, rng = case.corpus, np.random.default_rng(case.corpus.seed)
    labelled, unlabelled = instances(case.outcomes[0].pairs, rng)
    pairs = pa.concat_tables([labelled, unlabelled])
    is_in_kg = np.arange(len(pairs)) < len(labelled)
    is_emerging = pairs["kind"].to_numpy() == "emerging"
    # Chunk 0 is the first half.
    chunks = np.maximum(rng.permutation(len(corpus.nodes)) % (2 * N_CHUNKS) - N_CHUNKS + 1, 0)
    arrivals = first_chunks(corpus, pairs, chunks, rng)
    for is_chosen, kind in ((is_in_kg, "pairs of the KG"), (~is_in_kg, "other pairs")):
        require_pairs(is_chosen & (arrivals == 0) & has_counterpart(pairs), f"{kind} in half of the news")
    graphs = [text_graph(corpus, chunks == chunk) for chunk in range(N_CHUNKS + 1)]
    first_vectors = corpus.embedder().fit(graphs[0], also=corpus.entity_ids).embedding_

    def score(vectors: NodeVectors, is_seen: np.ndarray, labels: np.ndarray, test: pa.Table) -> np.ndarray:
        split = Split(pairs.filter(is_seen), labels[is_seen], test)
        return split.score(partial(pair_features, vectors=vectors), corpus.seed).pu

    tests = {chunk: ~is_in_kg & (arrivals == chunk) for chunk in range(1, N_CHUNKS + 1)}
    require_pairs(~is_in_kg & (arrivals > 0), "pairs that only the second half of the news names")
    first_scores = score(first_vectors, arrivals == 0, is_in_kg, pairs)
    for chunk, is_tested in tests.items():
        yield {"method": "No update", "chunk": chunk} | measures(
            pairs.filter(is_tested), first_scores[is_tested]
        )

    for method, choose in UPDATES.items():
        vectors, is_promoted = first_vectors, np.zeros(len(pairs), bool)
        for chunk, is_tested in tests.items():
            graph, test = _with_edges(graphs[chunk], pairs.filter(is_promoted)), pairs.filter(is_tested)
            vectors = corpus.embedder().fit(graph, start=_trained(vectors), also=vectors.node_ids).embedding_
            scores = score(vectors, (arrivals <= chunk) & ~is_tested, is_in_kg | is_promoted, test)
            is_promoted[is_tested] = choose(test, scores) & is_emerging[is_tested]
            chosen = is_true(pairs.filter(is_promoted & is_tested))
            promotions = {"n_promoted": len(chosen), "n_promoted_true": int(chosen.sum())}
            yield {"method": method, "chunk": chunk} | measures(test, scores) | promotions


def first_chunks(corpus: Corpus, pairs: pa.Table, chunks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The first chunk to name each pair. One with no counterpart takes a random sentence's."""
    arrivals = rng.choice(chunks, len(pairs))
    shared = corpus.sentences_of(pairs.select(PAIR).drop_null())
    arrivals[has_counterpart(pairs)] = np.minimum.reduceat(chunks[shared.indices], shared.indptr[:-1])
    return arrivals


def text_graph(corpus: Corpus, is_chosen: np.ndarray) -> JointGraph:
    """The graphs of the chosen sentences alone, with all of the corpus's KG."""
    counts = count_windows(corpus.nodes.filter(is_chosen), corpus.window, corpus.rare_words)
    a, b, weight = (column.to_numpy() for column in counts.columns)
    # An entity's id is odd, and it goes first.
    a, b = np.where(a & 1 >= b & 1, (a, b), (b, a))
    n_entities = (a & 1) + (b & 1)
    parts = [Edges(a[n_entities == n], b[n_entities == n], weight[n_entities == n]) for n in (2, 1, 0)]
    return JointGraph(parts[0], parts[1], parts[2], corpus.graph.kg)


def _with_edges(graph: JointGraph, promoted: pa.Table) -> JointGraph:
    added = Edges(promoted[PAIR[0]].to_numpy(), promoted[PAIR[1]].to_numpy(), np.ones(len(promoted)))
    return replace(graph, kg=join_edges([graph.kg, added]))


def _trained(vectors: NodeVectors) -> NodeVectors:
    """Without the entities that have had no edge yet, which a warm start would keep near random."""
    rows = vectors.contexts.any(axis=1)
    return NodeVectors(vectors.node_ids[rows], vectors.vectors[rows], vectors.contexts[rows])
