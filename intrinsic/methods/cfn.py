"""Coin flip networks (Lobel et al., 2023): count visits by averaging random coin flips.

    b = sqrt(mean_j f(s')_j^2), which is near 1 / sqrt(visits of s')

Each visit flips d coins of -1 or 1, once. f regresses on them, and so learns their mean for each
state. It is a trained network plus a frozen, whitened prior, so unseen states start near 1.
"""

import torch
from torch import Tensor

from ..parts import (
    Count,
    FeatureWhitening,
    Fraction,
    Memo,
    Method,
    Spec,
    StepReplay,
    Transitions,
    Tree,
    VisitSeeds,
    Width,
    make_predictor,
    register_reward,
    uniform_from,
)


@register_reward("cfn")
class CFN(Method):
    """Lifelong counts without a table.

    Args:
        coins: d. The squared bonus has a relative error of about sqrt(2 / d).
        capacity: The latest visits that count: by default 131,072 or 128 MiB.
        recency: A visit is replayed in proportion to this share of 1 / (its replays + 1), and the
            rest of its squared bonus.

    Attributes:
        replays: [capacity], how often each stored visit has been trained on.
        squares: [capacity], its squared bonus when it last was.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all", "epochs": 2}
    loss_needs_memo = True  # it trains on the visits that it has observed
    replays: Tensor
    squares: Tensor
    replayed_ids: Tensor

    def __init__(
        self, spec: Spec, coins: Width = 20, capacity: Count | None = None, recency: Fraction = 0.5
    ) -> None:
        super().__init__()
        self.coins, self.recency = coins, recency
        self.network = make_predictor(spec, coins, gain=0.01)
        self.prior = make_predictor(spec, coins, frozen=True)
        self.whitening = FeatureWhitening(coins)
        self.seeds = VisitSeeds(spec.num_envs)
        seed = torch.zeros((), dtype=torch.int64)
        self.replay = StepReplay(spec.observations, 1, seed, capacity, 1 << 17)
        self.register_buffer("replays", torch.zeros(self.replay.capacity))
        self.register_buffer("squares", torch.zeros(self.replay.capacity))
        self.register_buffer("replayed_ids", self.replay.ids.clone())

    def observe(self, batch: Transitions) -> Memo:
        self.replay.add_steps([batch.next_obs], self.seeds.draw(batch), batch.valid)
        return {}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return self._mean_flips(batch.next_obs).square().mean(-1).sqrt()

    def before_training(self, batch: Transitions, memo: Memo) -> Memo:
        self.whitening.take_in(self.prior(batch.next_obs), batch.valid)
        is_new = self.replay.ids != self.replayed_ids
        self.replayed_ids.copy_(self.replay.ids)
        self.replays.masked_fill_(is_new, 0)
        self.squares.masked_fill_(is_new, 1)
        return memo

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        slots = self._draw_slots(batch.valid.numel()).view(batch.shape)
        (obs,), seeds = self.replay.read(slots)
        flips = torch.where(uniform_from(seeds, self.coins) < 0.5, -1.0, 1.0)
        means = self._mean_flips(obs)
        self.replays[slots] += 1
        self.squares[slots] = means.detach().square().mean(-1)
        return (means - flips).square().mean(-1)

    def _mean_flips(self, obs: Tree) -> Tensor:
        """f: [..., *obs] to [..., coins]."""
        return self.network(obs) + self.whitening(self.prior(obs))

    def _draw_slots(self, count: int) -> Tensor:
        priorities = self.recency / (self.replays + 1) + (1 - self.recency) * self.squares
        totals = (priorities * (self.replay.ids >= 0)).double().cumsum(0)
        marks = torch.rand(count, dtype=totals.dtype, device=totals.device) * totals[-1]
        return torch.searchsorted(totals, marks)
