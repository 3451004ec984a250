"""The CPU loops of small networks: matrix products, and sums of the rows that one-hot codes select.

All matrices are float32 and C-contiguous unless stated. At these sizes the products equal a BLAS in
speed at a tenth of its cost per call, and they stay on the calling thread, so that several threads
can each take a share of a batch.
"""

from collections.abc import Callable

import numpy as np
from numba.extending import register_jitable

from ..jit import jit
from .simd import HAS_AVX512, add_scaled, at_least, load, store

TILE_COLUMNS = 64 if HAS_AVX512 else 16  # so that a tile's sums just fit in the registers
DEPTH = 256  # terms summed in one pass, so that the right factor's share stays in the cache
ROW_COLUMNS = 64
NO_FLOOR = -np.inf
ALIGNED_FROM_ROWS = 16

# glibc returns freed memory to the system, and faults it in again for the next minibatch, until it
# has once seen a block of this size freed.
np.empty(16 << 20, np.uint8)


def filled(values: np.ndarray | float, rows: int, columns: int) -> np.ndarray:
    """`values` spread over a new matrix. A large one starts on a cache line, for faster loads."""
    if rows < ALIGNED_FROM_ROWS:
        matrix = np.empty((rows, columns), np.float32)
    else:
        room = np.empty(4 * rows * columns + 64, np.uint8)
        matrix = np.ndarray((rows, columns), np.float32, room, -room.ctypes.data % 64)
    matrix[...] = values
    return matrix


def add_product(
    left: np.ndarray, right: np.ndarray, out: np.ndarray, floor: float = NO_FLOOR
) -> np.ndarray:
    """`out = max(out + left @ right, floor)`, for [M, K] and [K, N]. `left` may be transposed."""
    steps = (left.shape[1], 1) if left.flags.c_contiguous else (1, len(left))
    _add_product(left.ravel("A"), *steps, right, out, floor)
    return out


def _tiles_of(lanes: int) -> Callable[..., None]:
    @register_jitable
    def add_tiles(
        left: np.ndarray,
        row_step: int,
        term_step: int,
        right: np.ndarray,
        out: np.ndarray,
        floor: float,
        j: int,
    ) -> None:
        """`add_product` for columns `j` to `j + lanes`, with six rows' sums in registers."""
        last, terms = len(out) - 1, len(right)
        for first in range(0, terms, DEPTH):
            stop = min(first + DEPTH, terms)
            least = floor if stop == terms else NO_FLOOR
            for i0 in range(0, len(out), 6):
                # Rows past the end repeat the last one.
                i1, i2, i3 = min(i0 + 1, last), min(i0 + 2, last), min(i0 + 3, last)
                i4, i5 = min(i0 + 4, last), min(i0 + 5, last)
                s0, s1 = load(out, i0, j, lanes), load(out, i1, j, lanes)
                s2, s3 = load(out, i2, j, lanes), load(out, i3, j, lanes)
                s4, s5 = load(out, i4, j, lanes), load(out, i5, j, lanes)
                for k in range(first, stop):
                    row, at = load(right, k, j, lanes), k * term_step
                    s0 = add_scaled(s0, left[np.uintp(i0 * row_step + at)], row)
                    s1 = add_scaled(s1, left[np.uintp(i1 * row_step + at)], row)
                    s2 = add_scaled(s2, left[np.uintp(i2 * row_step + at)], row)
                    s3 = add_scaled(s3, left[np.uintp(i3 * row_step + at)], row)
                    s4 = add_scaled(s4, left[np.uintp(i4 * row_step + at)], row)
                    s5 = add_scaled(s5, left[np.uintp(i5 * row_step + at)], row)
                store(out, i0, j, at_least(s0, least))
                store(out, i1, j, at_least(s1, least))
                store(out, i2, j, at_least(s2, least))
                store(out, i3, j, at_least(s3, least))
                store(out, i4, j, at_least(s4, least))
                store(out, i5, j, at_least(s5, least))

    return add_tiles


_add_wide, _add_narrow = _tiles_of(TILE_COLUMNS), _tiles_of(8)


@jit(nogil=True, allocates=False)
def _add_product(
    left: np.ndarray,
    row_step: int,
    term_step: int,
    right: np.ndarray,
    out: np.ndarray,
    floor: float,
) -> None:
    columns = right.shape[1]
    wide, narrow = columns - columns % TILE_COLUMNS, columns - columns % 8
    for j in range(0, wide, TILE_COLUMNS):
        _add_wide(left, row_step, term_step, right, out, floor, j)
    for j in range(wide, narrow, 8):
        _add_narrow(left, row_step, term_step, right, out, floor, j)
    for j in range(narrow, columns):
        for i in range(len(out)):
            total = out[i, j]
            for k in range(len(right)):
                total += left[np.uintp(i * row_step + k * term_step)] * right[k, j]
            out[i, j] = floor if total < floor else total


@jit(nogil=True, allocates=False, fastmath={"reassoc", "contract"})
def add_dot_products(inputs: np.ndarray, weight: np.ndarray, out: np.ndarray, floor: float) -> None:
    """`add_product(inputs, weight.T, ...)`, for too few rows to repay transposing `weight`."""
    for i in range(len(inputs)):
        for j in range(len(weight)):
            total = out[i, j]
            for k in range(weight.shape[1]):
                total += inputs[i, k] * weight[j, k]
            out[i, j] = floor if total < floor else total


@jit(nogil=True, allocates=False)
def block_inactive(gradient: np.ndarray, output: np.ndarray) -> None:
    """A ReLU's backward pass, in place."""
    for i in range(len(gradient)):
        for j in range(gradient.shape[1]):
            gradient[i, j] = gradient[i, j] if output[i, j] > 0 else np.float32(0)


@jit(nogil=True, allocates=False)
def list_rows(
    codes: np.ndarray,
    low: np.ndarray,
    sizes: np.ndarray,
    offsets: np.ndarray,
    skip_zero: bool,
    rows: np.ndarray,
    ends: np.ndarray,
) -> None:
    """List the weight rows that `codes` [B, elements] select.

    Args:
        skip_zero: Whether code 0 selects no row. Then `low` must be 0.
        rows: [B * elements], unsigned. Sample i's rows go to `rows[ends[i] : ends[i + 1]]`.
        ends: [B + 1], unsigned, and 0 at first.
    """
    for sample in range(len(codes)):
        # First the elements that may add a row, without a branch: they are too random to predict.
        found = count = ends[sample]
        for element in range(codes.shape[1]):
            rows[found] = element
            found += np.uint64(codes[sample, element] != 0 or not skip_zero)
        for entry in range(count, found):
            element = rows[entry]
            code = codes[sample, element] - low[element]
            if code < 0 or code >= sizes[element]:
                code %= sizes[element]
            rows[count] = offsets[element] + code
            count += np.uint64(code >= skip_zero)
        ends[sample + 1] = count


@jit(nogil=True, allocates=False)
def gather_rows(
    weight: np.ndarray, rows: np.ndarray, ends: np.ndarray, out: np.ndarray, floor: float
) -> None:
    """Add each sample's listed rows of `weight` to `out` [B, width], and apply `floor`."""
    width = weight.shape[1]
    wide = width - width % ROW_COLUMNS
    for sample in range(len(out)):
        for j in range(0, wide, ROW_COLUMNS):
            total = load(out, sample, j, ROW_COLUMNS)
            for entry in range(ends[sample], ends[sample + 1]):
                total = add_scaled(total, 1, load(weight, rows[entry], j, ROW_COLUMNS))
            store(out, sample, j, at_least(total, floor))
        if wide < width:
            for entry in range(ends[sample], ends[sample + 1]):
                for rest in range(np.uintp(wide), np.uintp(width)):
                    out[sample, rest] += weight[rows[entry], rest]
            for j in range(wide, width):
                out[sample, j] = floor if out[sample, j] < floor else out[sample, j]


@jit(nogil=True, allocates=False)
def scatter_rows(gradient: np.ndarray, rows: np.ndarray, ends: np.ndarray, out: np.ndarray) -> None:
    """Add each sample's `gradient` [B, width] to its listed rows of `out`."""
    width = gradient.shape[1]
    wide = width - width % ROW_COLUMNS
    for sample in range(len(gradient)):
        for j in range(0, wide, ROW_COLUMNS):
            lanes = load(gradient, sample, j, ROW_COLUMNS)
            for entry in range(ends[sample], ends[sample + 1]):
                row = rows[entry]
                store(out, row, j, add_scaled(load(out, row, j, ROW_COLUMNS), 1, lanes))
        if wide < width:
            for entry in range(ends[sample], ends[sample + 1]):
                for rest in range(np.uintp(wide), np.uintp(width)):
                    out[rows[entry], rest] += gradient[sample, rest]
