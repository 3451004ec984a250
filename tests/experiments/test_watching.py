"""What a run tells of itself: distinct states, a user's info keys, and the callback."""

import shutil

import gymnasium as gym
import pytest

from support.command_line import CHECKOUT, read_rows
from support.toy_envs import Counter
from wanderlust.envs import make_envs
from wanderlust.experiments import leaderboard, resume, train
from wanderlust.experiments.config.rewards import reward_label
from wanderlust.experiments.run import lead
from wanderlust.experiments.run.folder import RunFolder

AGENT = {"name": "ppo", "hidden": 8, "rollout_steps": 8}
BRIEF = {"total_steps": 48, "threads": 1, "gif": False, "eval": {"episodes": 2}}


class Talker(Counter):
    def step(self, action):
        *outcome, info = super().step(action)
        height = [0, 2.5, 1][info["count"] - 1]
        last = {"stats": {"coins": 4}} if info["count"] == 3 else {}
        return *outcome, {"height": height, "word": "up", "pair": [1, 2], **last}

    def reset(self, *, seed=None, options=None):
        return super().reset(seed=seed)[0], {"height": 100}


@pytest.fixture(autouse=True)
def talker(monkeypatch):
    monkeypatch.setitem(
        gym.registry, "Talker-v0", gym.envs.registration.EnvSpec("Talker-v0", Talker)
    )
    monkeypatch.setattr(lead, "draw_curve", lambda rows, title: b"")


def run(folder, reward=None, callback=None, **env):
    env = {"id": "Talker-v0", "num_envs": 2, **env}
    return train(env, AGENT, reward, run_dir=folder, callback=callback, **BRIEF)


def test_states_and_info_keys_reach_the_rows_the_result_and_the_leaderboard(tmp_path):
    result = run(tmp_path / "run", metrics=["height", "stats.coins"])
    assert result["env_metrics"] == {
        **{"distinct_states": 4, "states_per_episode": 4},
        **{"height": 1, "height/mean": 3.5 / 3, "height/max": 2.5},
        **{"stats.coins": 4, "stats.coins/mean": 4, "stats.coins/max": 4},
    }
    last = read_rows(tmp_path / "run/metrics.csv")[-1]
    assert all(float(last[f"env/{name}"]) == x for name, x in result["env_metrics"].items())
    with pytest.raises(ValueError, match="height/max"):  # among the choices
        leaderboard(tmp_path / "run", tmp_path / "board", metric="height/maximum")


@pytest.mark.parametrize("mode", ["same_step", "next_step"])
def test_info_keys_keep_their_fractions_and_leave_out_resets(mode):
    envs = make_envs("Talker-v0", 2, autoreset_mode=mode, info_metrics=["height"])
    envs.reset()
    envs.step([0, 0])
    envs.reset(options={"reset_mask": [True, False]})  # its 0 now comes before the other's 2.5
    for _ in range(9):
        envs.step([0, 0])
    assert envs.metrics() == {"height": 1, "height/mean": 3.5 / 3, "height/max": 2.5}


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({"metrics": ["hieght"]}, r"no step .* info\['hieght'\].* Did you mean 'height'"),
        ({"metrics": ["word"]}, r"info\['word'\] must be one number .* not 'up'"),
        ({"metrics": ["pair"]}, "must be one number"),
        ({"metrics": ["distinct_states"]}, "every run has"),
        ({"metrics": ["lives"], "id": "MiniGrid-Empty-5x5-v0"}, "kernel.* no info"),
    ],
)
def test_a_wrong_info_key_is_named_before_anything_is_written(env, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        run(tmp_path / "run", **env)
    assert not (tmp_path / "run").exists()


def test_a_callback_sees_each_row_and_ends_the_run_with_a_result(tmp_path):
    seen = []

    def until_32(row):
        seen.append(row["env_steps"])
        return row["env_steps"] < 32

    result = run(tmp_path, callback=until_32)
    assert (result["env_steps"], result["final_return"]) == (32, 1.5)
    assert RunFolder(tmp_path).load_result().items() >= result.items()
    assert resume(tmp_path, callback=lambda row: seen.append(row["env_steps"]))["env_steps"] == 48
    assert seen == [int(row["env_steps"]) for row in read_rows(tmp_path / "metrics.csv")]
    assert seen == [16, 32, 48]


def test_a_callback_that_raises_costs_no_training(tmp_path):
    with pytest.raises(KeyError, match="no such column"):
        run(tmp_path, callback=lambda row: row["no such column"])
    assert RunFolder(tmp_path).load_checkpoint()["progress"]["env_steps"] == 16
    assert resume(tmp_path)["env_steps"] == 48


def test_a_run_of_the_first_release_gains_the_columns_but_no_count_of_its_whole_life(tmp_path):
    folder = shutil.copytree(CHECKOUT / "tests/data/run_v1/ppo", tmp_path / "run")
    earlier, steps = read_rows(folder / "metrics.csv"), RunFolder(folder).load_result()["env_steps"]
    assert resume(folder, total_steps=2 * steps)["env_metrics"].keys() == {"states_per_episode"}
    rows = read_rows(folder / "metrics.csv")
    assert all(row.items() >= old.items() for row, old in zip(rows, earlier, strict=False))
    assert rows[0]["env/states_per_episode"] == "" and float(rows[-1]["env/states_per_episode"]) > 1


@pytest.mark.parametrize(
    ("reward", "label"),
    [
        ({"name": "rnd"}, "rnd"),
        ({"name": "rnd", "variant": "paper"}, "rnd (paper)"),
        ({"name": "e3b"}, "e3b (no log)"),
        ({"name": "e3b", "log": True}, "e3b (log)"),
        ({"name": "hire", "members": ["icm", {"name": "e3b", "log": True}]}, "hire (e3b (log))"),
        ({"name": "none", "variant": "tuned"}, "none"),
    ],
)
def test_a_result_names_the_variant_and_the_form_of_e3b(reward, label):
    assert reward_label(reward) == label
