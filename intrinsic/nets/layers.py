"""Plain building blocks."""

import math
from itertools import pairwise

from torch import nn

RELU_GAIN = math.sqrt(2)
MAX_FEATURE_MAP = 400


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


def conv_net(channels: int, height: int, width: int, outputs: int) -> nn.Sequential:
    """[B, channels, height, width] to [B, outputs], for an image of any size."""
    layers: list[nn.Module] = []

    def add(filters: int, kernel: int, stride: int, padding: int = 0) -> None:
        nonlocal channels, height, width
        conv = nn.Conv2d(channels, filters, kernel, stride, padding)
        nn.init.orthogonal_(conv.weight, RELU_GAIN)  # pyright: ignore[reportArgumentType]
        nn.init.zeros_(conv.bias)  # pyright: ignore[reportArgumentType]
        layers.extend([conv, nn.ReLU()])
        channels = filters
        height, width = ((side + 2 * padding - kernel) // stride + 1 for side in (height, width))

    if min(height, width) >= 36:  # the smallest image that the Atari DQN stack takes
        add(32, 8, 4)
        add(64, 4, 2)
        add(64, 3, 1)
    else:
        add(16, 3, 2, padding=1)
        add(32, 3, 2, padding=1)
    while height * width > MAX_FEATURE_MAP:
        add(64, 3, 2, padding=1)
    return nn.Sequential(*layers, nn.Flatten(), linear(channels * height * width, outputs))
