"""Plain building blocks."""

import math
from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn

RELU_GAIN = math.sqrt(2)
CACHED_ROWS = 1024  # per CPU thread: the hidden layers of more would spill out of the cache


def linear(inputs: int, outputs: int, gain: float = RELU_GAIN) -> nn.Linear:
    """An orthogonally initialised layer."""
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)  # pyright: ignore[reportArgumentType]
    nn.init.zeros_(layer.bias)
    return layer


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
