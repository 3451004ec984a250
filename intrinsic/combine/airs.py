"""AIRS (Yuan et al., 2023): let a bandit choose the bonus by what it does for the task.

    arm = argmax_i Q_i + c * sqrt(ln k / N_i)

k numbers the choices from 1. N_i is 1 plus the times that arm i was judged, and Q_i the mean of
its last W estimates of the task's return, or 0 before the first. Ties go to the earlier arm.
"""

import torch
from torch import Tensor

from ..parts import (
    Combination,
    EnvState,
    Members,
    Memo,
    NonNegative,
    Spec,
    Transitions,
    Width,
    discounted_scan,
    register_reward,
)


class EpisodeReturns(EnvState):
    """The task's reward so far in each environment's episode."""

    running: Tensor

    def __init__(self, num_envs: int) -> None:
        super().__init__()
        self.register_buffer("running", torch.zeros(num_envs, dtype=torch.float64))

    def advance(self, batch: Transitions) -> Tensor:
        """The summed return and the number of the episodes that end in [T, N] transitions: [2]."""
        done = batch.done & batch.valid
        goes_on = torch.cat([torch.ones_like(done[:1]), ~done[:-1]]).double()
        returns = discounted_scan(goes_on, batch.reward.double() * batch.valid, self.running)
        self.running.copy_(returns[-1] * ~done[-1])
        return torch.stack([(returns * done).sum(), done.double().sum()])

    def reset(self, mask: Tensor) -> None:
        self.running.masked_fill_(mask, 0)


@register_reward("airs")
class AIRS(Combination):
    """One member's bonus at a time, or none, chosen anew in each update.

    An arm is judged by the agent's `task_value`, or else by the returns of the episodes that
    ended under it. With neither, it stays on.

    Args:
        members: The arms. "none" is always the last.
        exploration: c.
        window: W.
    """

    arm: Tensor
    judged: Tensor
    estimates: Tensor
    finished: Tensor

    def __init__(
        self,
        spec: Spec,
        members: Members = ("e3b", "rnd"),
        exploration: NonNegative = 1.0,
        window: Width = 10,
    ) -> None:
        if isinstance(members, list | tuple):
            members = [member for member in members if member != "none"]
        super().__init__(spec, members)
        self.uses_task_value = True
        self.exploration = exploration
        self.arms = [*self.labels, "none"]
        self.returns = EpisodeReturns(spec.num_envs)
        self.register_buffer("arm", torch.zeros((), dtype=torch.int64))
        self.register_buffer("judged", torch.zeros(len(self.arms), dtype=torch.int64))
        self.register_buffer("estimates", torch.zeros(len(self.arms), window, dtype=torch.float64))
        self.register_buffer("finished", torch.zeros(2, dtype=torch.float64))

    def observe(self, batch: Transitions) -> Memo:
        ended = self.returns.advance(batch)
        if self.training:
            self.finished += ended
        return {}

    def fuse(self, bonuses: Tensor, memo: Memo) -> Tensor:
        return (bonuses * self._is_chosen()[:-1, None, None]).sum(0)

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        metrics = super().adapt(batch, memo, task_value)
        total, episodes = self.finished
        if task_value is None:
            estimate, has_news = total / episodes.clamp(min=1), episodes > 0
        else:
            estimate, has_news = torch.full_like(total, task_value), episodes >= 0
        judged = self._is_chosen() & has_news
        shifted = torch.cat([self.estimates[:, 1:], estimate.expand(len(self.arms), 1)], 1)
        self.estimates.copy_(torch.where(judged[:, None], shifted, self.estimates))
        self.judged += judged
        self.finished.zero_()

        means = self.estimates.sum(1) / self.judged.clamp(1, self.estimates.shape[1])
        doubt = ((self.judged.sum() + 1).double().log() / (self.judged + 1)).sqrt()
        self.arm.copy_(torch.where(has_news, (means + self.exploration * doubt).argmax(), self.arm))
        chosen = {
            f"chosen/{arm}": flag for arm, flag in zip(self.arms, self._is_chosen(), strict=True)
        }
        return {**metrics, "arm": self.arm.clone(), **chosen}

    def _is_chosen(self) -> Tensor:
        return torch.arange(len(self.arms), device=self.arm.device) == self.arm
