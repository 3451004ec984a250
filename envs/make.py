"""One entry point for every environment."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

import gymnasium as gym
import torch
from gymnasium.vector import AutoresetMode, VectorEnv

from ..core.autoreset import parse_autoreset_mode
from ..core.devices import parse_device
from ..core.options import checked
from .arguments import check_seed, near_matches
from .batching import Wrap
from .captions.choice import choose_captioning
from .captions.words import Captioner
from .captions.wrappers import CaptionedKernelEnvs
from .kernels.grid.ids import GRID_TASKS
from .kernels.registry import NAMESPACE, OTHER_TASKS, USER_TASKS, kernel_ids, make_kernel_envs
from .reference import make_reference_envs
from .tensors import TensorEnvs


def make_envs(
    env_id: str,
    num_envs: int = 1,
    seed: int | None = 0,
    device: torch.device | str = "cpu",
    *,
    backend: str = "auto",
    as_tensors: bool = False,
    autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    captions: bool | str | Captioner = False,
    env_wrappers: Sequence[Wrap] | Wrap = (),
    info_metrics: Sequence[str] | str = (),
    **env_kwargs: Any,
) -> VectorEnv[Any, Any, Any]:
    """A batch of environments for any Gymnasium ID, on a compiled kernel where one exists.

    Its `metadata` holds `autoreset_mode`, `backend` ("kernel" or "reference") and `success`:
    "positive_reward" if an episode succeeds by ending on a reward above zero, "terminated" if it
    succeeds by terminating, and None if the task defines no success.

    Args:
        seed: Used by the first `reset`, unless that is given its own.
        device: Where kernels run, and where tensors are returned.
        backend: "kernel" or "reference" insists on the kernel or on the original package.
            "auto" leaves the classic control tasks on Gymnasium.
        as_tensors: Return torch tensors on `device` instead of NumPy arrays.
        autoreset_mode: An `AutoresetMode`, or "same_step", "next_step" or "disabled".
        captions: Describe each step in its info, for the language rewards: True for the suite's
            own captioner, or a function of (obs, action, next_obs, info). The metadata then
            holds `caption_vocabulary`, if the events are few enough to list.
        env_wrappers: Functions that wrap one environment, the innermost first. Kernels take none,
            so with them "auto" chooses the original package. A task that defines success then
            reports it in `info["is_success"]`, and the metadata's `success` is "is_success".
        info_metrics: Keys of the steps' info, nested ones as "outer.inner". `envs.metrics()` then
            gives the last, mean and highest value of an episode. Kernels have no such info.
        **env_kwargs: Options of the environment itself. Kernels also take `num_threads`, and
            the others `num_workers`: processes to step them in, where 0 means this one.
    """
    if not isinstance(env_id, str):
        raise ValueError(f"env_id must be a string such as 'CartPole-v1', got {env_id!r}.")
    checked("backend", backend, Literal["auto", "kernel", "reference"])
    seed, device = check_seed(seed), parse_device(device)
    as_tensors, mode = checked("as_tensors", as_tensors, bool), parse_autoreset_mode(autoreset_mode)
    env_wrappers = _listed("env_wrappers", env_wrappers, "function", callable)
    info_metrics = _listed("info_metrics", info_metrics, "string", lambda key: isinstance(key, str))
    env_id, on_kernel = _choose_backend(env_id, backend)
    if on_kernel and env_wrappers:
        _require_original(env_id, backend)
        on_kernel = False
    if on_kernel and info_metrics:
        advice = ' Choose the backend "reference".' if _has_original(env_id) else ""
        raise ValueError(f"{env_id} runs on a kernel, whose steps have no info to log.{advice}")

    captioning = choose_captioning(env_id, captions)
    if on_kernel:
        envs = make_kernel_envs(
            env_id, num_envs, seed, device, as_tensors=as_tensors, autoreset_mode=mode, **env_kwargs
        )
        if captioning and captioning.captioner:
            envs = CaptionedKernelEnvs(envs, captioning.captioner)
        elif captioning and captioning.captioner_of:
            envs = CaptionedKernelEnvs(envs, captioning.captioner_of(envs))
    else:
        wrap = captioning.wrap if captioning else None
        additions = (wrap, env_wrappers, info_metrics)
        envs = make_reference_envs(env_id, num_envs, seed, mode, env_kwargs, *additions)
        envs = TensorEnvs(envs, device) if as_tensors else envs
    if captioning:
        envs.metadata["caption_vocabulary"] = captioning.vocabulary
    return envs


def _listed(name: str, value: Any, kind: str, fits: Callable[[Any], bool]) -> list[Any]:
    """The items of an argument that takes one or several."""
    if value is None:
        return []
    items = list(value) if isinstance(value, Iterable) and not fits(value) else [value]
    if not all(map(fits, items)):
        raise ValueError(f"{name} must be a {kind} or a list of them, not {value!r:.200}.")
    return items


def _has_original(name: str) -> bool:
    return name in gym.registry or name in GRID_TASKS


def _require_original(name: str, backend: str) -> None:
    cause = "Wrappers go around single environments, and a kernel steps a whole batch at once."
    if not _has_original(name):
        raise ValueError(f"{cause} {name} exists only as a kernel.")
    if backend == "kernel":
        raise ValueError(f'{cause} Choose the backend "reference" or "auto" for {name}.')


def _choose_backend(env_id: str, backend: str) -> tuple[str, bool]:
    """The ID without our namespace, and whether it runs on a kernel."""
    name = env_id.removeprefix(f"{NAMESPACE}/")
    if name not in kernel_ids():
        if backend == "kernel":
            raise ValueError(
                f"There is no kernel for {env_id!r}.{near_matches(name, kernel_ids())}"
            )
        return env_id, False
    if backend == "reference":
        if not _has_original(name):
            raise ValueError(f"{name} exists only as a kernel.")
        return name, False
    # An ID that Gymnasium's registry has outside our namespace is Gymnasium's own or the user's.
    is_replaced = env_id in OTHER_TASKS and env_id in gym.registry and env_id not in USER_TASKS
    return name, backend == "kernel" or not is_replaced
