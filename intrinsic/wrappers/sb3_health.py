"""Shows a bonus's health in Stable-Baselines3's logger."""

import warnings

from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnvWrapper

from ..engine.health import Health
from .controls import RewardControls

STEPS_BETWEEN_CHECKS = 1000  # off-policy agents end a rollout after every few steps


class HealthCallback(BaseCallback):
    """Records `health()` under "health/" as a rollout ends, and gives each kind of warning once.

    It finds the bonus in the model's environment: an `IntrinsicRewardVecEnv`, or the first
    environment's `IntrinsicRewardWrapper`.

    Attributes:
        health: The latest report, or None before the first.
    """

    def __init__(self) -> None:
        super().__init__()
        self.health: Health | None = None
        self._warned_of: set[str] = set()
        self._next_check = 0

    def _on_training_start(self) -> None:
        self._next_check = 0  # `learn` may count its steps from zero again
        self._check()

    def _on_step(self) -> bool:
        return True

    def _on_rollout_end(self) -> None:
        if self.num_timesteps >= self._next_check:
            self._check()
            self._next_check = self.num_timesteps + STEPS_BETWEEN_CHECKS
        # The logger forgets all values whenever it writes a row.
        for name, value in (self.health.metrics() if self.health else {}).items():
            self.logger.record(name, value)

    def _check(self) -> None:
        self.health = self._current_health()
        for problem, text in self.health.problems.items():
            if problem not in self._warned_of:
                self._warned_of.add(problem)
                warnings.warn(text, stacklevel=1)

    def _current_health(self) -> Health:
        venv = self.training_env
        while isinstance(venv, VecEnvWrapper) and not isinstance(venv, RewardControls):
            venv = venv.venv
        if isinstance(venv, RewardControls):
            return venv.health()
        if not venv.has_attr("intrinsic"):
            raise ValueError(
                "HealthCallback finds no bonus in the model's environment. Wrap that in "
                "IntrinsicRewardVecEnv or IntrinsicRewardWrapper."
            )
        return venv.env_method("health", indices=0)[0]
