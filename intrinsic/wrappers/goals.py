"""The reward of a goal-conditioned task for other goals, which hindsight replay (HER) asks for."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np


def add_collected_bonus(task_reward: Any, infos: Any) -> Any:
    """What the task's `compute_reward` gave, plus the bonus that each step's info records.

    Args:
        task_reward: A number, or [B].
        infos: One info, or B of them.
    """
    rows = [infos] if infos is None or isinstance(infos, Mapping) else infos
    bonuses = [(row or {}).get("intrinsic_reward") for row in rows]
    if None in bonuses:
        warnings.warn(
            "compute_reward got infos without 'intrinsic_reward', so those rewards lack the bonus. "
            "Pass each step's own info. For SB3's HerReplayBuffer, set "
            "replay_buffer_kwargs={'copy_info_dict': True} or use IntrinsicRewardVecEnv.",
            stacklevel=3,
        )
    bonus = np.array([bonus or 0.0 for bonus in bonuses])
    return task_reward + (bonus.reshape(np.shape(task_reward)) if len(bonus) > 1 else bonus.sum())
