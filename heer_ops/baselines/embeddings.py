"""The embedding methods. All train HEER's kernel for as many samples as HEER, and differ in their edges."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from heer_ops.baselines.corpus import Corpus
from heer_ops.detection.pairs import pair_features
from heer_ops.embedding import Edges, JointGraph

SKIP_GRAM_REACH = 5
WALKS_PER_NODE = 10
WALK_LENGTH = 10


def heer(corpus: Corpus, pairs: pa.Table) -> np.ndarray:
    return pair_features(pairs, corpus.heer.embedding_)


def pte(corpus: Corpus, pairs: pa.Table) -> np.ndarray:
    """The three subgraphs of the news and the KG take equal turns, which is a theta of one half."""
    return embed(corpus, pairs, corpus.graph, kg_weight=0.5)


def line(corpus: Corpus, pairs: pa.Table) -> np.ndarray:
    """Second-order LINE on the news as one weighted graph."""
    return embed(corpus, pairs, _homogeneous(_news_edges(corpus.graph)))


def skip_gram(corpus: Corpus, pairs: pa.Table) -> np.ndarray:
    """Skip-gram on the sentences, with each entity as one word."""
    sentences = pc.list_parent_indices(corpus.nodes).to_numpy()
    return embed(corpus, pairs, _homogeneous(skip_gram_edges(corpus.nodes.flatten().to_numpy(), sentences)))


def deep_walk(corpus: Corpus, pairs: pa.Table) -> np.ndarray:
    """Skip-gram on random walks over the news as one unweighted graph."""
    walks = random_walks(_news_edges(corpus.graph), np.random.default_rng(corpus.seed))
    sequences = np.repeat(np.arange(len(walks)), WALK_LENGTH)
    return embed(corpus, pairs, _homogeneous(skip_gram_edges(walks.ravel(), sequences)))


def embed(corpus: Corpus, pairs: pa.Table, graph: JointGraph, **changes: float) -> np.ndarray:
    embedder = corpus.embedder(**{"n_samples": corpus.heer.n_samples_, **changes})
    return pair_features(pairs, embedder.fit(graph, also=corpus.entity_ids).embedding_)


def skip_gram_edges(nodes: np.ndarray, sequences: np.ndarray) -> Edges:
    """word2vec draws a reach of 1 to 5 for each word, so nodes d places apart meet with weight 6 - d."""
    parts = []
    for distance in range(1, SKIP_GRAM_REACH + 1):
        places = np.flatnonzero(sequences[:-distance] == sequences[distance:])
        weights = np.full(len(places), SKIP_GRAM_REACH + 1 - distance, np.int8)
        parts.append(Edges(nodes[places], nodes[places + distance], weights))
    return join_edges(parts)


def random_walks(edges: Edges, rng: np.random.Generator) -> np.ndarray:
    """Node ids, (n_walks, WALK_LENGTH). Each step goes to any neighbour with the same chance."""
    node_ids, ends = np.unique(np.concatenate([edges.a, edges.b]), return_inverse=True)
    links = csr_array((np.ones(len(ends), bool), (ends, np.roll(ends, len(edges)))))
    degrees = np.diff(links.indptr)
    steps = [np.repeat(np.arange(len(node_ids)), WALKS_PER_NODE)]
    while len(steps) < WALK_LENGTH:
        steps.append(links.indices[links.indptr[steps[-1]] + rng.integers(degrees[steps[-1]])])
    return node_ids[np.column_stack(steps)]


def join_edges(parts: Sequence[Edges]) -> Edges:
    return Edges(*(np.concatenate([getattr(part, name) for part in parts]) for name in ("a", "b", "weight")))


def _news_edges(graph: JointGraph) -> Edges:
    return join_edges([graph.entity_entity, graph.entity_word, graph.word_word])


def _homogeneous(edges: Edges) -> JointGraph:
    return JointGraph(Edges.empty(), Edges.empty(), word_word=edges, kg=Edges.empty())
