"""What a run's environments must do for rewards that read pictures."""

from collections.abc import Iterator
from typing import Any

from gymnasium import spaces

from ...core.observations import ObservationLayout
from ...intrinsic.vision.frames import FrameSource
from ..config.rewards import members_of, method_of, options_of, with_defaults

# An environment that resets within a step cannot show how an episode ended.
RENDERING: dict[str, Any] = {"render_mode": "rgb_array", "autoreset_mode": "next_step"}


def frame_sources(reward: Any, observation_space: spaces.Space) -> Iterator[FrameSource]:
    """That of each reward from pictures which these settings are or hold."""
    options = with_defaults(reward)
    reading = {key: options[key] for key in ("keys", "layout") if key in options}
    if method_of(options).reads_frames:
        yield FrameSource(ObservationLayout(observation_space, **reading), options.get("frames"))
    for member in members_of(options):  # they read what their combination reads, by default
        yield from frame_sources(reading | options_of(member), observation_space)
