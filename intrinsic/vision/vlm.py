"""Rewards from an image-text model: VLM-RM, VLM-RL's contrasting goals, and Baumli's threshold.

b = score(frame after the step, goal in words), with the formulas of forms.py
"""

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor

from ...core.options import Count, Fraction, Positive, Range, checked
from ...core.spec import Spec
from ...core.transitions import Memo, Transitions
from ..language.models.client import CacheFile
from ..method import Method
from ..registry import register_reward
from .base import FrameMethod
from .frames import FrameChoice, as_function
from .image_text import DEFAULT_IMAGE_MODEL, ImageModelChoice
from .sample import FrameSample, SampleSize
from .scorer import Form, FrameScorer, Prompts
from .student import Student

DEFAULT_THRESHOLD = 0.5
SLOW_AFTER = 1000  # frames embedded on a CPU
_SLOW = (
    f"The model has embedded {SLOW_AFTER:,} frames on the CPU, and will embed every new one. "
    "distill=500 trains a small network on that many instead, and model.device=cuda uses a GPU."
)


@register_reward("vlm")
class VLM(FrameMethod):
    """How well each frame matches a goal in words, by an image-text model such as CLIP.

    Args:
        goal: What the picture should show. Several wordings are averaged.
        baseline: The bare scene, for "vlm_rm". Without one, the score is the cosine.
        negatives: What is not the goal, for "contrast" and "threshold".
        threshold: The form "threshold" pays 1 where the goal's probability is above it.
        bounds: Scores from the first number to the second are stretched to [0, 1], and clipped.
        factor: Multiplies the bonus: a function from next observations [T, B, ...] to [T, B].
        frames: Their source, as in `FrameSource`.
        distill: Score only so many frames, and pay what a network learns from them.
        frame_every: With `distill`, the mean number of steps between two that are scored.
    """

    defaults = {"weight": 0.1, "normalize": "centered", "batch_size": 64, "train_fraction": 0.5}
    variants = {"paper": {"weight": 1.0, "normalize": "none"}}

    def __init__(
        self,
        spec: Spec,
        goal: Prompts,
        form: Form = "vlm_rm",
        baseline: Prompts | None = None,
        negatives: Prompts | None = None,
        alpha: Fraction = 0.5,
        temperature: Positive | None = None,
        threshold: Annotated[float, Range(1e-6, 1 - 1e-6)] = DEFAULT_THRESHOLD,
        bounds: Sequence[float] | None = None,
        factor: str | Callable[[Any], Any] | None = None,
        frames: FrameChoice = None,
        distill: SampleSize | None = None,
        frame_every: Count = 50,
        model: ImageModelChoice = DEFAULT_IMAGE_MODEL,
        cache: CacheFile = None,
    ) -> None:
        super().__init__(spec, frames)
        if form != "threshold" and threshold != DEFAULT_THRESHOLD:  # a run repeats each default
            raise ValueError(f"threshold belongs to form='threshold', and not to {form!r}.")
        self.scorer = FrameScorer(goal, form, baseline, negatives, alpha, temperature, model, cache)
        self.counts = self.scorer.embeddings.counts
        self.signature = {"goal": self.scorer.describe()}
        self.least_log_odds = math.log(threshold / (1 - threshold)) if form == "threshold" else None
        self.bounds = None if bounds is None else _checked_bounds(bounds, form)
        self.factor = None if factor is None else as_function("factor", factor)
        if self.factor is not None:
            self.waived_rules = ("units",)
        self.student = None
        if distill is not None:
            self.student = Student(spec, FrameSample(spec, self.source, distill, frame_every))

    def wants_frames(self) -> bool:
        is_wanted = self.student is None or self.student.sample.wants_next_step()
        return self.needs_rendering and is_wanted

    def observe(self, batch: Transitions) -> Memo:
        if self.student is not None:
            self.student.observe(batch, self.scorer)
            return {}
        scores = torch.zeros_like(batch.reward)
        scores[batch.valid] = scores.new_tensor(self._scores(self.source.read(batch, batch.valid)))
        return {"score": scores}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        bonus = memo["score"] if self.student is None else self.student(batch.next_obs)
        if self.least_log_odds is not None:
            bonus = (bonus > self.least_log_odds).float()
        if self.bounds is not None:
            low, high = self.bounds
            bonus = ((bonus - low) / (high - low)).clamp(0, 1)
        return bonus if self.factor is None else bonus * _factors(self.factor, batch)

    def before_training(self, batch: Transitions, memo: Memo) -> Memo:
        assert self.student is not None  # nothing else has parameters
        self.student.standardize()
        return memo

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        """The batch only sets the number of steps: each draws from the scored frames."""
        assert self.student is not None
        return self.student.errors(*batch.shape)

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        sampled = {} if self.student is None else {"frames": self.student.sample.buffer.added}
        return sampled | super().adapt(batch, memo, task_value)

    def stand_in_for(self, original: Method) -> None:
        assert isinstance(original, VLM)
        self.scorer, self.counts = original.scorer, original.counts

    def _scores(self, frames: list[np.ndarray | None]) -> np.ndarray:
        shown = [frame for frame in frames if frame is not None]
        if len(shown) < len(frames):
            raise ValueError(
                "vlm needs a frame of every step, and one has none. An environment that resets "
                "within its first step cannot be rendered: use next-step autoreset."
            )
        before, scores = self.counts["queries"], self.scorer(shown)
        on_cpu = getattr(self.scorer.embeddings.model, "device", None) == "cpu"
        if on_cpu and before < SLOW_AFTER <= self.counts["queries"]:
            warnings.warn(_SLOW, stacklevel=2)
        return scores


def _checked_bounds(bounds: Any, form: str) -> tuple[float, float]:
    if form == "threshold":
        raise ValueError("form='threshold' pays 0 or 1, and takes no bounds.")
    if isinstance(bounds, str) or not isinstance(bounds, Sequence) or len(bounds) != 2:
        raise ValueError(f"bounds must be two numbers, [low, high], not {bounds!r}.")
    low, high = (checked("Each of bounds", x, float) for x in bounds)
    if not low < high:
        raise ValueError(f"bounds must rise, as [low, high] does, but are {bounds!r}.")
    return low, high


def _factors(factor: Callable[[Any], Any], batch: Transitions) -> Tensor:
    factors = torch.as_tensor(factor(batch.next_obs), device=batch.valid.device)
    if factors.shape != batch.shape:
        raise ValueError(f"factor must give [T, B] = {batch.shape}, not {tuple(factors.shape)}.")
    return factors
