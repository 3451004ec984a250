"""Explore Like Experts (Bruce et al., 2023): pay for moving on as demonstrations do.

    b_t = g(s_{t+1-k}, s_{t+1})

g is fitted before training, to sign(D) ln(1 + |D|) for two observations of one demonstration that
are D steps apart. In an episode's first k steps, its first observation stands in for earlier ones.
"""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from ...core.dataset import Dataset
from ...core.minari_reader import as_dataset
from ...core.randomness import private_generator, random_keys
from ...core.torch_state import own_torch_state
from ..parts import Carry, Count, Horizon, Memo, Method, Spec, Transitions, Width, register_reward
from .progress import ProgressModel

NEAR_CHANCE = 0.55


@dataclass(frozen=True)
class Deferred:
    """Demonstrations that a run reads and fits once, and not for each copy or when it resumes."""

    source: Any


@register_reward("ele")
class ELE(Method):
    """Progress over the last steps, by a model of time's order in demonstrations.

    Args:
        demonstrations: A `Dataset`, or a Minari dataset's ID or folder. Only observations are read.
        window: k.
        max_gap: The most steps between two observations that g is fitted on.
        fit_steps: Gradient steps of that fit.
        width: The features of one observation.
    """

    defaults = {"weight": 0.002, "normalize": "std"}
    variants = {"paper": {"window": 8}}
    whitens = False
    order_accuracy: Tensor
    is_fitted: Tensor

    def __init__(
        self,
        spec: Spec,
        demonstrations: Dataset | str | os.PathLike[str] | Deferred,
        window: Horizon = 1,
        max_gap: Count = 10_000,
        fit_steps: Count = 300,
        width: Width = 64,
    ) -> None:
        super().__init__()
        self.spec, self.max_gap, self.fit_steps = spec, max_gap, fit_steps
        self.model = ProgressModel(spec, width)
        # The features of the last k observations, each with a 1 to tell it from an empty place.
        self.recent = Carry(spec.num_envs, window, self.model.encoder.width + 1)
        self.register_buffer("order_accuracy", torch.zeros(()))
        self.register_buffer("is_fitted", torch.tensor(False))
        self.deferred = demonstrations if isinstance(demonstrations, Deferred) else None
        self._fit_seed = int(random_keys())
        is_dry_run = any(weight.is_meta for weight in self.parameters())
        if not (self.deferred or is_dry_run):
            self.fit(as_dataset(demonstrations, "demonstrations"))

    @own_torch_state(gradients=False)
    def fit(self, demonstrations: Dataset) -> None:
        """Fit g, which then stays as it is."""
        device = self.is_fitted.device
        dataset = demonstrations.read_as(self.spec, with_actions=False).to(device)
        with private_generator(self._fit_seed, "progress", device):
            self.order_accuracy.copy_(self.model.fit(dataset, self.fit_steps, self.max_gap))
        self.is_fitted.fill_(True)
        if self.order_accuracy < NEAR_CHANCE:
            warnings.warn(
                f"ele puts only {self.order_accuracy:.0%} of pairs from held-out demonstrations in "
                "the right order, so its bonus is mostly noise. The observations may not show "
                "progress, or there are too few demonstrations.",
                stacklevel=2,
            )

    def observe(self, batch: Transitions) -> Memo:
        if self.is_fitted.is_cpu and not self.is_fitted:
            raise ValueError("ele has not been fitted to its demonstrations.")
        here, there = (self.model.encoder(obs) for obs in (batch.obs, batch.next_obs))
        marked = torch.cat([here, torch.ones_like(here[..., :1])], -1)
        _, windows = self.recent.advance(_slide, marked, batch)  # [T, N, k, D + 1]
        return {"progress": self.model(windows[:, :, 0, :-1], there)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return memo["progress"]

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        return {"order_accuracy": self.order_accuracy}

    @classmethod
    def options_for_copy(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        if isinstance(options.get("demonstrations"), Deferred | None):
            return dict(options)
        return {**options, "demonstrations": Deferred(None)}  # so the data is not copied either

    def stand_in_for(self, original: Method) -> None:
        self.is_fitted.fill_(True)  # a copy gets the original's state, or only warms the code up


def _slide(newest: Tensor, window: Tensor) -> Tensor:
    """Append [N, D + 1] to windows [N, k, D + 1]. It also fills those that are empty."""
    newest = newest[:, None]
    return torch.cat([torch.where(window[..., -1:] > 0, window, newest)[:, 1:], newest], 1)
