import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from gymnasium import spaces
from torch import nn

from support.language import NUMERIC_REWARDS
from support.streams import THREE, VECTOR, close, same_state, stream
from wanderlust.intrinsic import Transitions, list_rewards, make_reward

DATA = Path(__file__).parents[1] / "data"


def lived(name="e3b", observation=VECTOR, action=THREE, num_envs=3, **options):
    reward = make_reward(name, observation, action, num_envs=num_envs, **options)
    batch = stream(8, num_envs, observation_space=observation, action_space=action)
    reward.compute(batch)
    reward.update(batch)
    return reward


def test_a_new_process_continues_mid_episode(tmp_path):
    reward, batch = lived("hire", members=["e3b", "rdd"], seed=5), stream(seed=1)
    torch.save({"state": reward.state_dict(), "batch": vars(batch)}, tmp_path / "in.pt")
    script = """
import torch
from gymnasium.spaces import Box, Discrete
from wanderlust.intrinsic import Transitions, make_reward
torch.set_num_threads(1)
saved = torch.load("in.pt", weights_only=True)
reward = make_reward("hire", Box(-1, 1, (4,)), Discrete(3), num_envs=3, members=["e3b", "rdd"])
reward.load_state_dict(saved["state"])
batch = Transitions(**saved["batch"])
results = {"a": reward.compute(batch), "b": reward.update(batch), "c": reward.compute(batch)}
torch.save(results, "out.pt")
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    expected = {"a": reward.compute(batch), "b": reward.update(batch), "c": reward.compute(batch)}
    assert same_state(torch.load(tmp_path / "out.pt"), expected)


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
def test_a_rewards_options_rebuild_it(name):
    reward, twin = lived(name), lived(name, **make_reward(name, VECTOR, THREE).options)
    assert same_state(twin.state_dict(), reward.state_dict())


def test_a_state_is_a_copy():
    reward = lived()
    state, again = reward.state_dict(), reward.state_dict()
    other = lived(seed=1)
    other.load_state_dict(state)
    for user in (reward, other):
        user.compute(stream())
        user.update(stream())
    assert same_state(state, again)


def without(key):
    return lambda: {k: v for k, v in lived().state_dict().items() if k != key}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (lambda: lived("icm").state_dict(), "another method: icm, not e3b"),
        (lambda: lived(observation=spaces.Box(-1, 1, (2, 2))).state_dict(), "observation space"),
        (lambda: lived(action=spaces.Box(-1, 1, (3,))).state_dict(), "action space"),
        (lambda: lived(normalize="std").state_dict(), "another normalize"),
        (lambda: lived(width=8).state_dict(), "options it was saved with"),
        (lambda: lived(num_envs=2).state_dict(), "num_envs=2, not 3"),
        (lambda: {**lived().state_dict(), "format_version": 99}, "format version 99"),
        (lambda: {**lived().state_dict(), "optimizers": {}}, "optimiser does not fit"),
        (without("lifelong"), "damaged"),
        (without("seed"), "seed"),
        (dict, "not a saved reward"),
    ],
)
def test_a_state_that_does_not_fit_changes_nothing(saved, message):
    reward = lived(seed=7)
    before = reward.state_dict()
    with pytest.raises(ValueError, match=message):
        reward.load_state_dict(saved())
    assert same_state(reward.state_dict(), before)


def test_lifelong_state_loads_for_another_number_of_environments():
    source, target = lived(), lived(num_envs=5, seed=1)
    target.load_state_dict(source.state_dict(), lifelong_only=True)
    batch = stream(8, 5, seed=2)
    close(target.eval().compute(batch), source.frozen_copy(5).compute(batch))


def test_states_of_format_version_1_still_load():
    saved = torch.load(DATA / "rewards_v1.pt", weights_only=True)
    assert len(saved) >= 23 and set(saved) <= set(list_rewards())
    for name, entry in saved.items():
        reward = make_reward(name, VECTOR, THREE, num_envs=2, **entry["options"])
        reward.load_state_dict(entry["state"])
        close(reward.compute(stream(4, 2, seed=1)), entry["next_bonus"], rtol=1e-2, atol=1e-4)


def test_states_of_format_version_2_still_load():
    saved = torch.load(DATA / "rewards_v2.pt", weights_only=True)
    assert set(saved) == {"counts", "irrl", "noveld", "re3"}
    for name, entry in saved.items():
        reward = make_reward(name, VECTOR, THREE, num_envs=2, **entry["options"])
        reward.load_state_dict(entry["state"])
        reward.update(Transitions(**entry["batch"]))
        close(reward.compute(stream(4, 2, seed=1)), entry["next_bonus"], rtol=1e-2, atol=1e-4)


STACK = spaces.Box(0, 255, (2, 1, 2, 3), np.uint8)
REREAD = {
    "stacked_grid": lambda: make_reward("icm", STACK, THREE, layout="grid", hidden=2, width=4),
    "wrapped_encoder": lambda: make_reward("rnd", VECTOR, THREE, encoder=nn.Linear(4, 3), hidden=4),
    "float64": lambda: make_reward(
        "deir", spaces.Box(-1, 1, (4,), float), THREE, hidden=4, width=4, capacity=16, queue_size=16
    ),
}


@pytest.mark.parametrize("case", REREAD)
def test_version_1_states_go_on_where_the_reading_has_changed(case):
    """The wrapped encoder was saved inside both torch.compile and DataParallel."""
    entry = torch.load(DATA / "reread_rewards_v1.pt", weights_only=True)[case]
    first, reward, batch = REREAD[case](), REREAD[case](), Transitions(**entry["batch"])
    first.load_state_dict(entry["state"])
    reward.load_state_dict(first.state_dict())
    close(reward.update(batch)["loss"], entry["update"]["loss"], rtol=1e-3)
    close(reward.compute(batch), entry["next_bonus"], rtol=1e-2, atol=1e-4)


def test_a_refused_state_for_stacked_views_leaves_the_layers_small():
    state = torch.load(DATA / "reread_rewards_v1.pt", weights_only=True)["stacked_grid"]["state"]
    reward, batch = REREAD["stacked_grid"](), stream(4, 1, observation_space=STACK)
    batch = replace(batch, obs=batch.obs % 4, next_obs=batch.next_obs % 4)
    reward.update(batch)
    before = reward.state_dict()
    with pytest.raises(ValueError, match="optimiser does not fit"):
        reward.load_state_dict({**state, "optimizers": {}})
    assert same_state(reward.state_dict(), before)
