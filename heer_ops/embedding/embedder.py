"""The estimator: settings, starting vectors, the training schedule and threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from heer_ops.embedding.descent import descend, mean_loss, padded_rows
from heer_ops.embedding.joint_graph import JointGraph
from heer_ops.embedding.node_vectors import NodeVectors, find_rows
from heer_ops.embedding.sampling import JointSampler

SAMPLES_PER_EDGE = 20
MIN_SAMPLES = 1_000_000
MAX_SAMPLES = 250_000_000
KNOWN_NODE_MOBILITY = 0.2
BLOCK_SAMPLES = 32_768
LOSS_SAMPLES = 10_000


class JointEmbedder(BaseEstimator):
    def __init__(
        self,
        dimensions: int = 50,
        kg_weight: float = 0.2,
        negatives: int = 5,
        n_samples: int | None = None,
        learning_rate: float = 0.025,
        threads: int = 1,
        random_state: int | None = 0,
    ) -> None:
        self.dimensions = dimensions
        self.kg_weight = kg_weight
        self.negatives = negatives
        self.n_samples = n_samples
        self.learning_rate = learning_rate
        self.threads = threads
        self.random_state = random_state

    def fit(
        self,
        graph: JointGraph,
        start: NodeVectors | None = None,
        also: np.ndarray | None = None,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> Self:
        rng = np.random.default_rng(self.random_state)
        node_ids = (
            graph.node_ids() if also is None else np.union1d(graph.node_ids(), np.asarray(also, np.int64))
        )
        sampler = JointSampler(graph, node_ids, self.kg_weight, self.negatives)
        vectors = padded_rows(
            (rng.random((len(node_ids), self.dimensions), np.float32) - 0.5) / self.dimensions
        )
        contexts = padded_rows(np.zeros((len(node_ids), self.dimensions), np.float32))
        mobility = np.ones(len(node_ids), np.float32)
        total = self.n_samples or int(np.clip(SAMPLES_PER_EDGE * sampler.n_edges, MIN_SAMPLES, MAX_SAMPLES))
        total = total if sampler.n_edges else 0
        if start is not None and len(start.node_ids):
            rows = find_rows(start.node_ids, node_ids)
            vectors[rows >= 0, : self.dimensions] = start.vectors[rows[rows >= 0]]
            contexts[rows >= 0, : self.dimensions] = start.contexts[rows[rows >= 0]]
            mobility[rows >= 0] = KNOWN_NODE_MOBILITY * min(
                1, SAMPLES_PER_EDGE * sampler.n_edges / max(total, 1)
            )

        def train_block(first: int, block_rng: np.random.Generator) -> int:
            samples = sampler.draw(min(BLOCK_SAMPLES, total - first), block_rng)
            descend(vectors, contexts, samples, mobility, self.learning_rate * (1 - first / total))
            return first + len(samples)

        firsts = range(0, total, BLOCK_SAMPLES)
        with ThreadPoolExecutor(self.threads) as pool:
            for done in pool.map(train_block, firsts, rng.spawn(len(firsts))):
                if on_progress:
                    on_progress(done, total)
        self.n_samples_ = total
        self.loss_ = (
            mean_loss(vectors, contexts, sampler.draw(LOSS_SAMPLES, rng)) if sampler.n_edges else None
        )
        self.embedding_ = NodeVectors(
            node_ids, vectors[:, : self.dimensions].copy(), contexts[:, : self.dimensions].copy()
        )
        return self
