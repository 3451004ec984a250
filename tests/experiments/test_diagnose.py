import subprocess
import sys

import numpy as np
import pytest
from scipy.ndimage import label

from support.command_line import CHECKOUT, read_rows, wanderlust
from wanderlust.envs.probes.maze import SWITCH_TV, TV_PIXELS, MazeProbe
from wanderlust.experiments import load_runs
from wanderlust.experiments.diagnose.probes import bonus_by_visits


def test_a_users_own_method_is_probed_beside_a_random_policy(tmp_path):
    imports = f"imports=['{CHECKOUT / 'examples/custom_method.py'}']"
    command = ["diagnose", imports, "reward=bottleneck", "steps=4096", "threads=1", "out=out"]
    command.append("noises=[pixels]")
    module = [sys.executable, "-m", "wanderlust.cli"]
    printed = subprocess.check_output([*module, *command], cwd=tmp_path, text=True)
    rows = read_rows(tmp_path / "out/probes.csv")
    assert [row["reward"] for row in rows] == ["random policy", "bottleneck"]
    for name in ("coverage", "pixels_coverage"):
        assert all(f"{float(row[name]):.0%}" in printed for row in rows)
    assert (tmp_path / "out/probes.png").stat().st_size > 10_000


def test_a_users_environment_is_tried_on_the_bonus_alone_and_with_its_reward(tmp_path, capsys):
    task = ["env.id=MountainCar-v0", "env.backend=kernel", "env.num_envs=32", "eval.episodes=1"]
    small = ["agent.epochs=1", "agent.hidden=8", "agent.batch_size=4096", "steps=6400", "threads=1"]
    assert wanderlust("diagnose", *task, *small, "reward=rnd", f"out={tmp_path}") == 0
    baseline, rnd = read_rows(tmp_path / "diagnosis.csv")
    assert [(x["reward"], x["warnings"]) for x in (baseline, rnd)] == [
        ("no bonus", ""),
        ("rnd", "too_weak"),
    ]
    assert "rnd, on 1 of 1 seeds: The bonus is too weak" in capsys.readouterr().out

    (alone,) = load_runs(tmp_path / "bonus_alone").to_dict("records")
    assert alone["agent.extrinsic_weight"] == 0
    assert float(rnd["alone_distinct_states"]) == alone["env/distinct_states"]
    # After one update at its end, a run has only seen what its untrained policy did.
    ratio = float(baseline["alone_distinct_states"]) / float(baseline["distinct_states"])
    assert 0.5 < ratio < 2


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("reward=rdn", "rnd"),
        ("reward.wdth=3", "width"),
        ("steps=1,2", "Only the reward"),
        ("noises=[snow]", "pixels"),
        ("agent=dqn", "env.id="),
        ("noises=pixels", "as a list"),
        ("env.id=CartPole-v1 reward.wdth=3", "width"),
        ("env.id=CartPole-v1,Acrobot-v1", "Only the reward"),
        ("env.id=CartPole-v1 seed=1", "seeds="),
        ("env.id=CartPoel-v1", "CartPole"),
        ("env=point_maze unsupervised=plan2explore", "agent.disagreement=0"),
        ("env=point_maze agent=sac agent.max_info=true reward=rnd", "agent.max_info=false"),
        ("env=point_maze reward=none", "no reward to compare"),
    ],
)
def test_a_mistake_is_named_before_any_probe(override, message, tmp_path, capsys):
    assert wanderlust("diagnose", *override.split(), f"out={tmp_path / 'out'}") == 2
    assert message in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_tilde_in_the_folder_means_home(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "probes").touch()
    assert wanderlust("diagnose", "steps=1", "out=~/probes") == 2
    assert f"{tmp_path / 'probes'} already exists" in capsys.readouterr().err


def test_the_decay_probe_recovers_the_count_bonus():
    expected = [np.mean(np.arange(n, 2 * n) ** -0.5) for n in 2 ** np.arange(8)]
    np.testing.assert_allclose(bonus_by_visits({"name": "counts"}, 0)[:8], expected, rtol=0.05)


@pytest.mark.parametrize("fresh", [False, True])
def test_mazes_are_connected_and_change_only_when_fresh(fresh):
    maze = MazeProbe(2, 0, fresh=fresh)
    maze.reset()
    first = maze.floor.copy()
    maze.reset()
    assert all(label(floor)[1] == 1 for floor in maze.floor)
    assert np.array_equal(first, maze.floor) != fresh


@pytest.mark.parametrize("noisy_tv", [False, True])
def test_only_the_remote_changes_the_screen(noisy_tv):
    maze = MazeProbe(8, 0, noisy_tv=noisy_tv)
    screens = [maze.reset()[0]] + [maze.step(np.full(8, a))[0] for a in (0, SWITCH_TV)]
    start, walked, switched = (obs[:, -2 * TV_PIXELS :] for obs in screens)
    assert np.array_equal(start, walked)
    assert np.array_equal(walked, switched) != noisy_tv
