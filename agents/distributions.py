"""A policy's output for each kind of action space.

Samples are flat, [..., elements], in the policy's own coding; `to_env` makes them actions.
"""

import math

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn
from torch.nn import functional as F

from ..core.nets.actions import ActionCoder


class ActionDistribution(nn.Module):
    """Reads network outputs [..., coder.width] as a distribution over actions."""

    def __init__(self, space: spaces.Space) -> None:
        super().__init__()
        self.coder = ActionCoder(space)

    def sample(self, outputs: Tensor) -> Tensor:
        raise NotImplementedError

    def evaluate(self, outputs: Tensor, sample: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probability of `sample` and the entropy, each [...]."""
        raise NotImplementedError

    def within_bounds(self, outputs: Tensor) -> Tensor:
        """`outputs`, with a Gaussian's mean squashed wherever the space is bounded."""
        return outputs

    def to_env(self, sample: Tensor) -> Tensor:
        """[N, elements] to actions [N, *space.shape] inside the space."""
        return sample.reshape(len(sample), *self.coder.leaf.shape)


class Categorical(ActionDistribution):
    """Discrete and MultiDiscrete: an independent choice for each element."""

    def sample(self, outputs: Tensor) -> Tensor:
        # Gumbel arg-max: as exact as torch.distributions, at a fraction of its overhead.
        noisy = outputs - torch.empty_like(outputs).exponential_().log()
        return self.coder.per_element(lambda part: part.argmax(-1, keepdim=True), noisy)

    def evaluate(self, outputs: Tensor, sample: Tensor) -> tuple[Tensor, Tensor]:
        log_probs = self.coder.log_probs(outputs)
        chosen = log_probs.gather(-1, sample + self.coder.offsets)
        return chosen.sum(-1), -(log_probs.exp() * log_probs).sum(-1)

    def to_env(self, sample: Tensor) -> Tensor:
        return super().to_env(sample + self.coder.low)


class Bernoulli(ActionDistribution):
    """MultiBinary."""

    def sample(self, outputs: Tensor) -> Tensor:
        return (torch.rand_like(outputs) < outputs.sigmoid()).float()

    def evaluate(self, outputs: Tensor, sample: Tensor) -> tuple[Tensor, Tensor]:
        def cross_entropy(target: Tensor) -> Tensor:
            return F.binary_cross_entropy_with_logits(outputs, target, reduction="none").sum(-1)

        return -cross_entropy(sample), cross_entropy(outputs.sigmoid())


class Gaussian(ActionDistribution):
    """Box: a learnt deviation for each element, in units of half the range where it is bounded."""

    low: Tensor
    high: Tensor

    def __init__(self, space: spaces.Box) -> None:
        super().__init__(space)
        self.log_std = nn.Parameter(torch.zeros(self.coder.width))
        self.whole_numbers = self.coder.leaf.dtype != "float32"
        for name, bound in (("low", space.low), ("high", space.high)):
            self.register_buffer(name, torch.tensor(np.ravel(bound).astype(float)).float(), False)

    def sample(self, outputs: Tensor) -> Tensor:
        return outputs + torch.randn_like(outputs) * self.log_std.exp()

    def evaluate(self, outputs: Tensor, sample: Tensor) -> tuple[Tensor, Tensor]:
        log_scale = (self.log_std + math.log(2 * math.pi) / 2).sum()
        squares = ((sample - outputs) / self.log_std.exp()).square().sum(-1)
        return -squares / 2 - log_scale, (log_scale + self.coder.width / 2).expand_as(squares)

    def within_bounds(self, outputs: Tensor) -> Tensor:
        return torch.where(self.coder.limit.isfinite(), outputs.tanh(), outputs)

    def to_env(self, sample: Tensor) -> Tensor:
        action = (self.coder.center + self.coder.scale * sample).clamp(self.low, self.high)
        return super().to_env(action.round() if self.whole_numbers else action)


def make_distribution(space: spaces.Space) -> ActionDistribution:
    """The distribution that fits `space`."""
    if isinstance(space, spaces.Box):
        return Gaussian(space)
    return Bernoulli(space) if isinstance(space, spaces.MultiBinary) else Categorical(space)
