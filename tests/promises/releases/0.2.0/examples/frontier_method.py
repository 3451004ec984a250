"""A new method from RND's parts: RND's error, paid in full only on an episode's first visit.

python examples/frontier_method.py
wanderlust train imports=[examples/frontier_method.py] reward=frontier reward.exponent=1
"""

from torch import Tensor

from wanderlust.intrinsic import check_reward
from wanderlust.intrinsic.parts import (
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


@register_reward("frontier")
class Frontier(Method):
    """Lifelong novelty, divided by a power of the episode's visit count.

    Args:
        width: Outputs of the random target network.
        exponent: How fast the bonus falls with each visit in an episode. 0 gives RND.
    """

    # Choices for the options that all rewards share. A user can override each.
    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all", "train_fraction": 0.25}

    def __init__(self, spec: Spec, width: Width = 64, exponent: NonNegative = 0.5) -> None:
        super().__init__()
        self.exponent = exponent
        self.novelty = Distillation(spec, width)  # fits any observation space
        self.visits = EpisodicCounts(spec)

    def observe(self, batch: Transitions) -> Memo:
        # Replay cannot rebuild an episode, so the count is stored beside the transition.
        return {"count": self.visits.add(batch)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        error = self.novelty.mean_squared_error(batch.next_obs)  # [T, B]
        return error / memo["count"] ** self.exponent

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        return self.novelty.mean_squared_error(batch.next_obs)


if __name__ == "__main__":
    check_reward("frontier")
    print("frontier keeps the contract")
