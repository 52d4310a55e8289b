"""The kernel: gradient steps on the negative-sampling loss of each sample,

loss = -log sigmoid(u . c_target) - sum over negatives of log sigmoid(-u . c_negative),

where u is the source's vector and c a context.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

CACHE_LINE_FLOATS = 16
PREFETCH_DISTANCE = 4


def padded_rows(matrix: np.ndarray) -> np.ndarray:
    """Copy `matrix` to float32 rows that fill whole cache lines. The padding is zero, and training keeps it so."""
    n_rows, dimensions = matrix.shape
    width = -(-dimensions // CACHE_LINE_FLOATS) * CACHE_LINE_FLOATS
    memory = np.zeros(n_rows * width + CACHE_LINE_FLOATS, np.float32)
    first = -(memory.ctypes.data // memory.itemsize) % CACHE_LINE_FLOATS
    rows = memory[first : first + n_rows * width].reshape(n_rows, width)
    rows[:, :dimensions] = matrix
    return rows


def mean_loss(vectors: np.ndarray, contexts: np.ndarray, samples: np.ndarray) -> float:
    logits = np.einsum("sd,std->st", vectors[samples[:, 0]], contexts[samples[:, 1:]], dtype=np.float64)
    logits[:, 0] *= -1
    return float(np.logaddexp(0, logits).sum(axis=1).mean())


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def descend(
    vectors: np.ndarray, contexts: np.ndarray, samples: np.ndarray, mobility: np.ndarray, learning_rate: float
) -> None:
    """Take one step per sample, in place. A node's step is `learning_rate` times its `mobility`."""
    width = vectors.shape[1]
    n_targets = samples.shape[1] - 1
    errors = np.empty(n_targets, np.float32)
    delta = np.empty(width, np.float32)
    rate = np.float32(learning_rate)
    for index in range(len(samples)):
        ahead = min(index + PREFETCH_DISTANCE, len(samples) - 1)
        for axis in range(0, width, CACHE_LINE_FLOATS):
            _prefetch(vectors, samples[ahead, 0] * width + axis)
            for slot in range(n_targets):
                _prefetch(contexts, samples[ahead, 1 + slot] * width + axis)
        source = samples[index, 0]
        for slot in range(n_targets):
            target = samples[index, 1 + slot]
            logit = np.float32(0)
            for axis in range(width):
                logit += vectors[source, axis] * contexts[target, axis]
            errors[slot] = rate * (np.float32(slot == 0) - _sigmoid(logit))
        delta[:] = 0
        for slot in range(n_targets):
            target = samples[index, 1 + slot]
            error = errors[slot]
            step = error * mobility[target]
            for axis in range(width):
                delta[axis] += error * contexts[target, axis]
                contexts[target, axis] += step * vectors[source, axis]
        step = mobility[source]
        for axis in range(width):
            vectors[source, axis] += step * delta[axis]


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _sigmoid(logit: np.float32) -> np.float32:
    """1/2 + tanh(logit/2)/2, by a Padé approximant of tanh: within 1e-4, with no call to exp."""
    f = np.float32
    x = min(max(f(0.5) * logit, f(-4.97)), f(4.97))
    square = x * x
    numerator = x * (f(135135) + square * (f(17325) + square * (f(378) + square)))
    denominator = f(135135) + square * (f(62370) + square * (f(3150) + square * f(28)))
    return f(0.5) + f(0.5) * numerator / denominator


@intrinsic
def _prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.gep(data, [arguments[1]])
        int32 = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, int32, int32, int32])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(prefetch, [address, int32(1), int32(3), int32(1)])

    return numba.void(array, index), generate
