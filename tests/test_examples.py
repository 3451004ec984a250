"""Each example runs as a user would start it, and most for long enough to learn."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.command_line import CHECKOUT, read_rows, train, wanderlust, working_in
from wanderlust.experiments import load_runs

PRINTS = {
    "custom_kernel": ("", r"[1-9]\d* of 4096 boats"),
    "custom_method": ("", "keeps the contract"),
    "frontier_method": ("", "keeps the contract"),
    # These two need minutes to learn. The study `sb3_sac` shows that of the second.
    "sb3_dqn_save_and_resume": ("--steps 1400 --out dqn", r"1400 steps; the bonus's loss is \d"),
    "sb3_sac_mountain_car": ("--steps 640 --episodes 1", r"return -?\d"),
}


@pytest.fixture
def example(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")

    def output(name, flags):
        command = [sys.executable, CHECKOUT / "examples" / f"{name}.py", *flags.split()]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    return output


def final_success(output):
    return float(re.findall(r"success (\d\S*)", output)[-1])


def best_share_won(output):
    return max(int(won) / int(ended) for won, ended in re.findall(r"(\d+) of (\d+)", output))


def test_every_example_is_tested():
    own_text = Path(__file__).read_text(encoding="utf-8")
    assert not [x.name for x in CHECKOUT.glob("examples/*.py") if x.stem not in own_text]


@pytest.mark.parametrize("name", PRINTS)
def test_an_example_runs(name, example):
    flags, expected = PRINTS[name]
    assert re.search(expected, example(name, flags))


def test_the_jax_loop_finds_the_treasure(example):
    """About one seed in five does not. By chance, one episode in a million would."""
    outputs = (example("jax_ppo_deep_sea", f"--steps 102400 --seed {seed}") for seed in range(4))
    assert any(final_success(output) > 0.5 for output in outputs)


def test_the_ddp_loop_finds_the_treasure(example):
    assert best_share_won(example("own_ddp_loop", "--updates 250")) > 0.2  # chance: 1 in 4,096


def test_the_ppo_loop_learns_to_cross_six_rooms(example):
    assert best_share_won(example("own_ppo_loop", "--steps 330000")) > 0.04  # chance: none


def test_sb3s_ppo_learns_to_cross_a_room(example):
    flags = "--env MiniGrid-Empty-8x8-v0 --steps 20480 --episodes 40"
    assert final_success(example("sb3_ppo_minigrid", flags)) > 0.6  # chance: about 0.2


def test_a_users_method_agent_and_kernel_train_and_sweep_together(tmp_path):
    imports = "imports=[frontier_method.py,custom_agent.py,custom_kernel.py]"
    job = [imports, "reward=frontier", "agent=a2c", "env.id=Pond-v0"]
    job += ["reward.exponent=1", "agent.entropy_weight=0.1", "env.kwargs.max_steps=10"]
    job += ["total_steps=256", "eval.episodes=2", "threads=1", "gif=false"]
    with working_in(CHECKOUT / "examples"):
        result = train(tmp_path / "run", *job, "seed=1")
        assert wanderlust("train", "-m", *job, "seed=1", f"run_dir={tmp_path / 'sweep'}") == 0
    names = [result[key] for key in ("reward", "agent", "env_id", "backend")]
    assert names == ["frontier", "a2c", "Pond-v0", "kernel"]
    (swept,) = load_runs(tmp_path / "sweep").to_dict("records")
    assert (swept["reward.exponent"], swept["agent.entropy_weight"]) == (1, 0.1)
    bonuses = [float(row["bonus/frontier"]) for row in read_rows(tmp_path / "run/metrics.csv")]
    curves = load_runs(tmp_path / "sweep", curves=True)
    assert min(bonuses) > 0 and curves["bonus/frontier"].tolist() == bonuses
