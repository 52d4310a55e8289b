"""The kernel: gradient steps on the negative-sampling loss of each sample,

loss = -log sigmoid(u . c_target) - sum over negatives of log sigmoid(-u . c_negative),

where u is the source's vector and c a context.
"""

import numba
import numpy as np

from heer_ops.embedding.rows import Rows, add_scaled, dot, load, prefetch, store

# Rows are asked for this many samples early, so that they arrive while the kernel computes.
PREFETCH_DISTANCE = 4
# The sigmoid is a table, as in word2vec: within 0.001, and cheaper than exp.
_MAX_LOGIT, _STEPS_PER_UNIT = 8, 128
_LOGITS = np.linspace(-_MAX_LOGIT, _MAX_LOGIT, 2 * _MAX_LOGIT * _STEPS_PER_UNIT + 1, dtype=np.float32)
_SIGMOID = 1 / (1 + np.exp(-_LOGITS))


def mean_loss(vectors: Rows, contexts: Rows, samples: np.ndarray) -> float:
    sources, targets = vectors["values"][samples[:, 0]], contexts["values"][samples[:, 1:]]
    logits = np.einsum("sd,std->st", sources, targets, dtype=np.float64)
    logits[:, 0] *= -1
    return float(np.logaddexp(0, logits).sum(axis=1).mean())


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def descend(
    vectors: Rows, contexts: Rows, samples: np.ndarray, mobility: np.ndarray, learning_rate: float
) -> None:
    """Take one step per sample, in place. A node's step is `learning_rate` times its `mobility`."""
    n_slots = samples.shape[1]
    errors = np.empty(n_slots, np.float32)
    rate = np.float32(learning_rate)
    for index in range(len(samples)):
        ahead = min(index + PREFETCH_DISTANCE, len(samples) - 1)
        prefetch(vectors, samples[ahead, 0])
        source = samples[index, 0]
        vector = moved = load(vectors, source)
        # All the errors first: they do not wait for each other, so the processor overlaps them.
        for slot in range(1, n_slots):
            prefetch(contexts, samples[ahead, slot])
            logit = dot(vector, load(contexts, samples[index, slot]))
            errors[slot] = rate * (np.float32(slot == 1) - _sigmoid(logit))
        for slot in range(1, n_slots):
            target = samples[index, slot]
            context = load(contexts, target)
            moved = add_scaled(moved, errors[slot] * mobility[source], context)
            store(contexts, target, add_scaled(context, errors[slot] * mobility[target], vector))
        store(vectors, source, moved)


@numba.njit(cache=True, fastmath=True)
def _sigmoid(logit: np.float32) -> np.float32:
    nearest = np.int32(logit * np.float32(_STEPS_PER_UNIT) + np.float32(_MAX_LOGIT * _STEPS_PER_UNIT + 0.5))
    return _SIGMOID[min(max(nearest, 0), len(_SIGMOID) - 1)]
