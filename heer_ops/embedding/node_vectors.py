"""The embedding's output, and its Arrow form."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


@dataclass(frozen=True)
class NodeVectors:
    """One row per node, sorted by id.

    `vectors` are the paper's S and T, the features. `contexts` stand for a node as another's neighbour, as in
    LINE's second-order model; only a warm start needs them. Both are float32 (n_nodes, dimensions).
    """

    node_ids: np.ndarray
    vectors: np.ndarray
    contexts: np.ndarray

    def __post_init__(self) -> None:
        if len(self.node_ids) != len(self.vectors) or self.vectors.shape != self.contexts.shape:
            raise ValueError("Each node needs one vector and one context, of the same length.")
        if np.any(self.node_ids[1:] <= self.node_ids[:-1]):
            raise ValueError("Node ids must be sorted and distinct; keep one row per node.")

    def lookup(self, ids: np.ndarray) -> np.ndarray:
        """Return the vectors of `ids`, (len(ids), dimensions). An id with no row is a KeyError."""
        rows = find_rows(self.node_ids, ids)
        if np.any(rows < 0):
            raise KeyError(f"Node {ids[rows.argmin()]} has no vector; pass its id to fit() in `also`.")
        return self.vectors[rows]

    def to_table(self) -> pa.Table:
        """Return node_id int64, vector list<float32> and context list<float32>."""
        return pa.table(
            {
                "node_id": pa.array(self.node_ids, pa.int64()),
                "vector": to_lists(self.vectors),
                "context": to_lists(self.contexts),
            }
        )

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        """Read the columns of `to_table`, in any row order."""
        table = table.sort_by("node_id")
        return cls(table["node_id"].to_numpy(), to_matrix(table["vector"]), to_matrix(table["context"]))


def find_rows(node_ids: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """Return the int32 place of each of `ids` in `node_ids`, or -1. Hashing beats a binary search here."""
    return pc.index_in(pa.array(ids, pa.int64()), pa.array(node_ids, pa.int64())).fill_null(-1).to_numpy()


def to_lists(matrix: np.ndarray) -> pa.ListArray:
    offsets = pa.array(np.arange(len(matrix) + 1) * matrix.shape[1], pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.array(matrix.ravel(), pa.float32()))


def to_matrix(lists: pa.ChunkedArray) -> np.ndarray:
    lengths = pc.unique(pc.list_value_length(lists)).to_pylist() or [0]
    if len(lengths) > 1 or None in lengths:
        raise ValueError(f"All vectors must have the same length, but these have {lengths}.")
    return np.array(pc.list_flatten(lists).to_numpy(), np.float32).reshape(len(lists), lengths[0])
