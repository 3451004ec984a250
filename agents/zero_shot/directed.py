"""What HILP and FB share: one policy that follows any task vector z."""

from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn import functional as F

from ...core.options import Count
from ...core.tree import Tree, replace_rows
from ...intrinsic import Spec
from .agent import ZeroShotAgent, ZeroShotPolicy, ZeroShotSettings


@dataclass(frozen=True)
class DirectedSettings(ZeroShotSettings):
    """conf/agent/hilp.yaml and fb.yaml explain each setting."""

    prompt_steps: Count = 100


class DirectedPolicy(ZeroShotPolicy):
    """Without a goal or a task, it follows a random z for each episode, which is its memory.

    Args:
        width: Of z.
        length: Of every z.

    Attributes:
        task: The z [1, width] that a reward has been turned into.
    """

    def __init__(self, spec: Spec, width: int, length: float) -> None:
        super().__init__(spec)
        self.width = self.memory_width = width
        self.length = length
        self.task: Tensor | None = None

    def act(self, obs: Tree, memory: Tensor) -> tuple[Tensor, Tensor]:
        features = self.encoder(obs)
        if self.goal is not None:
            z = self.towards(features, self.encoder(self.goal))
        elif self.task is not None:
            z = self.task
        else:
            is_new = (memory == 0).all(1, keepdim=True)
            z = memory = self.random_tasks(len(memory), memory.device).where(is_new, memory)
        return self.follow(features, z.expand_as(memory), explore=False), memory

    def forget_task(self) -> None:
        self.goal = self.task = None

    def follow(self, features: Tensor, z: Tensor, explore: bool) -> Tensor:
        """[B, encoder.width] and [B, width] to actions [B, ...], with noise to `explore`."""
        raise NotImplementedError

    def towards(self, features: Tensor, goal: Tensor) -> Tensor:
        """The z [B or 1, width] that leads from states to a goal, given as features."""
        raise NotImplementedError

    def normalize(self, z: Tensor) -> Tensor:
        return self.length * F.normalize(z, dim=-1)

    def random_tasks(self, count: int, device: torch.device) -> Tensor:
        """[count, width], in uniform directions."""
        return self.normalize(torch.randn(count, self.width, device=device))


SettingsT = TypeVar("SettingsT", bound=DirectedSettings)
PolicyT = TypeVar("PolicyT", bound=DirectedPolicy)


class DirectedAgent(ZeroShotAgent[SettingsT, PolicyT]):
    """Explores by following one z after another. Its memory is z, and the steps left for it."""

    def _choose_tasks(self, features: Tensor) -> Tensor:
        """The z [B, width] to explore with from states [B, encoder.width]."""
        return self.policy.random_tasks(len(features), self.device)

    def _memory_width(self) -> int:
        return self.policy.width + 1

    def _explore(self, obs: Tree) -> Tensor:
        features, z, steps_left = (
            self.policy.encoder(obs),
            self._memory[:, :-1],
            self._memory[:, -1],
        )
        is_due = steps_left == 0
        replace_rows(z, is_due, self._choose_tasks, features)
        steps_left.masked_fill_(is_due, self.settings.prompt_steps).sub_(1)
        return self.policy.follow(features, z, explore=True)
