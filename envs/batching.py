"""Turns a maker of single environments into a vector environment."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv

from ..core.machine import available_cores, available_memory
from .arguments import bytes_of, check_fits, check_int
from .workers import WorkerEnvs

Envs = VectorEnv[Any, Any, Any]
Wrap = Callable[[gym.Env[Any, Any]], gym.Env[Any, Any]]
MAX_WORKERS = 256


class Batch(NamedTuple):
    """How many environments to run, and how. Without `num_workers`, each suite chooses."""

    num_envs: int
    mode: AutoresetMode
    num_workers: int | None
    wrap: Wrap | None = None  # goes around each environment
    wrappers: Sequence[Wrap] = ()  # the user's, and then those that read what they give
    alters_task: bool = False  # some of `wrappers` are the user's

    def of(self, make_env: Callable[[], gym.Env[Any, Any]], *, slow: bool) -> Envs:
        """By default, slow environments spread over all cores and others stay in this process."""
        wrappers = [*([self.wrap] if self.wrap else []), *self.wrappers]
        make_env = partial(_member, make_env, wrappers, self.num_envs, available_memory())
        if self.num_workers is not None:
            workers = check_int("num_workers", self.num_workers, 0, MAX_WORKERS)
        else:
            can_start_workers = not multiprocessing.current_process().daemon
            workers = min(own_cores(), MAX_WORKERS, self.num_envs)
            workers = workers if slow and can_start_workers and workers > 1 else 0
        if workers:
            return WorkerEnvs(make_env, self.num_envs, min(workers, self.num_envs), self.mode)
        envs = SyncVectorEnv([make_env] * self.num_envs, autoreset_mode=self.mode)
        envs.metadata = dict(envs.metadata)  # Gymnasium 1.2 shares it with the environment's class
        return envs

    def num_threads(self) -> int:
        """For suites that step a batch on their own threads, which stand in for workers."""
        cores = min(own_cores(), MAX_WORKERS)
        workers = cores if self.num_workers is None else self.num_workers
        return max(1, min(check_int("num_workers", workers, 0, MAX_WORKERS), self.num_envs))


def own_cores() -> int:
    """This process's share of the cores, where several train together on one machine."""
    return max(1, available_cores() // int(os.environ.get("LOCAL_WORLD_SIZE", "1")))


def wrapped(env: gym.Env[Any, Any], wrappers: Sequence[Wrap]) -> gym.Env[Any, Any]:
    """`env` inside `wrappers`, of which the first is the innermost."""
    for wrap in wrappers:
        env = wrap(env)
    return env


def _member(
    make_env: Callable[[], gym.Env[Any, Any]], wrappers: Sequence[Wrap], num_envs: int, memory: int
) -> gym.Env[Any, Any]:
    """One environment of a batch. The first already shows whether all of them will fit."""
    env = wrapped(make_env(), wrappers)
    check_fits(num_envs, bytes_of(env.observation_space), memory)
    return env


def reported(info: dict[str, Any], key: str) -> list[np.ndarray]:
    """Every value of `key` in a vector step's info, also from episodes that were just reset."""
    parts = [part for part in (info, info.get("final_info", {})) if key in part]
    return [value for part in parts for value in part[key][part[f"_{key}"]]]


def metrics_of(envs: Envs) -> dict[str, float]:
    """`envs.metrics()`, or none from a batch without that method, such as Gymnasium's own."""
    return getattr(envs, "metrics", dict)()
