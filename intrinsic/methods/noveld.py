"""NovelD (Zhang et al., 2021): pay for moving from familiar to novel states.

b = max(e(s') - alpha * e(s), 0) * [s' is new in this episode], with e = |f - g| as in RND
"""

from torch import Tensor

from ..parts import (
    Count,
    Distillation,
    EpisodicCounts,
    Memo,
    Method,
    NonNegative,
    Spec,
    Transitions,
    Width,
    register_reward,
)


@register_reward("noveld")
class NovelD(Method):
    """Novelty gain, paid on first visits only.

    Args:
        width: Outputs of the random target.
        alpha: The share of the departed state's novelty to subtract.
        first_visit: False pays on every visit, for a product with another episodic bonus.
        capacity: Slots of each environment's episodic count table.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all", "train_fraction": 0.25}

    def __init__(
        self,
        spec: Spec,
        width: Width = 64,
        alpha: NonNegative = 0.5,
        first_visit: bool = True,
        capacity: Count = 4096,
    ) -> None:
        super().__init__()
        self.alpha = alpha
        self.novelty = Distillation(spec, width)
        self.visits = EpisodicCounts(spec, capacity) if first_visit else None

    def observe(self, batch: Transitions) -> Memo:
        # Replay cannot rebuild the episode, so the gate is stored with the data.
        return {"pays": batch.valid.clone() if self.visits is None else self.visits.add(batch) == 1}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        if not self.alpha:
            return self.novelty.distance(batch.next_obs) * memo["pays"]
        before, after = self.novelty.target.on_both(self.novelty.distance, batch)
        gain = after - self.alpha * before
        return gain.clamp(min=0) * memo["pays"]

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        return self.novelty.distance(batch.next_obs)
