"""Each suite, as the real package, trains a few updates with PPO and a bonus."""

import math

import pytest

from support.command_line import read_rows, train
from support.suites import require_suite

SHORT = "env.kwargs.max_episode_steps=20"
SHORT_GAME = "env.kwargs.max_num_frames_per_episode=80"
SUITES = [
    ("atari", "ALE/Breakout-v5", "rnd", SHORT_GAME),
    ("atari", "ALE/MontezumaRevenge-v5", "rnd", SHORT_GAME),
    ("procgen", "procgen/CoinrunEasy-v0", "icm", SHORT),
    ("nethack", "NetHackScore-v0", "rnd", SHORT),
    ("nethack", "MiniHack-MultiRoom-N4-v0", "e3b", SHORT),
    ("crafter", "CrafterReward-v1", "re3", SHORT),
    ("control", "dm_control/cartpole-swingup_sparse-v0", "rdd", SHORT),
    ("control", "Hopper-v5", "disagreement", SHORT),
]
OWN_MEASURES = {"ALE/MontezumaRevenge-v5": "rooms_visited", "CrafterReward-v1": "score"}


@pytest.mark.parametrize(("group", "env_id", "reward", "limit"), SUITES)
def test_a_suite_trains(group, env_id, reward, limit, tmp_path):
    require_suite(env_id)
    small = ["env.num_envs=2", "agent.rollout_steps=16", "agent.epochs=1", "total_steps=96"]
    task = [f"env={group}", f"env.id={env_id}", f"reward={reward}", limit]
    result = train(tmp_path, *task, *small, "eval.episodes=1")
    rows = read_rows(tmp_path / "metrics.csv")
    assert len(rows) >= 3 and math.isfinite(result["final_return"])
    assert float(rows[-1]["bonus_std"]) > 0 and float(rows[-1]["episode_length"]) <= 20
    if env_id in OWN_MEASURES:
        assert OWN_MEASURES[env_id] in result["env_metrics"]
