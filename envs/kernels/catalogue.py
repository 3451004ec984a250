"""From an ID and keyword options to a task."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from ..arguments import check_options, near_matches
from .task import Task

_BATCH_OPTIONS = ("as_tensors", "autoreset_mode", "render_mode", "num_threads")


def split_options(
    env_id: str, tasks: Mapping[str, Callable[..., Task]], options: Mapping[str, Any]
) -> tuple[Task, dict[str, Any]]:
    """The task built with its own options, and the remaining options, which are the batch's."""
    if env_id not in tasks:
        raise ValueError(f"There is no kernel for {env_id!r}.{near_matches(str(env_id), tasks)}")
    own = inspect.signature(tasks[env_id]).parameters
    hint = 'For other options of `minigrid`, pass backend="reference" to make_envs.'
    check_options(env_id, options, [*own, *_BATCH_OPTIONS], hint if "MiniGrid" in env_id else "")
    task = tasks[env_id](**{name: value for name, value in options.items() if name in own})
    return task, {name: value for name, value in options.items() if name not in own}
