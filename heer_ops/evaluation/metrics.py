"""Measures of scores against true labels. A NaN score ranks last, and no order of rows gives luck."""

import numpy as np
from sklearn.metrics import average_precision_score, f1_score, roc_auc_score

from heer_ops.evaluation.case import Row

THRESHOLD = 0.5
TOP = 100


def auc(is_true: np.ndarray, scores: np.ndarray) -> float:
    """NaN unless both classes are there."""
    return float(roc_auc_score(is_true, _filled(scores))) if 0 < is_true.sum() < len(is_true) else np.nan


def precision_at(k: int, is_true: np.ndarray, scores: np.ndarray) -> float:
    """The mean over all orders of tied rows. With fewer than k rows, the precision of them all."""
    if not len(scores):
        return np.nan
    scores, k = _filled(scores), min(k, len(scores))
    last = np.sort(scores)[-k]
    above = is_true[scores > last]
    return float(above.sum() + (k - len(above)) * is_true[scores == last].mean()) / k


def classification_measures(is_true: np.ndarray, scores: np.ndarray, is_hidden: np.ndarray) -> Row:
    """Protocol A's. Among pairs with a hidden end, knowing which entities are new is no help."""
    if not len(scores):
        return _coverage(is_true, scores)
    is_predicted = scores >= THRESHOLD
    return {
        "auc": auc(is_true, scores),
        "accuracy": float((is_predicted == is_true).mean()),
        "f1": float(f1_score(is_true, is_predicted, zero_division=0)),
        "auc_hidden": auc(is_true[is_hidden], scores[is_hidden]),
    } | _coverage(is_true, scores)


def ranking_measures(is_true: np.ndarray, scores: np.ndarray) -> Row:
    """Protocol B's."""
    return {
        "auc": auc(is_true, scores),
        "ap": float(average_precision_score(is_true, _filled(scores))) if is_true.any() else np.nan,
        f"p_at_{TOP}": precision_at(TOP, is_true, scores),
    } | _coverage(is_true, scores)


def _coverage(is_true: np.ndarray, scores: np.ndarray) -> Row:
    unscored = float(np.isnan(scores).mean()) if len(scores) else np.nan
    return {"unscored": unscored, "n_pairs": len(scores), "n_true": int(is_true.sum())}


def _filled(scores: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(scores), np.nanmin(scores, initial=0) - 1, scores)
