"""Diversity is all you need (Eysenbach et al., 2019): pay for states that give the skill away.

    b = ln q(z | s') + ln K

z is one of K skills, drawn uniformly and shown to the policy; q is a learnt discriminator.
"""

import math

import torch
from torch import Tensor

from ..parts import (
    Count,
    EpisodeTime,
    Memo,
    Several,
    Skill,
    SkillMethod,
    Spec,
    StepReplay,
    Transitions,
    Tree,
    make_predictor,
    register_reward,
)


@register_reward("diayn")
class DIAYN(SkillMethod):
    """Skills that can be told apart by the states they visit. The policy must see `context()`.

    Args:
        skills: K.
        skill_steps: Draw a new skill after this many steps. By default once per episode.
        skill: Hold the skill with this number.
        capacity: The latest steps that q trains on: by default 16,384 or 128 MiB.
    """

    defaults = {"weight": 0.1, "normalize": "none"}

    def __init__(
        self,
        spec: Spec,
        skills: Several = 16,
        skill_steps: Count | None = None,
        skill: Skill = None,
        capacity: Count | None = None,
    ) -> None:
        super().__init__(spec, skills, True, skill_steps, skill)
        self.discriminator = make_predictor(spec, skills)
        self.replay = StepReplay(spec.observations, 1, torch.zeros(skills), capacity, 1 << 14)

    def note(self, batch: Transitions, time: EpisodeTime, skill: Tensor) -> Memo:
        self.replay.add_steps([batch.next_obs], skill, batch.valid)
        return {"skill": skill}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return self._log_q(batch.next_obs, memo["skill"]) + math.log(self.width)

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        (obs,), skill = self.replay.sample(batch.shape)
        return -self._log_q(obs, skill)

    def _log_q(self, obs: Tree, skill: Tensor) -> Tensor:
        """[..., *obs] and one-hot [..., K] to [...]."""
        return (self.discriminator(obs).log_softmax(-1) * skill).sum(-1)
