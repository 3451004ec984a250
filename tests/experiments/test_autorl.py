"""`sweep=autorl`: a search of a written reward's weights, by the task's own return."""

from itertools import islice

import numpy as np
import pytest
import yaml

from support.command_line import train, wanderlust
from support.suites import require_package
from wanderlust.envs.captions.minigrid import MiniGridCaptioner
from wanderlust.experiments.config.grammar import key_of
from wanderlust.experiments.run.assembly import build_agent, build_envs
from wanderlust.experiments.run.folder import RunFolder
from wanderlust.experiments.sweep import launchers
from wanderlust.experiments.sweep.plan import Plan
from wanderlust.intrinsic import Transitions

WEIGHTS = {"w_key": 1, "w_door": 2, "w_bump": 4, "w_enter": 8, "w_drop": 16, "w_close": 32}
PAY = {
    "pick up the key": 1,
    "drop the key": 16 - 1,
    "unlock the door": 2,
    "open the door": 2,
    "close the door": 32 - 2,
    "walk through the door": 8,
    "bump into a wall": -4,
}


@pytest.fixture(autouse=True)
def optuna():
    require_package("hydra_plugins.hydra_optuna_sweeper", "sweep")


def test_each_weight_pays_for_the_event_that_the_captions_name():
    plan = Plan(["sweep=autorl", "env.id=MiniGrid-DoorKey-5x5-v0", "agent.hidden=8"])
    weights = [f"reward.constants.{name}={value}" for name, value in WEIGHTS.items()]
    assert list(map(key_of, plan.swept)) == list(map(key_of, weights))
    settings = plan.request(weights).settings
    envs = build_envs(settings, 32, 0)
    agent = build_agent(settings, envs)
    steps = Transitions.concatenate(list(islice(agent.play(envs, 0), 120)))
    rows = steps.map(lambda x: np.asarray(x).reshape(-1, *x.shape[2:]))
    captions = MiniGridCaptioner().describe(rows.obs, rows.action, rows.next_obs)["caption"]
    expected = np.array([PAY.get(caption, 0) for caption in captions])
    assert set(expected) == {0, *PAY.values()}
    paid = agent.reward.compute(steps).flatten()
    np.testing.assert_allclose(paid, expected)


def test_with_a_parabola_in_place_of_training_the_search_nears_its_top(tmp_path, monkeypatch):
    def run_job(job, *arguments):
        distance = job.config["reward"]["constants"]["w_key"] - 0.4
        RunFolder(job.path).save_result({"final_return": -(distance**2), "final_success": None})

    monkeypatch.setattr(launchers, "run_job", run_job)
    monkeypatch.setattr(launchers, "start_fork_server", lambda: "spawn")
    fixed = [f"reward.constants.{name}=0" for name in WEIGHTS if name != "w_key"]
    space = "reward.constants.w_key=interval(-1,1)"
    search = [space, "hydra.sweeper.n_trials=10", "hydra.sweeper.sampler.n_startup_trials=4"]
    assert wanderlust("train", "sweep=autorl", *fixed, *search, f"run_dir={tmp_path}") == 0
    best = yaml.safe_load((tmp_path / "optimization_results.yaml").read_text())["best_params"]
    assert best["reward.constants.w_key"] == pytest.approx(0.4, abs=0.05)

    # With every weight fixed, the sweep only trains those, here on two new seeds.
    again = [*fixed, "reward.constants.w_key=0.4", "seed=1,2", f"run_dir={tmp_path}/again"]
    assert wanderlust("train", "sweep=autorl", *again) == 0
    assert [RunFolder(tmp_path / "again" / x).load_config()["seed"] for x in "01"] == [1, 2]


def test_the_size_of_the_reward_cannot_change_the_score_of_a_fixed_policy(tmp_path, monkeypatch):
    monkeypatch.setattr("wanderlust.experiments.run.lead.draw_curve", lambda *_: b"")
    job = ["env.id=CartPole-v1", "env.backend=kernel", "total_steps=64", "eval.episodes=8"]
    job += ["agent.lr=1e-30", "agent.hidden=8", "reward=expression", "reward.code=r = max(k, 0)"]
    small, large = (train(tmp_path / k, *job, f"reward.constants.k={k}") for k in ("1", "1000"))
    assert small["final_return"] == large["final_return"] < 100
