"""BYOL-Explore (Guo et al., 2022): pay for what a recurrent latent world model failed to foresee.

    b = sum over k = 1..K of |p_k / |p_k| - z / |z||^2

z is the slow encoder's view of s', and p_k its prediction from k steps earlier in the episode.
"""

from torch import Tensor

from ..parts import (
    Forecasts,
    Fraction,
    Horizon,
    Memo,
    Method,
    Spec,
    Transitions,
    Width,
    WorldModel,
    cosine_error,
    mlp,
    register_reward,
)


@register_reward("byol_explore")
class BYOLExplore(Method):
    """Multi-step prediction error in features that the prediction itself shapes.

    Args:
        width: Features, and the state of both GRUs.
        horizon: K.
        target_decay: Of the slow encoder's moving average, per optimiser step.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "lr": 3e-3}

    def __init__(
        self, spec: Spec, width: Width = 64, horizon: Horizon = 1, target_decay: Fraction = 0.99
    ) -> None:
        super().__init__()
        self.sequence_length = 4 * horizon
        self.world = WorldModel(spec, width, horizon, target_decay)
        self.predictor = mlp(width, spec.hidden, self.world.encoder.width)

    def observe(self, batch: Transitions) -> Memo:
        forecasts, belief = self.world.advance(batch)
        return {"error": (self._errors(forecasts) * forecasts.alive).sum(-1), "belief": belief}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return memo["error"]

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        forecasts = self.world.replay(batch, memo.get("belief"))
        return forecasts.mean(self._errors(forecasts))

    def after_step(self) -> None:
        self.world.move_target()

    def _errors(self, forecasts: Forecasts) -> Tensor:
        return cosine_error(self.predictor(forecasts.states), forecasts.targets)
