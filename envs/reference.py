"""Batches of environments that run on their original packages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import gymnasium as gym
from gymnasium.vector import AutoresetMode, VectorWrapper

from ..core.extras import is_installed
from .arguments import check_int, check_reset_mask, near_matches
from .batching import Batch, Envs, Wrap, metrics_of
from .info_metrics import InfoAsFloats, InfoMetrics
from .kernels.registry import NAMESPACE, kernel_ids
from .suites import atari, control, crafter, nethack, procgen, registered
from .suites.native import NativeEnvs

MAX_ENVS = 4096
# By the start of the ID. A suite's `make` may set "success" in its metadata.
_SUITES: dict[str, Callable[[str, Batch, dict[str, Any]], Envs]] = {
    "ALE/": atari.make,
    "procgen/": procgen.make,
    "NetHack": nethack.make,
    "MiniHack-": nethack.make,
    "Crafter": crafter.make,
    "dm_control/": control.make,
}


class ReferenceEnvs(VectorWrapper):
    """Gives a vector environment its own metadata, and a seed for its first reset."""

    def __init__(self, envs: Envs, seed: int | None, mode: AutoresetMode) -> None:
        super().__init__(envs)
        self.metadata = {"success": None, **envs.metadata}
        self.metadata.update(backend="reference", autoreset_mode=mode)
        self._first_seed = seed

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if options is not None:
            options = dict(options)  # Gymnasium removes "reset_mask" from the dict it is given
            if "reset_mask" in options:
                options["reset_mask"] = check_reset_mask(options["reset_mask"], self.num_envs)
        result = self.env.reset(seed=self._first_seed if seed is None else seed, options=options)
        self._first_seed = None
        return result

    def metrics(self) -> dict[str, float]:
        """The suite's own measures over all steps so far, such as Crafter's score; often none."""
        return metrics_of(self.env)


def make_reference_envs(
    env_id: str,
    num_envs: int,
    seed: int | None,
    mode: AutoresetMode,
    options: dict[str, Any],
    wrap: Wrap | None = None,
    wrappers: Sequence[Wrap] = (),
    info_metrics: Sequence[str] = (),
) -> Envs:
    options = dict(options)
    num_envs = check_int("num_envs", num_envs, 1, MAX_ENVS)
    reading = [partial(InfoAsFloats, keys=info_metrics)] if info_metrics else []
    num_workers = options.pop("num_workers", None)
    batch = Batch(num_envs, mode, num_workers, wrap, [*wrappers, *reading], bool(wrappers))
    suites = (make for start, make in _SUITES.items() if env_id.startswith(start))
    envs = next(suites, registered.make)(env_id, batch, options)
    if envs is None:
        raise ValueError(
            f"Unknown environment {env_id!r}.{near_matches(env_id, _known_ids())} "
            f"The IDs of the optional suites start with {', '.join(_SUITES)}. An ID of your own "
            "must be registered first, which imports=[FILE] does on the command line."
        )
    if wrappers and isinstance(envs.unwrapped, NativeEnvs):
        envs.close()
        raise ValueError(
            f"{env_id} steps its whole batch in C++, so it has no single environments to wrap. "
            "Use its own options, such as those in env.kwargs, in place of wrappers."
        )
    envs = ReferenceEnvs(envs, seed, mode)
    return InfoMetrics(envs, info_metrics) if info_metrics else envs


def _known_ids() -> list[str]:
    """Those of all installed suites, which this imports."""
    known = [*kernel_ids(), *crafter.IDS]
    for package, suite in [("envpool", procgen), ("dm_control", control), ("minihack", nethack)]:
        if is_installed(package):
            known += suite.ids()
    return known + [name for name in gym.registry if not name.startswith(f"{NAMESPACE}/")]
