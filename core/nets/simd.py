"""Vectors of float32 that Numba keeps in registers, for the loops in `products.py`.

Numba's own vectoriser sends a running sum through memory, which costs those loops most of their
speed. LLVM splits a vector over as many registers as the CPU needs, so any CPU runs this code.
Numba's cache does not watch this file: after a change here, touch `products.py`.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

HAS_AVX512 = binding.get_host_cpu_features().get("avx512f", False)


def _intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    """Callers leave out the first argument, which is Numba's."""
    return intrinsic(prefer_literal=True)(typer)


class Lanes(types.Type):
    """The Numba type of `count` float32 values."""

    def __init__(self, count: int) -> None:
        super().__init__(f"Lanes({count})")
        self.vector = ir.VectorType(ir.FloatType(), count)


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.vector)


@_intrinsic
def load(typing: Any, matrix: Any, row: Any, column: Any, count: Any) -> Any:
    """`matrix[row, column : column + count]`, of a C-contiguous matrix and a constant `count`."""
    if not (_is_dense(matrix) and isinstance(count, types.IntegerLiteral)):
        return None
    lanes = Lanes(count.literal_value)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, matrix, arguments, lanes), align=4)

    return lanes(matrix, types.intp, types.intp, count), emit


@_intrinsic
def zero_lanes(typing: Any, count: Any) -> Any:
    """A constant `count` of zeros."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    lanes = Lanes(count.literal_value)
    return lanes(count), lambda *_: ir.Constant(lanes.vector, None)


@_intrinsic
def store(typing: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    """Write `lanes` where `load` would read them."""
    if not _is_dense(matrix):
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, matrix, arguments, lanes), align=4)

    return types.void(matrix, types.intp, types.intp, lanes), emit


@_intrinsic
def add_scaled(typing: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """`total + factor * lanes`, for a scalar `factor`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        factors = _broadcast(builder, arguments[1], lanes)
        product = builder.fmul(factors, arguments[2], flags=["contract"])
        return builder.fadd(arguments[0], product, flags=["contract"])

    return lanes(total, types.float32, lanes), emit


@_intrinsic
def at_least(typing: Any, lanes: Any, floor: Any) -> Any:
    """Each value, or the scalar `floor` if that is larger. NaN stays."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, floors = arguments[0], _broadcast(builder, arguments[1], lanes)
        return builder.select(builder.fcmp_ordered("<", values, floors), floors, values)

    return lanes(lanes, types.float32), emit


def _is_dense(matrix: Any) -> bool:
    return (matrix.dtype, matrix.ndim, matrix.layout) == (types.float32, 2, "C")


def _address(context: Any, builder: Any, matrix: Any, arguments: Any, lanes: Lanes) -> Any:
    array = context.make_array(matrix)(context, builder, arguments[0])
    pointer = cgutils.get_item_pointer(context, builder, matrix, array, arguments[1:3])
    return builder.bitcast(pointer, lanes.vector.as_pointer())


def _broadcast(builder: Any, scalar: Any, lanes: Lanes) -> Any:
    index, blank = ir.IntType(32), ir.Constant(lanes.vector, None)
    first = builder.insert_element(blank, scalar, index(0))
    always_first = ir.Constant(ir.VectorType(index, lanes.vector.count), None)
    return builder.shuffle_vector(first, blank, always_first)
