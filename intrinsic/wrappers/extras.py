"""Calls a user's `extras=` function, once for each environment's transition."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

ExtrasFunction = Callable[[Any, Any, Any, Mapping[str, Any]], Mapping[str, Any] | str]
"""One environment's (obs, action, next_obs, info) to named values, or to a caption."""


class ExtrasSource:
    """Remembers whole observations, since the function may want the text that rewards leave out."""

    def __init__(self, function: ExtrasFunction) -> None:
        if not callable(function):
            raise ValueError("extras must be a function of (obs, action, next_obs, info).")
        self.function = function
        self._obs: Sequence[Any] = ()

    def show(self, obs: Sequence[Any]) -> None:
        """Note the observation that each environment's next action is chosen on."""
        self._obs = copy.deepcopy(obs)

    def describe(
        self, actions: Sequence[Any], next_obs: Sequence[Any], infos: Sequence[Mapping[str, Any]]
    ) -> dict[str, np.ndarray]:
        """One value per environment for each argument, to arrays [1, N, ...]."""
        results = map(self.function, self._obs, actions, next_obs, infos)
        rows = [{"caption": row} if isinstance(row, str) else row for row in results]
        for row in rows:
            if not isinstance(row, Mapping) or row.keys() != rows[0].keys():
                raise ValueError(f"extras must return a caption, or always the same keys: {row!r}.")
        return {key: np.array([[row[key] for row in rows]]) for key in rows[0]}


def split_batch(space: spaces.Space, batch: Any, num_envs: int) -> list[Any]:
    """A batch of observations of `space` as one observation per environment."""

    def pick(space: spaces.Space, batch: Any, env: int) -> Any:
        if isinstance(space, spaces.Dict):
            return {key: pick(part, batch[key], env) for key, part in space.spaces.items()}
        if isinstance(space, spaces.Tuple):
            return tuple(pick(part, batch[i], env) for i, part in enumerate(space.spaces))
        return batch[env]

    return [pick(space, batch, env) for env in range(num_envs)]
