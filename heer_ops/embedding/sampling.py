"""Which edges Algorithm 1 trains on. A *sample* is one uint32 row: source, target, then k negatives."""

from dataclasses import dataclass

import numpy as np

from heer_ops.embedding.alias import build_alias_table
from heer_ops.embedding.draws import draw_samples
from heer_ops.embedding.joint_graph import Edges, JointGraph
from heer_ops.embedding.node_vectors import find_rows

NOISE_EXPONENT = 0.75
# A subgraph keeps its turn for a few samples, so that choosing costs less than drawing.
TURN_SAMPLES = 64
# Slices can differ by a row, which would skew the noise if they were short.
MIN_SLICE_ROWS = 500


@dataclass(frozen=True)
class _Direction:
    """A subgraph's edges read one way, with the negatives that suit their targets."""

    edge_table: np.ndarray
    noise_table: np.ndarray
    is_reversed: bool


class JointSampler:
    """Algorithm 1's mix: G_kg has weight theta, and each of G_ec, G_ee and G_cc has weight 1 - theta."""

    def __init__(self, graph: JointGraph, node_ids: np.ndarray, kg_weight: float, negatives: int) -> None:
        self.negatives = negatives
        self.n_edges = 0
        self._directions: list[_Direction] = []
        shares = []
        for edges, share, is_bipartite in (
            (graph.entity_word, 1 - kg_weight, True),
            (graph.entity_entity, 1 - kg_weight, False),
            (graph.word_word, 1 - kg_weight, False),
            (graph.kg, kg_weight, False),
        ):
            if share > 0 and edges.weight.any():
                self._directions += _both_directions(edges, node_ids, is_bipartite)
                self.n_edges += len(self._directions[-1].edge_table)
                shares += [share, share]
        self._shares = np.array(shares) / sum(shares)

    def draw(self, count: int, rng: np.random.Generator, part: int = 0, n_parts: int = 1) -> np.ndarray:
        """Return `count` samples, (count, 2 + k), with negatives from one of `n_parts` slices of the noise.

        Every row of an alias table is as likely as any other, so the slices in rotation give the whole
        distribution. Threads on different slices seldom write to the same rows, which would stall both.
        """
        owners = rng.choice(len(self._directions), -(-count // TURN_SAMPLES), p=self._shares)
        samples = np.empty((len(owners), TURN_SAMPLES, 2 + self.negatives), np.uint32)
        seeds = rng.bit_generator.random_raw(len(self._directions))
        for index, way in enumerate(self._directions):
            noise_table = way.noise_table
            if len(noise_table) >= MIN_SLICE_ROWS * n_parts:
                noise_table = np.array_split(noise_table, n_parts)[part]
            turns = np.flatnonzero(owners == index)
            draw_samples(samples, turns, way.edge_table, noise_table, way.is_reversed, seeds[index])
        return samples.reshape(-1, 2 + self.negatives)[:count]


def _both_directions(edges: Edges, node_ids: np.ndarray, is_bipartite: bool) -> list[_Direction]:
    a, b = find_rows(node_ids, edges.a), find_rows(node_ids, edges.b)
    if not is_bipartite:
        a, b = np.minimum(a, b), np.maximum(a, b)
    ends, weights = _sort_and_merge(a, b, edges.weight)
    degrees_a, degrees_b = (np.bincount(side, weights, len(node_ids)) for side in ends.T)
    if is_bipartite:
        noise_a, noise_b = _noise_table(degrees_a), _noise_table(degrees_b)
    else:
        noise_a = noise_b = _noise_table(degrees_a + degrees_b)
    edge_table = build_alias_table(ends, weights)
    return [
        _Direction(edge_table, noise_b, is_reversed=False),
        _Direction(edge_table, noise_a, is_reversed=True),
    ]


def _sort_and_merge(a: np.ndarray, b: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Add up repeats and drop weight 0, in an order that does not depend on the input's."""
    keys = a.astype(np.int64) << 32 | b
    # Sums of fractions depend on their order; sums of whole numbers do not, and sort faster.
    order = np.lexsort((weights, keys)) if np.any(weights % 1) else np.argsort(keys)
    order = order[(weights > 0)[order]]
    keys, weights = keys[order], weights[order].astype(np.float64)
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    keys = keys[firsts]
    ends = np.stack([keys >> 32, keys & 0xFFFFFFFF], axis=1, dtype=np.uint32, casting="unsafe")
    return ends, np.add.reduceat(weights, firsts)


def _noise_table(degrees: np.ndarray) -> np.ndarray:
    rows = np.flatnonzero(degrees).astype(np.uint32)
    return build_alias_table(rows.reshape(-1, 1), degrees[rows] ** NOISE_EXPONENT)
