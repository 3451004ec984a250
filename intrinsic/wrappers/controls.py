"""What a user can do with any wrapper: look at its reward, freeze it, save it and load it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from ...core.files import load_safely, save_atomically
from ..engine.health import Health
from ..engine.reward import IntrinsicReward
from .online import OnlineReward


class RewardControls:
    """The methods that all wrappers offer."""

    _online: OnlineReward

    @property
    def intrinsic(self) -> IntrinsicReward:
        """The reward."""
        return self._online.reward

    @property
    def intrinsic_metrics(self) -> dict[str, float]:
        """What the reward's latest update returned."""
        return self._online.metrics

    def health(self) -> Health:
        """What the bonus has been doing lately, as figures and plain warnings."""
        return self.intrinsic.health()

    def train(self, mode: bool = True) -> Self:
        """Go on learning from the steps that arrive."""
        self.intrinsic.train(mode)
        return self

    def eval(self) -> Self:
        """Keep scoring steps, but freeze all lifelong state."""
        return self.train(False)

    def state_dict(self) -> dict[str, Any]:
        """The reward's state, and the steps that it has not trained on yet."""
        return self._online.state_dict()

    def load_state_dict(self, state: Mapping[str, Any], *, lifelong_only: bool = False) -> None:
        """Continue from `state`. `lifelong_only` allows another number of environments."""
        self._online.load_state_dict(state, lifelong_only)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `state_dict()` to a file, whole or not at all."""
        save_atomically(self.state_dict(), Path(path))

    def load(self, path: str | os.PathLike[str], *, lifelong_only: bool = False) -> Self:
        """Continue from a file that `save` wrote. No code in it is ever run."""
        self.load_state_dict(load_safely(Path(path)), lifelong_only=lifelong_only)
        return self
