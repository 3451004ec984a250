"""Builds the modules of a reward from its options, and says in words what they were built for."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn

from ...core.compiled import compiles, loop
from ...core.options import pick_options
from ...core.registered import Registered
from ...core.transitions import Transitions
from ..method import Method
from ..registry import shipped_methods
from .auto_weight import AutoWeight
from .combination import plain_members
from .member import Member, members_in
from .monitor import Monitor
from .schedules import WeightSchedule
from .shaping import Adjustment

MAX_MEMBER_DEPTH, MAX_MEMBERS_IN_ALL = 16, 256


class RewardModules(nn.Module):
    """Everything that is saved and moved between devices.

    Attributes:
        takes_float64: Whether float64 observations reach the methods as they are.
    """

    member = Registered[Member]()
    monitor = Registered[Monitor]()
    steps = Registered[Tensor]()
    updates = Registered[Tensor]()

    def __init__(
        self,
        method: str | type[Method],
        observation_space: spaces.Space,
        action_space: spaces.Space,
        num_envs: int,
        options: Mapping[str, Any],
    ) -> None:
        super().__init__()
        _check_members(options)
        owners = (WeightSchedule, Adjustment)
        self.member = Member(method, observation_space, action_space, num_envs, options, owners)
        self.schedule = WeightSchedule(**pick_options(WeightSchedule, self.member.options))
        self.auto = AutoWeight(num_envs) if self.schedule.is_auto else None
        self.adjustment = Adjustment(**pick_options(Adjustment, self.member.options))
        self.shaper = self.adjustment.make_shaper(num_envs, self.member.scaling.gamma)
        self.monitor = Monitor(num_envs)
        self.register_buffer("steps", torch.zeros((), dtype=torch.int64))
        self.register_buffer("updates", torch.zeros((), dtype=torch.int64))
        methods = [member.method for _, member in plain_members(self.member, "")]
        self.takes_float64 = all(each.takes_float64 or _is_shipped(each) for each in methods)

    def stamp(self) -> Tensor:
        """A number that changes whenever lifelong state does."""
        return self.steps + self.updates

    def weight(self) -> Tensor | float:
        """The weight in force now."""
        scheduled = self.schedule.at(self.steps)
        return scheduled if self.auto is None else scheduled * self.auto.current()

    def weighted(self, bonus: Tensor) -> Tensor:
        """What normalised bonuses of any shape would pay now, before shaping."""
        return self._scheduled(bonus if self.auto is None else self.auto(bonus), self.steps)

    def pay(self, bonus: Tensor, batch: Transitions, task: Transitions) -> tuple[Tensor, Tensor]:
        """Count new [T, N] steps. Gives what their normalised `bonus` pays, and their stamps.

        `task` is `batch` with the steps that were left out for lack of a final observation.
        """
        if self.auto is not None:
            bonus = self.auto.advance(bonus, task, batch.valid)
        if compiles(bonus) and self.shaper is None and self.schedule.schedule == "constant":
            return self._pay_in_loop(bonus, batch.valid)
        steps = self.steps
        if self.training:
            added = batch.valid.sum(1, keepdim=True)
            steps = steps + added.cumsum(0) - added
            self.steps.add_(added.sum())
        bonus = self._scheduled(bonus, steps)
        if self.shaper is not None:
            bonus = self.shaper(bonus, batch)
        stamp = self.stamp() if self.training else torch.full_like(self.steps, -1)
        return torch.where(batch.valid, bonus, 0), stamp.repeat(batch.shape)

    def _scheduled(self, bonus: Tensor, steps: Tensor) -> Tensor:
        """Bonuses times the schedule's weight after so many `steps`, plus the shift."""
        return bonus * self.schedule.at(steps) + self.adjustment.shift

    def _pay_in_loop(self, bonus: Tensor, valid: Tensor) -> tuple[Tensor, Tensor]:
        paid = bonus.numpy().copy()
        weight, shift = self.schedule.initial, float(self.adjustment.shift)
        count = _weigh_valid(paid, valid.contiguous().numpy(), weight, shift)
        stamps = np.empty(paid.shape, np.int64)
        if self.training:
            steps = self.steps.numpy()
            steps[()] = total = steps.item() + count
            stamps.fill(total + self.updates.item())
        else:
            stamps.fill(-1)
        return torch.from_numpy(paid), torch.from_numpy(stamps)

    def signature(self, name: str) -> dict[str, str]:
        """What a saved state must have been built for, if the reward is called `name`."""
        members = members_in(self)
        stated = (item for member in members for item in member.method.signature.items())
        return {
            "method": ", ".join([name, *(member.name for member in members[1:])]),
            **self.member.spec.describe(),
            "normalize": ", ".join(member.scaling.normalize for member in members),
            **{f"{key} ({number})": value for number, (key, value) in enumerate(stated, 1)},
        }


@loop
def _weigh_valid(bonus: np.ndarray, valid: np.ndarray, weight: float, shift: float) -> int:
    """`_scheduled` in place on [T, N], with 0 on invalid rows. Returns the number of valid ones."""
    count = 0
    for t in range(len(bonus)):
        for env in range(bonus.shape[1]):
            weighted = bonus[t, env] * np.float32(weight) + np.float32(shift)
            bonus[t, env] = weighted if valid[t, env] else 0
            count += valid[t, env]
    return count


def _check_members(options: Mapping[str, Any]) -> None:
    """Refuse combinations within combinations past the limits, before any is built."""
    level, total = [options], 0
    for _ in range(MAX_MEMBER_DEPTH + 1):
        lists = [each["members"] for each in level if isinstance(each.get("members"), Sequence)]
        total += sum(len(members) for members in lists)
        if total > MAX_MEMBERS_IN_ALL:
            raise ValueError(f"members lists more than {MAX_MEMBERS_IN_ALL} rewards in all.")
        if not lists:
            return
        level = [member for members in lists for member in members if isinstance(member, Mapping)]
    raise ValueError(f"members is nested more than {MAX_MEMBER_DEPTH} deep.")


def _is_shipped(method: Method) -> bool:
    """Itself or through a parent. Any other may feed observations to float32 layers of its own."""
    return not set(type(method).__mro__).isdisjoint(shipped_methods())
