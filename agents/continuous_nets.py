"""The networks of the actor-critics that learn from replay."""

import math
from itertools import pairwise

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn
from torch.nn import functional as F

from ..core.nets.budget import reserve_layer
from ..core.nets.encoders import Encoder
from ..core.tree import Tree
from ..intrinsic import Spec
from .distributions import Gaussian

FEATURES = 64
LOG_STD_RANGE = (-10.0, 2.0)


class _EnsembleLayer(nn.Module):
    def __init__(self, members: int, inputs: int, outputs: int) -> None:
        super().__init__()
        bound = 1 / math.sqrt(inputs)
        device = reserve_layer(members * (inputs + 1) * outputs)
        weight = torch.empty(members, inputs, outputs, device=device)
        bias = torch.empty(members, 1, outputs, device=device)
        self.weight = nn.Parameter(weight.uniform_(-bound, bound))
        self.bias = nn.Parameter(bias.uniform_(-bound, bound))

    def forward(self, x: Tensor) -> Tensor:
        return torch.baddbmm(self.bias, x, self.weight)


class Ensemble(nn.Module):
    """Independent ReLU networks, run as one: [B, widths[0]] to [members, B, widths[-1]]."""

    def __init__(self, members: int, *widths: int) -> None:
        super().__init__()
        self.members = members
        self.layers = nn.ModuleList(_EnsembleLayer(members, *pair) for pair in pairwise(widths))

    def forward(self, x: Tensor) -> Tensor:
        x = x.expand(self.members, -1, -1)
        for number, layer in enumerate(self.layers):
            x = layer(x.relu() if number else x)
        return x


class FlatVectors(Encoder):
    """Vector observations side by side, whitened if the spec says so."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec.observations)
        self.width = sum(leaf.low.size for leaf in self.layout.leaves)
        self.whiten = spec.whitener.forward  # not a submodule: its statistics are saved once

    def encode(self, arrays: list[Tensor]) -> Tensor:
        return torch.cat([x.reshape(len(x), -1) for x in self.whiten(arrays)], 1)


class FourierFeatures(nn.Module):
    """An encoder's features, and waves of them along `count` fixed random directions.

    From a few coordinates, a small network is slow to tell near states apart (Tancik et al., 2020).
    """

    directions: Tensor

    def __init__(self, encoder: "Encoder | FourierFeatures", count: int, scale: float) -> None:
        super().__init__()
        self.encoder, self.width = encoder, encoder.width + 2 * count
        self.register_buffer("directions", scale * torch.randn(encoder.width, count))

    def forward(self, obs: Tree) -> Tensor:
        """[B, *obs] to [B, width]."""
        features = self.encoder(obs)
        phases = features @ self.directions
        return torch.cat([features, phases.sin(), phases.cos()], -1)


def make_features(spec: Spec, frozen: bool = False) -> Encoder:
    """Vectors go straight to the networks; anything else first passes an encoder."""
    if all(leaf.kind == "vector" for leaf in spec.observations.leaves):
        return FlatVectors(spec)
    return spec.encoder(FEATURES, frozen=frozen, layer_norm=True)


def feature_spec(spec: Spec, width: int) -> Spec:
    """For networks that read `width` ready features in place of the observation."""
    space = spaces.Box(-np.inf, np.inf, (width,))
    return Spec(space, spec.action_space, spec.num_envs, hidden=spec.hidden, whiten="none")


def action_bounds(spec: Spec) -> Gaussian:
    """Scales actions in [-1, 1] to the space, which must be a bounded Box."""
    space = spec.action_space
    if not isinstance(space, spaces.Box) or not spec.action_coder().limit.isfinite().all():
        raise ValueError(
            f"This agent needs a bounded Box of actions, not {space}. PPO takes any, as do "
            "Dreamer and HILP, and DQN takes Discrete."
        )
    return Gaussian(space).requires_grad_(False)


def random_actions(bounds: Gaussian, count: int) -> Tensor:
    """[count, *action], uniform over the space."""
    return bounds.to_env(2 * torch.rand(count, bounds.coder.width, device=bounds.low.device) - 1)


class SquashedActor(nn.Module):
    """Features [B, inputs] to actions in (-1, 1), [B, actions], and their log-densities [B]."""

    def __init__(self, inputs: int, hidden: int, actions: int) -> None:
        super().__init__()
        self.network = Ensemble(1, inputs, hidden, hidden, 2 * actions)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        mean, log_std = self.network(features)[0].chunk(2, 1)
        log_std, noise = log_std.clamp(*LOG_STD_RANGE), torch.randn_like(mean)
        raw = mean + log_std.exp() * noise
        # log(1 - tanh^2), in a form that stays finite where tanh saturates.
        log_slope = 2 * (math.log(2) - raw - F.softplus(-2 * raw))
        log_density = -(noise.square() + math.log(2 * math.pi)) / 2 - log_std - log_slope
        return raw.tanh(), log_density.sum(1)


class Critic(nn.Module):
    """Two action-value functions on one encoder."""

    def __init__(self, spec: Spec, actions: int) -> None:
        super().__init__()
        self.encoder = make_features(spec)
        self.values = Ensemble(2, self.encoder.width + actions, spec.hidden, spec.hidden, 1)

    def forward(self, features: Tensor, action: Tensor) -> Tensor:
        """[B, encoder.width] and [B, actions] to [2, B]."""
        return self.values(torch.cat([features, action], 1))[..., 0]
