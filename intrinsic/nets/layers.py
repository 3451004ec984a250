"""Plain building blocks."""

import math
from itertools import pairwise

from torch import nn

RELU_GAIN = math.sqrt(2)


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
