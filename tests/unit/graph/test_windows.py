from collections import Counter
from itertools import combinations

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heer_ops.graph.windows import count_windows

NODE_LISTS = pa.list_(pa.int64())
node_ids = st.sampled_from([-(2**63), -7, -1, 0, 1, 2, 3, 2**32, 2**63 - 1])
corpora = st.lists(st.none() | st.lists(node_ids, max_size=12), max_size=10)


def naive_counts(sentences, window, dropped):
    counts = Counter()
    for sentence in sentences:
        kept = [node for node in sentence or [] if node not in dropped]
        for (left_place, left), (right_place, right) in combinations(enumerate(kept), 2):
            if right_place - left_place < window and left != right:
                counts[min(left, right), max(left, right)] += 1
    return sorted((*pair, weight) for pair, weight in counts.items())


def rows(table):
    return [(row["node_id_a"], row["node_id_b"], row["weight"]) for row in table.to_pylist()]


@given(corpora, st.integers(2, 8), st.lists(node_ids, max_size=3), st.integers(0, 2))
def test_counts_equal_a_naive_counter(sentences, window, dropped, first):
    nodes = pa.array(sentences, NODE_LISTS)[first:]

    counts = count_windows(nodes, window, np.array(dropped, np.int64))

    assert rows(counts) == naive_counts(sentences[first:], window, dropped)


def test_by_default_nodes_one_to_four_places_apart_co_occur():
    counts = count_windows(pa.array([[0, 1, 2, 3, 4, 5]], NODE_LISTS))

    assert [b for a, b, _ in rows(counts) if a == 0] == [1, 2, 3, 4]


@pytest.mark.parametrize("sentences", [[], [[]], [None, [1]]])
def test_no_pairs_give_an_empty_table_of_the_usual_types(sentences):
    counts = count_windows(pa.array(sentences, NODE_LISTS))

    assert len(counts) == 0
    assert counts.schema.types == [pa.int64()] * 3


def test_a_window_that_holds_no_pair_is_refused():
    with pytest.raises(ValueError, match="2 or more"):
        count_windows(pa.array([[1, 2]]), window=1)
