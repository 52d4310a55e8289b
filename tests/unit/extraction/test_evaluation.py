from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score

from heer_ops.extraction.evaluation import Curve, evaluate_extractor
from heer_ops.extraction.training import train_extractor


def test_the_area_and_the_best_threshold_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    labels = random.random((200, 3)) < 0.3
    scores = np.round(0.1 + 0.2 * labels + 0.7 * random.random(labels.shape), 2)
    curve = Curve.of(labels, scores)
    assert curve.area == pytest.approx(average_precision_score(labels.ravel(), scores.ravel()))
    best = max(f1_score(labels.ravel(), scores.ravel() >= cut) for cut in np.unique(scores))
    assert f1_score(labels.ravel(), scores.ravel() >= curve.best_threshold) == pytest.approx(best)


def test_a_constant_score_gets_chance_and_no_guess_gets_nothing():
    labels = np.arange(40).reshape(10, 4) % 5 == 0
    assert Curve.of(labels, np.full(labels.shape, 0.7)).area == pytest.approx(0.2)
    assert Curve.of(labels, np.zeros(labels.shape)).area == 0


def test_facts_that_cannot_be_found_count_as_missed(planted, options_for):
    trained = train_extractor(options_for("mintz"), planted.bags(60))
    acquired, leads, unrelated = planted.bags(3, start=100)
    bags = [acquired, replace(leads, passages=()), replace(unrelated, relations=frozenset(["never seen"]))]
    measures, _ = evaluate_extractor(trained, bags)
    assert (measures["precision"], measures["recall"], measures["f1"]) == pytest.approx((1, 1 / 3, 0.5))
