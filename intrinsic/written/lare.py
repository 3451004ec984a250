"""LaRe (Qu et al., 2025): spread an episode's return over its steps, through written factors.

b = f(z), with z the factors of (s, a, s') and f trained on L = (mean_t f(z_t) - R / T)^2
"""

import warnings
from typing import Annotated

import torch
from torch import Tensor

from ..parts import (
    Count,
    FeatureWhitening,
    Memo,
    Method,
    Range,
    RankAware,
    Spec,
    Transitions,
    mlp,
    register_reward,
)
from .episodes import EpisodeStore
from .program import Program
from .quantities import MAX_NAMES, Constants, Element, Names, Quantities

STEPS_IN_ALL, LEAST_STEPS_PER_ENV = 1 << 17, 2048
# With the task's reward as a factor, f would copy it and spread nothing.
READABLE_OUTCOMES = ("terminated", "truncated")


def decomposition_loss(
    rewards: Tensor, is_step: Tensor, lengths: Tensor, returns: Tensor
) -> Tensor:
    """(mean_t f_t - R / T)^2 of each episode, [...], from the `rewards` [..., K] of K steps.

    An episode of T <= K steps is there whole, and `is_step` [..., K] marks its padding. Of a longer
    one the steps are drawn with replacement. The square then exceeds the whole episode's by
    var / K on average, which would push f towards a constant, and so that is taken off.
    """
    count = rewards.shape[-1]
    mean = torch.where(is_step, rewards, 0).sum(-1) / lengths.clamp(1, count)
    error = (mean - returns / lengths.clamp(min=1)).square()
    return error - torch.where(lengths > count, rewards.var(-1) / count, 0)


@register_reward("lare")
class LaRe(Method, RankAware):
    """A reward for each step, learnt from episode returns alone.

    It stands in for the task's reward, so give the agent or the wrapper `extrinsic_weight=0`.

    Args:
        factors: Lines of `name = expression`, each a factor. By default the factors are all the
            numbers of the observation and the action.
        names: As for `expression`.
        constants: As for `expression`.
        steps: K, how many steps of an episode the loss reads.
        capacity: The latest steps that are kept for each environment: by default 131,072 in all,
            but at least 2,048 each. A longer episode is not learnt from.
    """

    defaults = {"weight": 1.0, "normalize": "none", "batch_size": 16, "train_fraction": 0.25}
    whitens = False  # the factors are whitened instead
    needs_last_steps = True
    scale: Tensor

    def __init__(
        self,
        spec: Spec,
        factors: str | None = None,
        names: Names = None,
        constants: Constants = None,
        steps: Annotated[int, Range(2, 8192)] = 64,
        capacity: Count | None = None,
    ) -> None:
        super().__init__()
        self.quantities = Quantities(spec, names, constants, READABLE_OUTCOMES)
        self.program = None if factors is None else Program(factors, self.quantities)
        self.raw_inputs = [] if self.program else _raw_inputs(self.quantities)
        if self.program:
            self.signature = {"set of factors": f"{self.program.text!r} on {self.program.inputs}"}
        width = len(self.program.names if self.program else self.raw_inputs)
        self.whitening = FeatureWhitening(width)
        self.network = mlp(width, spec.hidden, spec.hidden, 1, gain=0.0)
        # The largest |R| / T so far. The network works in this unit, whatever the task's is.
        self.register_buffer("scale", torch.zeros(()))
        self.steps = steps
        capacity = capacity or max(LEAST_STEPS_PER_ENV, STEPS_IN_ALL // spec.num_envs)
        self.episodes = EpisodeStore(spec.num_envs, width, capacity)

    def factors(self, batch: Transitions) -> Tensor:
        """z, [T, B, factors]."""
        if self.program:
            return self.program(batch)
        return torch.stack([element.read(batch).float() for element in self.raw_inputs], -1)

    def observe(self, batch: Transitions) -> Memo:
        self.episodes.add(batch, self.factors(batch))
        return {}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return self.scale * self._predict(self.factors(batch))

    def before_training(self, batch: Transitions, memo: Memo) -> Memo:
        """Each row of the batch stands for a stored episode, so `batch_size` counts episodes."""
        self.whitening.take_in(self.factors(batch), batch.valid)
        store = self.episodes
        per_step = store.returns.abs() / store.lengths.clamp(min=1)
        largest = torch.where(store.complete(), per_step, 0).max()
        self.scale.copy_(torch.maximum(self.scale, self.ranks.stack(largest).max()))
        return {**memo, "episode": store.draw_episodes(batch.shape)}

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        features, is_step, lengths, returns = self.episodes.draw_steps(memo["episode"], self.steps)
        scaled_returns = returns / torch.where(self.scale > 0, self.scale, 1)
        return decomposition_loss(self._predict(features), is_step, lengths, scaled_returns)

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        store = self.episodes
        if store.lengths.is_cpu and (store.lengths > store.capacity).any():
            warnings.warn(
                f"lare cannot learn from episodes longer than capacity={store.capacity:,} steps, "
                "and has met one. Raise capacity.",
                stacklevel=2,
            )
        means = self.program.means(batch) if self.program else {}
        return {"episodes": store.complete().sum(), **means}

    def _predict(self, factors: Tensor) -> Tensor:
        return self.network(self.whitening(factors))[..., 0]


def _raw_inputs(quantities: Quantities) -> list[Element]:
    inputs = [
        x for field in ("obs", "action") for _, x in quantities.elements(field, MAX_NAMES + 1)
    ]
    if len(inputs) > MAX_NAMES:
        raise ValueError(
            f"Without factors=, lare reads every number of the observation and the action, and "
            f"there are more than {MAX_NAMES:,}. Write factors, or choose entries with keys=."
        )
    return inputs
