"""Time the joint embedding against gensim's skip-gram, and compare its loss with a plain reference's.

python benchmarks/embedding_speed.py

The graph is generated. An update is one edge, or one pair of words, with 5 negatives in 50 dimensions.
"""

import json
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from heer_ops.embedding import Edges, JointEmbedder, JointGraph
from heer_ops.embedding.reference import reference_embedding, reference_loss

N_NODES, N_EDGES = 75_000, 1_500_000
# The reference takes one Python step per sample, so it gets a smaller graph with as many edges per node.
REFERENCE_SHRINK = 75
GENSIM_SENTENCES, GENSIM_SENTENCE_LENGTH, GENSIM_WINDOW = 500, 1_000, 5
# `make peers` sets this Python up.
GENSIM = [Path(__file__).parents[1] / "build/gensim/bin/python", Path(__file__).with_name("gensim_peer.py")]


@dataclass(frozen=True)
class Timing:
    n_updates: int
    cpu_seconds: float
    wall_seconds: float

    @property
    def rate(self) -> float:
        """Millions of updates per CPU second."""
        return self.n_updates / self.cpu_seconds / 1e6


def timed(train: Callable[[], int]) -> Timing:
    """Time `train`, which returns its number of updates."""
    cpu, wall = time.process_time(), time.perf_counter()
    return Timing(train(), time.process_time() - cpu, time.perf_counter() - wall)


def zipf_graph(n_nodes: int, n_edges: int) -> JointGraph:
    """Draw both ends of links by Zipf's law until `n_edges` are distinct; repeats give the weights."""
    rng = np.random.default_rng(0)
    popularity = 1 / np.arange(1, n_nodes + 1)
    ends = rng.choice(rng.permutation(n_nodes), (4 * n_edges, 2), p=popularity / popularity.sum())
    ends = np.sort(ends[ends[:, 0] != ends[:, 1]])
    keys = ends[:, 0] * n_nodes + ends[:, 1]
    last = np.sort(np.unique(keys, return_index=True)[1])[n_edges - 1]
    keys, weights = np.unique(keys[: last + 1], return_counts=True)
    a, b = np.divmod(keys, n_nodes)

    # The lower half of the ids are entities, and a tenth of the edges between them stand for the KG.
    n_entity_ends = (a < n_nodes // 2).astype(int) + (b < n_nodes // 2)
    kinds = np.where((n_entity_ends == 2) & (rng.random(n_edges) < 0.1), 3, 2 - n_entity_ends)
    weights[kinds == 3] = 1
    return JointGraph(*(Edges(a[kinds == k], b[kinds == k], weights[kinds == k]) for k in range(4)))


def time_gensim(graph: JointGraph) -> Timing:
    """Train on long sentences of edges drawn by weight. Building the vocabulary is not timed."""
    news = (graph.entity_entity, graph.entity_word, graph.word_word)
    ends = np.concatenate([np.column_stack([edges.a, edges.b]) for edges in news])
    weights = np.concatenate([edges.weight for edges in news])
    shape = (GENSIM_SENTENCES, GENSIM_SENTENCE_LENGTH // 2)
    drawn = np.random.default_rng(0).choice(ends, shape, p=weights / weights.sum())
    sentences = drawn.reshape(GENSIM_SENTENCES, -1).astype(str).tolist()
    seconds = subprocess.check_output(GENSIM, input=json.dumps([GENSIM_WINDOW, sentences]), text=True)
    n_pairs = sum(GENSIM_SENTENCE_LENGTH - distance for distance in range(1, GENSIM_WINDOW + 1))
    return Timing(2 * GENSIM_SENTENCES * n_pairs, *json.loads(seconds))


def time_heer(graph: JointGraph, threads: int) -> tuple[Timing, float]:
    """Time the whole of `fit`, its alias tables included, and return the loss too."""
    embedder = JointEmbedder(threads=threads)
    return timed(lambda: embedder.fit(graph).n_samples_), reference_loss(graph, embedder.embedding_)


def main() -> None:
    small = zipf_graph(N_NODES // REFERENCE_SHRINK, N_EDGES // REFERENCE_SHRINK)
    n_samples = 20 * N_EDGES // REFERENCE_SHRINK
    # This first fit also compiles the kernels, or loads them, before anything is timed.
    loss = reference_loss(small, JointEmbedder(n_samples=n_samples).fit(small).embedding_)
    plain_loss = reference_loss(small, reference_embedding(small, n_samples))

    graph = zipf_graph(N_NODES, N_EDGES)
    gensim = time_gensim(graph)
    one, one_loss = time_heer(graph, threads=1)
    two, two_loss = time_heer(graph, threads=2)

    print(f"{len(graph.node_ids()):,} nodes, {N_EDGES:,} edges")
    print(f"{'':16}{'updates':>12}{'CPU s':>8}{'wall s':>8}{'M per CPU s':>13}")
    for name, run in {"gensim": gensim, "heer, 1 thread": one, "heer, 2 threads": two}.items():
        print(f"{name:16}{run.n_updates:12,}{run.cpu_seconds:8.2f}{run.wall_seconds:8.2f}{run.rate:13.2f}")
    print(f"Against gensim, per CPU second: {one.rate / gensim.rate:.1f}x (target 5x)")
    print(f"Two threads against one, by the clock: {one.wall_seconds / two.wall_seconds:.2f}x (target 1.7x)")
    print(f"Loss: {one_loss:.3f} with one thread, {two_loss:.3f} with two")
    print(
        f"Loss on a graph 1/{REFERENCE_SHRINK} the size: {loss:.3f}; plain numpy reference {plain_loss:.3f}"
    )


if __name__ == "__main__":
    main()
