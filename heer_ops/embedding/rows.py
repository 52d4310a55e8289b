"""Matrix rows laid out for the processor, and whole-row operations for kernels.

numba's own vectoriser spends longer entering a 50-step loop than running it, so these emit LLVM vector
instructions directly. In each, `matrix` comes from `padded_rows` and `width` is a compile-time constant.
numba checks its cache against the kernel's file alone: after editing this one, touch `descent.py`.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

CACHE_LINE_FLOATS = 16
_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FAST = ("fast",)


def padded_rows(matrix: np.ndarray) -> np.ndarray:
    """Copy `matrix` to float32 rows that fill whole cache lines, padded with zeros."""
    n_rows, dimensions = matrix.shape
    stride = -(-dimensions // CACHE_LINE_FLOATS) * CACHE_LINE_FLOATS
    memory = np.zeros(n_rows * stride + CACHE_LINE_FLOATS, np.float32)
    first = -(memory.ctypes.data // memory.itemsize) % CACHE_LINE_FLOATS
    rows = memory[first : first + n_rows * stride].reshape(n_rows, stride)
    rows[:, :dimensions] = matrix
    return rows


@intrinsic(prefer_literal=True)
def dot(typing_context: Any, width: Any, matrix: Any, row: Any, other: Any, other_row: Any) -> Any:
    """Return matrix[row] . other[other_row]."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left = builder.load(_row(context, builder, width, matrix, *arguments[1:3]), align=4)
        right = builder.load(_row(context, builder, width, other, *arguments[3:5]), align=4)
        name = f"llvm.vector.reduce.fadd.v{width.literal_value}f32"
        add_up = get_or_insert_function(builder.module, ir.FunctionType(_FLOAT, [_FLOAT, left.type]), name)
        return builder.call(add_up, [_FLOAT(0), builder.fmul(left, right, flags=_FAST)], fastmath=_FAST)

    return numba.float32(width, matrix, numba.intp, other, numba.intp), generate


@intrinsic(prefer_literal=True)
def add_scaled(
    typing_context: Any, width: Any, matrix: Any, row: Any, scale: Any, other: Any, other_row: Any
) -> Any:
    """Do matrix[row] += scale * other[other_row]."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _row(context, builder, width, matrix, *arguments[1:3])
        addend = builder.load(_row(context, builder, width, other, *arguments[4:6]), align=4)
        scales = builder.insert_element(addend.type(None), arguments[3], _INT(0))
        scales = builder.shuffle_vector(scales, scales, ir.VectorType(_INT, width.literal_value)(None))
        change = builder.fmul(scales, addend, flags=_FAST)
        builder.store(builder.fadd(builder.load(address, align=4), change, flags=_FAST), address, align=4)

    return numba.void(width, matrix, numba.intp, numba.float32, other, numba.intp), generate


@intrinsic(prefer_literal=True)
def prefetch(typing_context: Any, width: Any, matrix: Any, row: Any) -> Any:
    """Start loading matrix[row] into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        first = builder.bitcast(_row(context, builder, width, matrix, *arguments[1:3]), _FLOAT.as_pointer())
        function_type = ir.FunctionType(ir.VoidType(), [first.type, _INT, _INT, _INT])
        fetch = get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        for_writing, keep_close, as_data = _INT(1), _INT(3), _INT(1)
        for axis in range(0, width.literal_value, CACHE_LINE_FLOATS):
            builder.call(fetch, [builder.gep(first, [_INT(axis)]), for_writing, keep_close, as_data])

    return numba.void(width, matrix, numba.intp), generate


def _row(context: Any, builder: Any, width: Any, matrix_type: Any, matrix: Any, row: Any) -> Any:
    """Emit the address of matrix[row], typed as one vector of `width` floats."""
    data = context.make_array(matrix_type)(context, builder, matrix).data
    first = builder.gep(data, [builder.mul(row, row.type(width.literal_value))])
    return builder.bitcast(first, ir.VectorType(_FLOAT, width.literal_value).as_pointer())
