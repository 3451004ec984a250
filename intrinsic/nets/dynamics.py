"""Heads that relate the features of a state, the action and the features of the next state."""

import torch
from torch import Tensor, nn

from ...core.nets.actions import ActionCoder
from ...core.nets.layers import mlp
from ...core.tree import Tree


class InverseModel(nn.Module):
    """Names the action between two states, so that features keep what the agent controls."""

    def __init__(self, actions: ActionCoder, width: int, hidden: int) -> None:
        super().__init__()
        self.actions = actions
        self.network = mlp(2 * width, hidden, actions.width, gain=0.1)

    def loss(self, features: Tensor, next_features: Tensor, action: Tree) -> Tensor:
        """Features [..., width] and actions [..., *shape] to a loss [...]."""
        return self.actions.loss(self.network(torch.cat([features, next_features], -1)), action)


class ForwardModel(nn.Module):
    """Predicts the next state's features."""

    def __init__(self, actions: ActionCoder, width: int, hidden: int) -> None:
        super().__init__()
        self.actions = actions
        self.network = mlp(width + actions.width, hidden, width)

    def forward(self, features: Tensor, action: Tree) -> Tensor:
        """Features [..., width] and actions [..., *shape] to features [..., width]."""
        return self.network(torch.cat([features, self.actions(action)], -1))
