"""Active pretraining (Liu and Abbeel, 2021): pay for states far from their nearest neighbours.

    b = ln(1 + mean of the k smallest distances from phi(s') to the reference states)

The state's own distance of 0 is one of the k. phi is trained as in ICM, which is URLB's form.
"""

import torch
from torch import Tensor

from ..parts import (
    Count,
    ForwardModel,
    InverseModel,
    Memo,
    Method,
    ObservationBuffer,
    Several,
    Spec,
    Transitions,
    Tree,
    Width,
    nearest_distances,
    register_reward,
)


@register_reward("apt")
class APT(Method):
    """A particle estimate of state entropy in learnt features. It is 0 until the first update.

    Args:
        width: Features of phi.
        k: Neighbours, with the state itself.
        capacity: Reference states, a uniform sample of all seen: by default 1,024 or 128 MiB.

    Attributes:
        references: [capacity, width], their features as of the last update.
        reference_ids: [capacity], the visits that they stem from, or -1.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "train_fraction": 0.5}
    references: Tensor
    reference_ids: Tensor

    def __init__(
        self, spec: Spec, width: Width = 32, k: Several = 12, capacity: Count | None = None
    ) -> None:
        super().__init__()
        self.k = k
        self.encoder = spec.encoder(width, layer_norm=True)
        width = self.encoder.width
        self.inverse_model = InverseModel(spec.action_coder(), width, spec.hidden)
        self.forward_model = ForwardModel(spec.action_coder(), width, spec.hidden)
        self.memory = ObservationBuffer(spec.observations, capacity, 1024, reservoir=True)
        self.register_buffer("references", torch.zeros(self.memory.capacity, width))
        self.register_buffer("reference_ids", self.memory.ids.clone())

    def observe(self, batch: Transitions) -> Memo:
        return {"id": self.memory.add_observations(batch.next_obs, batch.valid)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        features, own = self._features(batch.next_obs).flatten(0, 1), memo["id"].reshape(-1, 1)
        others = (self.reference_ids >= 0) & (self.reference_ids != own)
        distances, found = nearest_distances(features, self.references, others, self.k - 1)
        return (distances.sum(-1) / (found.sum(-1) + 1)).log1p().view(batch.shape)

    def loss(self, batch: Transitions, memo: Memo) -> dict[str, Tensor]:
        features, next_features = self._features(batch.obs), self._features(batch.next_obs)
        error = self.forward_model(features, batch.action) - next_features
        return {
            "inverse_loss": self.inverse_model.loss(features, next_features, batch.action),
            "forward_loss": error.square().mean(-1),
        }

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        self.references.copy_(self._features(self.memory.observations()))
        self.reference_ids.copy_(self.memory.ids)
        return {}

    def _features(self, obs: Tree) -> Tensor:
        return self.encoder(obs).tanh()
