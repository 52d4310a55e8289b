"""The estimator: settings, starting vectors, the training schedule and threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from heer_ops.embedding.descent import descend, mean_loss
from heer_ops.embedding.joint_graph import JointGraph
from heer_ops.embedding.node_vectors import NodeVectors, find_rows
from heer_ops.embedding.rows import to_rows
from heer_ops.embedding.sampling import JointSampler

SAMPLES_PER_EDGE = 20
MIN_SAMPLES = 1_000_000
MAX_SAMPLES = 250_000_000
# On less work than this, threads mostly wait for each other's rows.
MIN_SAMPLES_PER_THREAD = 1_000_000
KNOWN_NODE_MOBILITY = 0.2
BLOCK_SAMPLES = 32_768
LOSS_SAMPLES = 10_000


class JointEmbedder(BaseEstimator):
    """Embed entities and words together, from the news and the KG: Algorithm 1 of HEER.

    `dimensions` is d, `kg_weight` theta and `negatives` k. `n_samples` counts edge updates; by default it
    follows the graph's size. The learning rate falls linearly to zero. One thread with a seed repeats
    exactly; several share the vectors without locks, and do not.

    `fit` sets `embedding_`, `n_samples_` and `loss_`, the mean over fresh samples (None with no edges).
    """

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
        """Embed the nodes of `graph`, and the ids in `also` even if they have no edge.

        Nodes found in `start` begin there and move slowly (section III-D); its other nodes are left out.
        `on_progress` gets the samples done and their total.
        """
        self._check_settings()
        rng = np.random.default_rng(self.random_state)
        node_ids = graph.node_ids()
        if also is not None:
            node_ids = np.union1d(node_ids, np.asarray(also, np.int64))
        sampler = JointSampler(graph, node_ids, self.kg_weight, self.negatives)
        total = self._count_samples(sampler.n_edges)

        initial, is_known = self._starting_point(node_ids, start, rng)
        vectors, contexts = to_rows(initial.vectors), to_rows(initial.contexts)
        # A quiet day repeats its few edges to reach MIN_SAMPLES, which must not move known nodes any further.
        due_share = min(1, SAMPLES_PER_EDGE * sampler.n_edges / max(total, 1))
        mobility = np.where(is_known, KNOWN_NODE_MOBILITY * due_share, 1).astype(np.float32)
        threads = max(1, min(self.threads, total // MIN_SAMPLES_PER_THREAD))

        def train_block(block: int, block_rng: np.random.Generator) -> int:
            first = block * BLOCK_SAMPLES
            samples = sampler.draw(min(BLOCK_SAMPLES, total - first), block_rng, block % threads, threads)
            descend(vectors, contexts, samples, mobility, self.learning_rate * (1 - first / total))
            return first + len(samples)

        n_blocks = -(-total // BLOCK_SAMPLES)
        with ThreadPoolExecutor(threads) as pool:
            for done in pool.map(train_block, range(n_blocks), rng.spawn(n_blocks)):
                if on_progress:
                    on_progress(done, total)

        self.n_samples_ = total
        self.embedding_ = NodeVectors(node_ids, vectors["values"].copy(), contexts["values"].copy())
        self.loss_ = mean_loss(vectors, contexts, sampler.draw(LOSS_SAMPLES, rng)) if total else None
        return self

    def _check_settings(self) -> None:
        for name in ("dimensions", "negatives", "n_samples", "learning_rate", "threads"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise ValueError(f"{name} must be above 0, not {value}.")
        if not 0 <= self.kg_weight <= 1:
            raise ValueError(f"kg_weight must be between 0 and 1, not {self.kg_weight}.")

    def _count_samples(self, n_edges: int) -> int:
        if n_edges == 0:
            return 0
        return self.n_samples or min(max(SAMPLES_PER_EDGE * n_edges, MIN_SAMPLES), MAX_SAMPLES)

    def _starting_point(
        self, node_ids: np.ndarray, start: NodeVectors | None, rng: np.random.Generator
    ) -> tuple[NodeVectors, np.ndarray]:
        """Return the first vectors, and which nodes have theirs from `start`. The others begin as in LINE."""
        vectors = (rng.random((len(node_ids), self.dimensions), np.float32) - 0.5) / self.dimensions
        contexts = np.zeros_like(vectors)
        is_known = np.zeros(len(node_ids), bool)
        if start is not None and len(start.node_ids):
            if (found := start.vectors.shape[1]) != self.dimensions:
                raise ValueError(f"`start` has {found} dimensions; set dimensions={found}, or start afresh.")
            rows = find_rows(start.node_ids, node_ids)
            is_known = rows >= 0
            vectors[is_known] = start.vectors[rows[is_known]]
            contexts[is_known] = start.contexts[rows[is_known]]
        return NodeVectors(node_ids, vectors, contexts), is_known
