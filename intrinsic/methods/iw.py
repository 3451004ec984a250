"""The novelty test of IW(1) (Lipovetzky and Geffner, 2012), as an episodic bonus.

    b = [s' makes an atom true for the first time in this episode]

An atom says that one variable has one value, such as "the cell ahead holds a red key". A new
arrangement of familiar atoms earns nothing, so moving objects about soon stops paying.
"""

import numpy as np
import torch
from torch import Tensor, nn

from ..parts import (
    Count,
    EpisodicCounts,
    Memo,
    Method,
    Positive,
    Spec,
    Transitions,
    Tree,
    Width,
    mix,
    register_reward,
)


def atom_keys(values: Tensor) -> Tensor:
    """[..., V] int64 values of V variables to [..., V] keys, one for each variable and value."""
    return mix(values + mix(torch.arange(1, values.shape[-1] + 1, device=values.device)))


class SymbolAtoms(nn.Module):
    """Observations [..., *obs] to keys [..., V]. Each symbol is a variable, or each grid cell."""

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        self.leaves = spec.observations.leaves

    def forward(self, obs: Tree) -> Tensor:
        values = []
        for leaf in self.leaves:
            codes = leaf.read(obs).long()
            leading = codes.shape[: codes.ndim - len(leaf.shape)]
            if leaf.kind == "grid":
                # The channels (type, colour and state) are the axis along which the bounds differ.
                codes, *channels = codes.unbind(-1 if np.ptp(leaf.high, axis=-1).any() else -3)
                for channel in channels:
                    codes = codes * 257 + channel
            values.append(codes.reshape(*leading, codes.shape[len(leading) :].numel()))
        return atom_keys(torch.cat(values, -1))


class FeatureAtoms(nn.Module):
    """Observations [..., *obs] to keys [..., V]. Each feature is a variable, cut into bins."""

    def __init__(self, spec: Spec, width: int, bin_width: float) -> None:
        super().__init__()
        self.encoder = spec.encoder(width, frozen=True)
        self.bin_width = bin_width

    def forward(self, obs: Tree) -> Tensor:
        return atom_keys((self.encoder(obs) / self.bin_width).round().long())


@register_reward("iw")
class IW(Method):
    """Episodic novelty of the observation's parts, not of the whole. It trains nothing.

    Args:
        width: The random features that are the variables, unless all the observation is symbols.
        bin_width: A feature has one value within a bin of this width.
        capacity: Slots of each environment's table of atoms.
    """

    # Bins keep their meaning only while the whitening stands still.
    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all", "whiten_steps": 1000}

    def __init__(
        self, spec: Spec, width: Width = 16, bin_width: Positive = 0.25, capacity: Count = 8192
    ) -> None:
        super().__init__()
        is_symbolic = all(leaf.is_symbolic for leaf in spec.observations.leaves)
        if is_symbolic and not spec.has_user_encoder:
            self.atoms = EpisodicCounts(spec, capacity, SymbolAtoms(spec))
        else:
            self.atoms = EpisodicCounts(spec, capacity, FeatureAtoms(spec, width, bin_width))

    def observe(self, batch: Transitions) -> Memo:
        return {"is_novel": (self.atoms.add(batch) == 1).any(-1) & batch.valid}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return memo["is_novel"].float()
