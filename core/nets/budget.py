"""Refuses networks that are too large, before their weights are allocated."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

import torch

from ..options import MAX_STATE_BYTES

BYTES_PER_WEIGHT = 16  # in training: the float32 weight, its gradient and Adam's two moments
MAX_LAYERS = 1 << 14
# Up to here, layers are built in a fraction of a second, and so without a look ahead.
SMALL_WEIGHTS, SMALL_LAYERS = 1 << 22, 512

Built = TypeVar("Built")


@dataclass
class _Budget:
    """The layers of one build so far.

    Attributes:
        device: Where layers go: "meta" in a dry run, and otherwise None.
        unmeasured: The build, until a dry run of it has been made.
    """

    device: str | None = None
    unmeasured: Callable[[], Any] | None = None
    weights: int = 0
    layers: int = 0


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)


def build_within_limit(build: Callable[[], Built]) -> Built:
    """`build()`, or a ValueError if its layers together are past the limit.

    Once they are no longer small, `build` is called a second time, as a dry run in which they take
    no memory. So it must make everything afresh.
    """
    return _run(build, _Budget(unmeasured=build))


def reserve_layer(weights: int) -> str | None:
    """Count a layer of this many weights. Returns the `device=` to make it with."""
    budget = _budget.get() or _Budget()
    budget.weights += weights
    budget.layers += 1
    if BYTES_PER_WEIGHT * budget.weights > MAX_STATE_BYTES:
        raise ValueError(
            f"The networks would have at least {budget.weights:,} weights, which take more than "
            f"the limit of {MAX_STATE_BYTES >> 30} GiB to train. Make them narrower or fewer."
        )
    if budget.layers > MAX_LAYERS:
        raise ValueError(f"The networks would have more than {MAX_LAYERS:,} layers, the limit.")
    is_small = budget.weights <= SMALL_WEIGHTS and budget.layers <= SMALL_LAYERS
    if budget.unmeasured is not None and not is_small:
        build, budget.unmeasured = budget.unmeasured, None
        # A user's constructor may compute with its layers, which a dry run cannot. The real build
        # then goes on counting, and raises whatever error is more than that.
        with torch.random.fork_rng(devices=[]), suppress(RuntimeError, TypeError):
            _run(build, _Budget(device="meta"))
    return budget.device


def _run(build: Callable[[], Built], budget: _Budget) -> Built:
    token = _budget.set(budget)
    try:
        return build()
    finally:
        _budget.reset(token)
