"""Numbers from the `info` of an environment's steps, summed up by episode."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import VectorWrapper

from ..core.autoreset import on_host
from .batching import Envs, metrics_of
from .suites.native import NativeEnvs

COPY = "metric/"


class InfoAsFloats(gym.Wrapper[Any, Any, Any, Any]):
    """Around one environment. Copies each of `keys` in a step's info to a float.

    A batch gives a key the type of the first value, so one environment's 0 would cut another's 0.5.
    """

    def __init__(self, env: gym.Env[Any, Any], keys: Sequence[str]) -> None:
        super().__init__(env)
        self._keys = keys

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        obs, reward, terminated, truncated, info = self.env.step(action)
        found = {key: value for key in self._keys if (value := _find(info, key)) is not None}
        copies = {COPY + key: _as_float(key, x) for key, x in found.items()}
        return obs, reward, terminated, truncated, info | copies


class InfoMetrics(VectorWrapper):
    """Around a batch. `metrics()` gives three figures for each of `keys` that has been reported.

    KEY is the last value of an episode, KEY/mean the mean of its values, and KEY/max the highest.
    Each is averaged over the environments' latest finished episodes that had a finite value. An
    environment without such an episode counts with the one that is running.
    """

    def __init__(self, envs: Envs, keys: Sequence[str]) -> None:
        super().__init__(envs)
        self.metadata = dict(envs.metadata)
        if taken := sorted(metrics_of(envs).keys() & set(keys)):
            raise ValueError(f"The suite logs a measure {taken[0]!r} itself. Leave that key out.")
        prefix = "" if isinstance(envs.unwrapped, NativeEnvs) else COPY
        self._series = {key: _Series(prefix + key, self.num_envs) for key in keys}

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        results = self.env.reset(seed=seed, options=options)
        mask = on_host((options or {}).get("reset_mask", True))
        for series in self._series.values():
            series.restart(np.broadcast_to(mask, self.num_envs))
        return results

    def step(self, actions: Any) -> Any:
        results = self.env.step(actions)
        *_, terminated, truncated, info = results
        for series in self._series.values():
            series.add(info)
            series.add(info.get("final_info", {}))
            series.end(terminated | truncated)
        return results

    def metrics(self) -> dict[str, float]:
        own = {
            key + suffix: value
            for key, series in self._series.items()
            for suffix, value in series.summary().items()
        }
        return metrics_of(self.env) | own


class _Series:
    """One key's values in the running and in the latest finished episode of N environments."""

    def __init__(self, name: str, num_envs: int) -> None:
        self._name = name
        self._count, self._last, self._total, self._highest = np.zeros((4, num_envs))
        self._finished = np.full((3, num_envs), np.nan)

    def add(self, info: Mapping[str, Any]) -> None:
        if self._name not in info:
            return
        is_given = info[f"_{self._name}"] & np.isfinite(info[self._name])
        values = info[self._name][is_given]
        earlier = np.where(self._count > 0, self._highest, -np.inf)[is_given]
        self._last[is_given], self._highest[is_given] = values, np.maximum(earlier, values)
        self._total[is_given] += values
        self._count += is_given

    def end(self, done: np.ndarray) -> None:
        if (ended := done & (self._count > 0)).any():
            self._finished[:, ended] = self._running()[:, ended]
            self.restart(ended)

    def restart(self, mask: np.ndarray) -> None:
        """Forget the running episodes where `mask` [N] is true."""
        self._count[mask] = self._total[mask] = 0

    def summary(self) -> dict[str, float]:
        latest = np.where(np.isnan(self._finished), self._running(), self._finished)
        if np.isnan(latest).all():
            return {}
        return dict(zip(("", "/mean", "/max"), np.nanmean(latest, 1).tolist(), strict=True))

    def _running(self) -> np.ndarray:
        """[3, N], the last, mean and highest value, or NaN where there is none yet."""
        figures = [self._last, self._total / np.maximum(self._count, 1), self._highest]
        return np.where(self._count > 0, figures, np.nan)


def info_keys(info: Mapping[str, Any]) -> set[str]:
    """The environments' own keys in a batch's info, nested ones as "outer.inner"."""
    keys = set()
    for key, value in info.items():
        if key == "final_info":
            keys |= info_keys(value)
        elif isinstance(value, Mapping):
            keys |= {f"{key}.{inner}" for inner in info_keys(value)}
        elif not str(key).startswith(("_", COPY, "final_obs")):
            keys.add(str(key))
    return keys


def _find(info: Any, key: str) -> Any:
    if not isinstance(info, Mapping):
        return None
    outer, dot, inner = key.partition(".")
    return _find(info.get(outer), inner) if dot and key not in info else info.get(key)


def _as_float(key: str, value: Any) -> float:
    array = np.asarray(None if isinstance(value, list | tuple) else value)
    if array.size != 1 or array.dtype.kind not in "biuf":
        raise ValueError(f"info[{key!r}] must be one number to be logged, not {value!r:.80}.")
    return float(array.item())
