"""The extras of transitions: from a user's function, or the captions in an info."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from ...core.captions import CAPTION_KEYS, FIRST_STATE_CAPTION, MISSION, first_state_of, mission_in
from ..engine.reward import IntrinsicReward

ExtrasFunction = Callable[[Any, Any, Any, Mapping[str, Any]], Mapping[str, Any] | str]
"""One environment's (obs, action, next_obs, info) to named values, or to a caption."""


def extras_source(
    function: ExtrasFunction | None, reward: IntrinsicReward
) -> "ExtrasSource | None":
    """Without a function, a reward that reads captions gets those of each environment's info."""
    if function is None and reward.method.reads_captions:
        function = _captions_of
    return None if function is None else ExtrasSource(function)


def _captions_of(obs: Any, action: Any, next_obs: Any, info: Mapping[str, Any]) -> dict[str, Any]:
    return {key: info.get(key) for key in CAPTION_KEYS}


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
        stated = [mission_in(x) or mission_in(obs) for x, obs in zip(infos, self._obs, strict=True)]
        if any(stated):  # the info of a step that only resets may lack it
            rows = [{MISSION: None, **x, **row} for x, row in zip(stated, rows, strict=True)]
        return {key: np.array([[row[key] for row in rows]]) for key in rows[0]}

    def begin_episodes(
        self, reward: IntrinsicReward, begun: Sequence[Any], infos: Sequence[Mapping[str, Any]]
    ) -> None:
        """Tell `reward` the states just shown, in the environments `begun` [N] that were reset."""
        if reward.needs_first_states:
            reward.begin_episodes(
                [
                    first_state_of(self.function, obs) or info.get(FIRST_STATE_CAPTION)
                    if is_new
                    else None
                    for obs, info, is_new in zip(self._obs, infos, begun, strict=True)
                ]
            )


def split_batch(space: spaces.Space, batch: Any, num_envs: int) -> list[Any]:
    """A batch of observations or actions of `space` as one per environment."""

    def pick(space: spaces.Space, batch: Any, env: int) -> Any:
        if isinstance(space, spaces.Dict):
            return {key: pick(part, batch[key], env) for key, part in space.spaces.items()}
        if isinstance(space, spaces.Tuple):
            return tuple(pick(part, batch[i], env) for i, part in enumerate(space.spaces))
        return batch[env]

    return [pick(space, batch, env) for env in range(num_envs)]
