"""One optimiser step, and the slow copies that follow the trained networks."""

from collections.abc import Callable
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from ..core.adam import Adam
from .agent import Figures

Optimizer = Adam | torch.optim.Optimizer
Network = TypeVar("Network", bound=nn.Module)


def descend(
    optimizer: Optimizer,
    losses: Figures,
    max_norm: float | None = None,
    average: Callable[[list[Tensor]], Figures] | None = None,
) -> Figures:
    """One step on the sum of `losses`, which trains nothing but the optimiser's parameters.

    Args:
        average: Gets the parameters before their gradients are clipped, to average those over
            ranks. What it gives is returned in place of `losses`.
    """
    parameters = _trained_by(optimizer)
    optimizer.zero_grad()
    torch.stack(list(losses.values())).sum().backward(inputs=parameters)
    figures = losses if average is None else average(parameters)
    if max_norm is not None:
        nn.utils.clip_grad_norm_(parameters, max_norm, foreach=not parameters[0].is_meta)
    optimizer.step()
    return figures


def as_target(target: Network, source: Network) -> Network:
    """Make `target` a frozen copy of `source`. Built apart, the two share their whitening."""
    target.load_state_dict(source.state_dict())
    return target.requires_grad_(False)


def trail(followers: list[tuple[nn.Module, nn.Module]], rate: float) -> None:
    """Move each slow network the share `rate` of the way to the one that it is paired with."""
    slow, fast = (
        [parameter for network in side for parameter in network.parameters()]
        for side in zip(*followers, strict=True)
    )
    get_ema_multi_avg_fn(1 - rate)(slow, fast, None)  # pyright: ignore[reportArgumentType]


def _trained_by(optimizer: Optimizer) -> list[Tensor]:
    """A user's optimiser may also hold frozen parameters, such as those of a slow copy."""
    if isinstance(optimizer, Adam):
        held = optimizer.parameters
    else:
        held = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    return [parameter for parameter in held if parameter.requires_grad]
