"""MIML-RE (Surdeanu et al., 2012): a classifier of sentences under a classifier of pairs, by hard EM."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.special import log_expit, log_softmax

from heer_ops.extraction.bags import Bag, bounds_of, folds_of, owners_of, rebalanced
from heer_ops.extraction.linear.features import FeatureMethod
from heer_ops.extraction.linear.regression import chances, fit_each, log_odds
from heer_ops.extraction.method import Prediction, State, Training, best_passage, noisy_or

_ROUNDS = 6
_FOLDS = 3
_SENTENCE_PENALTY, _PAIR_PENALTY = 0.05, 1


class Miml(FeatureMethod):
    """Each sentence has a hidden label z. For each relation, y depends on which labels the bag's z have.

    As in the paper, z starts from the pair's labels, the E step uses classifiers that never saw the
    sentence, and pairs are ranked by a noisy-or of their sentences. The z classifier is one regression for
    each label, normalised, and the noisy-or is averaged with the chance of y, which knows what goes together.
    """

    def rounds(self, training: Training) -> Iterator[State]:
        bags = rebalanced(training.bags, training.random)
        features, labels, owners = self.choose_features(bags), self.labels(bags), owners_of(bags)
        rows, folds = self.passage_rows(bags, features), folds_of(bags, _FOLDS, training.random)[owners]
        # Column 0 stands for no relation.
        hidden = np.column_stack([~labels.any(axis=1), labels])[owners]
        for _ in range(self.options.epochs or _ROUNDS):
            by_fold = [
                fit_each(rows[folds != k], hidden[folds != k], _SENTENCE_PENALTY) for k in range(_FOLDS)
            ]
            pair_weights = fit_each(_present(hidden, bags), labels, _PAIR_PENALTY)
            yield {"features": features, "weights": np.mean(by_fold, axis=0), "pair_weights": pair_weights}
            unseen = np.empty(hidden.shape)
            for fold, weights in enumerate(by_fold):
                unseen[folds == fold] = _log_chances(rows[folds == fold], weights)
            for facts, (start, end) in zip(labels, pairwise(bounds_of(bags)), strict=True):
                hidden[start:end] = infer_labels(unseen[start:end], hidden[start:end], facts, pair_weights)

    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        of_sentences = np.exp(_log_chances(self.passage_rows(bags, state["features"]), state["weights"]))
        hidden = of_sentences == of_sentences.max(axis=1, keepdims=True)
        # Only witnesses add up, or hundreds of sentences that state nothing would prove every relation.
        witnessed = noisy_or((of_sentences * hidden)[:, 1:], bags).scores
        likeliest, weights = best_passage(of_sentences[:, 1:], bags)
        scores = np.maximum(witnessed, likeliest)
        return Prediction((scores + chances(_present(hidden, bags), state["pair_weights"])) / 2, weights)


def infer_labels(
    log_chances: np.ndarray, hidden: np.ndarray, facts: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The E step for one bag: each sentence in turn takes the label that best fits it and the bag's facts."""
    choices, hidden = np.eye(hidden.shape[1], dtype=bool), hidden.copy()
    counts = hidden.sum(axis=0)
    for row, own in enumerate(log_chances):
        counts -= hidden[row]
        present = (choices | (counts > 0))[:, 1:]
        fit = log_expit(np.where(facts, 1, -1) * log_odds(present, weights)).sum(axis=1)
        hidden[row] = choices[(own + fit).argmax()]
        counts += hidden[row]
    return hidden


def _present(hidden: np.ndarray, bags: Sequence[Bag]) -> np.ndarray:
    return np.logical_or.reduceat(hidden[:, 1:], bounds_of(bags)[:-1]).astype(float)


def _log_chances(rows: csr_array, weights: np.ndarray) -> np.ndarray:
    return log_softmax(log_expit(log_odds(rows, weights)), axis=1)
