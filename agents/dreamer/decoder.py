"""Reconstructs any observation from the world model's state."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.leaves import Leaf
from ...core.nets.layers import linear
from ...core.tree import Tree
from ...intrinsic import Spec
from .layers import dense


class _Numbers(nn.Module):
    """The squared error of a leaf as the encoder sees it: whitened, or as pixels in [0, 1]."""

    def __init__(self, leaf: Leaf, hidden: int) -> None:
        super().__init__()
        self.layer = linear(hidden, leaf.low.size, 0.1)

    def forward(self, features: Tensor, target: Tensor) -> Tensor:
        return (self.layer(features) - target).square().sum(1)


class _Choices(nn.Module):
    """The cross-entropy of those elements of a symbolic leaf that can take `size` values."""

    elements: Tensor
    low: Tensor

    def __init__(self, leaf: Leaf, hidden: int, size: int) -> None:
        super().__init__()
        (elements,) = np.nonzero(leaf.sizes == size)
        self.size = size
        self.layer = linear(hidden, size * len(elements), 0.1)
        self.register_buffer("elements", torch.tensor(elements), persistent=False)
        low = leaf.low.reshape(-1)[elements].astype(np.int64)
        self.register_buffer("low", torch.tensor(low), persistent=False)

    def forward(self, features: Tensor, target: Tensor) -> Tensor:
        logits = self.layer(features).unflatten(1, (self.size, -1))
        chosen = (target[:, self.elements].long() - self.low) % self.size
        return F.cross_entropy(logits, chosen, reduction="none").sum(1)


class Decoder(nn.Module):
    """Dense layers, and a linear one for each part of the observation."""

    def __init__(self, spec: Spec, inputs: int, layers: int) -> None:
        super().__init__()
        self.leaves, hidden = spec.observations.leaves, spec.hidden
        self.whiten = spec.whitener.forward  # not a submodule: its statistics are saved once
        self.trunk = dense(inputs, *[hidden] * layers)
        self.parts, self.leaf_of_part = nn.ModuleList(), []
        for number, leaf in enumerate(self.leaves):
            sizes = np.unique(leaf.sizes).tolist() if leaf.is_symbolic else []
            parts = [_Choices(leaf, hidden, size) for size in sizes] or [_Numbers(leaf, hidden)]
            self.parts += parts
            self.leaf_of_part += [number] * len(parts)

    def targets(self, obs: Tree) -> list[Tensor]:
        """[B, *obs] to what is reconstructed of each leaf, [B, elements]."""
        arrays = self.whiten([leaf.read(obs) for leaf in self.leaves])
        return [array.reshape(len(array), -1) for array in arrays]

    def loss(self, states: Tensor, obs: Tree) -> Tensor:
        """[B, inputs] and [B, *obs] to the loss [B], summed over all elements."""
        features, targets = self.trunk(states), self.targets(obs)
        pairs = zip(self.parts, self.leaf_of_part, strict=True)
        return torch.stack([part(features, targets[leaf]) for part, leaf in pairs]).sum(0)

    def squared_distances(self, obs: Tree, other: Tree) -> Tensor:
        """[B] from each of `obs` [B, ...] to `other` [1, ...]. A differing symbol counts as 1."""
        triples = zip(self.leaves, self.targets(obs), self.targets(other), strict=True)
        gaps = [(x != y).float() if leaf.is_symbolic else x - y for leaf, x, y in triples]
        return torch.cat(gaps, 1).square().sum(1)
