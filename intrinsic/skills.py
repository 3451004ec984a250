"""What methods share that draw a skill, show it to the policy, and pay for following it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor
from torch.nn import functional as F

from ..core.clock import EpisodeClock, EpisodeTime
from ..core.distributed import RankAware
from ..core.randomness import mix, normal_from, random_keys
from ..core.spec import Spec
from ..core.transitions import Memo, Transitions
from ..core.validation import as_tensor
from .method import Method

Skill = int | Sequence[float] | None
"""The option that holds one skill in place of drawing them: its number, or its context."""


class SkillMethod(Method, RankAware):
    """Notes each step's skill as `memo["skill"]`, [T, N, width].

    Args:
        width: Of a skill.
        discrete: Skills are one-hot vectors. Otherwise they are directions, of length 1.
        skill_steps: Draw a new skill after this many steps, and in any case for each episode.
        skill: Hold this one, as `set_context` does.
    """

    loss_needs_memo = context_is_skill = True
    salt: Tensor
    held: Tensor
    is_held: Tensor

    def __init__(
        self, spec: Spec, width: int, discrete: bool, skill_steps: int | None, skill: Skill
    ) -> None:
        super().__init__()
        self.width, self.discrete = width, discrete
        self.skill_steps = skill_steps or 1 << 62
        self.context_space = spaces.Box(0 if discrete else -1, 1, (width,), np.float32)
        self.clock = EpisodeClock(spec.num_envs)
        self.register_buffer("salt", random_keys())
        self.register_buffer("held", torch.zeros(spec.num_envs, width), persistent=False)
        self.register_buffer("is_held", torch.tensor(False), persistent=False)
        if skill is not None:
            self.set_context(self._as_context(skill))

    def context(self) -> Tensor:
        return self._skills(self.clock.episode, self.clock.step)

    def set_context(self, context: Tensor | None) -> None:
        if context is not None:
            self.held.copy_(self._checked(context))
        self.is_held.fill_(context is not None)

    def observe(self, batch: Transitions) -> Memo:
        time = self.clock.advance(batch)
        return self.note(batch, time, self._skills(time.episode, time.step))

    def note(self, batch: Transitions, time: EpisodeTime, skill: Tensor) -> Memo:
        """The rest of `observe`, for steps that were taken under `skill` [T, N, width]."""
        return {"skill": skill}

    def relabel(self, memo: Memo, context: Tensor) -> Memo:
        return {**memo, "skill": self._checked(context)}

    def _skills(self, episode: Tensor, step: Tensor) -> Tensor:
        """A hash of the place in time, so that no draw depends on how steps are batched."""
        envs = torch.arange(episode.shape[-1], device=episode.device) + (self.ranks.rank << 32)
        keys = mix(mix(mix(self.salt + envs) + episode) + step // self.skill_steps)
        if self.discrete:
            numbers = torch.arange(self.width, device=keys.device)
            drawn = (keys[..., None] % self.width == numbers).float()
        else:
            drawn = F.normalize(normal_from(keys, self.width), dim=-1)
        return torch.where(self.is_held, self.held, drawn)

    def _as_context(self, skill: Any) -> Tensor:
        skill = skill.tolist() if isinstance(skill, np.ndarray | np.integer | Tensor) else skill
        if self.discrete and type(skill) is int and skill in range(self.width):
            return torch.eye(self.width)[skill]
        if isinstance(skill, Sequence) and not isinstance(skill, str) and len(skill) == self.width:
            return as_tensor(skill, self.held.device, "skill").float()
        number = f"a number from 0 to {self.width - 1}, or " if self.discrete else ""
        raise ValueError(f"skill must be {number}a list of {self.width} numbers, not {skill!r}.")

    def _checked(self, context: Tensor) -> Tensor:
        """`context` [..., width], with directions scaled to length 1."""
        lengths = context.norm(dim=-1, keepdim=True)
        if self.discrete:
            fits = ((context == 0) | (context == 1)) & (lengths == 1)
        else:
            fits = (lengths > 0) & lengths.isfinite()
        if context.is_cpu and not fits.all():  # to look would make a GPU wait
            kind = "a one-hot vector" if self.discrete else "a direction: finite, and not all zeros"
            raise ValueError(f"A skill of {type(self).__name__} must be {kind}.")
        return context / lengths


def require_skills(name: str, method: Method) -> None:
    """Refuse a method whose context, if it has one, cannot be chosen from outside."""
    if not method.context_is_skill:
        raise ValueError(f"{name} has no skills. Rewards such as diayn, metra and rle have.")


def as_skills(method: Method, context: Any, shape: Sequence[int], device: torch.device) -> Tensor:
    """A user's `context`, one for all or one each, as [*shape, width]."""
    assert method.context_space is not None
    width, skills = method.context_space.low.size, as_tensor(context, device, "context").float()
    if skills.shape not in ((width,), (*shape, width)):
        raise ValueError(
            f"context must have the shape {(width,)} or {(*shape, width)}, not "
            f"{tuple(skills.shape)}."
        )
    return skills.expand(*shape, width)
