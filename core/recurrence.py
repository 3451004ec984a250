"""Recurrent state that lasts for one episode."""

from collections.abc import Callable
from typing import Protocol

import torch
from torch import Tensor

from .env_state import EnvState
from .transitions import Transitions
from .tree import expand_mask

Step = Callable[[Tensor, Tensor], Tensor]
"""One row's input [N, ...] and the state [N, ...] to the next state."""


class StepFlags(Protocol):
    """[T, N] each, as in `Transitions`."""

    @property
    def valid(self) -> Tensor: ...
    @property
    def done(self) -> Tensor: ...


def unroll(step: Step, inputs: Tensor, state: Tensor, batch: StepFlags) -> tuple[Tensor, ...]:
    """Run `step` over [T, N] inputs, skipping invalid rows and zeroing the state at episode ends.

    Returns:
        The state before each row [T, N, ...], after each row [T, N, ...], and to go on from.
    """
    before, after = [], []
    valid, ends = expand_mask(batch.valid, state[None]), expand_mask(batch.done, state[None])
    for row, is_valid, is_end in zip(inputs, valid, ends & valid, strict=True):
        before.append(state)
        after.append(step(row, state))
        state = torch.where(is_valid, after[-1], state).masked_fill(is_end, 0)
    return torch.stack(before), torch.stack(after), state


class Carry(EnvState):
    """Each environment's recurrent state between calls."""

    state: Tensor

    def __init__(self, num_envs: int, *shape: int) -> None:
        super().__init__()
        self.register_buffer("state", torch.zeros(num_envs, *shape))

    def advance(self, step: Step, inputs: Tensor, batch: Transitions) -> tuple[Tensor, Tensor]:
        """`unroll` from the kept state. Returns the states before and after each row."""
        before, after, state = unroll(step, inputs, self.state, batch)
        self.state.copy_(state)
        return before, after

    def reset(self, mask: Tensor) -> None:
        self.state.masked_fill_(expand_mask(mask, self.state), 0)
