"""The one place that knows about autoreset modes: vector steps in, true transitions out."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from gymnasium.vector import AutoresetMode, VectorEnv

from .observations import ObservationLayout
from .transitions import Transitions
from .tree import Tree, copy_array, expand_mask


def autoreset_mode_of(envs: VectorEnv) -> AutoresetMode:
    """How `envs` resets. Without a statement it is next-step, Gymnasium's default."""
    # Some environments write their mode into metadata that all instances share, so what the
    # instance itself holds comes first.
    own = getattr(envs.unwrapped, "autoreset_mode", None)
    return AutoresetMode(own or envs.metadata.get("autoreset_mode", AutoresetMode.NEXT_STEP))


class TransitionTracker:
    """Follows a vector environment. Arrays stay arrays, and tensors stay on their device."""

    def __init__(self, layout: ObservationLayout, autoreset_mode: AutoresetMode) -> None:
        self.layout = layout
        self.autoreset_mode = autoreset_mode
        self._obs: list[Any] | None = None
        self._ended: Any = None

    def reset(self, obs: Tree, mask: Any = None) -> None:
        """Note what `envs.reset` returned. `mask` [N] says which environments it reset."""
        self._obs = self._copy(obs)
        if mask is None or self._ended is None:
            self._ended = None
        else:
            self._ended = self._ended & ~_like(mask, self._ended)

    def resume(self, obs: Tree, ended: Any) -> None:
        """Follow restored environments, of which those in `ended` [N] are about to reset."""
        self._obs = self._copy(obs)
        is_same_step = self.autoreset_mode == AutoresetMode.SAME_STEP
        self._ended = None if is_same_step else _like(ended, self._obs[0])

    def step(
        self,
        action: Any,
        obs: Tree,
        reward: Any,
        terminated: Any,
        truncated: Any,
        info: Mapping[str, Any],
    ) -> Transitions:
        """An action [N, ...] and what `envs.step` returned for it, as transitions [1, N]."""
        if self._obs is None:
            raise ValueError("Call reset() before step().")
        terminated, truncated = copy_array(terminated) != 0, copy_array(truncated) != 0
        done = terminated | truncated
        valid = done | True if self._ended is None else ~self._ended
        next_obs = shown = self._copy(obs)
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            next_obs = self._with_final_observations(shown, done, info)
        else:
            self._ended = done
        previous, self._obs = self._obs, shown
        return Transitions(
            obs=self.layout.assemble([array[None] for array in previous]),
            action=copy_array(action)[None],
            next_obs=self.layout.assemble([array[None] for array in next_obs]),
            reward=copy_array(reward)[None],
            terminated=terminated[None],
            truncated=truncated[None],
            valid=valid[None],
        )

    def _copy(self, obs: Tree) -> list[Any]:
        return [copy_array(leaf.read(obs)) for leaf in self.layout.leaves]

    def _with_final_observations(
        self, shown: list[Any], done: Any, info: Mapping[str, Any]
    ) -> list[Any]:
        leaves, final = self.layout.leaves, info.get("final_obs")
        if final is None:
            if done.any():
                raise ValueError(
                    "An episode ended in same-step autoreset mode, but info has no 'final_obs', "
                    "so its last observation is lost."
                )
            return shown
        if is_ragged(final):
            successors = [copy_array(array) for array in shown]
            for env in np.flatnonzero(done.tolist()):
                for leaf, array in zip(leaves, successors, strict=True):
                    array[env] = _like(leaf.read(final[env]), array)
            return successors
        return [select(done, leaf.read(final), x) for leaf, x in zip(leaves, shown, strict=True)]


def is_ragged(final_obs: Any) -> bool:
    """Whether final observations come one by one, with None elsewhere, and not as a batch."""
    if isinstance(final_obs, np.ndarray):
        return final_obs.dtype.kind == "O"
    return isinstance(final_obs, list)


def select(mask: Any, chosen: Any, otherwise: Any) -> Any:
    """Rows of `chosen` where `mask` [N] holds, as an array or a tensor like `otherwise`."""
    where: Any = torch.where if isinstance(otherwise, torch.Tensor) else np.where
    mask = expand_mask(_like(mask, otherwise), otherwise)
    return where(mask, _like(chosen, otherwise), otherwise)


def _like(value: Any, other: Any) -> Any:
    """`value` as an array or as a tensor, whichever `other` is."""
    if isinstance(other, torch.Tensor):
        return torch.as_tensor(value, device=other.device)
    return value.cpu().numpy() if isinstance(value, torch.Tensor) else np.asarray(value)
