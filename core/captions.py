"""The keys under which environments offer captions, and rewards read them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

MISSION = "mission"
CAPTION, STATE_CAPTION, NEXT_STATE_CAPTION = "caption", "state_caption", "next_state_caption"
CAPTION_KEYS = (CAPTION, STATE_CAPTION, NEXT_STATE_CAPTION)
FIRST_STATE_CAPTION = "first_state_caption"  # comes with the observation that starts an episode


def mission_in(obs: Any) -> dict[str, str]:
    """The mission, under its key, if one environment's observation or info states it as text."""
    mission = obs.get(MISSION) if isinstance(obs, Mapping) else None
    return {MISSION: str(mission)} if isinstance(mission, str) else {}


def missions_in(obs: Any) -> np.ndarray | None:
    """A copy of the missions [N], if a vector environment's observation states them as text."""
    missions = obs.get(MISSION) if isinstance(obs, Mapping) else None
    if not isinstance(missions, tuple | list | np.ndarray):
        return None
    return np.array(missions, object) if all(isinstance(x, str) for x in missions) else None


def captions_in(
    info: Mapping[str, Any], num_envs: int, missions: np.ndarray | None = None
) -> dict[str, np.ndarray]:
    """The captions [1, N] in a vector step's info, also of episodes that were just reset.

    `missions` [N] stand in where the info states none.
    """
    captions = {}
    for key in (*CAPTION_KEYS, MISSION):
        texts = missions if key == MISSION and missions is not None else np.full(num_envs, None)
        for part in (info, info.get("final_info", {})):
            if key in part:
                texts = np.where(part.get(f"_{key}", True), np.asarray(part[key], object), texts)
        captions[key] = texts[None]
    return captions


def first_states_in(info: Mapping[str, Any], num_envs: int) -> list[str | None]:
    """From a vector reset's or step's info, the state of each episode that it starts, or None."""
    texts = np.full(num_envs, None)
    if FIRST_STATE_CAPTION in info:
        given = np.asarray(info[FIRST_STATE_CAPTION], object)
        texts = np.where(info.get(f"_{FIRST_STATE_CAPTION}", True), given, texts)
    return texts.tolist()


def first_state_of(captioner: Any, obs: Any) -> str | None:
    """What a captioner's optional `first_state(obs)` says of an episode's first observation."""
    first_state = getattr(captioner, "first_state", None)
    return first_state and first_state(obs)
