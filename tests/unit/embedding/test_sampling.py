import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heer_ops.embedding import Edges, JointGraph
from heer_ops.embedding.alias import build_alias_table
from heer_ops.embedding.sampling import JointSampler

SUBGRAPHS = ("entity_entity", "entity_word", "word_word", "kg")


def sampler_of(kg_weight=0.2, **rows):
    """Each subgraph is a list of (a, b, weight). Ids count from 0, so they are also the samples' rows."""
    edges = {name: Edges(*np.array(rows.get(name, []), np.int64).reshape(-1, 3).T) for name in SUBGRAPHS}
    graph = JointGraph(**edges)
    return JointSampler(graph, graph.node_ids(), kg_weight, negatives=5)


def draw(sampler, count=200_000):
    return sampler.draw(count, np.random.default_rng(0))


def shares(values):
    return np.bincount(values.ravel()) / values.size


@given(st.lists(st.floats(1e-3, 1e6), min_size=1, max_size=40))
def test_an_alias_table_gives_each_value_its_share_of_the_weight(weights):
    weights = np.array(weights)
    values = np.arange(len(weights), dtype=np.uint32).reshape(-1, 1)

    thresholds, own, aliases = build_alias_table(values, weights).T

    kept = thresholds / 2**32
    mass = np.bincount(own, kept, len(weights)) + np.bincount(aliases, 1 - kept, len(weights))
    np.testing.assert_allclose(mass / len(weights), weights / weights.sum(), atol=1e-8)


@pytest.mark.parametrize("subgraph", SUBGRAPHS)
def test_edges_weighted_1_9_and_90_get_those_shares_of_the_draws(subgraph):
    samples = draw(sampler_of(**{subgraph: [(0, 1, 1), (2, 3, 9), (4, 5, 90)]}))

    np.testing.assert_array_equal(samples[:, 0] ^ 1, samples[:, 1])
    np.testing.assert_allclose(shares(samples[:, 0] // 2), [0.01, 0.09, 0.9], rtol=0.05)
    np.testing.assert_allclose(shares(samples[:, 0] % 2), [0.5, 0.5], atol=0.03)


def test_repeated_and_mirrored_edges_add_up_and_weight_0_is_never_drawn():
    sampler = sampler_of(word_word=[(0, 1, 1), (1, 0, 2), (2, 3, 0), (4, 5, 1)])

    assert sampler.n_edges == 2
    np.testing.assert_allclose(shares(draw(sampler)[:, 0] // 2), [0.75, 0, 0.25], rtol=0.02)


@pytest.mark.parametrize("theta", [0, 0.2, 1])
def test_the_kg_has_weight_theta_and_each_news_subgraph_the_rest(theta):
    rows = {name: [(2 * index, 2 * index + 1, 10**index)] for index, name in enumerate(SUBGRAPHS)}

    counts = np.bincount(draw(sampler_of(theta, **rows), 1_000_000)[:, 0] // 2, minlength=4)

    expected = np.array([1 - theta] * 3 + [theta])
    np.testing.assert_allclose(counts / counts.sum(), expected / expected.sum(), rtol=0.1)


def test_negatives_follow_degree_to_the_power_three_quarters_whatever_the_edge():
    samples = draw(sampler_of(word_word=[(0, 1, 1), (0, 2, 15)]))

    noise = np.array([16, 1, 15]) ** 0.75
    for source in range(3):
        np.testing.assert_allclose(
            shares(samples[samples[:, 0] == source, 2:]), noise / noise.sum(), atol=0.01
        )


def test_in_the_entity_word_graph_negatives_are_of_the_targets_kind():
    samples = draw(sampler_of(entity_word=[(1, 0, 3), (3, 0, 1), (3, 2, 2)]), 1_000)

    assert np.all(samples[:, 2:] % 2 == samples[:, 1:2] % 2)


def test_the_threads_slices_of_the_noise_barely_overlap_and_together_give_all_of_it():
    weights = np.random.default_rng(0).integers(1, 20, 1_000)
    sampler = sampler_of(word_word=[(2 * edge, 2 * edge + 1, weight) for edge, weight in enumerate(weights)])

    halves = [sampler.draw(500_000, np.random.default_rng(part), part, 2)[:, 2:] for part in range(2)]

    noise = weights.repeat(2) ** 0.75
    np.testing.assert_allclose(shares(np.stack(halves)), noise / noise.sum(), rtol=0.25)
    assert len(np.intersect1d(*halves)) < 100
