"""Tables of entity pairs, and their features."""

import numpy as np
import pyarrow as pa

from heer_ops.embedding.node_vectors import NodeVectors

PAIR = ["entity_id_a", "entity_id_b"]


def sorted_by_pair(pairs: pa.Table) -> pa.Table:
    """A fixed order, so that no result depends on how the files were laid out."""
    return pairs.sort_by([(column, "ascending") for column in PAIR])


def without(pairs: pa.Table, others: pa.Table) -> pa.Table:
    return pairs.join(others.select(PAIR), PAIR, join_type="left anti")


def entities_of(pairs: pa.Table) -> np.ndarray:
    return np.unique(np.concatenate([pairs[column].to_numpy() for column in PAIR]))


def pair_features(pairs: pa.Table, vectors: NodeVectors) -> np.ndarray:
    """h(s_i, s_j), the mean of the two entities' vectors."""
    first, second = (vectors.lookup(pairs[column].to_numpy()) for column in PAIR)
    return (first + second) / 2
