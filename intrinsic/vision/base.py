"""What the rewards from pictures share."""

from torch import Tensor

from ...core.spec import Spec
from ...core.transitions import Memo, Transitions
from ..language.models.lookup import count_metrics
from ..method import Method
from .frames import FrameChoice, FrameSource


class FrameMethod(Method):
    """Shows frames to a model. A subclass sets `counts`, the books of that model's queries."""

    reads_frames = True
    counts: dict[str, int]

    def __init__(self, spec: Spec, frames: FrameChoice) -> None:
        super().__init__()
        self.source = FrameSource(spec.observations, frames)
        self.needs_rendering = self.source.is_rendered
        if self.source.draw is not None:
            self.waived_rules = ("units",)  # the function reads raw values

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        return count_metrics(self.counts, batch.valid)
