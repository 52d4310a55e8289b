"""Tables of entity pairs."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from heer_ops.embedding.node_vectors import NodeVectors

PAIR = ["entity_id_a", "entity_id_b"]
_BY_PAIR = [(column, "ascending") for column in PAIR]


def sorted_by_pair(pairs: pa.Table) -> pa.Table:
    """A fixed order, so that no result depends on how the files were laid out."""
    return pairs.sort_by(_BY_PAIR)


def best_first(pairs: pa.Table) -> pa.Table:
    return pairs.sort_by([("score", "descending"), *_BY_PAIR])


def distinct(pairs: pa.Table) -> pa.Table:
    return pairs.group_by(PAIR).aggregate([])


def find_pairs(pairs: pa.Table, wanted: pa.Table) -> np.ndarray:
    """The place in `pairs`, which are distinct, of each of `wanted`, or -1."""
    places = pairs.select(PAIR).append_column("place", pa.arange(0, len(pairs)))
    found = wanted.select(PAIR).append_column("order", pa.arange(0, len(wanted))).join(places, PAIR)
    return found.sort_by("order")["place"].fill_null(-1).to_numpy()


def within(pairs: pa.Table, others: pa.Table) -> pa.Table:
    """Unlike a join, this keeps the order, and columns of lists."""
    return pairs.filter(find_pairs(distinct(others), pairs) >= 0)


def without(pairs: pa.Table, others: pa.Table) -> pa.Table:
    return pairs.filter(find_pairs(distinct(others), pairs) < 0)


def first_of_each_pair(rows: pa.Table, order: Sequence[tuple[str, str]], count: int = 1) -> pa.Table:
    """Each pair's first `count` rows in the given order. Ties keep the order that they had."""
    rows = rows.sort_by([*_BY_PAIR, *order])
    is_kept = np.ones(len(rows), bool)
    a, b = (rows[column].to_numpy() for column in PAIR)
    is_kept[count:] = (a[count:] != a[:-count]) | (b[count:] != b[:-count])
    return rows.filter(is_kept)


def entities_of(pairs: pa.Table) -> np.ndarray:
    return np.unique(np.concatenate([pairs[column].to_numpy() for column in PAIR]))


def pair_features(pairs: pa.Table, vectors: NodeVectors) -> np.ndarray:
    """The paper's h(s_i, s_j), the mean of the two entities' vectors."""
    first, second = (vectors.lookup(pairs[column].to_numpy()) for column in PAIR)
    return (first + second) / 2
