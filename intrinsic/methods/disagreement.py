"""Disagreement (Pathak et al., 2019): pay where an ensemble of forward models is divided.

b = mean_j Var_m F_m(phi(s), a)_j, with phi frozen and random
"""

import torch
from torch import Tensor, nn

from ..parts import (
    ForwardModel,
    Memo,
    Method,
    PositiveFraction,
    Several,
    Spec,
    Transitions,
    Tree,
    Width,
    in_chunks,
    register_reward,
)


@register_reward("disagreement")
class Disagreement(Method):
    """Variance among forward models, which fades on noise once they agree on its mean.

    Args:
        width: Features of phi.
        models: The size of the ensemble.
        keep: The share of each minibatch that a model learns from.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all", "train_fraction": 0.25}

    def __init__(
        self, spec: Spec, width: Width = 64, models: Several = 5, keep: PositiveFraction = 0.8
    ) -> None:
        super().__init__()
        self.keep = keep
        self.action_layout = spec.actions
        self.encoder = spec.encoder(width, frozen=True, layer_norm=True)
        self.models = nn.ModuleList(
            ForwardModel(spec.action_coder(), self.encoder.width, spec.hidden)
            for _ in range(models)
        )

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        actions = [leaf.read(batch.action) for leaf in self.action_layout.leaves]
        rows = [x.flatten(0, 1) for x in (self.encoder(batch.obs), *actions)]
        return in_chunks(self._variance, rows).view(batch.shape)

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        predictions = self._predictions(self.encoder(batch.obs), batch.action)
        errors = (predictions - self.encoder(batch.next_obs)).square().mean(-1)
        return (errors * (torch.rand_like(errors) < self.keep)).mean(0) / self.keep

    def _variance(self, rows: list[Tensor]) -> Tensor:
        features, *actions = rows
        predictions = self._predictions(features, self.action_layout.assemble(actions))
        return (predictions - predictions.mean(0)).square().mean((0, -1))

    def _predictions(self, features: Tensor, action: Tree) -> Tensor:
        """[models, ..., width]."""
        return torch.stack([model(features, action) for model in self.models])
