from itertools import permutations, product

import numpy as np
import pytest

from heer_ops.evaluation.metrics import auc, classification_measures, precision_at, ranking_measures

TRUTH = np.array([1, 0, 1, 1, 0, 0], bool)
SCORES = np.array([0.9, 0.5, 0.5, np.nan, 0.5, 0.0])


@pytest.mark.parametrize("true_rows", [slice(0, 100), slice(300, 400)])
def test_a_constant_scorer_gets_chance_wherever_the_true_pairs_stand(true_rows):
    truth = np.zeros(400, bool)
    truth[true_rows] = True

    found = ranking_measures(truth, np.full(400, 0.7))

    assert (found["auc"], found["ap"], found["p_at_100"]) == (0.5, 0.25, 0.25)


@pytest.mark.parametrize("k", range(1, 8))
def test_precision_at_k_is_the_mean_over_all_orders_of_ties(k):
    keys = -np.nan_to_num(SCORES, nan=-1)
    tops = [sorted(order, key=keys.__getitem__)[:k] for order in permutations(range(6))]

    assert precision_at(k, TRUTH, SCORES) == pytest.approx(TRUTH[tops].mean())


def test_auc_counts_wins_and_an_unscored_pair_loses_even_to_zero():
    scores = np.nan_to_num(SCORES, nan=-1)
    wins = [(np.sign(true - false) + 1) / 2 for true, false in product(scores[TRUTH], scores[~TRUTH])]

    assert auc(TRUTH, SCORES) == pytest.approx(np.mean(wins))
    assert np.isnan(auc(TRUTH[:1], SCORES[:1]))


def test_the_papers_measures_count_an_unscored_pair_as_a_no():
    found = classification_measures(TRUTH, SCORES, is_hidden=np.array([1, 1, 0, 0, 0, 1], bool))

    # Two true and two false positives, one false negative.
    assert (found["accuracy"], found["f1"]) == pytest.approx((3 / 6, 4 / 7))
    assert (found["auc_hidden"], found["unscored"], found["n_pairs"]) == (1, 1 / 6, 6)
