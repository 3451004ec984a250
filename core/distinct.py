"""Finds equal rows on the CPU, so that a network runs once for each distinct observation.

In a rollout on a grid, most views have been seen before.
"""

from typing import NamedTuple

import numpy as np

from .compiled import loop


class Distinct(NamedTuple):
    """U distinct rows among B, in the order of their first appearance.

    Attributes:
        first: [U], where each first stands.
        inverse: [B], which of the U each row equals.
    """

    first: np.ndarray
    inverse: np.ndarray


def distinct_rows(rows: np.ndarray) -> Distinct:
    """Compare [B, ...] row by row, bit for bit."""
    return Distinct(*_number_rows(np.ascontiguousarray(rows).reshape(len(rows), -1).view(np.uint8)))


def sum_by_row(values: np.ndarray, inverse: np.ndarray, count: int) -> np.ndarray:
    """Add up `values` [B, width] where `inverse` [B] is equal: [count, width].

    It is the gradient of spreading the distinct rows' results over all rows.
    """
    sums = np.zeros((count, values.shape[1]), values.dtype)
    _add_rows(values, inverse, sums)
    return sums


@loop
def _number_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    count, width = rows.shape
    factors = np.empty(width, np.uint32)
    factor = np.uint32(1)
    for column in range(width):
        factor = np.uint32(factor * np.uint32(0x2C9277B5) + np.uint32(0xAC564B05))
        factors[column] = factor | np.uint32(1)
    bits = 1
    while 1 << bits < 2 * count:
        bits += 1
    table = np.full(1 << bits, -1, np.int64)  # open addressing, at most half full
    first, inverse, found = np.empty(count, np.int64), np.empty(count, np.int64), 0
    for row in range(count):
        key = np.uint32(0)
        for column in range(width):
            key = np.uint32(key + factors[column] * np.uint32(rows[row, column]))
        slot = np.int64(key) >> (32 - bits)
        while table[slot] >= 0:
            other, difference = first[table[slot]], np.uint8(0)
            for column in range(width):
                difference |= rows[row, column] ^ rows[other, column]
            if difference == 0:
                break
            slot = (slot + 1) & (len(table) - 1)
        if table[slot] < 0:
            table[slot], first[found] = found, row
            found += 1
        inverse[row] = table[slot]
    return first[:found], inverse


@loop
def _add_rows(values: np.ndarray, targets: np.ndarray, sums: np.ndarray) -> None:
    for row in range(len(values)):
        target = targets[row]
        for column in range(values.shape[1]):
            sums[target, column] += values[row, column]
