"""A new method: reconstruction error, discounted by the episode's visit count.

python examples/custom_method.py
wanderlust diagnose imports=[examples/custom_method.py] reward=bottleneck
wanderlust train imports=[examples/custom_method.py] reward=bottleneck reward.code_width=16
"""

from torch import Tensor, nn

from wanderlust.intrinsic import (
    EpisodicCounts,
    Memo,
    Method,
    Spec,
    Transitions,
    check_reward,
    register_reward,
)


@register_reward("bottleneck")
class Bottleneck(Method):
    """Pay for states whose random features do not yet fit through a narrow code."""

    defaults = {"weight": 0.01, "normalize": "centered"}

    def __init__(self, spec: Spec, code_width: int = 8) -> None:
        super().__init__()
        self.features = spec.encoder(64, frozen=True)  # fits any observation space
        width = self.features.width
        self.autoencoder = nn.Sequential(
            nn.Linear(width, code_width), nn.Tanh(), nn.Linear(code_width, width)
        )
        self.visits = EpisodicCounts(spec)

    def observe(self, batch: Transitions) -> Memo:
        # Replay cannot rebuild an episode, so the count is stored beside the transition.
        return {"count": self.visits.add(batch)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return self.loss(batch, memo) / memo["count"].sqrt()

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        features = self.features(batch.next_obs)
        return (self.autoencoder(features) - features).square().mean(-1)


if __name__ == "__main__":
    check_reward("bottleneck")
    print("bottleneck keeps the contract")
