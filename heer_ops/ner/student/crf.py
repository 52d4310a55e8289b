"""A linear-chain conditional random field (Lafferty et al., 2001).

`scores` is (lines, words, labels), for lines of one length. `transitions[a, b]` scores label b after label a,
and its last row scores b at the start of a line. A labelling's probability is proportional to exp(its score).
"""

import numba
import numpy as np


@numba.njit(cache=True)
def decode(scores: np.ndarray, transitions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each line's likeliest labels, and the logarithm of their probability."""
    n_lines, n_words, n_labels = scores.shape
    labels, log_probabilities = np.empty((n_lines, n_words), np.int64), np.empty(n_lines)
    moves, forward = np.exp(transitions), np.empty((n_words, n_labels))
    best, came_from = np.empty((n_words, n_labels)), np.zeros((n_words, n_labels), np.int64)
    for line in range(n_lines):
        best[0] = transitions[-1] + scores[line, 0]
        for word in range(1, n_words):
            for label in range(n_labels):
                top = -np.inf
                for before in range(n_labels):
                    score = best[word - 1, before] + transitions[before, label]
                    if score > top:
                        top, came_from[word, label] = score, before
                best[word, label] = top + scores[line, word, label]
        labels[line, -1] = best[-1].argmax()
        for word in range(n_words - 1, 0, -1):
            labels[line, word - 1] = came_from[word, labels[line, word]]
        log_probabilities[line] = best[-1].max() - _sum_forward(scores[line], moves, forward)
    return labels, np.minimum(log_probabilities, 0.0)


@numba.njit(cache=True)
def loss_gradients(
    scores: np.ndarray, transitions: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradients of -log P(`labels`), summed over lines, by `scores` and by `transitions`."""
    n_lines, n_words, n_labels = scores.shape
    by_scores, by_transitions = np.zeros_like(scores), np.zeros_like(transitions)
    moves, forward = np.exp(transitions), np.empty((n_words, n_labels))
    for line in range(n_lines):
        _sum_forward(scores[line], moves, forward)
        # Going back, share each label's probability among the labels that lead to it.
        marginals = by_scores[line]
        marginals[-1] = forward[-1]
        for word in range(n_words - 1, 0, -1):
            for label in range(n_labels):
                total = 1e-300
                for before in range(n_labels):
                    total += forward[word - 1, before] * moves[before, label]
                for before in range(n_labels):
                    share = marginals[word, label] * forward[word - 1, before] * moves[before, label] / total
                    marginals[word - 1, before] += share
                    by_transitions[before, label] += share
        by_transitions[-1] += marginals[0]
        for word in range(n_words):
            marginals[word, labels[line, word]] -= 1
            by_transitions[labels[line, word - 1] if word else -1, labels[line, word]] -= 1
    return by_scores, by_transitions


@numba.njit(cache=True)
def _sum_forward(scores: np.ndarray, moves: np.ndarray, forward: np.ndarray) -> float:
    """Fill `forward` with each word's label probabilities given the words so far; return log Z."""
    n_words, n_labels = scores.shape
    log_total = 0.0
    for word in range(n_words):
        peak, total = scores[word].max(), 0.0
        for label in range(n_labels):
            arriving = 0.0 if word else moves[-1, label]
            for before in range(n_labels if word else 0):
                arriving += forward[word - 1, before] * moves[before, label]
            forward[word, label] = arriving * np.exp(scores[word, label] - peak) + 1e-300
            total += forward[word, label]
        for label in range(n_labels):
            forward[word, label] /= total
        log_total += np.log(total) + peak
    return log_total
