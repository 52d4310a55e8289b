"""The CRF against sums over every possible labelling."""

import itertools

import numpy as np
import pytest
import torch

from heer_ops.ner.student import crf

N_LABELS = 3


def log_probabilities(scores: torch.Tensor, transitions: torch.Tensor) -> dict[tuple[int, ...], torch.Tensor]:
    paths = list(itertools.product(range(N_LABELS), repeat=len(scores)))
    totals = [
        sum(scores[word, label] + transitions[(-1, *path)[word], label] for word, label in enumerate(path))
        for path in paths
    ]
    return dict(zip(paths, torch.stack(totals).log_softmax(dim=0), strict=True))


@pytest.mark.parametrize("n_words", [1, 2, 4])
def test_decoding_and_gradients_equal_those_of_enumeration(n_words):
    generator = np.random.default_rng(n_words)
    scores = 3 * generator.standard_normal((2, n_words, N_LABELS), np.float32)
    transitions = generator.standard_normal((N_LABELS + 1, N_LABELS), np.float32)
    labels = generator.integers(N_LABELS, size=(2, n_words))
    leaves = [torch.tensor(array, requires_grad=True) for array in (scores, transitions)]

    decoded, log_probability = crf.decode(scores, transitions)
    gradients = crf.loss_gradients(scores, transitions, labels)

    loss = 0
    for line in range(2):
        of_path = log_probabilities(leaves[0][line], leaves[1])
        best = max(of_path, key=of_path.get)
        assert tuple(decoded[line]) == best
        assert log_probability[line] == pytest.approx(of_path[best].item(), abs=1e-5)
        loss -= of_path[tuple(labels[line])]
    for found, expected in zip(gradients, torch.autograd.grad(loss, leaves), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-5)
