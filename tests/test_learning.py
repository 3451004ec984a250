"""Bonuses solve tasks that plain PPO cannot. No test of a formula shows that."""

import pytest

from support.command_line import train

# Each budget is about three times what the bonuses need, since every CPU rounds in its own way.
TASKS = {
    "one fixed world": ["env=deep_sea", "env.kwargs.size=14", "total_steps=160_000"],
    "a new level each episode": ["env.id=MiniGrid-MultiRoom-N7-S4-v0", "total_steps=400_000"],
}
SOLVERS = [
    *(("one fixed world", reward) for reward in ("counts", "rnd", "rdd")),
    *(("a new level each episode", reward) for reward in ("e3b", "noveld", "iw")),
]


def final_success(task, reward, folder):
    return train(folder, *TASKS[task], f"reward={reward}", "stop_at_success=0.9")["final_success"]


@pytest.mark.parametrize(("task", "reward"), SOLVERS)
def test_a_bonus_solves_it(task, reward, tmp_path):
    assert final_success(task, reward, tmp_path) >= 0.85


@pytest.mark.parametrize("task", TASKS)
def test_plain_ppo_does_not(task, tmp_path):
    assert final_success(task, "none", tmp_path) < 0.1
