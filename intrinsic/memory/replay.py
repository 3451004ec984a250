"""A method's own replay, so that it trains on more than the latest rollout under any agent."""

from collections.abc import Sequence

from torch import Tensor

from ...core.observations import ObservationLayout
from ...core.tree import Tree, take_rows
from .buffers import TensorBuffer, fitting_capacity, observation_templates


class StepReplay(TensorBuffer):
    """The latest steps of all environments. Each is some observations and one further tensor.

    Args:
        observations: How many a step has, such as 2 for those before and after it.
        note: A template of the further tensor, such as the step's skill.
        capacity: By default `usual`, or as many as fit into 128 MiB.
    """

    def __init__(
        self,
        layout: ObservationLayout,
        observations: int,
        note: Tensor,
        capacity: int | None,
        usual: int,
    ) -> None:
        templates = [*observation_templates(layout) * observations, note]
        capacity = capacity or fitting_capacity(layout, usual, observations)
        super().__init__(templates, capacity, reservoir=False)
        self.layout = layout

    def add_steps(self, observations: Sequence[Tree], note: Tensor, valid: Tensor) -> None:
        """Store the [T, N] steps in `valid`."""
        parts = [*(leaf.read(obs) for obs in observations for leaf in self.layout.leaves), note]
        self.add([x.flatten(0, 1) for x in parts], valid.flatten())

    def read(self, slots: Tensor) -> tuple[list[Tree], Tensor]:
        """The observations and the notes of the steps in `slots`, with its shape in front."""
        *arrays, note = take_rows(tuple(self.parts), slots)
        count = len(self.layout.leaves)
        starts = range(0, len(arrays), count)
        return [self.layout.assemble(arrays[first : first + count]) for first in starts], note

    def sample(self, shape: Sequence[int]) -> tuple[list[Tree], Tensor]:
        """As `read`, for steps that are drawn uniformly."""
        return self.read(self.random_slots(*shape))
