"""The data that every reward reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from torch import Tensor

from .tree import Tree, tree_concatenate, tree_index, tree_map

Memo = dict[str, Tensor]
"""What a method noted about transitions when it saw them: tensors shaped [T, N, ...]."""

BONUS = "_bonus"
"""The entry of a reward's memo that holds the bonus as it was collected."""


@dataclass(frozen=True, eq=False)
class Transitions:
    """Steps of N environments over T times. Every field is shaped [T, N, ...].

    Fields are NumPy arrays or tensors, or mappings and tuples of them as the space dictates.
    A method receives them checked, as tensors on its device, with `valid` filled in.

    Attributes:
        obs: The observation on which the action was chosen.
        action: The action taken, nested like the action space.
        next_obs: The true successor, also on an episode's last step: never a reset observation.
        reward: [T, N], the task's own reward.
        terminated: [T, N].
        truncated: [T, N].
        valid: [T, N], False on rows that are no transition, such as the reset step of an
            environment with next-step autoreset. They earn 0 and leave no trace.
        extras: A mapping of further [T, N, ...] data, such as captions.
    """

    obs: Tree
    action: Any
    next_obs: Tree
    reward: Any
    terminated: Any
    truncated: Any
    valid: Any = None
    extras: Tree = None

    @property
    def done(self) -> Any:
        """[T, N], True on each episode's last step."""
        return self.terminated | self.truncated

    @property
    def shape(self) -> tuple[int, ...]:
        """(T, N)."""
        return tuple(self.terminated.shape)

    def map(self, function: Callable[[Any], Any]) -> "Transitions":
        """Apply `function` to every array."""
        return Transitions(**tree_map(function, vars(self)))

    def __getitem__(self, index: Any) -> "Transitions":
        """Index every array alike: `batch[3:4]` is one time row."""
        return Transitions(**tree_index(vars(self), index))

    @staticmethod
    def concatenate(batches: "Sequence[Transitions]") -> "Transitions":
        """Join consecutive batches along time."""
        return Transitions(**tree_concatenate([vars(batch) for batch in batches]))


class SettledTransitions(Transitions):
    """Transitions whose arrays nobody will change, so that they can be kept without a copy."""
