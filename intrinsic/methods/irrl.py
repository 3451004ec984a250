"""Internally rewarded RL (Li et al., 2023): pay for acting out a skill that can be recognised.

    b = max(q(z | s') - 1 / K, 0)

z is one of K skills, drawn uniformly and shown to the policy; q is a learnt discriminator.
"""

from torch import Tensor

from ..parts import (
    Count,
    EpisodeTime,
    Memo,
    Several,
    Skill,
    SkillMethod,
    Spec,
    Transitions,
    make_predictor,
    register_reward,
)


@register_reward("irrl")
class IRRL(SkillMethod):
    """Skill discovery with a clipped linear reward. The policy must be given `context()`.

    Its memo holds each skill's number, [T, N].

    Args:
        skills: K.
        skill_steps: Draw a new skill after this many steps. By default once per episode.
        every_step: False pays, and trains q, only on the last step of each skill.
        skill: Hold the skill with this number.
    """

    defaults = {"weight": 0.1, "normalize": "none", "train_fraction": 0.5}

    def __init__(
        self,
        spec: Spec,
        skills: Several = 8,
        skill_steps: Count | None = None,
        every_step: bool = True,
        skill: Skill = None,
    ) -> None:
        discriminator = make_predictor(spec, skills)  # first, as a seed's weights depend on it
        super().__init__(spec, skills, True, skill_steps, skill)
        self.skills = skills
        self.every_step = every_step
        self.needs_last_steps = not every_step
        self.discriminator = discriminator

    def note(self, batch: Transitions, time: EpisodeTime, skill: Tensor) -> Memo:
        is_last = batch.done | ((time.step + 1) % self.skill_steps == 0)
        return {"skill": skill.argmax(-1), "pays": is_last | self.every_step}

    def relabel(self, memo: Memo, context: Tensor) -> Memo:
        return {**memo, "skill": super().relabel(memo, context)["skill"].argmax(-1)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return (self._log_q(batch, memo).exp() - 1 / self.skills).clamp(min=0) * memo["pays"]

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        return -self._log_q(batch, memo) * memo["pays"]

    def _log_q(self, batch: Transitions, memo: Memo) -> Tensor:
        log_q = self.discriminator(batch.next_obs).log_softmax(-1)
        return log_q.gather(-1, memo["skill"].long()[..., None])[..., 0]
