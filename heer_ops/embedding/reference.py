"""Algorithm 1 in plain numpy, sharing no code with the kernel. Tests and benchmarks hold the kernel to it."""

import numpy as np

from heer_ops.embedding.joint_graph import Edges, JointGraph
from heer_ops.embedding.node_vectors import NodeVectors


def reference_embedding(graph: JointGraph, n_samples: int, seed: int = 0) -> NodeVectors:
    """Train with the paper's settings, one sample at a time. Every subgraph needs an edge."""
    rng = np.random.default_rng(seed)
    node_ids = graph.node_ids()
    vectors = rng.uniform(-0.5, 0.5, (len(node_ids), 50)) / 50
    contexts = np.zeros_like(vectors)
    labels = np.array([1, 0, 0, 0, 0, 0])
    for step, sample in enumerate(np.searchsorted(node_ids, _draw_samples(graph, n_samples, rng))):
        source, targets = vectors[sample[0]], contexts[sample[1:]]
        errors = 0.025 * (1 - step / n_samples) * (labels - 1 / (1 + np.exp(-targets @ source)))
        np.add.at(contexts, sample[1:], np.outer(errors, source))
        source += errors @ targets
    return NodeVectors(node_ids, vectors, contexts)


def reference_loss(graph: JointGraph, embedding: NodeVectors) -> float:
    """Return the mean negative-sampling loss on fresh samples, the same ones for every embedding."""
    rows = np.searchsorted(embedding.node_ids, _draw_samples(graph, 20_000, np.random.default_rng(12345)))
    logits = (embedding.vectors[rows[:, :1]] * embedding.contexts[rows[:, 1:]]).sum(axis=2)
    return float(np.mean(np.logaddexp(0, -logits[:, 0]) + np.logaddexp(0, logits[:, 1:]).sum(axis=1)))


def _draw_samples(graph: JointGraph, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return rows of node ids: source, target and five negatives."""
    forward = graph.entity_word
    backward = Edges(forward.b, forward.a, forward.weight)
    undirected = map(_both_ways, (graph.entity_entity, graph.word_word, graph.kg))
    # Theta is 0.2, and the entity-word graph's 0.8 is split between its directions.
    shares = np.array([0.4, 0.4, 0.8, 0.8, 0.2])
    choices = rng.choice(len(shares), count, p=shares / shares.sum())
    samples = np.empty((count, 7), np.int64)
    for index, edges in enumerate([forward, backward, *undirected]):
        places = np.flatnonzero(choices == index)
        drawn = rng.choice(len(edges), len(places), p=edges.weight / edges.weight.sum())
        targets, target_of_edge = np.unique(edges.b, return_inverse=True)
        noise = np.bincount(target_of_edge, edges.weight) ** 0.75
        negatives = rng.choice(targets, (len(places), 5), p=noise / noise.sum())
        samples[places] = np.column_stack([edges.a[drawn], edges.b[drawn], negatives])
    return samples


def _both_ways(edges: Edges) -> Edges:
    return Edges(np.r_[edges.a, edges.b], np.r_[edges.b, edges.a], np.tile(edges.weight, 2))
