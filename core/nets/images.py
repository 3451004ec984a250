"""Convolutional networks from [B, channels, height, width] to [B, outputs], for any image size."""

import math
from typing import Literal

import torch
from torch import Tensor, nn

from .frames import is_cpu_batch
from .layers import RELU_GAIN, linear

CnnName = Literal["dqn", "impala"]
MAX_FEATURE_MAP = 400


class _ConvNet(nn.Sequential):
    """On the CPU, keeps its feature maps in channels-last memory.

    In torch's default order, each convolution would copy its input and output to another one and
    back. The weights keep the default order, so optimisers and checkpoints see no difference.
    """

    def forward(self, input: Tensor) -> Tensor:
        if is_cpu_batch(input):
            input = input.to(memory_format=torch.channels_last)  # pyright: ignore[reportCallIssue]
        return super().forward(input)


def image_shape(shape: tuple[int, ...], channels_last: bool) -> tuple[int, int, int]:
    """Channels, height and width, with stacked frames among the channels."""
    height, width = shape[-3:-1] if channels_last else shape[-2:]
    return math.prod(shape) // (height * width), height, width


def convolution(channels: int, filters: int, kernel: int, stride: int, padding: int) -> nn.Conv2d:
    """An orthogonally initialised layer."""
    layer = nn.Conv2d(channels, filters, kernel, stride, padding)
    nn.init.orthogonal_(layer.weight, RELU_GAIN)  # pyright: ignore[reportArgumentType]
    nn.init.zeros_(layer.bias)  # pyright: ignore[reportArgumentType]
    return layer


def convolved_side(side: int, kernel: int, stride: int, padding: int) -> int:
    """The height of a convolution's output for an input of this height, or likewise its width."""
    return (side + 2 * padding - kernel) // stride + 1


def conv_net(channels: int, height: int, width: int, outputs: int) -> nn.Sequential:
    """The Atari DQN's three layers (Mnih et al., 2015), or two lighter ones for a small image."""
    layers: list[nn.Module] = []

    def add(filters: int, kernel: int, stride: int, padding: int = 0) -> None:
        nonlocal channels, height, width
        conv = convolution(channels, filters, kernel, stride, padding)
        layers.extend([conv, nn.ReLU(inplace=True)])
        channels = filters
        height, width = (convolved_side(side, kernel, stride, padding) for side in (height, width))

    if min(height, width) >= 36:  # the smallest image that the DQN's layers take
        add(32, 8, 4)
        add(64, 4, 2)
        add(64, 3, 1)
    else:
        add(16, 3, 2, padding=1)
        add(32, 3, 2, padding=1)
    while height * width > MAX_FEATURE_MAP:
        add(64, 3, 2, padding=1)
    return _ConvNet(*layers, nn.Flatten(), linear(channels * height * width, outputs))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        first, second = (nn.Conv2d(channels, channels, 3, padding=1) for _ in range(2))
        self.branch = nn.Sequential(nn.ReLU(), first, nn.ReLU(inplace=True), second)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.branch(x)


def impala_net(channels: int, height: int, width: int, outputs: int) -> nn.Sequential:
    """IMPALA's residual network (Espeholt et al., 2018), the standard for Procgen."""
    layers: list[nn.Module] = []
    while len(layers) < 3 or height * width > MAX_FEATURE_MAP:
        filters = 32 if layers else 16
        shrink = (nn.Conv2d(channels, filters, 3, padding=1), nn.MaxPool2d(3, 2, padding=1))
        layers.append(nn.Sequential(*shrink, _Residual(filters), _Residual(filters)))
        channels, height, width = filters, (height + 1) // 2, (width + 1) // 2
    flat = channels * height * width
    return _ConvNet(*layers, nn.ReLU(), nn.Flatten(), linear(flat, outputs))


CNNS = {"dqn": conv_net, "impala": impala_net}
