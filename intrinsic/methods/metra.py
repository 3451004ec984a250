"""METRA (Park et al., 2024): pay for moving far in the direction of the skill.

    b = (phi(s') - phi(s)) . z

phi maximises b too, while it keeps each step's mean squared change within 1. So its distances
come to count steps, and a skill earns most by leading far from the start.
"""

import math

import torch
from torch import Tensor, nn

from ..parts import (
    Count,
    EpisodeTime,
    Memo,
    Positive,
    Several,
    Skill,
    SkillMethod,
    Spec,
    StepReplay,
    Transitions,
    Tree,
    Width,
    make_predictor,
    register_reward,
    step_constraint,
)

DEFAULT_WIDTH = 2


@register_reward("metra")
class METRA(SkillMethod):
    """Skills that lead far apart, as counted in steps. The policy must see `context()`.

    Args:
        width: Of phi and of z, which is any direction.
        skills: Have so many separate skills instead. That is then the width too.
        skill_steps: Draw a new skill after this many steps. By default once per episode.
        skill: Hold this direction, or the skill with this number.
        multiplier: The first value of the learnt Lagrange multiplier of the step constraint.
        capacity: The latest steps that phi trains on: by default 32,768 or 128 MiB.
    """

    defaults = {"weight": 0.1, "normalize": "none", "epochs": 4}

    def __init__(
        self,
        spec: Spec,
        width: Width = DEFAULT_WIDTH,
        skills: Several | None = None,
        skill_steps: Count | None = None,
        skill: Skill = None,
        multiplier: Positive = 30.0,
        capacity: Count | None = None,
    ) -> None:
        if skills is not None and width not in (skills, DEFAULT_WIDTH):  # a run repeats defaults
            raise ValueError(f"skills={skills} sets the width too, so leave out width={width}.")
        width = skills or width
        super().__init__(spec, width, skills is not None, skill_steps, skill)
        self.encoder = make_predictor(spec, width)
        self.log_multiplier = nn.Parameter(torch.tensor(math.log(multiplier)))
        self.replay = StepReplay(spec.observations, 2, torch.zeros(width), capacity, 1 << 15)

    def note(self, batch: Transitions, time: EpisodeTime, skill: Tensor) -> Memo:
        self.replay.add_steps([batch.obs, batch.next_obs], skill, batch.valid)
        return {"skill": skill}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return self._progress(self._move(batch.obs, batch.next_obs), memo["skill"])

    def loss(self, batch: Transitions, memo: Memo) -> dict[str, Tensor]:
        (obs, next_obs), skill = self.replay.sample(batch.shape)
        move = self._move(obs, next_obs)
        constraint = step_constraint(move, self.log_multiplier)
        return {"progress_loss": -self._progress(move, skill), **constraint}

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        return {"multiplier": self.log_multiplier.exp()}

    def _move(self, obs: Tree, next_obs: Tree) -> Tensor:
        return self.encoder(next_obs) - self.encoder(obs)

    def _progress(self, move: Tensor, skill: Tensor) -> Tensor:
        """Two of [..., width] to [...]."""
        if self.discrete:  # centred, or phi could pay all skills for the same move
            skill = (skill - 1 / self.width) * self.width / (self.width - 1)
        return (move * skill).sum(-1)
