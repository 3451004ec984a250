"""AIRS (Yuan et al., 2023): let a bandit choose the bonus by what it does for the task.

    arm = argmax_i Q_i + c * sqrt(ln k / N_i)

k numbers the choices from 1. N_i is 1 plus the times that arm i was judged, and Q_i the mean of
its last W scores, or 0 before the first. Ties go to the earlier arm.
"""

from typing import Literal

import torch
from torch import Tensor

from ..parts import (
    Combination,
    Members,
    Memo,
    NonNegative,
    RankAware,
    Spec,
    Transitions,
    Width,
    register_reward,
)
from .outcomes import EpisodeSums, Progress, total_and_count


@register_reward("airs")
class AIRS(Combination, RankAware):
    """One member's bonus at a time, or none, as a bandit chooses.

    The task's return is estimated by the agent's `task_value`, or else by the episodes that ended
    since the last update. An update with neither does not count, and the arm stays on.

    Args:
        members: The arms. "none" is always the last.
        exploration: c.
        window: W.
        hold: The updates in an arm's turn.
        judge: "return" scores a turn by its last estimate, and "progress" by the relative gain
            from its first half to its second. Until the task pays, "progress" leaves out "none"
            and measures the distinct observations per episode instead.
    """

    variants = {
        "paper": {
            "members": [{"name": "re3", "average": True, "normalize": "none"}],
            "exploration": 0.1,
        },
        "tuned": {
            "members": ["noveld", {"name": "e3b", "log": True}],
            "judge": "progress",
            "hold": 6,
            "exploration": 0.05,
            "window": 3,
        },
    }
    needs_last_steps = True
    arm: Tensor
    held: Tensor
    judged: Tensor
    estimates: Tensor
    finished: Tensor

    def __init__(
        self,
        spec: Spec,
        members: Members = ("e3b", "rnd"),
        exploration: NonNegative = 1.0,
        window: Width = 10,
        hold: Width = 1,
        judge: Literal["return", "progress"] = "return",
    ) -> None:
        if judge == "progress" and hold < 2:
            raise ValueError(
                "judge='progress' compares the two halves of an arm's turn, "
                f"so hold must be at least 2, not {hold}."
            )
        if isinstance(members, list | tuple):
            members = [member for member in members if member != "none"]
        super().__init__(spec, members)
        self.uses_task_value = True
        self.exploration = exploration
        self.hold = hold
        self.arms = [*self.labels, "none"]
        self.returns = EpisodeSums(spec.num_envs)
        self.progress = Progress(spec) if judge == "progress" else None
        self.register_buffer("arm", torch.zeros((), dtype=torch.int64))
        # With turns of one update it is always 0, and the states of release 0.1.0 lack it.
        self.register_buffer("held", torch.zeros((), dtype=torch.int64), persistent=hold > 1)
        self.register_buffer("judged", torch.zeros(len(self.arms), dtype=torch.int64))
        self.register_buffer("estimates", torch.zeros(len(self.arms), window, dtype=torch.float64))
        self.register_buffer("finished", torch.zeros(2, dtype=torch.float64))

    def observe(self, batch: Transitions) -> Memo:
        returns = self.returns.advance(batch.reward, batch)
        if self.training:
            self.finished += total_and_count(returns, batch)
        if self.progress is not None:
            self.progress.observe(batch, returns)
        return {}

    def fuse(self, bonuses: Tensor, memo: Memo) -> Tensor:
        return (bonuses * self._is_chosen()[:-1, None, None]).sum(0)

    def merge_ranks(self) -> None:
        self.finished.copy_(self.ranks.sum(self.finished))

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        metrics = super().adapt(batch, memo, task_value)
        total, count = task = self._take_estimates(task_value)
        is_second_half = 2 * self.held >= self.hold
        self.held += count > 0
        is_over = self.held >= self.hold
        self.held.masked_fill_(is_over, 0)

        if self.progress is None:
            self._note_score(total / count.clamp(min=1), is_over)
            bounds = self._upper_bounds()
        else:
            self.progress.record(task, is_second_half)
            self._note_score(self.progress.gain(), is_over)
            self.progress.clear(is_over)
            bounds = self._upper_bounds()
            bounds[-1].masked_fill_(~self.progress.has_paid(), -torch.inf)
            metrics["task_has_paid"] = self.progress.has_paid()
        self.arm.copy_(torch.where(is_over, bounds.argmax(), self.arm))

        chosen = zip(self.arms, self._is_chosen(), strict=True)
        return {**metrics, "arm": self.arm.clone(), **{f"chosen/{arm}": x for arm, x in chosen}}

    def _take_estimates(self, task_value: float | None) -> Tensor:
        """[2]: the total of this update's estimates of the task's return, and their number."""
        estimates = self.finished.clone()
        self.finished.zero_()
        if task_value is not None:
            estimates[0].fill_(task_value)
            estimates[1].fill_(1)
        return estimates

    def _note_score(self, score: Tensor, is_over: Tensor) -> None:
        """Queue `score` for the present arm, if its turn `is_over`."""
        judged = self._is_chosen() & is_over
        shifted = torch.cat([self.estimates[:, 1:], score.expand(len(self.arms), 1)], 1)
        self.estimates.copy_(torch.where(judged[:, None], shifted, self.estimates))
        self.judged += judged

    def _upper_bounds(self) -> Tensor:
        """[arms], Q_i + c * sqrt(ln k / N_i)."""
        means = self.estimates.sum(1) / self.judged.clamp(1, self.estimates.shape[1])
        uncertainty = ((self.judged.sum() + 1).double().log() / (self.judged + 1)).sqrt()
        return means + self.exploration * uncertainty

    def _is_chosen(self) -> Tensor:
        return torch.arange(len(self.arms), device=self.arm.device) == self.arm
