"""The positive-unlabelled classifier of Elkan and Noto, as HEER's equations 8 to 10 use it."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.utils.validation import check_is_fitted, validate_data

# One to hold out and one to learn from.
MIN_POSITIVES = 2


def bounded_score(kg_probability: np.ndarray, label_frequency: float) -> np.ndarray:
    """Equation 10's g / epsilon where g is small, bent so that it reaches 1 only where g does.

    The ratio itself passes 1 for every pair above the average known one. Cut off there, those pairs
    would tie, and with epsilon 0.2 a raw 0.19 would be promoted.
    """
    return kg_probability / (kg_probability + label_frequency * (1 - kg_probability))


class PUClassifier(ClassifierMixin, BaseEstimator):
    """A forest g that tells labelled rows from unlabelled ones, scaled by the label frequency epsilon.

    With `holdout_fraction=None`, epsilon comes from all positives, each scored by the trees that never saw
    it. `random_splits` grows extremely randomised trees, which do better on few and noisy labels.

    After `fit`:
        label_frequency_: epsilon, the mean of g over held-out positives (equation 9).
        n_held_out_positives_: how many rows that mean rests on.
        training_label_probability_: g for each training row, from the trees that never saw it. A
            forest nearly memorises its rows, so `predict_label_probability` is too low on unlabelled ones.
    """

    def __init__(
        self,
        n_trees: int = 100,
        holdout_fraction: float | None = 0.1,
        random_splits: bool = False,
        min_samples_leaf: int = 3,
        threads: int = 1,
        random_state: int = 0,
    ) -> None:
        self.n_trees = n_trees
        self.holdout_fraction = holdout_fraction
        self.random_splits = random_splits
        self.min_samples_leaf = min_samples_leaf
        self.threads = threads
        self.random_state = random_state

    def fit(
        self, X: ArrayLike, y: ArrayLike, may_hold_out: np.ndarray | None = None, oversampling: float = 1.0
    ) -> Self:
        """Fit on the labels z, given as `y`: 1 for a known positive, 0 for unlabelled.

        `may_hold_out` is false for positives that must not enter epsilon, such as the model's own
        promotions. `oversampling` says how many times likelier a positive was to be drawn into `X`
        than an unlabelled row; g is corrected for it.
        """
        features, labels = validate_data(self, X, y, dtype=np.float32)
        if not np.isin(labels, (0, 1)).all():
            raise ValueError("Labels must be 1 for a known positive and 0 for an unlabelled row.")
        is_labelled = labels.astype(bool)
        may_estimate = is_labelled if may_hold_out is None else is_labelled & may_hold_out
        if may_estimate.sum() < MIN_POSITIVES or is_labelled.all():
            raise ValueError(f"Fitting needs at least {MIN_POSITIVES} positives and one unlabelled row.")

        is_held_out = self._choose_held_out(may_estimate, ~is_labelled)
        self.classes_ = np.array([0, 1])
        self.oversampling_ = oversampling
        self.forest_ = (ExtraTreesClassifier if self.random_splits else RandomForestClassifier)(
            self.n_trees,
            max_features=0.3 if self.random_splits else "sqrt",
            bootstrap=True,
            min_samples_leaf=self.min_samples_leaf,
            # Half the rows a tree: twice as fast, and more trees that never saw a given row.
            max_samples=None if self.random_splits else 0.5,
            oob_score=True,
            n_jobs=self.threads,
            random_state=self.random_state,
        ).fit(features[~is_held_out], is_labelled[~is_held_out])

        probability = np.empty(len(features))
        probability[~is_held_out] = self._corrected(self.forest_.oob_decision_function_[:, 1])
        if is_held_out.any():
            probability[is_held_out] = self.predict_label_probability(features[is_held_out])
        self.training_label_probability_ = probability
        estimates = probability[may_estimate if self.holdout_fraction is None else is_held_out & is_labelled]
        self.n_held_out_positives_ = len(estimates)
        # Equation 10 divides by it, and a few unlucky positives can all get 0.
        self.label_frequency_ = max(float(estimates.mean()), 1 / len(features))
        return self

    def predict_label_probability(self, X: ArrayLike) -> np.ndarray:
        """g(x) = P(z = 1 | x): the chance that such a row is labelled."""
        check_is_fitted(self)
        return self._corrected(self.forest_.predict_proba(X)[:, 1])

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Columns 1 - f and f, where f(x) = g(x) / epsilon (equation 10), cut off at 1."""
        positive = np.minimum(self.predict_label_probability(X) / self.label_frequency_, 1.0)
        return np.column_stack([1 - positive, positive])

    def predict(self, X: ArrayLike) -> np.ndarray:
        return (self.predict_proba(X)[:, 1] >= 0.5).astype(int)

    def _choose_held_out(self, may_estimate: np.ndarray, is_unlabelled: np.ndarray) -> np.ndarray:
        """The same share of both classes, so that holding out does not move g."""
        random = np.random.default_rng(self.random_state)
        is_held_out = np.zeros(len(may_estimate), bool)
        if self.holdout_fraction is None:
            return is_held_out
        for rows, at_least in ((np.flatnonzero(may_estimate), 1), (np.flatnonzero(is_unlabelled), 0)):
            size = min(max(round(self.holdout_fraction * len(rows)), at_least), len(rows) - 1)
            is_held_out[random.choice(rows, size, replace=False)] = True
        return is_held_out

    def _corrected(self, probability: np.ndarray) -> np.ndarray:
        return probability / (probability + self.oversampling_ * (1 - probability))
