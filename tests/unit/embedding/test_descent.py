import numpy as np
import pytest

from heer_ops.embedding.descent import descend, mean_loss
from heer_ops.embedding.rows import to_rows

RATE = 0.05


def textbook_loss(matrices, sample):
    vectors, contexts = matrices
    source, target, *negatives = sample
    probabilities = 1 / (1 + np.exp(-contexts @ vectors[source]))
    return -np.log(probabilities[target]) - np.log(1 - probabilities[negatives]).sum()


def finite_differences(matrices, sample):
    gradient = np.zeros_like(matrices)
    for place in np.ndindex(matrices.shape):
        nudge = np.zeros_like(matrices)
        nudge[place] = 1e-5
        gradient[place] = (
            textbook_loss(matrices + nudge, sample) - textbook_loss(matrices - nudge, sample)
        ) / 2e-5
    return gradient


def after_steps(matrices, samples, mobility):
    vectors, contexts = map(to_rows, matrices)
    descend(vectors, contexts, np.array(samples, np.uint32), np.array(mobility, np.float32), RATE)
    return np.stack([vectors["values"], contexts["values"]])


# 50 leaves padding in a row, and 16 none.
@pytest.mark.parametrize("dimensions", [16, 50])
@pytest.mark.parametrize("sample", [[0, 1, 2, 3, 4, 5, 6], [3, 3, 0], [7, 2, 6, 5]])
def test_a_step_equals_finite_differences_times_each_nodes_mobility(dimensions, sample):
    matrices = np.random.default_rng(0).normal(0, 0.5, (2, 8, dimensions))
    mobility = np.array([1, 0.5, 1, 0.2, 1, 0, 1, 1])

    step = after_steps(matrices, [sample], mobility) - matrices

    expected = -mobility[:, None] * finite_differences(matrices, sample)
    # The kernel's sigmoid is a table, good to 0.001.
    np.testing.assert_allclose(step / RATE, expected, atol=0.003)


def test_a_negative_drawn_twice_is_pushed_twice():
    matrices = np.random.default_rng(1).normal(0, 0.5, (2, 3, 50))
    sample = [0, 1, 2, 2]

    step = after_steps(matrices, [sample], np.ones(3)) - matrices

    np.testing.assert_allclose(step[1] / RATE, -finite_differences(matrices, sample)[1], atol=0.003)


def test_a_batch_equals_its_samples_one_by_one():
    rng = np.random.default_rng(2)
    matrices, samples = rng.normal(0, 0.5, (2, 8, 50)), rng.integers(0, 8, (20, 7))

    one_by_one = matrices
    for sample in samples:
        one_by_one = after_steps(one_by_one, [sample], np.ones(8))

    np.testing.assert_array_equal(after_steps(matrices, samples, np.ones(8)), one_by_one)


def test_logits_beyond_the_sigmoid_table_saturate():
    matrices = np.zeros((2, 3, 50))
    matrices[0, 0, 0] = 100
    matrices[1, :, 0] = [-100, 100, 100]

    step = after_steps(matrices, [[0, 1, 0, 2]], np.ones(3)) - matrices

    # Only the last negative is on the wrong side.
    np.testing.assert_allclose(step[1, :, 0] / RATE / 100, [0, 0, -1], atol=0.001)


def test_the_mean_loss_equals_the_textbook_formula():
    rng = np.random.default_rng(3)
    matrices, samples = rng.normal(0, 0.5, (2, 8, 50)), rng.integers(0, 8, (20, 7))

    expected = np.mean([textbook_loss(matrices, sample) for sample in samples])

    assert mean_loss(*map(to_rows, matrices), samples) == pytest.approx(expected, rel=1e-5)
