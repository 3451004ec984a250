"""The CPU loops of small networks: matrix products, and sums of the rows that one-hot codes select.

All matrices are float32 and C-contiguous unless stated. At these sizes the products equal a BLAS in
speed at a tenth of its cost per call, and they stay on the calling thread, so that several threads
can each take a share of a batch.
"""

from collections.abc import Callable

import numpy as np
from numba.extending import register_jitable

from ..jit import jit
from .simd import HAS_AVX512, add_scaled, at_least, load, store, zero_lanes

TILE_COLUMNS = 64 if HAS_AVX512 else 16  # so that a tile's sums just fit in the registers
DEPTH = 256  # terms summed in one pass, so that the right factor's share stays in the cache
ROW_COLUMNS = 64
NO_FLOOR = -np.inf
ALIGNED_FROM_ROWS = 16

# glibc returns freed memory to the system, and faults it in again for the next minibatch, until it
# has once seen a block of this size freed.
np.empty(16 << 20, np.uint8)


def empty(rows: int, columns: int) -> np.ndarray:
    """A new matrix. A large one starts on a cache line, for faster loads."""
    if rows < ALIGNED_FROM_ROWS:
        return np.empty((rows, columns), np.float32)
    room = np.empty(4 * rows * columns + 64, np.uint8)
    return np.ndarray((rows, columns), np.float32, room, -_address(room) % 64)


def filled(values: np.ndarray | float, rows: int, columns: int) -> np.ndarray:
    """`values` spread over a new matrix."""
    matrix = empty(rows, columns)
    matrix[...] = values
    return matrix


def product(
    left: np.ndarray,
    right: np.ndarray,
    start: np.ndarray | None = None,
    floor: float = NO_FLOOR,
    out: np.ndarray | None = None,
) -> np.ndarray:
    """`max(start + left @ right, floor)`, for [M, K] and [K, N]. `left` may be transposed.

    Args:
        start: [1, N] or [M, N], which may be `out`. By default 0.
    """
    rows, columns = len(left), right.shape[1]
    start = np.zeros((1, columns), np.float32) if start is None else start
    out = empty(rows, columns) if out is None else out
    steps = (left.shape[1], 1) if left.flags.c_contiguous else (1, rows)
    _product(left.ravel("A"), *steps, right, start, out, floor)
    return out


@jit(allocates=False)
def _address(room: np.ndarray) -> int:
    """Outside Numba, asking costs several times as much."""
    return room.ctypes.data


def _tiles_of(lanes: int) -> Callable[..., None]:
    @register_jitable
    def add_tiles(
        left: np.ndarray,
        row_step: int,
        term_step: int,
        right: np.ndarray,
        start: np.ndarray,
        out: np.ndarray,
        floor: float,
        j: int,
    ) -> None:
        """`product` for columns `j` to `j + lanes`, with six rows' sums in registers."""
        last, terms = len(out) - 1, len(right)
        for first in range(0, terms, DEPTH):
            stop = min(first + DEPTH, terms)
            least = floor if stop == terms else NO_FLOOR
            earlier = out if first else start
            step = int(len(earlier) > 1)
            for i0 in range(0, len(out), 6):
                # Rows past the end repeat the last one.
                i1, i2, i3 = min(i0 + 1, last), min(i0 + 2, last), min(i0 + 3, last)
                i4, i5 = min(i0 + 4, last), min(i0 + 5, last)
                s0, s1 = load(earlier, i0 * step, j, lanes), load(earlier, i1 * step, j, lanes)
                s2, s3 = load(earlier, i2 * step, j, lanes), load(earlier, i3 * step, j, lanes)
                s4, s5 = load(earlier, i4 * step, j, lanes), load(earlier, i5 * step, j, lanes)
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
def _product(
    left: np.ndarray,
    row_step: int,
    term_step: int,
    right: np.ndarray,
    start: np.ndarray,
    out: np.ndarray,
    floor: float,
) -> None:
    columns = right.shape[1]
    wide, narrow = columns - columns % TILE_COLUMNS, columns - columns % 8
    for j in range(0, wide, TILE_COLUMNS):
        _add_wide(left, row_step, term_step, right, start, out, floor, j)
    for j in range(wide, narrow, 8):
        _add_narrow(left, row_step, term_step, right, start, out, floor, j)
    for j in range(narrow, columns):
        for i in range(len(out)):
            total = start[min(i, len(start) - 1), j]
            for k in range(len(right)):
                total += left[np.uintp(i * row_step + k * term_step)] * right[k, j]
            out[i, j] = floor if total < floor else total


@jit(nogil=True, allocates=False, fastmath={"reassoc", "contract"})
def add_dot_products(inputs: np.ndarray, weight: np.ndarray, out: np.ndarray, floor: float) -> None:
    """`product(inputs, weight.T, out, floor, out)`, for rows too few to repay a transpose."""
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
    """Fill `out` [B, width] with the sum of each sample's listed rows of `weight`, or `floor`."""
    width = weight.shape[1]
    wide = width - width % ROW_COLUMNS
    for sample in range(len(out)):
        for j in range(0, wide, ROW_COLUMNS):
            total = zero_lanes(ROW_COLUMNS)
            for entry in range(ends[sample], ends[sample + 1]):
                total = add_scaled(total, 1, load(weight, rows[entry], j, ROW_COLUMNS))
            store(out, sample, j, at_least(total, floor))
        if wide < width:
            for j in range(wide, width):
                out[sample, j] = 0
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
