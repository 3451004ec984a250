"""A stored replay buffer of today's format. `test_sb3_routes.py` has those of version 1."""

from pathlib import Path

import pytest
from stable_baselines3.common.save_util import load_from_pkl


def test_a_buffer_of_format_version_2_opens_whole():
    buffer = load_from_pkl(Path(__file__).parents[2] / "data/sb3_replay_v2.pkl")
    assert (buffer.pos, buffer.n_steps, buffer.gamma) == (20, 2, 0.5)
    assert buffer.rewards[:20].sum() == pytest.approx(40.02273)
