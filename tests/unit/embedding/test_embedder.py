import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from heer_ops.embedding import Edges, JointEmbedder, JointGraph, NodeVectors
from heer_ops.embedding.reference import reference_embedding, reference_loss

N_CLUSTERS = 4
EMPTY = JointGraph(*[Edges.empty()] * 4)


def planted_graph(n_per_kind=100, n_links=2_000, seed=0):
    """Entity n has id 2n + 1 and word n id 2n. Both are in cluster n % 4, as are 90% of their neighbours."""
    rng = np.random.default_rng(seed)

    def links(parity_a, parity_b):
        a, b = rng.integers(n_per_kind, size=(2, n_links))
        b = np.where(rng.random(n_links) < 0.9, b - b % N_CLUSTERS + a % N_CLUSTERS, b)
        a, b = a[a != b], b[a != b]
        return Edges(2 * a + parity_a, 2 * b + parity_b, rng.integers(1, 4, len(a)))

    return JointGraph(links(1, 1), links(1, 0), links(0, 0), links(1, 1))


def with_edges(edges, a, b):
    return Edges(np.r_[edges.a, a], np.r_[edges.b, b], np.r_[edges.weight, np.ones(len(a), int)])


def cluster_of(ids):
    return ids // 2 % N_CLUSTERS


@pytest.mark.parametrize("threads", [1, 2])
def test_planted_clusters_are_recovered(threads):
    graph = planted_graph(1_200, 25_000)

    embedding = JointEmbedder(n_samples=2_000_000, threads=threads).fit(graph).embedding_

    entities = embedding.node_ids[embedding.node_ids % 2 == 1]
    found = KMeans(N_CLUSTERS, n_init=3, random_state=0).fit_predict(normalize(embedding.lookup(entities)))
    assert adjusted_rand_score(cluster_of(entities), found) > 0.99


def test_the_loss_equals_that_of_a_plain_reference():
    graph = planted_graph(20, 60)

    embedder = JointEmbedder(n_samples=100_000).fit(graph)

    expected = reference_loss(graph, reference_embedding(graph, 100_000))
    assert expected < 2.3  # Untrained it is 4.16, and 2.70 knowing only that one target in six is real.
    assert reference_loss(graph, embedder.embedding_) == pytest.approx(expected, rel=0.01)
    assert embedder.loss_ == pytest.approx(expected, rel=0.03)


def test_two_threads_reach_the_loss_of_one():
    graph = planted_graph(1_200, 25_000)

    one, two = (JointEmbedder(n_samples=2_000_000, threads=n).fit(graph).embedding_ for n in (1, 2))

    # Seeds alone differ by 1% here, and threads do not repeat.
    assert reference_loss(graph, two) == pytest.approx(reference_loss(graph, one), rel=0.04)


def test_one_thread_with_a_seed_repeats_exactly_in_any_edge_order():
    graph = planted_graph()
    words = graph.word_word
    reordered = replace(graph, word_word=Edges(words.b[::-1], words.a[::-1], words.weight[::-1]))
    embedder = JointEmbedder(n_samples=100_000, random_state=7)

    first = clone(embedder).fit(graph).embedding_.to_table()

    assert clone(embedder).fit(reordered).embedding_.to_table() == first
    assert embedder.set_params(random_state=8).fit(graph).embedding_.to_table() != first


def test_a_day_2_entity_that_sorts_first_is_trained_and_older_ones_keep_their_vectors():
    before = JointEmbedder().fit(planted_graph()).embedding_
    newcomer = -(2**63) + 1
    # It stands in one headline, with an entity and three words of cluster 2.
    day = planted_graph(n_links=200, seed=1)
    day = replace(
        day,
        entity_entity=with_edges(day.entity_entity, [newcomer], [5]),
        entity_word=with_edges(day.entity_word, [newcomer] * 3, [4, 12, 20]),
    )

    after = JointEmbedder().fit(day, start=before, also=before.node_ids).embedding_

    assert after.node_ids[0] == newcomer
    assert np.linalg.norm(after.vectors[0]) > 0.5  # A random start has length 0.04.
    similarities = normalize(after.vectors) @ normalize(before.vectors).T
    assert cluster_of(before.node_ids[similarities[0].argmax()]) == 2
    np.testing.assert_array_equal(similarities[1:].argmax(axis=1), np.arange(len(before.node_ids)))
    assert similarities[1:].diagonal().min() > 0.95


def test_a_known_node_with_no_edge_today_is_unchanged_and_the_start_is_not_written_to():
    start = JointEmbedder(n_samples=10_000).fit(planted_graph()).embedding_
    saved = start.vectors.copy()
    day = replace(EMPTY, kg=with_edges(Edges.empty(), [1], [3]))

    after = JointEmbedder(n_samples=10_000).fit(day, start=start, also=np.array([5])).embedding_

    assert after.node_ids.tolist() == [1, 3, 5]
    np.testing.assert_array_equal(after.vectors[2], start.lookup(np.array([5]))[0])
    np.testing.assert_array_equal(start.vectors, saved)


@pytest.mark.parametrize("also", [[], [9, 3]])
def test_a_graph_with_no_edges_completes(also):
    embedder = JointEmbedder(threads=2).fit(EMPTY, also=np.array(also))

    assert (embedder.n_samples_, embedder.loss_) == (0, None)
    assert embedder.embedding_.vectors.shape == (len(also), 50)
    JointEmbedder().fit(EMPTY, start=NodeVectors.from_table(embedder.embedding_.to_table()))


@pytest.mark.parametrize("subgraph", ["entity_entity", "entity_word", "word_word", "kg"])
def test_a_single_edge_in_any_subgraph_gives_finite_vectors(subgraph):
    graph = replace(EMPTY, **{subgraph: with_edges(Edges.empty(), [1], [2])})

    embedder = JointEmbedder().fit(graph)

    assert np.isfinite(embedder.embedding_.vectors).all()
    assert embedder.loss_ < 3


@pytest.mark.parametrize(("n_edges", "expected"), [(10, 1_000_000), (60_000, 1_200_000)])
def test_the_number_of_samples_follows_the_graphs_size_and_progress_reaches_it(n_edges, expected):
    a, b = np.divmod(np.arange(n_edges), 300)
    reports = []

    embedder = JointEmbedder().fit(
        replace(EMPTY, word_word=Edges(a, b + 300, np.ones(n_edges))),
        on_progress=lambda done, total: reports.append((done, total)),
    )

    assert embedder.n_samples_ == expected
    assert reports == sorted(reports)
    assert reports[-1] == (expected, expected)


@pytest.mark.parametrize(
    ("name", "value"),
    [("dimensions", 0), ("kg_weight", 1.5), ("negatives", 0), ("n_samples", -1), ("threads", 0)],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        JointEmbedder(**{name: value}).fit(EMPTY)


def test_a_start_of_another_width_is_refused():
    start = JointEmbedder(dimensions=8).fit(EMPTY, also=np.array([1])).embedding_

    with pytest.raises(ValueError, match="dimensions=8"):
        JointEmbedder().fit(EMPTY, start=start)


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf])
def test_a_weight_that_cannot_be_drawn_is_refused(weight):
    with pytest.raises(ValueError, match="weights"):
        Edges(np.array([1]), np.array([3]), np.array([weight]))


COLD_START = """
import numpy as np
from numba.core import event
from heer_ops.embedding import Edges, JointEmbedder, JointGraph
edges = Edges(np.array([1]), np.array([2]), np.array([1]))
with event.install_recorder("numba:compile") as compilations:
    JointEmbedder(n_samples=100).fit(JointGraph(edges, edges, edges, edges))
print(len(compilations.buffer))
"""


def test_a_new_process_compiles_nothing():
    JointEmbedder(n_samples=100).fit(planted_graph())

    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", COLD_START], env=environment, text=True) == "0\n"
