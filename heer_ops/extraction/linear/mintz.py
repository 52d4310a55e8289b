"""Distant supervision as plain supervised learning (Mintz et al., 2009)."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from heer_ops.extraction.bags import Bag, bounds_of, rebalanced
from heer_ops.extraction.linear.features import FeatureMethod
from heer_ops.extraction.linear.regression import chances, fit_each
from heer_ops.extraction.method import Prediction, State, Training

# One a round.
_PENALTIES = (0.1, 0.03, 0.01)


class Mintz(FeatureMethod):
    """The features of all of a pair's sentences are pooled into one row.

    Beside the paper's conjunctions it has their parts and the words of the names, and one regression for
    each relation, so that a pair may have several.
    """

    def rounds(self, training: Training) -> Iterator[State]:
        bags = rebalanced(training.bags, training.random)
        features = self.choose_features(bags)
        rows, labels = pooled(self.passage_rows(bags, features), bags), self.labels(bags)
        for penalty in _PENALTIES:
            yield {"features": features, "weights": fit_each(rows, labels, penalty)}

    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        rows = self.passage_rows(bags, state["features"])
        return Prediction(chances(pooled(rows, bags), state["weights"]), chances(rows, state["weights"]))


def pooled(rows: csr_array, bags: Sequence[Bag]) -> csr_array:
    n_passages = rows.shape[0]
    places, bounds = np.arange(n_passages, dtype=np.int32), bounds_of(bags).astype(np.int32)
    return csr_array(normalize(csr_array((np.ones(n_passages), places, bounds)) @ rows))
