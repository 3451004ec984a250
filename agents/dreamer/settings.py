"""Dreamer's settings."""

from dataclasses import dataclass
from typing import Annotated

from ...core.options import (
    Count,
    Fraction,
    NonNegative,
    Positive,
    PositiveFraction,
    Range,
    Several,
    Width,
)
from ..prompts import GradientSteps, PromptableSettings


@dataclass(frozen=True)
class DreamerSettings(PromptableSettings):
    """conf/agent/dreamer.yaml explains each setting."""

    rollout_steps: Count = 32
    buffer_size: Count = 300_000
    batch_size: Width = 32
    sequence_length: Annotated[int, Range(2, 256)] = 16
    train_every: Count = 4
    gradient_steps: GradientSteps = 4
    lr: Positive = 1e-3
    gamma: Fraction = 0.99
    target_rate: PositiveFraction = 0.02
    max_grad_norm: Positive = 100.0
    # The world model
    layers: Annotated[int, Range(1, 16)] = 2
    recurrent_width: Width | None = None
    variables: Width = 8
    classes: Several = 8
    bins: Annotated[int, Range(3, 1023)] = 41
    bin_limit: Annotated[float, Range(1, 40)] = 5.0
    reconstruction_weight: Positive = 1.0
    # The behaviour
    dreams: Count = 128
    horizon: Annotated[int, Range(1, 256)] = 15
    behaviour_lr: Positive = 1e-3
    return_lambda: Fraction = 0.95
    entropy_weight: NonNegative = 3e-3
    # Plan2Explore
    disagreement: NonNegative = 0.0
    members: Annotated[int, Range(2, 64)] = 5
    prompt_updates: Count = 300
    prompt_temperature: Annotated[float, Range(0.01, 10)] = 1.0
