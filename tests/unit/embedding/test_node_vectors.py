import numpy as np
import pytest

from heer_ops.embedding import NodeVectors

IDS = np.array([-(2**63), -1, 2**63 - 1])
VECTORS = np.arange(6, dtype=np.float32).reshape(3, 2)
EMBEDDING = NodeVectors(IDS, VECTORS, -VECTORS)


def test_a_table_reads_back_in_any_row_order():
    read = NodeVectors.from_table(EMBEDDING.to_table().take([2, 0, 1]))

    np.testing.assert_array_equal(read.node_ids, IDS)
    np.testing.assert_array_equal(read.vectors, VECTORS)
    np.testing.assert_array_equal(read.contexts, -VECTORS)


def test_lookup_goes_by_id_and_names_a_missing_one():
    np.testing.assert_array_equal(EMBEDDING.lookup(IDS[[2, 0, 2]]), VECTORS[[2, 0, 2]])
    with pytest.raises(KeyError, match="Node 7 "):
        EMBEDDING.lookup(np.array([-1, 7]))


def test_a_node_with_two_rows_is_refused():
    with pytest.raises(ValueError, match="one row per node"):
        NodeVectors.from_table(EMBEDDING.to_table().take([0, 0]))
