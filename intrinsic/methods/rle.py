"""Random latent exploration (Mahankali et al., 2024): pursue one random reward after another.

    b = cos(whitened phi(s'), z)

phi is frozen and random. z is a random direction, which the policy is shown.
"""

from torch import Tensor
from torch.nn import functional as F

from ..parts import (
    Count,
    FeatureWhitening,
    Memo,
    Skill,
    SkillMethod,
    Spec,
    Transitions,
    Width,
    make_predictor,
    register_reward,
)


@register_reward("rle")
class RLE(SkillMethod):
    """Random goals in a random feature space. It trains nothing. The policy must see `context()`.

    Args:
        width: Of phi and of z.
        skill_steps: Draw a new z after this many steps, and in any case for each episode.
        skill: Hold this z.
    """

    defaults = {"weight": 0.01, "normalize": "none", "whiten": "all"}
    loss_needs_memo = False

    def __init__(
        self, spec: Spec, width: Width = 4, skill_steps: Count | None = 500, skill: Skill = None
    ) -> None:
        super().__init__(spec, width, False, skill_steps, skill)
        self.encoder = make_predictor(spec, width, frozen=True)
        self.whitening = FeatureWhitening(width)

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        features = self.whitening(self.encoder(batch.next_obs))
        return (F.normalize(features, dim=-1) * memo["skill"]).sum(-1)

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        self.whitening.take_in(self.encoder(batch.next_obs), batch.valid)
        return {}
