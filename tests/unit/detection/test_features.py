from itertools import combinations

import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import random_array

from heer_ops.detection.doubts import doubtful_entities
from heer_ops.detection.features import describe_pairs
from heer_ops.detection.news_graph import NewsGraph
from heer_ops.detection.overlap import row_products
from heer_ops.detection.pairs import PAIR
from heer_ops.detection.schema import load_schema
from heer_ops.detection.summaries import summarise_pairs
from heer_ops.embedding import NodeVectors

N = 30
RANDOM = np.random.default_rng(0)
ALL_PAIRS = list(combinations(range(N), 2))
IN_NEWS = [ALL_PAIRS[place] for place in sorted(RANDOM.choice(len(ALL_PAIRS), 200, replace=False))]
IN_KG = IN_NEWS[::3]
VECTORS = NodeVectors(np.arange(N), *RANDOM.normal(size=(2, N, 4)).astype(np.float32))


def table(pairs):
    return pa.table(
        np.array(pairs, np.int64).reshape(-1, 2).T.tolist(), pa.schema(dict.fromkeys(PAIR, pa.int64()))
    )


def features(kg_edges, new=()):
    ids = np.arange(N)
    entities = {
        "entity_id": ids,
        "name": ["Zorvex"] * N,
        "type": ["PER", "ORG", "LOC"] * (N // 3),
        "n_mentions": ids + 1,
    }
    graph = NewsGraph.of(
        pa.table(entities | {"state": ["new" if entity in new else "known" for entity in ids]}),
        table(IN_NEWS).append_column("n_sentences", pa.array(np.arange(len(IN_NEWS)) % 4 + 1)),
        table(kg_edges),
        pa.table({"entity_id": ids, "n_edges": np.bincount(np.ravel(kg_edges), minlength=N) + 5}),
    )
    return describe_pairs(table(IN_NEWS), graph, VECTORS, seed=0)


def test_a_pairs_features_do_not_depend_on_its_own_label():
    whole = np.hstack(list(features(IN_KG).values()))
    n_others_moved = 0
    for edge in IN_KG[:25]:
        without = np.hstack(list(features([other for other in IN_KG if other != edge]).values()))
        assert np.array_equal(whole[IN_NEWS.index(edge)], without[IN_NEWS.index(edge)])
        n_others_moved += not np.array_equal(whole, without)
    assert n_others_moved > 20


def test_only_the_anchors_neighbourhood_changes_when_an_entity_is_new():
    known, new = features(IN_KG), features([edge for edge in IN_KG if 7 not in edge], new={7})
    assert [name for name in known if not np.array_equal(known[name], new[name])] == ["kg"]
    # Every pair of the new entity has its anchor, as most training pairs do.
    assert (new["kg"][[7 in pair for pair in IN_NEWS]] >= 0).all()


def test_row_products_equal_dense_ones():
    left, right = (random_array((20, 50), density=density, rng=1).tocsr() for density in (0.1, 0.6))
    rows, other_rows = RANDOM.integers(20, size=(2, 100))
    expected = (left.toarray()[rows] * right.toarray()[other_rows]).sum(axis=1)
    assert row_products(left, rows, right, other_rows) == pytest.approx(expected, abs=1e-5)


def test_an_article_counts_once_however_often_it_names_an_entity(sightings_of):
    mentions = pa.table(
        {"entity_id": [0, 0, 0, 1000, 1000, 1000, 1000], "article_key": [1, 1, 2, 1, 3, 4, 5]}
    )
    (row,) = summarise_pairs(
        sightings_of("[Zorvex|ORG] and [Spain|LOC]"), mentions, load_schema()
    ).to_pylist()
    assert row["articles"] == [1, 1 / 2, 1 / 4] and row["wording"] is None


def test_loose_links_without_support_and_overgrown_names_are_doubtful():
    rows = [
        (1, "Zorvex (band)", "ORG", "known", True, 1),
        (2, "Quill Party", "ORG", "known", True, 1),
        (3, "Spain", "LOC", "known", False, 9),
        (4, "Quillsoft", "ORG", "new", False, 5),
        (5, "Troubled Quillsoft", "ORG", "new", False, 1),
        (6, "Air Spain", "ORG", "new", False, 1),
    ]
    entities = pa.table(
        list(zip(*rows, strict=True)), ["entity_id", "name", "type", "state", "is_loose", "n_mentions"]
    )
    assert doubtful_entities(entities, table([(2, 3)])).tolist() == [1, 5]
