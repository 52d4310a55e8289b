"""Count the nodes that share a sliding window: the edge weights w_ij of the textual graph."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def count_windows(nodes: pa.ListArray, window: int = 5, dropped: np.ndarray | None = None) -> pa.Table:
    """Return one row per co-occurring pair, sorted: node_id_a < node_id_b, and weight.

    Two different nodes co-occur each time they stand 1 to `window` - 1 places apart in one sentence.
    The ids in `dropped` are removed first, so their neighbours move closer together.
    """
    if window < 2:
        raise ValueError(f"A window of {window} holds no pair; use 2 or more.")
    node_ids, ranks = _rank(nodes.flatten())
    sentences = np.repeat(np.arange(len(nodes), dtype=np.int32), pc.list_value_length(nodes).fill_null(0))
    if dropped is not None:
        is_kept = np.isin(node_ids, dropped, invert=True)[ranks]
        ranks, sentences = ranks[is_kept], sentences[is_kept]

    pairs = np.concatenate([_pack_pairs(ranks, sentences, distance) for distance in range(1, window)])
    pairs, weights = np.unique(pairs, return_counts=True)
    return pa.table(
        {"node_id_a": node_ids[pairs >> 32], "node_id_b": node_ids[pairs & 0xFFFFFFFF], "weight": weights}
    )


def _rank(ids: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted distinct ids and each id's place among them, by hashing rather than sorting all."""
    distinct = pc.unique(ids).sort()
    return distinct.to_numpy(), pc.index_in(ids, distinct).to_numpy()


def _pack_pairs(ranks: np.ndarray, sentences: np.ndarray, distance: int) -> np.ndarray:
    """Return each pair `distance` apart as one int64, with the lower rank in the high half."""
    left, right = ranks[:-distance], ranks[distance:]
    is_pair = (sentences[:-distance] == sentences[distance:]) & (left != right)
    return (np.minimum(left, right).astype(np.int64) << 32 | np.maximum(left, right))[is_pair]
