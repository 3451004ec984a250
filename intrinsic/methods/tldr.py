"""TLDR's exploration reward (Bae et al., 2024): pay for moving temporally away from the known.

    rho(z) = log(1 + mean of the k smallest scaled distances from z to the reference states)
    b      = rho(phi(s')) - rho(phi(s))

phi spreads all states apart while it keeps each step's mean squared change within 1, so its
distances come to count steps.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..parts import (
    Count,
    Memo,
    Method,
    ObservationBuffer,
    Positive,
    Spec,
    Transitions,
    Width,
    chunk_size,
    k_nearest,
    make_predictor,
    register_reward,
    squared_distances,
)

FAR, SHARPNESS = 500.0, 0.01  # states beyond this distance are hardly pushed further
SLACK = 1e-3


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
        distances, found = self._neighbours(features.flatten(0, -2))
        scaled = (distances / self.scale - 1e-4).clamp(min=0)
        return (scaled.sum(-1) / found.sum(-1).clamp(min=1)).log1p().view(features.shape[:-1])

    def loss(self, batch: Transitions, memo: Memo) -> dict[str, Tensor]:
        features, next_features = self.encoder(batch.obs), self.encoder(batch.next_obs)
        # The minibatch is shuffled, so a neighbouring row's state is a random goal.
        distance = (features - next_features.roll(1, 1)).norm(dim=-1)
        room = (1 - (next_features - features).square().mean(-1)).clamp(max=SLACK)
        return {
            "spread_loss": F.softplus(FAR - distance, beta=SHARPNESS),
            "constraint_loss": -self.log_multiplier.exp().detach() * room,
            "multiplier_loss": self.log_multiplier * room.detach(),
        }

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        self.references.copy_(self.encoder(self.memory.observations()))
        self.known.copy_(self.memory.ids >= 0)
        distances, found = self._neighbours(self.references)
        found &= self.known[:, None]
        mean = (distances * found).sum() / found.sum().clamp(min=1)
        self.scale.copy_(torch.where(mean > 1e-4, mean, 1))
        return {"multiplier": self.log_multiplier.exp()}

    def _neighbours(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """[M, D] to the [M, k] smallest distances, 0 where there are too few, and which exist."""
        chunks = features.split(chunk_size(len(self.known), features))
        squares = [
            k_nearest(squared_distances(x, self.references), self.known, self.k) for x in chunks
        ]
        distances = torch.cat(squares).sqrt()
        return distances.nan_to_num(posinf=0), distances.isfinite()
