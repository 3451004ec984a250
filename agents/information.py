"""MaxInfoRL's information gain (Sukhija et al., 2025).

    I(s, a) = mean_j ln(1 + Var_m F_m(s, a)_j / 1e-6)

An ensemble F predicts the standardised change of state and the reward. I is averaged over those
two groups, then standardised.
"""

import torch
from torch import Tensor, nn

from ..core.nets.whitening import FeatureWhitening
from ..core.normalizers import RunningMoments
from ..core.tree import Tree
from ..intrinsic import Spec
from .continuous_nets import Ensemble, make_features

MEMBERS = 5
NOISE_VARIANCE = 1e-6


class InformationGain(nn.Module):
    """States that are no vectors are seen through a frozen random encoder."""

    def __init__(self, spec: Spec, actions: int) -> None:
        super().__init__()
        self.encoder = make_features(spec, frozen=True)
        outputs = self.encoder.width + 1
        inputs = self.encoder.width + actions
        self.models = Ensemble(MEMBERS, inputs, spec.hidden, spec.hidden, outputs)
        self.outcomes = FeatureWhitening(outputs)
        self.gains = RunningMoments()

    def forward(self, obs: Tree, action: Tensor) -> Tensor:
        """The standardised gain [B], with gradients to `action` [B, actions]."""
        mean, deviation = self.gains.current()
        return (self.raw(self._predict(obs, action)) - mean.float()) / deviation.float()

    @staticmethod
    def raw(predictions: Tensor) -> Tensor:
        """[members, B, state + 1] to I, [B]."""
        variance = (predictions - predictions.mean(0)).square().mean(0)
        gains = (variance / NOISE_VARIANCE).log1p()
        return (gains[:, :-1].mean(1) + gains[:, -1]) / 2

    def loss(self, obs: Tree, action: Tensor, next_obs: Tree, reward: Tensor) -> Tensor:
        """The ensemble's squared error on B steps, [B]. Their statistics are taken in."""
        outcomes = torch.cat([self.encoder(next_obs) - self.encoder(obs), reward[:, None]], 1)
        self.outcomes.take_in(outcomes, torch.ones_like(reward, dtype=torch.bool))
        predictions = self._predict(obs, action)
        gains = self.raw(predictions.detach())[None]
        self.gains.advance(gains, torch.ones_like(gains, dtype=torch.bool))
        errors = (predictions - self.outcomes(outcomes)).square().mean(0)
        return (errors[:, :-1].mean(1) + errors[:, -1]) / 2

    def _predict(self, obs: Tree, action: Tensor) -> Tensor:
        return self.models(torch.cat([self.encoder(obs), action], 1))
