"""Every ID that has a kernel, also as `wanderlust/<ID>` for `gymnasium.make_vec`."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, overload

import gymnasium as gym

from ...core.options import parameters_of
from .catalogue import BATCH_OPTIONS, split_options
from .classic.ids import CLASSIC_TASKS
from .crafter.envs import CrafterEnvs
from .crafter.rules import CRAFTER_TASKS
from .deep_sea import deep_sea
from .grid.envs import GridEnvs
from .grid.ids import GRID_TASKS
from .pantry import pantry
from .point_maze import point_maze
from .task import Task
from .trial import try_out
from .vector import KernelEnvs

NAMESPACE = "wanderlust"
# Where Gymnasium's registry has one of these IDs too, its environment is the default.
OTHER_TASKS = {
    "DeepSea-v0": deep_sea,
    "PointMaze-v0": point_maze,
    "Pantry-v0": pantry,
    **CLASSIC_TASKS,
    **CRAFTER_TASKS,
}
KERNEL_IDS = (*GRID_TASKS, *OTHER_TASKS)  # the shipped ones
USER_TASKS: dict[str, Callable[..., Task]] = {}
_RESERVED = {
    *("env_id", "num_envs", "seed", "device", "backend"),
    *("captions", "env_wrappers", "info_metrics"),
    *BATCH_OPTIONS,
}
_Source = TypeVar("_Source", bound=Task | Callable[..., Task])


@overload
def register_kernel(env_id: str) -> Callable[[_Source], _Source]: ...
@overload
def register_kernel(env_id: str, task: _Source) -> _Source: ...
def register_kernel(env_id: str, task: Any = None) -> Any:
    """Make a task available under `env_id`. Works as a decorator or as a call.

    It takes the place of any earlier kernel of that ID, a shipped one included.

    Args:
        task: A `Task`, or a function that returns one. The function's arguments become the
            environment's options, and are checked against their annotations.
    """
    if not isinstance(env_id, str) or not re.fullmatch(r"\w[\w.-]*", env_id):
        raise ValueError(
            f"An ID is letters, digits, '_', '.' and '-', as in 'Pond-v0': {env_id!r}."
        )

    def register(source: Any) -> Any:
        make_task: Any = (lambda: source) if isinstance(source, Task) else source
        if not (isinstance(source, Task) or callable(source)):
            raise ValueError(f"{env_id} needs a Task or a function that returns one: {source!r}.")
        if taken := sorted(_RESERVED & parameters_of(make_task).keys()):
            raise ValueError(f"make_envs keeps {taken[0]!r} for itself. Rename {env_id}'s option.")
        _register_with_gymnasium(env_id)
        USER_TASKS[env_id] = make_task
        return source

    return register if task is None else register(task)


def kernel_ids() -> list[str]:
    return [*KERNEL_IDS, *USER_TASKS]


def make_kernel_envs(
    env_id: str, num_envs: int = 1, seed: int | None = None, device: Any = "cpu", **options: Any
) -> KernelEnvs:
    if env_id in USER_TASKS:
        task, batch_options = split_options(env_id, USER_TASKS, options)
        task = replace(task, family=task.family or env_id)
        envs = KernelEnvs(task, num_envs, seed, device, **batch_options)
        try_out(env_id, task)
        return envs
    if env_id in GRID_TASKS:
        return GridEnvs(env_id, num_envs, seed, device, **options)
    task, batch_options = split_options(env_id, OTHER_TASKS, options)
    batch = CrafterEnvs if env_id in CRAFTER_TASKS else KernelEnvs
    return batch(task, num_envs, seed, device, **batch_options)


def _register_with_gymnasium(env_id: str) -> None:
    if f"{NAMESPACE}/{env_id}" not in gym.registry:
        gym.register(
            f"{NAMESPACE}/{env_id}",
            vector_entry_point=f"{__name__}:{make_kernel_envs.__name__}",
            kwargs={"env_id": env_id},
        )


for _shipped in KERNEL_IDS:
    _register_with_gymnasium(_shipped)
