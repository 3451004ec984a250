"""What the option `distributed=True` adds to a reward, beside averaged gradients."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.parallel import DistributedDataParallel

from .assembly import RewardModules
from .member import members_in


class Replica:
    """One rank's copy of a reward. Building it is a collective, which makes all copies equal."""

    def __init__(self, parts: RewardModules) -> None:
        self._parts = parts
        self.ranks = ranks = parts.member.learner.ranks
        if any(member.learner.ranks != ranks for member in members_in(parts)):
            raise ValueError("distributed= is an option of the whole reward, not of a member.")
        if ranks.alone:
            return
        if any(isinstance(part, DistributedDataParallel) for part in parts.modules()):
            raise ValueError(
                "With distributed=True the reward averages its own gradients. "
                "Pass encoder= the plain network, without DistributedDataParallel."
            )
        ranks.join(parts)
        self._shared_steps = 0  # those that all ranks have counted already
        parts.register_load_state_dict_post_hook(self._note_shared_steps)

    def begin_update(self, updates: int, task_value: float | None, valid: Tensor) -> float | None:
        """Merge what the ranks have seen. Returns their mean `task_value`.

        Args:
            valid: [T, N]. A rank's `task_value` counts by its number of valid rows.
        """
        ranks, parts = self.ranks, self._parts
        if ranks.alone:
            return task_value
        ranks.check_in_step("The reward", parts, updates)
        new_steps = int(parts.steps) - self._shared_steps
        shared, new = ranks.stack(torch.tensor([self._shared_steps, new_steps])).unbind(1)
        parts.steps.copy_(shared.max() + new.sum())
        self._note_shared_steps()
        ranks.merge(parts)
        own = {} if task_value is None else {"task_value": task_value}
        return ranks.mean_figures(own, int(valid.sum())).get("task_value")

    def _note_shared_steps(self, *_: Any) -> None:
        self._shared_steps = int(self._parts.steps)
