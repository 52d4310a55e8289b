import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import roc_auc_score

from heer_ops.detection import PUClassifier
from heer_ops.detection.pu import bounded_score


def planted(n_rows, positive_share, label_frequency, seed=0):
    random = np.random.default_rng(seed)
    is_true = random.random(n_rows) < positive_share
    features = random.normal(size=(n_rows, 4)) + 4 * is_true[:, None]
    return features, is_true, is_true & (random.random(n_rows) < label_frequency)


@pytest.mark.parametrize("label_frequency", [0.2, 0.5, 0.8])
def test_epsilon_recovers_a_planted_label_frequency(label_frequency):
    features, _, is_labelled = planted(6000, 0.4, label_frequency)
    classifier = PUClassifier(n_trees=40).fit(features, is_labelled)
    assert classifier.label_frequency_ == pytest.approx(label_frequency, abs=0.05)


def test_epsilon_is_corrected_for_oversampled_positives():
    features, _, is_labelled = planted(20_000, 0.3, 0.2)
    is_drawn = is_labelled | (np.arange(len(features)) % 4 == 0)
    classifier = PUClassifier(n_trees=40).fit(features[is_drawn], is_labelled[is_drawn], oversampling=4)
    assert classifier.label_frequency_ == pytest.approx(0.2, abs=0.06)


def test_unlabelled_positives_are_found_in_new_rows():
    features, _, is_labelled = planted(3000, 0.4, 0.5)
    new_features, is_true, _ = planted(1000, 0.4, 0.5, seed=1)
    predicted = clone(PUClassifier(n_trees=40)).fit(features, is_labelled).predict(new_features)
    assert (predicted == is_true).mean() > 0.93


def test_a_small_epsilon_leaves_scores_in_range_and_in_order():
    features, is_true, _ = planted(2000, 0.1, 1)
    is_labelled = is_true & (np.cumsum(is_true) <= 20)
    classifier = PUClassifier().fit(features, is_labelled)
    raw = classifier.training_label_probability_
    scores = bounded_score(raw, classifier.label_frequency_)

    assert scores.min() >= 0 and scores.max() < 1
    assert np.all(np.diff(scores[np.argsort(raw)]) >= 0)
    assert len(np.unique(scores)) == len(np.unique(raw))
    assert roc_auc_score(is_true, scores) > 0.8


def test_a_raw_019_is_far_from_promotion_at_epsilon_02():
    assert bounded_score(np.array([0.19]), 0.2)[0] < 0.6


def test_promoted_positives_stay_out_of_epsilon():
    features, _, is_labelled = planted(2000, 0.4, 0.5)
    may_hold_out = is_labelled & (np.cumsum(is_labelled) <= 50)
    classifier = PUClassifier(n_trees=20).fit(features, is_labelled, may_hold_out=may_hold_out)
    assert classifier.n_held_out_positives_ == 5


@pytest.mark.parametrize("labels", [[0, 0, 0, 1], [1, 1, 1, 1], [0, 1, 2, 1]])
def test_labels_that_cannot_be_learnt_from_are_refused(labels):
    with pytest.raises(ValueError, match="positive"):
        PUClassifier().fit(np.eye(4), labels)


def test_out_of_bag_epsilon_rests_on_every_positive_that_may_count():
    features, _, is_labelled = planted(4000, 0.4, 0.5)
    may_hold_out = is_labelled & (np.cumsum(is_labelled) <= 500)
    classifier = PUClassifier(n_trees=40, holdout_fraction=None)
    classifier.fit(features, is_labelled, may_hold_out=may_hold_out)
    assert classifier.n_held_out_positives_ == 500
    assert classifier.label_frequency_ == pytest.approx(0.5, abs=0.05)
