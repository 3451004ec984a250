"""Bonuses that are computed on imagined steps, and so are never stale.

Plan2Explore (Sekar et al., 2020):  b = mean_j std_m of an ensemble's forecasts of the next z
DLLM (Liu et al., 2025):            b = what the forecast caption pays for each goal, once a dream
"""

from typing import Protocol, runtime_checkable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...intrinsic import IntrinsicReward, Memo
from ..continuous_nets import Ensemble
from .behaviour import Dream
from .layers import head
from .world_model import Beliefs, Sequences, WorldModel

MEAN_RATE = 0.01


class DreamBonus(nn.Module):
    """Its parameters train with the world model's."""

    def loss(self, sequences: Sequences, beliefs: Beliefs) -> Tensor:
        """A scalar to minimise on real steps."""
        raise NotImplementedError

    def forward(self, dream: Dream, memo: Memo) -> Tensor:
        """The bonus [H, B] of each step. `memo` [B, ...] is the reward's, of each dream's start."""
        raise NotImplementedError


class Disagreement(DreamBonus):
    """Divided by its running mean, since the actor never enlarges small returns.

    Attributes:
        sums: [2], running averages of the raw bonus and of 1.
    """

    sums: Tensor

    def __init__(self, model: WorldModel, actions: int, members: int, weight: float) -> None:
        super().__init__()
        self.weight = weight
        widths = (model.width + actions, model.hidden, model.hidden, model.latent_width)
        self.ensemble = Ensemble(members, *widths)
        self.register_buffer("sums", torch.zeros(2))

    def loss(self, sequences: Sequences, beliefs: Beliefs) -> Tensor:
        forecasts = self.forecast(beliefs.states[:-1].detach(), sequences.action[1:])
        errors = (forecasts - beliefs.posteriors[1:].detach().flatten(2)).square().sum(-1)
        return (errors * ~sequences.is_first[1:]).mean()

    def forward(self, dream: Dream, memo: Memo) -> Tensor:
        raw = self.raw(self.forecast(dream.states[:-1], dream.actions))
        total, mass = self.sums.lerp_(torch.stack([raw.mean(), raw.new_ones(())]), MEAN_RATE)
        return self.weight * raw / (total / mass).clamp(min=1e-8)

    def forecast(self, states: Tensor, actions: Tensor) -> Tensor:
        """[T, B, width] and [T, B, actions] to [members, T, B, latent_width]."""
        inputs = torch.cat([states, actions], -1)
        return self.ensemble(inputs.flatten(0, 1)).unflatten(1, inputs.shape[:2])

    @staticmethod
    def raw(forecasts: Tensor) -> Tensor:
        """[members, ..., latent_width] to [...]."""
        return (forecasts - forecasts.mean(0)).square().mean(0).sqrt().mean(-1)


@runtime_checkable
class NumberedGoals(Protocol):
    """A method whose memo numbers each step's "caption", and the "goals" of the state it reached.

    Attributes:
        payments: [captions, goals], what each caption earns towards each goal.
    """

    payments: Tensor


class ImaginedGoals(DreamBonus):
    """The world model learns to forecast captions. No language model is asked in a dream."""

    def __init__(self, model: WorldModel, reward: IntrinsicReward) -> None:
        super().__init__()
        assert isinstance(reward.method, NumberedGoals)
        self.reward = reward
        self.captions = head(model.width, model.hidden, 1, len(reward.method.payments))

    def loss(self, sequences: Sequences, beliefs: Beliefs) -> Tensor:
        logits = self.captions(beliefs.states).flatten(0, 1)
        return F.cross_entropy(logits, sequences.memo["caption"].flatten())

    def forward(self, dream: Dream, memo: Memo) -> Tensor:
        assert isinstance(self.reward.method, NumberedGoals)
        captions = self.captions(dream.states[1:]).argmax(-1)
        payments = self.reward.method.payments.to(captions.device)
        return self.reward.weight * pay_once(payments[captions[..., None], memo["goals"]])


def pay_once(payments: Tensor) -> Tensor:
    """What each step would earn for each goal, [H, B, goals], to the sum of the first: [H, B]."""
    return (payments * ((payments > 0).cumsum(0) == 1)).sum(-1)
