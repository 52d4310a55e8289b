"""Logistic regressions as plain arrays, which need no pickle to be saved."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

# Log odds for a label that training always or never saw.
_CERTAIN = 12.0
# The loss is a mean over rows, so at the default a rare label would hardly be fitted.
_TOLERANCE = 1e-6


# The vectors are short, and threads would only wait on each other.
@threadpool_limits.wrap(1, "blas")
def fit_each(rows: csr_array | np.ndarray, labels: np.ndarray, penalty: float) -> np.ndarray:
    """One regression for each column of `labels`: (n_features + 1, n_labels), the intercepts last."""
    weights = np.zeros((rows.shape[1] + 1, labels.shape[1]), np.float32)
    for column, holds in enumerate(labels.T):
        if holds.any() and not holds.all():
            model = LogisticRegression(alpha=penalty, solver="newton-cg", tol=_TOLERANCE).fit(rows, holds)
            weights[:, column] = np.append(model.coef_, model.intercept_)
        else:
            weights[-1, column] = _CERTAIN if holds.any() else -_CERTAIN
    return weights


def log_odds(rows: csr_array | np.ndarray, weights: np.ndarray) -> np.ndarray:
    return rows @ weights[:-1] + weights[-1]


def chances(rows: csr_array | np.ndarray, weights: np.ndarray) -> np.ndarray:
    return expit(log_odds(rows, weights))
