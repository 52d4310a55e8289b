"""Matrix rows laid out for the processor, and whole-row arithmetic for kernels.

numba's own vectoriser spends longer entering a 50-step loop than running it, so these emit LLVM vector
instructions directly. numba checks a cached kernel against its own file alone: after editing this one,
delete `__pycache__`.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import models, register_model

# One record per row, so that the array's type tells the compiler the width.
type Rows = np.ndarray

# numba supplies an intrinsic's first argument itself, which its type hints do not say.
intrinsic: Any = numba.extending.intrinsic

_LINE_BYTES = 64
_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FAST = ("fast",)


def to_rows(matrix: np.ndarray) -> Rows:
    """Copy `matrix` to float32 rows padded to whole cache lines. `rows["values"]` is the copy as a matrix."""
    n_rows, dimensions = matrix.shape
    stride = -(-4 * dimensions // _LINE_BYTES) * _LINE_BYTES
    record = np.dtype({"names": ["values"], "formats": [(np.float32, (dimensions,))], "itemsize": stride})
    memory = np.zeros(n_rows * stride + _LINE_BYTES, np.uint8)
    rows = np.ndarray(n_rows, record, memory, offset=-memory.ctypes.data % _LINE_BYTES)
    rows["values"] = matrix
    return rows


class _Row(numba.types.Type):
    """A row's values, held in registers. The padding is zero, and the arithmetic keeps it so."""

    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Row{width}")


@register_model(_Row)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, row: _Row) -> None:
        super().__init__(manager, row, ir.VectorType(_FLOAT, row.width))


@intrinsic
def load(typing_context: Any, rows: Any, index: Any) -> Any:
    """Return rows[index]."""
    row = _Row(rows.dtype.size // 4)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, rows, arguments, context.get_value_type(row))
        return builder.load(address, align=_LINE_BYTES)

    return row(rows, numba.intp), generate


@intrinsic
def store(typing_context: Any, rows: Any, index: Any, row: Any) -> Any:
    """Do rows[index] = row."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, rows, arguments, arguments[2].type)
        builder.store(arguments[2], address, align=_LINE_BYTES)

    return numba.void(rows, numba.intp, row), generate


@intrinsic
def dot(typing_context: Any, left: Any, right: Any) -> Any:
    """Return left . right."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        products = builder.fmul(*arguments, flags=_FAST)
        kind = ir.FunctionType(_FLOAT, [_FLOAT, products.type])
        add_up = get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{left.width}f32")
        return builder.call(add_up, [_FLOAT(0), products], fastmath=_FAST)

    return numba.float32(left, right), generate


@intrinsic
def add_scaled(typing_context: Any, row: Any, scale: Any, other: Any) -> Any:
    """Return row + scale * other."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        scales = builder.insert_element(arguments[0].type(None), arguments[1], _INT(0))
        scales = builder.shuffle_vector(scales, scales, ir.VectorType(_INT, row.width)(None))
        return builder.fadd(arguments[0], builder.fmul(scales, arguments[2], flags=_FAST), flags=_FAST)

    return row(row, numba.float32, other), generate


@intrinsic
def prefetch(typing_context: Any, rows: Any, index: Any) -> Any:
    """Start loading the record rows[index] into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        first = _address(context, builder, rows, arguments, ir.IntType(8))
        kind = ir.FunctionType(ir.VoidType(), [first.type, _INT, _INT, _INT])
        fetch = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_writing, keep_close, as_data = _INT(1), _INT(3), _INT(1)
        for offset in range(0, rows.dtype.size, _LINE_BYTES):
            builder.call(fetch, [builder.gep(first, [_INT(offset)]), for_writing, keep_close, as_data])

    return numba.void(rows, numba.intp), generate


def _address(context: Any, builder: Any, rows_type: Any, arguments: Any, pointee: Any) -> Any:
    """Emit the address of rows[index], from an intrinsic's first two arguments."""
    rows, index = arguments[:2]
    data = context.make_array(rows_type)(context, builder, rows).data
    return builder.bitcast(builder.gep(data, [index]), pointee.as_pointer())
