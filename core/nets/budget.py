"""Refuses networks that are too large, before their weights are allocated."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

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
        must_stay_small: The build stops as soon as it is not.
    """

    device: str | None = None
    must_stay_small: bool = False
    weights: int = 0
    layers: int = 0


class _NotSmallError(Exception):
    """The build is large enough to be measured first."""


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)


def build_within_limit(build: Callable[[], Built]) -> Built:
    """`build()`, or a ValueError if its layers together are past the limit.

    A build that turns out not to be small is stopped, measured in a dry run where its layers take
    no memory, and started again. The result is the same either way.
    """
    generator_state = torch.get_rng_state()
    with suppress(_NotSmallError):
        return _run(build, _Budget(must_stay_small=True))
    # A user's constructor may compute with its layers, which a dry run cannot. The real build
    # counts them too, and raises any error that is more than that.
    with suppress(RuntimeError, TypeError):
        _run(build, _Budget(device="meta"))
    torch.set_rng_state(generator_state)
    return _run(build, _Budget())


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
    if budget.must_stay_small and (budget.weights > SMALL_WEIGHTS or budget.layers > SMALL_LAYERS):
        raise _NotSmallError
    return budget.device


def _run(build: Callable[[], Built], budget: _Budget) -> Built:
    token = _budget.set(budget)
    try:
        return build()
    finally:
        _budget.reset(token)
