"""Plain building blocks."""

import math
from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn

from .budget import reserve_layer

RELU_GAIN = math.sqrt(2)
CACHED_ROWS = 1024  # per CPU thread: the hidden layers of more would spill out of the cache


class _DryRunLinear(nn.Linear):
    def reset_parameters(self) -> None:
        """There are no values to draw, and pretending to is most of a dry run's time."""


def linear(inputs: int, outputs: int, gain: float = RELU_GAIN) -> nn.Linear:
    """An orthogonally initialised layer."""
    if reserve_layer((inputs + 1) * outputs) == "meta":
        return _DryRunLinear(inputs, outputs, device="meta")
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)  # pyright: ignore[reportArgumentType]
    nn.init.zeros_(layer.bias)
    return layer


def normal_table(rows: int, width: int, divisor: float = 1.0) -> Tensor:
    """[rows, width] standard normal weights, each divided by `divisor`."""
    table = torch.empty(rows, width, device=reserve_layer(rows * width))
    return table if table.is_meta else table.normal_().div_(divisor)


def gru_cell(inputs: int, width: int) -> nn.GRUCell:
    """A GRU cell whose weights count towards the limit on a network's size."""
    return nn.GRUCell(inputs, width, device=reserve_layer(3 * (inputs + width + 2) * width))


def mlp(*widths: int, gain: float = 1.0) -> nn.Sequential:
    """Linear layers of these widths, input first, with ReLUs between. `gain` scales the last."""
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(widths[:-1]):
        layers += [linear(inputs, outputs), nn.ReLU()]
    return nn.Sequential(*layers, linear(widths[-2], widths[-1], gain))


def in_chunks(
    network: Callable[[list[Tensor]], Tensor], inputs: list[Tensor], limit: int = 1 << 20
) -> Tensor:
    """`network(inputs)` on [B, ...] rows, at most `limit` at a time unless it is being trained."""
    if inputs[0].is_cpu:
        limit = min(limit, CACHED_ROWS * torch.get_num_threads())
    if len(inputs[0]) <= limit or torch.is_grad_enabled():
        return network(inputs)
    chunks = zip(*(x.split(limit) for x in inputs), strict=True)
    return torch.cat([network(list(chunk)) for chunk in chunks])
