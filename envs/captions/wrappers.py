"""Runs a captioner on each step, and puts its words into the info."""

import copy
from collections.abc import Mapping
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import VectorWrapper

from ...core.autoreset import on_host
from ...core.captions import FIRST_STATE_CAPTION, first_state_of, mission_in
from ..kernels.vector import KernelEnvs
from .batched import BatchCaptioner, describe_batch
from .minigrid import MiniGridCaptioner
from .words import Captioner, checked_captions


class CaptionedEnv(gym.Wrapper[Any, Any, Any, Any]):
    """One environment of a batch."""

    def __init__(self, env: gym.Env[Any, Any], captioner: Captioner) -> None:
        super().__init__(env)
        self._captioner = captioner

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        obs, info = self.env.reset(seed=seed, options=options)
        self._obs = copy.deepcopy(obs)
        state = first_state_of(self._captioner, obs)
        return obs, info if state is None else {**info, FIRST_STATE_CAPTION: str(state)}

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        obs, reward, terminated, truncated, info = self.env.step(action)
        captions = checked_captions(self._captioner(self._obs, action, obs, info))
        captions |= mission_in(self._obs)
        self._obs = copy.deepcopy(obs)
        return obs, reward, terminated, truncated, {**info, **captions}


class CaptionedKernelEnvs(VectorWrapper):
    """A kernel's batch, which can still be saved. Captions are made on the host."""

    env: KernelEnvs

    def __init__(self, envs: KernelEnvs, captioner: Captioner) -> None:
        if isinstance(captioner, MiniGridCaptioner) and getattr(envs, "shows_pixels", False):
            raise ValueError(
                "MiniGrid's captions are read from the symbolic view: leave out pixels_per_tile."
            )
        super().__init__(envs)
        self.metadata = dict(envs.metadata)
        self._captioner = captioner
        self._obs = np.empty(0)
        self._waiting = np.zeros(self.num_envs, np.bool_)  # for a reset, which is no event

    def reset(self, *, seed: Any = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        obs, info = self.env.reset(seed=seed, options=options)
        self._obs = on_host(obs).copy()
        begun = np.broadcast_to(on_host((options or {}).get("reset_mask", True)), self.num_envs)
        self._waiting &= ~begun
        return obs, info | self._first_states(begun)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        obs, reward, terminated, truncated, info = self.env.step(actions)
        successors = on_host(info.get("final_obs", obs))
        captions = describe_batch(self._captioner, self._obs, on_host(actions), successors)
        for key, texts in captions.items():
            texts[self._waiting] = None
            info |= {key: texts, f"_{key}": ~self._waiting}
        self._obs = on_host(obs).copy()
        begun = done = on_host(terminated | truncated)
        if "final_obs" not in info:
            begun, self._waiting = self._waiting, done
        return obs, reward, terminated, truncated, info | self._first_states(begun)

    def observe(self) -> Any:
        return self.env.observe()

    def metrics(self) -> dict[str, float]:
        return self.env.metrics()

    def state_dict(self) -> dict[str, Any]:
        return self.env.state_dict()

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        self.env.load_state_dict(state)
        self._waiting = on_host(state["ended"]).copy()
        if state["started"]:
            self._obs = on_host(self.env.observe())

    def _first_states(self, begun: np.ndarray) -> dict[str, np.ndarray]:
        """The info on the present states of the episodes that have just `begun` [N]."""
        if not begun.any() or not hasattr(self._captioner, "first_state"):
            return {}
        texts = np.full(self.num_envs, None)
        if isinstance(self._captioner, BatchCaptioner):
            texts[begun] = self._captioner.describe_states(self._obs[begun])
        else:
            texts[begun] = [first_state_of(self._captioner, obs) for obs in self._obs[begun]]
        return {FIRST_STATE_CAPTION: texts, f"_{FIRST_STATE_CAPTION}": begun.copy()}
