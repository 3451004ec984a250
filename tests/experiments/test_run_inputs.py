"""What a run reads from a user's environment and settings, and leaves of the caller's state."""

import functools

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec

from support.command_line import read_rows, train, wanderlust
from wanderlust import experiments
from wanderlust.agents import DQN
from wanderlust.envs import make_envs
from wanderlust.experiments.config.plain import as_plain
from wanderlust.experiments.config.settings import RunSettings
from wanderlust.experiments.run import assembly, lead
from wanderlust.experiments.run.machine import using_threads

JOB = ["env=gym", "env.id=Errand-v0", "env.num_envs=4", "reward=none", "agent.rollout_steps=8"]
JOB += ["total_steps=64", "eval.episodes=8"]


class Errand(gym.Env):
    """Three steps. Every fourth seed succeeds, and its rewards say the opposite."""

    observation_space, action_space = spaces.Box(0, 1, (1,)), spaces.Discrete(2)

    def __init__(self, reports=True):
        self.reports = reports

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps, self.wins = 0, self.np_random_seed % 4 == 0
        return np.zeros(1, np.float32), {"is_success": False} if self.reports else {}

    def step(self, action):
        self.steps += 1
        is_last = self.steps == 3
        info = {"is_success": np.float32(self.wins == is_last)} if self.reports else {}
        return np.zeros(1, np.float32), 1.0 - self.wins, False, is_last, info


@pytest.fixture(autouse=True)
def errand(monkeypatch):
    monkeypatch.setitem(gym.registry, "Errand-v0", EnvSpec("Errand-v0", Errand))
    monkeypatch.setattr(lead, "draw_curve", lambda rows, title: b"")


@pytest.mark.parametrize("mode", ["same_step", "next_step"])
def test_success_is_what_the_environment_reports_on_its_last_step(mode, tmp_path):
    result = train(tmp_path, *JOB, f"env.kwargs.autoreset_mode={mode}", "stop_at_success=0.9")
    assert result["final_success"] == 0.25
    assert {row["success"] for row in read_rows(tmp_path / "metrics.csv")} == {"0.25"}
    evaluation = experiments.evaluate(tmp_path)
    assert evaluation.successes.tolist() == (evaluation.returns == 0).tolist()
    # One more step ends no episode, so this figure comes from the checkpoint.
    experiments.resume(tmp_path, total_steps=result["env_steps"] + 1)
    assert read_rows(tmp_path / "metrics.csv")[-1]["success"] == "0.25"


def test_an_environment_that_reports_nothing_has_no_goal(tmp_path, capsys):
    job = [*JOB, "env.kwargs.reports=false"]
    assert train(tmp_path / "a", *job)["final_success"] is None
    assert wanderlust("train", *job, "stop_at_success=0.9", f"run_dir={tmp_path / 'b'}") == 2
    assert "is_success" in capsys.readouterr().err and not (tmp_path / "b").exists()


def test_the_caller_s_threads_stay_and_its_torch_state_changes_no_result(tmp_path):
    def losses(path):
        env = {"id": "Errand-v0", "num_envs": 2}
        experiments.train(env, "ppo", "rnd", run_dir=path, total_steps=16, threads=1)
        experiments.resume(path, total_steps=32)
        experiments.evaluate(path, episodes=1)
        assert experiments.load_policy(path)(np.zeros(1, np.float32)) in (0, 1)
        return [(row["value_loss"], row["bonus_mean"]) for row in read_rows(path / "metrics.csv")]

    with using_threads(3):
        expected = losses(tmp_path / "plain")
        assert torch.get_num_threads() == 3
    with torch.autocast("cpu"), torch.device("meta"):
        assert losses(tmp_path / "other") == expected


def test_captions_are_collected_on_other_levels_than_any_evaluation_s(tmp_path, monkeypatch):
    seeds, build = [], assembly.make_envs

    def noting(env_id, num_envs, seed, *arguments, **options):
        seeds.append(seed)
        return build(env_id, num_envs, seed, *arguments, **options)

    monkeypatch.setattr(assembly, "make_envs", noting)
    job = ["env.id=MiniGrid-Empty-5x5-v0", "env.num_envs=2", "eval.episodes=1"]
    assert wanderlust("motif", "collect", tmp_path / "m", *job, "reward.collect_steps=400") == 0
    collection = seeds.pop()
    train(tmp_path / "run", *job, "reward=none", "total_steps=2")
    experiments.evaluate(tmp_path / "run")
    assert seeds and min(abs(seed - collection) for seed in seeds) > 4096


def test_settings_past_the_limits_are_refused():
    deep = functools.reduce(lambda inner, _: {"a": [inner]}, range(500), 0)
    with pytest.raises(ValueError, match="nested more than 32 deep"):
        RunSettings.from_config({"env": {"id": "Errand-v0", "kwargs": deep}})
    shared = functools.reduce(lambda inner, _: [inner] * 10, range(12), 0)  # as YAML's aliases give
    with pytest.raises(ValueError, match="limit of 250,000 values"):
        as_plain(shared)
    with pytest.raises(ValueError, match="A minibatch would take"):
        DQN(make_envs("MiniGrid-Empty-5x5-v0"), batch_size=1 << 26)


def test_each_occasion_has_levels_of_its_own():
    seeds = {x.name: assembly.env_seed(0, 0, x) for x in assembly.Occasion}
    assert seeds["DATASET"] == 95846028  # the docs' offline figures stand on it
    assert np.diff(sorted([*seeds.values(), assembly.env_seed(0)])).min() > 4096
