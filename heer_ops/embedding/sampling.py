"""Which edges Algorithm 1 trains on. A *sample* is one int32 row: source, target, then k negative targets."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from heer_ops.embedding.draws import build_alias_table, draw_values, fill_samples
from heer_ops.embedding.joint_graph import Edges, JointGraph
from heer_ops.embedding.node_vectors import find_rows

NOISE_EXPONENT = 0.75


@dataclass(frozen=True)
class Direction:
    """A subgraph's edges read one way, as rows of the vector matrix, with alias tables to draw from."""

    sources: np.ndarray
    targets: np.ndarray
    edge_table: np.ndarray
    noise_table: np.ndarray

    def draw_into(self, samples: np.ndarray, places: np.ndarray, rng: np.random.Generator) -> None:
        """Overwrite the rows `places` of `samples`."""
        edge_seed, noise_seed = rng.bit_generator.random_raw(2)
        shape = (places.size, samples.shape[1] - 2)
        edges = draw_values(self.edge_table, places.size, edge_seed)
        negatives = draw_values(self.noise_table, shape[0] * shape[1], noise_seed).reshape(shape)
        fill_samples(samples, places, self.sources, self.targets, edges, negatives)


@dataclass(frozen=True)
class Subgraph:
    """One of G_ee, G_ec, G_cc and G_kg, ready to draw from."""

    forward: Direction
    backward: Direction
    weights: np.ndarray

    @classmethod
    def from_edges(cls, edges: Edges, node_ids: np.ndarray, *, is_bipartite: bool) -> Self:
        a, b = find_rows(node_ids, edges.a), find_rows(node_ids, edges.b)
        if not is_bipartite:
            a, b = np.minimum(a, b), np.maximum(a, b)
        a, b, weights = _sort_and_merge(a, b, edges.weight)
        degrees_a, degrees_b = (np.bincount(side, weights, len(node_ids)) for side in (a, b))
        if is_bipartite:
            noise_a, noise_b = _noise_table(degrees_a), _noise_table(degrees_b)
        else:
            noise_a = noise_b = _noise_table(degrees_a + degrees_b)
        edge_table = _edge_table(weights)
        return cls(Direction(a, b, edge_table, noise_b), Direction(b, a, edge_table, noise_a), weights)

    def __len__(self) -> int:
        return len(self.weights)

    def draw_into(self, samples: np.ndarray, places: np.ndarray, rng: np.random.Generator) -> None:
        """Overwrite the rows `places` of `samples`, taking the two directions in turn."""
        first = rng.integers(2)
        self.forward.draw_into(samples, places[first::2].copy(), rng)
        self.backward.draw_into(samples, places[1 - first :: 2].copy(), rng)


class JointSampler:
    """Algorithm 1's loop: with probability theta one KG edge, otherwise one each of G_ec, G_ee and G_cc."""

    def __init__(self, graph: JointGraph, node_ids: np.ndarray, kg_weight: float, negatives: int) -> None:
        news = [
            Subgraph.from_edges(graph.entity_word, node_ids, is_bipartite=True),
            Subgraph.from_edges(graph.entity_entity, node_ids, is_bipartite=False),
            Subgraph.from_edges(graph.word_word, node_ids, is_bipartite=False),
        ]
        kg = [Subgraph.from_edges(graph.kg, node_ids, is_bipartite=False)]
        self.news = [subgraph for subgraph in news if len(subgraph) and kg_weight < 1]
        self.kg = [subgraph for subgraph in kg if len(subgraph) and kg_weight > 0]
        # When one side has no edges, the other takes every turn.
        self.kg_weight = kg_weight if self.news and self.kg else float(bool(self.kg))
        self.negatives = negatives
        self.n_edges = sum(len(subgraph) for subgraph in self.news + self.kg)

    def draw(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return `count` samples, (count, 2 + k)."""
        is_kg_turn = rng.random(count) < self.kg_weight
        turn_sizes = np.where(is_kg_turn, 1, len(self.news))
        turn_starts = np.cumsum(turn_sizes) - turn_sizes
        samples = np.empty((count, 2 + self.negatives), np.int32)
        for subgraphs, starts in ((self.kg, turn_starts[is_kg_turn]), (self.news, turn_starts[~is_kg_turn])):
            for position, subgraph in enumerate(subgraphs):
                places = starts[: np.searchsorted(starts, count - position)] + position
                subgraph.draw_into(samples, places, rng)
        return samples


def _sort_and_merge(a: np.ndarray, b: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, ...]:
    """Add up repeats and drop weight 0, in an order that does not depend on the input's."""
    keys = a.astype(np.int64) << 32 | b
    # Sums of fractions depend on their order; sums of whole numbers do not, and sort faster.
    order = np.lexsort((weights, keys)) if np.any(weights % 1) else np.argsort(keys)
    order = order[(weights > 0)[order]]
    keys, weights = keys[order], weights[order].astype(np.float64)
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    keys = keys[firsts]
    return (keys >> 32).astype(np.int32), keys.astype(np.int32), np.add.reduceat(weights, firsts)


def _edge_table(weights: np.ndarray) -> np.ndarray:
    return build_alias_table(np.arange(len(weights), dtype=np.int32), weights)


def _noise_table(degrees: np.ndarray) -> np.ndarray:
    rows = np.flatnonzero(degrees).astype(np.int32)
    return build_alias_table(rows, degrees[rows].astype(np.float64) ** NOISE_EXPONENT)
