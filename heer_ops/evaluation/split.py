"""Pairs to train on and pairs to test, and the paper's forest between them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from heer_ops.baselines import Features
from heer_ops.detection.pairs import PAIR
from heer_ops.detection.pu import PUClassifier
from heer_ops.errors import UserError
from heer_ops.evaluation.case import has_counterpart

MIN_PAIRS = 10
# The forest takes dense rows. Past this many cells, the rarest features go.
_MAX_CELLS = 100_000_000


class Scores(NamedTuple):
    """NaN for a pair with no counterpart on the masked KG."""

    # g, the forest that takes every unlabelled pair for a negative.
    plain: np.ndarray
    # g / epsilon. It is not cut off at 1, which would tie the best pairs.
    pu: np.ndarray


@dataclass(frozen=True)
class Split:
    # Rows of the answer key.
    train: pa.Table
    # Which of them the forest is told are true.
    is_labelled: np.ndarray
    test: pa.Table

    def score(self, features_of: Callable[[pa.Table], Features], seed: int) -> Scores:
        """Fit the forest and score the test pairs. `features_of` sees masked ids and no answer."""
        pairs = pa.concat_tables([self.train, self.test]).select(PAIR).drop_null()
        labels = self.is_labelled[has_counterpart(self.train)]
        classifier = PUClassifier(random_state=seed)
        features = _dense(features_of(pairs), len(labels), classifier.min_samples_leaf)
        classifier.fit(features[: len(labels)], labels)

        plain = np.full(len(self.test), np.nan)
        if len(pairs) > len(labels):
            plain[has_counterpart(self.test)] = classifier.predict_label_probability(features[len(labels) :])
        return Scores(plain, plain / classifier.label_frequency_)


def require_pairs(is_chosen: np.ndarray, description: str) -> None:
    if is_chosen.sum() < MIN_PAIRS:
        raise UserError(
            f"The project is too small for this experiment, which needs {MIN_PAIRS} {description} and finds"
            f" {is_chosen.sum()}; add news, or a KG that holds more of its pairs."
        )


def _dense(features: Features, n_training_rows: int, min_rows: int) -> np.ndarray:
    """No tree can split on a count that fewer training rows have than a leaf needs, so those go first."""
    if isinstance(features, np.ndarray):
        return features
    n_rows = (features[:n_training_rows] > 0).sum(axis=0)
    n_kept = min(max((n_rows >= min_rows).sum(), 1), _MAX_CELLS // features.shape[0])
    return features[:, np.argsort(-n_rows, kind="stable")[:n_kept]].astype(np.float32).toarray()
