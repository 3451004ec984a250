"""PPO's networks."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from ..core.nets.layers import gru_cell, linear
from ..core.recurrence import unroll
from ..core.tree import Tree
from ..intrinsic import Spec, Transitions
from .agent import Policy
from .distributions import make_distribution


class ActorCritic(Policy):
    """A policy and `heads` value functions, on one shared trunk or on one each.

    A trunk is an encoder and, if `recurrent`, a GRU whose state is added to the features.
    """

    def __init__(self, spec: Spec, heads: int, shared: bool, recurrent: bool) -> None:
        super().__init__(spec)
        self.distribution = make_distribution(spec.action_space)
        self.encoders = nn.ModuleList(spec.encoder(spec.hidden) for _ in range(1 if shared else 2))
        self.width = width = spec.hidden
        self.policy_head = linear(width, self.distribution.coder.width, gain=0.01)
        # Sparse rewards are small: values that start as noise would drown them.
        self.value_head = linear(width, heads, gain=0.01)
        self.grus = nn.ModuleList(gru_cell(width, width) for _ in self.encoders if recurrent)
        self.memory_width = width * len(self.grus)

    def forward(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """One step of B rows: [B, *obs] and [B, memory_width].

        Returns:
            The distribution's inputs [B, width], the values [B, heads], and the next memory.
        """
        features = self._encode(obs)
        if self.memory_width:
            memory = self._remember(features, memory)
            features = features + memory
        return *self._heads(features), memory

    def replay(self, obs: Tree, memory: Tensor, runs: Transitions) -> tuple[Tensor, Tensor]:
        """`forward` over [L, B] runs, from their first `memory` [B, memory_width]."""
        features = self._encode(obs)
        if self.memory_width:
            features = features + unroll(self._remember, features, memory, runs)[1]
        return self._heads(features)

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        outputs, _, memory = self(obs, memory)
        return self.distribution.to_env(self.distribution.sample(outputs)), memory

    def start_from(self, state: Mapping[str, Any]) -> None:
        # The old values are of another reward, and may have another number of heads.
        self.load_state_dict({**state, **self.value_head.state_dict(prefix="value_head.")})

    def _encode(self, obs: Tree) -> Tensor:
        """The trunks' features side by side."""
        parts = [encoder(obs).relu() for encoder in self.encoders]
        return parts[0] if len(parts) == 1 else torch.cat(parts, -1)

    def _remember(self, features: Tensor, memory: Tensor) -> Tensor:
        parts = (self.grus, features.split(self.width, -1), memory.split(self.width, -1))
        return torch.cat([gru(x, state) for gru, x, state in zip(*parts, strict=True)], -1)

    def _heads(self, features: Tensor) -> tuple[Tensor, Tensor]:
        parts = features.split(self.width, -1) if len(self.encoders) > 1 else [features]
        return self.policy_head(parts[0]), self.value_head(parts[-1])
