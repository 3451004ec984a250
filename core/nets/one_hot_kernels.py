"""The CPU loops of `OneHotLinear`. They are serial, so sums do not depend on the thread count."""

import numpy as np

from ..jit import jit


@jit(inline="always")
def _list_rows(
    codes: np.ndarray,
    low: np.ndarray,
    sizes: np.ndarray,
    offsets: np.ndarray,
    skip_zero: bool,
    rows: np.ndarray,
) -> int:
    """Write the weight rows that one sample's codes select. Returns how many."""
    count = 0
    for element in range(len(codes)):
        code = codes[element] - low[element]
        if code < 0 or code >= sizes[element]:
            code %= sizes[element]
        rows[count] = offsets[element] + code
        # Counting without a branch: which codes are zero is too random to predict.
        count += code >= skip_zero
    return count


@jit(nogil=True)
def gather_rows(
    codes: np.ndarray,
    low: np.ndarray,
    sizes: np.ndarray,
    offsets: np.ndarray,
    skip_zero: bool,
    weight: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Add to `sums` [B, width] the rows of `weight` that `codes` [B, elements] select."""
    rows = np.empty(codes.shape[1], np.uint32)
    for sample in range(len(codes)):
        count = _list_rows(codes[sample], low, sizes, offsets, skip_zero, rows)
        # Four rows at a time quarter the loads and stores of the running sum.
        for i in range(0, count - 3, 4):
            a, b, c, d = rows[i], rows[i + 1], rows[i + 2], rows[i + 3]
            for j in range(weight.shape[1]):
                sums[sample, j] += (weight[a, j] + weight[b, j]) + (weight[c, j] + weight[d, j])
        for i in range(count - count % 4, count):
            row = rows[i]
            for j in range(weight.shape[1]):
                sums[sample, j] += weight[row, j]


@jit(nogil=True)
def scatter_rows(
    codes: np.ndarray,
    low: np.ndarray,
    sizes: np.ndarray,
    offsets: np.ndarray,
    skip_zero: bool,
    gradient: np.ndarray,
    total: np.ndarray,
) -> None:
    """Add each sample's `gradient` [B, width] to the rows of `total` that its codes select."""
    rows = np.empty(codes.shape[1], np.uint32)
    for sample in range(len(codes)):
        for i in range(_list_rows(codes[sample], low, sizes, offsets, skip_zero, rows)):
            row = rows[i]
            for j in range(total.shape[1]):
                total[row, j] += gradient[sample, j]
