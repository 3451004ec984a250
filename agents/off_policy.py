"""What DQN and SAC share: n-step returns from replay, whose bonus is scored again."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor

from ..core.context import as_seen
from ..core.options import Fraction, Horizon
from ..core.torch_state import own_torch_state
from ..core.transitions import BONUS
from ..core.tree import Tree, tree_index
from ..intrinsic import Memo
from .agent import Figures
from .optimizing import Optimizer, descend
from .replay import Replay, Sample
from .replay_agent import OffPolicyNetworks, ReplayAgent, ReplaySettings
from .runner import Steps


@dataclass(frozen=True)
class OffPolicySettings(ReplaySettings):
    """conf/agent/dqn.yaml and sac.yaml explain each setting."""

    n_step: Horizon = 1
    rescore: bool = True
    stacked_frames: bool | None = None
    relabel: Fraction = field(default=0.0, kw_only=True)


SettingsT = TypeVar("SettingsT", bound=OffPolicySettings)
PolicyT = TypeVar("PolicyT", bound=OffPolicyNetworks)


class Minibatch(NamedTuple):
    """B steps, each with the up to `n_step` steps that follow from it.

    Attributes:
        returns: [B], the discounted task reward and bonus of those steps.
        discounts: [B], of the value of `last_obs`; 0 after a termination.
        weights: [B], which sum to 1, and are 0 on the rare rows that replay could not fill.
        next_obs: Of the first step alone.
        reward: [B], the task's as weighted, of the first step alone.
    """

    obs: Tree
    action: Tensor
    returns: Tensor
    last_obs: Tree
    discounts: Tensor
    weights: Tensor
    next_obs: Tree
    reward: Tensor


class OffPolicyAgent(ReplayAgent[SettingsT, PolicyT, Minibatch]):
    """Subclasses choose the actions and take the optimiser steps."""

    supports_distributed = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._has_skills = self.reward is not None and self.reward.method.context_is_skill
        if self.settings.relabel and not (self._has_skills and self.settings.rescore):
            raise ValueError("relabel needs rescore=True and a reward with skills, such as metra.")

    @own_torch_state(gradients=False)
    def sample(self, count: int = 1) -> Minibatch:
        """`count` minibatches from replay, end to end, with the bonus that their steps earn now."""
        s, drawn = self.settings, self.replay.sample(count * self._own_batch_size)
        batch, memo, context = self._under_one_skill(drawn) if self._has_skills else drawn
        found = batch.valid[0].view(count, self._own_batch_size)
        rewards = task = s.extrinsic_weight * s.task_reward(batch.reward)
        if self.reward is not None:
            bonus = self.reward.score(batch, memo) if s.rescore else memo[BONUS]
            rewards = rewards + bonus.to(self.device)
        lengths, next_obs = batch.valid.sum(0), as_seen(batch.next_obs, context)
        last = ((lengths - 1).clamp(min=0), torch.arange(len(lengths), device=self.device))
        powers = s.gamma ** torch.arange(s.n_step, device=self.device)
        return Minibatch(
            obs=tree_index(as_seen(batch.obs, context), 0),
            action=batch.action[0],
            returns=powers @ torch.where(batch.valid, rewards, 0),
            last_obs=tree_index(next_obs, last),
            discounts=s.gamma**lengths * ~batch.terminated[last],
            weights=(found / found.sum(1, keepdim=True).clamp(min=1)).flatten(),
            next_obs=tree_index(next_obs, 0),
            reward=task[0],
        )

    def _build_replay(self, capacity: int) -> Replay:
        stacked = self.settings.stacked_frames
        if stacked is None:
            stacked = self.envs.metadata.get("stacked_frames", False)
        return Replay(self.runner.spec, capacity, self.device, stacked, self.settings.n_step)

    def _kept_memo(self, taken: Steps) -> Memo:
        return (taken.memo or {}) if self.settings.rescore else {BONUS: taken.bonus}

    def _under_one_skill(self, drawn: Sample) -> Sample:
        """Ends each run where its skill changes, and gives the share `relabel` another's skill."""
        batch, memo, skills = drawn
        assert skills is not None and self.reward is not None
        is_same = (skills == skills[:1]).all(-1).cummin(0).values  # [L, B]
        batch = replace(batch, valid=batch.valid & is_same)
        if share := self.settings.relabel:
            own = torch.where(batch.valid[0, :, None], skills[0], skills[0, :1])  # [B, width]
            is_swapped = torch.rand(len(own), 1, device=self.device) < share
            skills = torch.where(is_swapped, own.roll(1, 0), own).expand_as(skills)
            memo = self.reward.relabel(memo, skills)
        return Sample(batch, memo, skills)

    def _descend(
        self,
        optimizer: Optimizer,
        minibatch: Minibatch,
        losses: Figures,
        max_norm: float | None = None,
        **notes: Tensor,
    ) -> Figures:
        """A step on all ranks' minibatches together. Returns their mean `losses` and `notes`."""
        figures = losses | notes

        def average(parameters: list[Tensor]) -> Figures:
            if self.ranks.alone:
                return figures
            rows = int(minibatch.weights.count_nonzero())
            means = self.ranks.average_gradients(parameters, rows, list(figures.values()))
            return dict(zip(figures, means, strict=True))

        return descend(optimizer, losses, max_norm, average)
