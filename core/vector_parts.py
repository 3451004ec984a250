"""`keys=` on an observation that is one array: which of its elements, or cells, are read."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .leaves import GRID_CHANNELS, Leaf


def parts_of(whole: Leaf, keys: Sequence[str | int]) -> list[Leaf]:
    """One leaf for each unbroken run of the elements that `keys` names, such as 2 or "3..7"."""
    if whole.kind == "grid":  # its cells are numbered in the order in which they are stored
        low, high = (bound.reshape(-1, GRID_CHANNELS) for bound in (whole.low, whole.high))
        whole = replace(whole, low=low, high=high)
    runs: list[tuple[int, int]] = []
    for first, last in sorted(_range_of(key, len(whole.low)) for key in keys):
        if runs and first <= runs[-1][1] + 1:
            first, last = runs[-1][0], max(last, runs.pop()[1])
        runs.append((first, last))
    if not runs:
        raise ValueError("keys is empty, so nothing of the observation would be read.")
    return [_part(whole, first, last) for first, last in runs]


def _range_of(key: str | int, length: int) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:\.\.([0-9]{1,9}))?", str(key))
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, length)
    if not first <= last < length:
        raise ValueError(
            f"The observation is no Dict or Tuple but one array, so keys takes indices from 0 to "
            f"{length - 1}, or ranges such as '0..{length - 1}', not {key!r}."
        )
    return first, last


def _part(whole: Leaf, first: int, last: int) -> Leaf:
    window = slice(first, last + 1)
    bounds = {"low": whole.low[window], "high": whole.high[window]}
    return replace(whole, path=(f"{first}..{last}",), window=window, former=None, **bounds)
