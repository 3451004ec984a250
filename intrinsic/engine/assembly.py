"""Builds the modules of a reward from its options, and says in words what they were built for."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from gymnasium import spaces
from torch import Tensor, nn

from ...core.options import pick_options
from ..method import Method
from ..registry import shipped_methods
from .combination import plain_members
from .member import Member
from .schedules import WeightSchedule
from .shaping import Adjustment

MAX_MEMBER_DEPTH, MAX_MEMBERS_IN_ALL = 16, 256


class RewardModules(nn.Module):
    """Everything that is saved and moved between devices.

    Attributes:
        takes_float64: Whether float64 observations reach the methods as they are.
    """

    steps: Tensor
    updates: Tensor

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
        self.adjustment = Adjustment(**pick_options(Adjustment, self.member.options))
        self.shaper = self.adjustment.make_shaper(num_envs, self.member.scaling.gamma)
        self.register_buffer("steps", torch.zeros((), dtype=torch.int64))
        self.register_buffer("updates", torch.zeros((), dtype=torch.int64))
        methods = [member.method for _, member in plain_members(self.member, "")]
        self.takes_float64 = all(each.takes_float64 or _is_shipped(each) for each in methods)

    def stamp(self) -> Tensor:
        """A number that changes whenever lifelong state does."""
        return self.steps + self.updates

    def weighted(self, bonus: Tensor, steps: Tensor) -> Tensor:
        """Normalised bonuses times the weight after so many `steps`, plus the shift."""
        return bonus * self.schedule.at(steps) + self.adjustment.shift

    def signature(self, name: str) -> dict[str, str]:
        """What a saved state must have been built for, if the reward is called `name`."""
        members = [part for part in self.modules() if isinstance(part, Member)]
        stated = (item for member in members for item in member.method.signature.items())
        return {
            "method": ", ".join([name, *(member.name for member in members[1:])]),
            **self.member.spec.describe(),
            "normalize": ", ".join(member.scaling.normalize for member in members),
            **{f"{key} ({number})": value for number, (key, value) in enumerate(stated, 1)},
        }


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
