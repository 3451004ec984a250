"""What each release saved in mid-life opens whole, and goes on from where it was."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
import torch

from promises import lives
from promises.record import RELEASES
from promises.record_states import load_packed, states_folder
from support.suites import require_package

FOLDERS = [states_folder(release.name) for release in sorted(RELEASES.iterdir())]
every_release = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def every_saved(cases):
    """Runs a test on each of these cases, for each release that saved it."""
    saved = [
        pytest.param(folder, case, id=f"{folder.name}-{case}")
        for folder in FOLDERS
        for case in cases
        if (folder / f"{case}.pt.xz").exists()
    ]
    return pytest.mark.parametrize(("folder", "case"), saved)


def loaded_reward(folder, case):
    saved, reward = load_packed(folder / f"{case}.pt.xz"), lives.new_reward(case)
    reward.load_state_dict(saved["state"])
    return reward, saved


def all_finite(metrics):
    return all(map(math.isfinite, metrics.values()))


@every_release
def test_no_saved_case_has_been_dropped(folder):
    saved = {path.name.removesuffix(".pt.xz") for path in folder.glob("*.pt.xz")}
    assert saved and saved <= {*lives.REWARDS, *lives.AGENTS}


@every_saved(lives.REWARDS)
def test_a_reward_pays_what_it_would_have_paid_and_goes_on_learning(folder, case):
    reward, saved = loaded_reward(folder, case)
    batch = lives.next_batch(case)
    np.testing.assert_allclose(reward.compute(batch), saved["next_bonus"], rtol=1e-2, atol=1e-5)
    assert all_finite(reward.update(batch))

    twin = lives.new_reward(case)
    twin.load_state_dict(reward.state_dict())
    unseen = lives.walk(lives.REWARDS[case][1], range(9), seed=1)
    bonus = reward.compute(unseen)
    assert bonus.isfinite().all() and torch.equal(twin.compute(unseen), bonus)


@every_saved(lives.REWARDS)
def test_a_memo_from_an_old_replay_buffer_is_still_scored_and_trained_on(folder, case):
    reward, saved = loaded_reward(folder, case)
    last_batch = lives.walk(lives.REWARDS[case][1], lives.past_route(case)[32:])
    assert all_finite(reward.update(last_batch, saved["memo"]))
    assert reward.score(last_batch, saved["memo"]).isfinite().all()


@pytest.mark.parametrize(
    ("folder", "case"),
    [
        *product(FOLDERS, ["float64_counts", "grid_stack_counts", "pixels_counts"]),
        (states_folder("0.1.0"), "full_counts"),  # later releases forget the first states instead
    ],
)
def test_counts_are_remembered(folder, case):
    reward, _ = loaded_reward(folder, case)
    earlier = Counter(lives.past_route(case)[1:])
    bonus = reward.compute(lives.walk(lives.REWARDS[case][1], [0, 1, 2, 3]))
    visits = [[lives.NUM_ENVS * earlier[state] + env for env in (1, 2)] for state in (1, 2, 3)]
    np.testing.assert_allclose(bonus, 1 / np.sqrt(visits), rtol=1e-5)


@every_saved(lives.AGENTS)
def test_an_agent_goes_on(folder, case):
    saved, agent = load_packed(folder / f"{case}.pt.xz"), lives.new_agent(case)
    agent.reward.load_state_dict(saved["reward"])
    agent.load_state_dict(saved["agent"])
    weights = dict(agent.policy.named_parameters())
    assert all(torch.equal(x, saved["agent"]["policy"][name]) for name, x in weights.items())
    _, bonus, metrics = agent.advance()
    assert metrics and all_finite(metrics) and agent.updates > saved["agent"]["updates"]
    assert 0 < bonus.max() <= 1 / math.sqrt(3)  # both environments have been everywhere


@every_release
def test_a_wrapper_trains_on_the_steps_that_were_pending(folder):
    envs = lives.new_wrapper().load(folder / "wrapper.pt")
    envs.reset(seed=0)
    for _ in range(3):  # with the five that were saved, enough for an update
        assert not envs.intrinsic_metrics
        assert np.isfinite(envs.step(np.zeros(lives.NUM_ENVS, int))[1]).all()
    assert envs.intrinsic_metrics and all_finite(envs.intrinsic_metrics)


@every_release
def test_an_sb3_model_goes_on_with_its_replay_buffer(folder):
    require_package("stable_baselines3", "sb3")
    from stable_baselines3 import DQN

    venv = lives.new_sb3_env().load(folder / "sb3_bonus.pt")
    model = DQN.load(folder / "sb3_model.zip", env=venv)
    model.load_replay_buffer(folder / "sb3_replay.pkl")
    assert model.replay_buffer.size() == 28
    model.learn(40, reset_num_timesteps=False)
    assert model.num_timesteps == 96 and model.replay_buffer.size() == 48
    assert model.replay_buffer.sample(256).rewards.isfinite().all()
    assert venv.intrinsic_metrics and all_finite(venv.intrinsic_metrics)
