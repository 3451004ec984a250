"""Finds a mistake in `env.metrics` before the run starts."""

from collections.abc import Sequence

from gymnasium.vector import VectorEnv

from ...core.options import unknown
from ...envs.batching import metrics_of
from ...envs.info_metrics import info_keys
from . import coverage


def require_reported(envs: VectorEnv, keys: Sequence[str], max_steps: int) -> None:
    """Play random actions until `envs` have reported every key, or refuse after a whole episode."""
    if taken := sorted(set(keys) & {*coverage.NAMES, "return", "success"}):
        raise ValueError(f"env.metrics: every run has a measure {taken[0]!r}. Rename your key.")
    missing, seen = set(keys), set()
    envs.reset()
    envs.action_space.seed(0)
    for _ in range(max_steps):
        _, _, terminated, truncated, info = envs.step(envs.action_space.sample())
        missing -= metrics_of(envs).keys()
        seen |= info_keys(info)
        if not missing or (terminated | truncated).any():
            break
    if missing:
        found = unknown("info key", min(missing), seen - missing) if seen - missing else ""
        raise ValueError(
            f"env.metrics: no step of a whole episode had a finite info[{min(missing)!r}]. Report "
            f"it at least on each episode's last step. {found}".strip()
        )
