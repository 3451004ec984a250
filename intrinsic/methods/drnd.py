"""Distributional RND (Yang et al., 2024): distil several random targets, one for each visit.

    b = alpha * sum_j (f - mu)_j^2
        + (1 - alpha) * sum_j sqrt(clip(|f^2 - mu^2| / (B - mu^2), 1e-6, 1))_j

mu and B are the mean and the mean square of the targets at s'. The second term estimates
1 / sqrt(visits).
"""

import torch
from torch import Tensor, nn

from ..parts import (
    Fraction,
    Memo,
    Method,
    Several,
    Spec,
    Transitions,
    VisitSeeds,
    Width,
    default_target_width,
    linear,
    make_predictor,
    register_reward,
    with_seeds,
)


@register_reward("drnd")
class DRND(Method):
    """RND's error plus a pseudo-count.

    Args:
        width: Outputs of each target: by default 512 with images, else 64.
        targets: How many random targets.
        alpha: The share of the error term.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all", "train_fraction": 0.25}

    def __init__(
        self, spec: Spec, width: Width | None = None, targets: Several = 5, alpha: Fraction = 0.95
    ) -> None:
        super().__init__()
        self.alpha = alpha
        width = width or default_target_width(spec)
        encoders = [spec.encoder(width, frozen=True) for _ in range(targets)]
        self.targets = nn.ModuleList(
            # Copies of the user's network are all alike, so each gets a random layer of its own.
            nn.Sequential(encoder, linear(encoder.width, width))
            if spec.has_user_encoder
            else encoder
            for encoder in encoders
        ).requires_grad_(False)
        self.predictor = make_predictor(spec, width)
        self.tickets = VisitSeeds(spec.num_envs)

    def observe(self, batch: Transitions) -> Memo:
        return {"ticket": self.tickets.draw(batch)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        prediction, targets = self.predictor(batch.next_obs), self._targets(batch)
        mean = targets.mean(-2)
        variance = (targets - mean.unsqueeze(-2)).square().mean(-2).clamp(min=1e-12)
        inverse_count = (prediction.square() - mean.square()).abs() / variance
        error = (prediction - mean).square().sum(-1)
        return self.alpha * error + (1 - self.alpha) * inverse_count.clamp(1e-6, 1).sqrt().sum(-1)

    def before_training(self, batch: Transitions, memo: Memo) -> Memo:
        return with_seeds(batch, memo, "ticket")

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        drawn = (memo["ticket"] % len(self.targets))[..., None, None]
        target = self._targets(batch).take_along_dim(drawn, -2).squeeze(-2)
        return (self.predictor(batch.next_obs) - target).square().mean(-1)

    def _targets(self, batch: Transitions) -> Tensor:
        """[T, B, targets, width]."""
        return torch.stack([target(batch.next_obs) for target in self.targets], -2)
