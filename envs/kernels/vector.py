"""A Gymnasium vector environment over any kernel task."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ...core.autoreset import on_host, parse_autoreset_mode
from ...core.devices import parse_device
from ...core.extras import import_extra
from ...core.machine import available_memory
from ...core.options import checked
from ..arguments import (
    RenderMode,
    bytes_of,
    check_fits,
    check_int,
    check_reset_mask,
    check_seed,
)
from . import episode
from .actions import flat_actions
from .cpu import CpuLauncher
from .rng import seed_streams
from .task import Array, Task

STATE_FORMAT = 1
MAX_ENVS = 2**20
MAX_BYTES = 2**32  # for the state and one batch of observations
_STEP_MODES = {
    AutoresetMode.SAME_STEP: episode.SAME_STEP,
    AutoresetMode.NEXT_STEP: episode.NEXT_STEP,
    AutoresetMode.DISABLED: episode.NO_AUTORESET,
}


class KernelEnvs(VectorEnv[Any, Any, Any]):
    """N copies of a task, stepped by one kernel launch. `step` returns new arrays.

    In same-step mode `info["final_obs"]` [N, ...] holds the observation that each action led
    to, and `info["_final_obs"]` [N] marks the rows where that ended the episode.

    Args:
        seed: Seeds the random streams until `reset` is given another. None takes entropy.
        device: Where the state lives and the kernel runs: the CPU or a CUDA device.
        as_tensors: Return torch tensors on `device` instead of NumPy arrays.
        num_threads: CPU threads; by default up to torch's count, one per 1,024 environments.
    """

    def __init__(
        self,
        task: Task,
        num_envs: int = 1,
        seed: int | None = None,
        device: torch.device | str = "cpu",
        *,
        as_tensors: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        render_mode: str | None = None,
        num_threads: int | None = None,
    ) -> None:
        obs_space = task.observation_space
        state_bytes = task.world_size * np.dtype(task.world_dtype).itemsize + 8 * task.status_size
        most = min(MAX_ENVS, MAX_BYTES // max(1, state_bytes + bytes_of(obs_space)))
        self.num_envs = check_int("num_envs", num_envs, 1, most)
        check_fits(self.num_envs, bytes_of(obs_space), available_memory(), state_bytes)
        self.device = parse_device(device)
        self.as_tensors = checked("as_tensors", as_tensors, bool)
        self.render_mode = checked("render_mode", render_mode, RenderMode)
        mode = parse_autoreset_mode(autoreset_mode)
        self.metadata = {
            "autoreset_mode": mode,
            "backend": "kernel",
            "success": task.success,
            "render_modes": ["rgb_array"] if task.draw else [],
            "render_fps": 10,
        }
        if task.objective is not None:
            self.metadata["objective"] = task.objective
        if task.goal is not None:
            self.metadata["goal"] = task.goal
        self.single_observation_space, self.single_action_space = obs_space, task.action_space
        self.observation_space = batch_space(obs_space, self.num_envs)
        self.action_space = batch_space(task.action_space, self.num_envs)

        self._task, self._mode, self._started = task, _STEP_MODES[mode], False
        self._launcher = self._make_launcher(num_threads)
        put = self._launcher.put
        self._params = put(task.params)
        self._state: dict[str, Any] = {
            "world": put(np.zeros((self.num_envs, task.world_size), task.world_dtype)),
            "status": put(np.zeros((self.num_envs, task.status_size), np.int64)),
            "rng": put(seed_streams(check_seed(seed), self.num_envs)),
            "ended": put(np.zeros(self.num_envs, np.bool_)),
        }
        discrete = isinstance(task.action_space, spaces.Discrete)
        action_shape = (self.num_envs, math.prod(task.action_space.shape or ()))
        self._no_actions = put(np.zeros(action_shape, np.int64 if discrete else np.float32))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Start new episodes: everywhere, or where `options["reset_mask"]` [N] is true.

        `seed` is one integer for the batch, or one per environment.
        """
        mask = self._reset_mask(options or {})
        if seed is not None:
            self._reseed(seed, mask)
        restart = self._launcher.put(mask)
        self._state["ended"] &= ~restart
        obs = self._launch(episode.RESET, restart, self._no_actions)[0]
        self._started = True
        return obs, {}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Returns observations [N, ...], float64 rewards [N], two flags [N] and the info."""
        self._require_started("step")
        ended = self._state["ended"]
        if self._mode == episode.NO_AUTORESET and self._launcher.on_host and ended.any():
            raise ResetNeeded(
                f"Autoreset is disabled and environment {ended.argmax()} has ended: "
                'call reset(options={"reset_mask": terminated | truncated}) first.'
            )
        actions = flat_actions(actions, self._task.action_space, self._no_actions)
        obs, final_obs, reward, terminated, truncated = self._launch(self._mode, ended, actions)
        info = {}
        if self._mode == episode.SAME_STEP:
            info = {"final_obs": final_obs, "_final_obs": terminated | truncated}
        return obs, reward, terminated, truncated, info

    def step_into(
        self, actions: Any, obs: Any, final_obs: Any, reward: Any, terminated: Any, truncated: Any
    ) -> None:
        """A step for our own agents, which checks nothing, allocates nothing and never waits.

        All arguments are C-contiguous: NumPy arrays on the CPU and tensors on CUDA, whatever
        `as_tensors` says. `reset` must have been called. The state keeps its addresses for as
        long as the batch lives, also through `reset` and `load_state_dict`.

        Args:
            actions: Valid actions: int64 [N] if discrete, else float32 [N, *action shape].
            obs: Gets the observations to act on next, [N, *obs shape] in the space's dtype.
            final_obs: Like `obs`, and apart from it. In same-step mode every row gets the
                observation that its action led to. The other modes leave it alone.
            reward: float64 [N], or float32 [N], for which the kernel is compiled once more.
            terminated: bool [N].
            truncated: bool [N].

        :meta private:
        """
        outputs = obs, final_obs, reward, terminated, truncated
        self._launch_into(self._mode, self._state["ended"], actions, *outputs)

    @property
    def can_step_into(self) -> bool:
        """False in a subclass with a `step` of its own, which `step_into` would bypass.

        :meta private:
        """
        return getattr(self.step, "__func__", None) is KernelEnvs.step

    def state_tensors(self) -> list[torch.Tensor]:
        """The state itself, not a copy of it.

        :meta private:
        """
        return [torch.as_tensor(values) for values in self._state.values()]

    def observe(self) -> Any:
        """The present observations [N, ...]. Changes nothing."""
        self._require_started("observe")
        nobody = self._launcher.put(np.zeros(self.num_envs, np.bool_))
        return self._launch(episode.RESET, nobody, self._no_actions)[0]

    def metrics(self) -> dict[str, float]:
        """The task's own measures over all steps so far, such as Crafter's score; often none."""
        return {}

    def render(self) -> tuple[Array, ...]:
        """One RGB frame per environment, each uint8 [height, width, 3]."""
        self._require_started("render")
        if self._task.draw is None:
            raise ValueError(f"{self._task.family} cannot be rendered: its Task has no `draw`.")
        params = on_host(self._params)
        rows = zip(on_host(self._state["world"]), on_host(self._state["status"]), strict=True)
        return tuple(self._task.draw(params, world, status) for world, status in rows)

    def state_dict(self) -> dict[str, Any]:
        """A copy of the whole state, random streams included, as CPU tensors and plain values."""
        return {
            "format_version": STATE_FORMAT,
            "family": self._task.family,
            "params": np.asarray(self._task.params).tolist(),
            "started": self._started,
            **{name: torch.tensor(on_host(values)) for name, values in self._state.items()},
        }

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Continue from a `state_dict` of the same task and size, saved on any device."""
        version = state.get("format_version")
        if version != STATE_FORMAT:
            raise ValueError(f"The state has format {version}; this version reads {STATE_FORMAT}.")
        own = self.state_dict()
        if missing := sorted(own.keys() - state.keys()):
            raise ValueError(f"The state lacks {', '.join(missing)}.")
        if state["family"] != own["family"] or list(state["params"]) != own["params"]:
            raise ValueError(
                f"The state is of another task: {state['family']} with settings "
                f"{state['params'][:8]}, not {own['family']} with {own['params'][:8]}."
            )
        arrays = {name: torch.as_tensor(state[name]) for name in self._state}
        for name, values in arrays.items():
            if (values.shape, values.dtype) != (own[name].shape, own[name].dtype):
                raise ValueError(
                    f"The state's {name} is {values.dtype} {list(values.shape)}, but "
                    f"num_envs={self.num_envs} needs {own[name].dtype} {list(own[name].shape)}."
                )
        if self._mode == episode.SAME_STEP and arrays["ended"].any():
            raise ValueError("The state has episodes waiting for a reset; same-step mode has none.")
        for name, values in arrays.items():
            self._state[name][...] = self._launcher.put(values)
        self._started = bool(state["started"])

    def _make_launcher(self, num_threads: int | None) -> Any:
        if num_threads is not None:
            num_threads = check_int("num_threads", num_threads, 1, 1024)
        if self.device.type == "cpu":
            return CpuLauncher(self._task.rules, self.num_envs, num_threads)
        if self.device.type != "cuda":
            raise ValueError(f"A kernel's device is one of 'cpu', 'cuda', not '{self.device}'.")
        import_extra("numba_cuda", "cuda", "Running kernels on CUDA")
        from .cuda import CudaLauncher

        return CudaLauncher(self._task.rules, self.num_envs, self.device)

    def _launch(self, mode: int, ended: Any, actions: Any) -> list[Any]:
        """Returns obs, final_obs, reward, terminated and truncated, as the caller wants them."""
        count, empty, space = self.num_envs, self._launcher.empty, self._task.observation_space
        obs = empty((count, *(space.shape or ())), space.dtype)
        final_obs = empty(obs.shape, space.dtype) if mode == episode.SAME_STEP else obs
        outcome = empty((count,), np.float64), empty((count,), np.bool_), empty((count,), np.bool_)
        results = [obs, final_obs, *outcome]
        self._launch_into(mode, ended, actions, *results)
        if self.as_tensors != self._launcher.on_host:
            return results
        return list(map(torch.from_numpy if self.as_tensors else on_host, results))

    def _launch_into(
        self, mode: int, ended: Any, actions: Any, obs: Any, final_obs: Any, *outcome: Any
    ) -> None:
        count = self.num_envs
        state = self._state["world"], self._state["status"], self._state["rng"]
        flat = actions.reshape(count, -1), obs.reshape(count, -1), final_obs.reshape(count, -1)
        self._launcher.launch(mode, (self._params, *state, ended, *flat, *outcome))

    def _reset_mask(self, options: Mapping[str, Any]) -> Any:
        if unknown := [name for name in options if name != "reset_mask"]:
            raise ValueError(f"The only reset option is 'reset_mask', got {unknown[0]!r}.")
        if "reset_mask" not in options:
            return np.ones(self.num_envs, np.bool_)
        mask = check_reset_mask(options["reset_mask"], self.num_envs)
        if not self._started and not mask.all():
            raise ResetNeeded("The first reset must include every environment.")
        return mask

    def _reseed(self, seed: Any, mask: Any) -> None:
        chosen = on_host(mask).copy()
        if np.ndim(seed) == 0:
            streams = seed_streams(check_seed(seed), self.num_envs)
        elif len(seed) == self.num_envs:
            streams = np.concatenate([seed_streams(check_seed(each), 1) for each in seed])
            chosen &= [each is not None for each in seed]
        else:
            raise ValueError(f"Got {len(seed)} seeds for {self.num_envs} environments.")
        kept = on_host(self._state["rng"])
        self._state["rng"][...] = self._launcher.put(np.where(chosen[:, None], streams, kept))

    def _require_started(self, method: str) -> None:
        if not self._started:
            raise ResetNeeded(f"Call reset() before {method}().")
