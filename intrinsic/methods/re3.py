"""RE3 (Seo et al., 2021): pay for states far from their neighbours under a random encoder.

b = log(1 + d_k), with d_k the distance from phi(s') to its k-th nearest other state of all episodes
"""

import torch
from torch import Tensor

from ..memory.history import chunk_size, nearest, squared_distances
from ..memory.store import Store
from ..method import Method
from ..options import Count, Width
from ..registry import register_reward
from ..spec import Spec
from ..transitions import Memo, Transitions


@register_reward("re3")
class RE3(Method):
    """A particle estimate of state entropy. It trains nothing.

    Args:
        width: Features of phi.
        k: Which neighbour. While there are fewer, the farthest stands in.
        average: Use the mean distance to the k nearest instead.
        capacity: The states kept, as a uniform sample of all that were seen.
    """

    # Stored features keep their meaning only while the whitening stands still.
    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all", "whiten_steps": 1000}

    def __init__(
        self,
        spec: Spec,
        width: Width = 32,
        k: Width = 3,
        average: bool = False,
        capacity: Count = 2048,
    ) -> None:
        super().__init__()
        self.k = k
        self.average = average
        self.encoder = spec.encoder(width, frozen=True)
        self.memory = Store([torch.zeros(self.encoder.width)], capacity, reservoir=True)

    def visit(self, batch: Transitions) -> tuple[Tensor, Memo]:
        bonuses, ids = [], []
        for features, valid in zip(self.encoder(batch.next_obs), batch.valid, strict=True):
            bonuses.append(self._bonus(features, torch.full_like(valid, -1, dtype=torch.int64)))
            ids.append(self.memory.add([features], valid))
        return torch.stack(bonuses), {"id": torch.stack(ids)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        features = self.encoder(batch.next_obs).flatten(0, 1)
        return self._bonus(features, memo["id"].flatten()).view(batch.shape)

    def _bonus(self, features: Tensor, ids: Tensor) -> Tensor:
        """[M, D] features to [M] bonuses. A state is not its own neighbour."""
        (stored,), stored_ids = self.memory.parts, self.memory.ids
        size = chunk_size(len(stored), features)
        squares = [
            nearest(squared_distances(x, stored), (stored_ids >= 0) & (stored_ids != own), self.k)
            for x, own in zip(features.split(size), ids[:, None].split(size), strict=True)
        ]
        distances = torch.cat(squares).sqrt()
        found = distances.isfinite()
        distances = torch.where(found, distances, 0)
        if self.average:
            return (distances.sum(-1) / found.sum(-1).clamp(min=1)).log1p()
        return distances.amax(-1).log1p()
