"""Dreamer's building blocks: normalised layers, and values as a distribution over bins."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from ...core.nets.layers import linear


def dense(*widths: int) -> nn.Sequential:
    """Layers of these widths, input first. Each is linear, normalised, and then SiLU."""
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(widths):
        layers += [linear(inputs, outputs, 1.0), nn.LayerNorm(outputs), nn.SiLU()]
    return nn.Sequential(*layers)


def head(inputs: int, hidden: int, layers: int, outputs: int, gain: float = 1.0) -> nn.Sequential:
    """`layers` dense layers and a linear one, which `gain` scales."""
    return dense(inputs, *[hidden] * layers).append(linear(hidden, outputs, gain))


def symexp(x: Tensor) -> Tensor:
    return x.sign() * x.abs().expm1()


class TwoHot(nn.Module):
    """Reads logits [..., bins] as a number. The bins lie at symexp(-limit ... limit).

    Attributes:
        has_clipped: Whether a target of `loss` has lain beyond the bins. It stays on the device,
            so that a gradient step need not wait for it.
    """

    values: Tensor
    has_clipped: Tensor

    def __init__(self, bins: int, limit: float) -> None:
        super().__init__()
        values = symexp(torch.linspace(-limit, limit, bins))
        self.register_buffer("values", (values - values.flip(0)) / 2, persistent=False)
        self.register_buffer("has_clipped", torch.tensor(False), persistent=False)

    def mean(self, logits: Tensor) -> Tensor:
        """[...]. Mirrored bins meet first, or rounding in the large ones would swamp the rest."""
        shares = logits.softmax(-1)
        return (shares - shares.flip(-1)) @ self.values / 2

    def loss(self, logits: Tensor, *targets: Tensor) -> Tensor:
        """The cross-entropy [...] to each of `targets` [...], summed.

        A target is shared between the two bins around it, so that their mean is the target.
        """
        values, log_shares = self.values, logits.log_softmax(-1)
        wanted = torch.stack(targets, -1)
        self.has_clipped.logical_or_((wanted.abs() > values[-1]).any())
        wanted = wanted.clamp(values[0], values[-1])
        above = torch.searchsorted(values, wanted).clamp(1, len(values) - 1)
        upper_share = (wanted - values[above - 1]) / (values[above] - values[above - 1])
        return (
            -log_shares.gather(-1, above - 1)
            .lerp(log_shares.gather(-1, above), upper_share)
            .sum(-1)
        )
