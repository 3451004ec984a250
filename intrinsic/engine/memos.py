"""The memo of the latest batch, which `update` may use for that batch and for no other."""

import math

import torch
from torch import Tensor

from ...core.transitions import BONUS, Memo, Transitions
from ...core.tree import tree_leaves, tree_map

SAMPLE_SIZE = 1 << 15


class LastMemo:
    """A memo, and enough of its batch to know that batch again: a `sample`, or all of it."""

    def __init__(self, memo: Memo, known_by: tuple[Tensor, ...] | Transitions | None) -> None:
        self.memo = memo
        self._known_by = known_by

    @staticmethod
    def of(batch: Transitions, memo: Memo, is_settled: bool) -> "LastMemo":
        """`is_settled` says that the batch will not change, so that sampling it can wait."""
        return LastMemo(dict(memo), batch if is_settled else _samples(batch))

    @property
    def sample(self) -> tuple[Tensor, ...] | None:
        """Copied elements of each array of observations and actions.

        Rewards and episode ends are left out, since trainers edit those before they update. None
        in a state of format version 1, where only the shape can be compared.
        """
        if isinstance(self._known_by, Transitions):
            self._known_by = _samples(self._known_by)
        return self._known_by

    def copy_to(self, device: torch.device) -> "LastMemo":
        return LastMemo(*tree_map(lambda x: x.to(device, copy=True), (self.memo, self.sample)))

    def belongs_to(self, batch: Transitions) -> bool:
        """Whether the valid rows of a checked batch are those that the memo was made for."""
        if self.memo[BONUS].shape != batch.shape:
            return False
        if self.sample is None or batch.valid.is_meta:
            return True
        differs = []
        for array, kept in zip(_arrays(batch), self.sample, strict=True):
            positions = torch.arange(0, array.numel(), _stride(array), device=array.device)
            is_valid = batch.valid.flatten()[positions // _row_size(array)]
            differs.append(((_sample(array) != kept).flatten() & is_valid).any())
        return not torch.stack(differs).any()


def _arrays(batch: Transitions) -> list[Tensor]:
    return tree_leaves((batch.obs, batch.action, batch.next_obs))


def _samples(batch: Transitions) -> tuple[Tensor, ...]:
    return tuple(_sample(array) for array in _arrays(batch))


def _sample(array: Tensor) -> Tensor:
    """A copy of all elements of [T, N, ...], or of evenly spaced ones if they are many."""
    if array.numel() > SAMPLE_SIZE:
        array = array.flatten()[:: _stride(array)]
    # A trainer may keep in float32 what it observed in float64.
    return array.float() if array.dtype == torch.float64 else array.clone()


def _stride(array: Tensor) -> int:
    stride = math.ceil(array.numel() / SAMPLE_SIZE)
    while math.gcd(stride, _row_size(array)) > 1:  # else some features would never be sampled
        stride += 1
    return stride


def _row_size(array: Tensor) -> int:
    return math.prod(array.shape[2:])
