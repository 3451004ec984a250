"""TLDR's exploration reward (Bae et al., 2024): pay for moving temporally away from the known.

    rho(z) = log(1 + mean of the k smallest scaled distances from z to the reference states)
    b      = rho(phi(s')) - rho(phi(s))

phi spreads all states apart while it keeps each step's mean squared change within 1, so its
distances come to count steps.
"""

import math

import torch
from torch import Tensor, nn

from ..parts import (
    Count,
    Memo,
    Method,
    ObservationBuffer,
    Positive,
    Spec,
    Transitions,
    Width,
    make_predictor,
    nearest_distances,
    register_reward,
    spread_loss,
    step_constraint,
)


@register_reward("tldr")
class TLDR(Method):
    """The gain in temporal distance from where the agent has been. It is 0 until the first update.

    Args:
        width: Features of phi.
        k: Neighbours.
        multiplier: The first value of the learnt Lagrange multiplier of the step constraint.
        capacity: Reference states, a uniform sample of all seen: by default 1,024 or 128 MiB.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "train_fraction": 0.5}
    references: Tensor
    known: Tensor
    scale: Tensor

    def __init__(
        self,
        spec: Spec,
        width: Width = 4,
        k: Width = 12,
        multiplier: Positive = 30.0,
        capacity: Count | None = None,
    ) -> None:
        super().__init__()
        self.k = k
        self.encoder = make_predictor(spec, width)
        self.log_multiplier = nn.Parameter(torch.tensor(math.log(multiplier)))
        self.memory = ObservationBuffer(spec.observations, capacity, 1024, reservoir=True)
        self.register_buffer("references", torch.zeros(self.memory.capacity, width))
        self.register_buffer("known", torch.zeros(self.memory.capacity, dtype=torch.bool))
        self.register_buffer("scale", torch.ones(()))

    def observe(self, batch: Transitions) -> Memo:
        self.memory.add_observations(batch.obs, batch.valid)
        return {}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return self.remoteness(self.encoder(batch.next_obs)) - self.remoteness(
            self.encoder(batch.obs)
        )

    def remoteness(self, features: Tensor) -> Tensor:
        """rho: [..., D] to [...]."""
        rows = features.flatten(0, -2)
        distances, found = nearest_distances(rows, self.references, self.known, self.k)
        scaled = (distances / self.scale - 1e-4).clamp(min=0)
        return (scaled.sum(-1) / found.sum(-1).clamp(min=1)).log1p().view(features.shape[:-1])

    def loss(self, batch: Transitions, memo: Memo) -> dict[str, Tensor]:
        features, next_features = self.encoder(batch.obs), self.encoder(batch.next_obs)
        # The minibatch is shuffled, so a neighbouring row's state is a random goal.
        spread = spread_loss(features, next_features.roll(1, 1))
        constraint = step_constraint(next_features - features, self.log_multiplier)
        return {"spread_loss": spread, **constraint}

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        self.references.copy_(self.encoder(self.memory.observations()))
        self.known.copy_(self.memory.ids >= 0)
        distances, found = nearest_distances(self.references, self.references, self.known, self.k)
        found &= self.known[:, None]
        mean = (distances * found).sum() / found.sum().clamp(min=1)
        self.scale.copy_(torch.where(mean > 1e-4, mean, 1))
        return {"multiplier": self.log_multiplier.exp()}
