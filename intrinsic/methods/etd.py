"""ETD (Jiang et al., 2025): pay for states that are many steps from all of this episode's.

    d(x, y) = max_j relu(p_j(x) - p_j(y)) + |q(x) - q(y)|
    b_t     = min over i <= t of d(s_i, s_{t+1})

d is a quasimetric, learnt contrastively from pairs of a state and one of its successors.
"""

import math
from typing import Annotated

import torch
from torch import Tensor

from ..parts import (
    Count,
    EpisodeHistory,
    Memo,
    Method,
    Range,
    Several,
    Spec,
    Transitions,
    mlp,
    register_reward,
    squared_distances,
    tree_index,
)


def quasimetric(sources: Tensor, targets: Tensor) -> Tensor:
    """d from each of [..., A, D] to each of [..., B, D], as [..., B, A]."""
    half = sources.shape[-1] // 2
    symmetric = (squared_distances(targets[..., half:], sources[..., half:]) + 1e-8).sqrt()
    excess = torch.zeros_like(symmetric)
    # One coordinate at a time: all at once would take D times the memory, and longer.
    columns = (x[..., :half].movedim(-1, 0).contiguous() for x in (sources, targets))
    for source, target in zip(*columns, strict=True):
        excess = excess.maximum(source[..., None, :] - target[..., :, None])
    return excess + symmetric


def later_steps(batch: Transitions, discount: float) -> Tensor:
    """For each of [T, N] steps, a step of the same episode, from itself on, drawn geometrically."""
    skipped, times = (~batch.valid).sort(dim=0, stable=True)
    position = torch.arange(len(times), device=times.device)[:, None]
    is_last = batch.done.gather(0, times) | skipped | (position + 1 == batch.valid.sum(0))
    last = torch.where(is_last, position, len(times)).flip(0).cummin(0).values.flip(0)
    reach = 1 - discount ** (last - position + 1)
    ahead = (-torch.rand_like(reach) * reach).log1p() / math.log(discount)
    later = times.gather(0, (position + ahead.long()).minimum(last))
    return torch.empty_like(later).scatter_(0, times, later)


@register_reward("etd")
class ETD(Method):
    """Episodic novelty measured in temporal distance.

    Args:
        width: Of (p, q) together.
        pair_discount: A successor's chance to be drawn falls by this factor with each step.
        capacity: The latest states of the episode that are remembered.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "train_fraction": 0.25}

    def __init__(
        self,
        spec: Spec,
        width: Several = 32,
        pair_discount: Annotated[float, Range(0.01, 0.9999)] = 0.99,
        capacity: Count = 1024,
    ) -> None:
        super().__init__()
        self.pair_discount = pair_discount
        self.encoder = spec.encoder(spec.hidden, layer_norm=True)
        self.position = mlp(self.encoder.width, spec.hidden, width)
        self.potential = mlp(self.encoder.width, spec.hidden, 1)
        self.history = EpisodeHistory(spec.num_envs, width, capacity)

    def observe(self, batch: Transitions) -> Memo:
        here, there = (self.position(self.encoder(obs)) for obs in (batch.obs, batch.next_obs))
        distance = self.history.compare(batch, here, there, self._closest)
        return {"distance": torch.where(batch.valid, distance, 0)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return memo["distance"]

    def before_training(self, batch: Transitions, memo: Memo) -> Memo:
        envs = torch.arange(batch.shape[1], device=batch.valid.device)
        return {
            "future": tree_index(batch.next_obs, (later_steps(batch, self.pair_discount), envs))
        }

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        now, future = (self.encoder(obs).flatten(0, 1) for obs in (batch.obs, memo["future"]))
        logits = self.potential(future) - quasimetric(self.position(now), self.position(future))
        both_ways = logits.log_softmax(0).diagonal() + logits.log_softmax(1).diagonal()
        return -both_ways.view(batch.shape) / 2

    @staticmethod
    def _closest(queries: Tensor, entries: Tensor, visible: Tensor) -> Tensor:
        return quasimetric(entries, queries).masked_fill(~visible, torch.inf).amin(-1)
