"""`keys=` on an observation that is one vector, or a MiniGrid view."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium import spaces

from support.agents import build
from support.language import NUMERIC_REWARDS
from support.streams import THREE, stream
from wanderlust.agents import DQN, PPO
from wanderlust.core.observations import ObservationLayout
from wanderlust.envs import make_envs
from wanderlust.intrinsic import make_reward
from wanderlust.intrinsic.wrappers import IntrinsicRewardVectorWrapper

WHOLE, PART = spaces.Box(-1, 1, (9,)), spaces.Box(-1, 1, (4,))
VIEW = spaces.Box(0, 255, (7, 7, 3), np.uint8)


def amid_noise(obs):
    noise = torch.rand(*obs.shape[:2], 5, generator=torch.Generator().manual_seed(0))
    return torch.cat([noise[..., :2], obs, noise[..., 2:]], dim=-1)


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
def test_a_reward_sees_only_the_chosen_elements(name):
    plain = make_reward(name, PART, THREE, num_envs=3, seed=0)
    chosen = make_reward(name, WHOLE, THREE, num_envs=3, seed=0, keys=["2..4", 5])
    batch = stream()
    wide = replace(batch, obs=amid_noise(batch.obs), next_obs=amid_noise(batch.next_obs).flip(0))
    wide.next_obs[..., 2:6] = batch.next_obs
    for _ in range(2):
        torch.testing.assert_close(chosen.compute(wide), plain.compute(batch), rtol=0, atol=0)
        assert chosen.update(wide) == plain.update(batch)


def test_runs_that_touch_are_joined():
    layout = ObservationLayout(spaces.MultiDiscrete(np.arange(2, 12)), ["7..9", 0, "1..2", 8])
    assert [(leaf.name, leaf.sizes.tolist()) for leaf in layout.leaves] == [
        ("0..2", [2, 3, 4]),
        ("7..9", [9, 10, 11]),
    ]


@pytest.mark.parametrize("keys", [[9], ["3..9"], ["4..2"], [-1], ["x"], [True], [1.0], []])
def test_bad_keys_are_refused(keys):
    with pytest.raises(ValueError, match=r"keys (takes indices from 0 to 8|is empty)"):
        ObservationLayout(WHOLE, keys)


def test_a_wrapper_and_a_combinations_members_can_choose():
    members = [{"name": "rnd", "keys": [0]}, {"name": "e3b", "keys": [0, "2..3"]}]
    for options in ({"members": members}, {"keys": [0, 2]}):
        envs = IntrinsicRewardVectorWrapper(make_envs("CartPole-v1", 2), "hire", **options)
        envs.reset()
        assert np.ptp([envs.step(np.array([0, 1]))[1] for _ in range(30)]) > 0


@pytest.mark.parametrize("kind", [PPO, DQN])
def test_an_agent_and_its_reward_choose_apart(kind):
    envs = make_envs("CartPole-v1", 4, backend="kernel")
    agent = build(kind, envs, "rnd", {"keys": [0]}, keys=["1..3"], rollout_steps=8)
    for _ in range(2):
        batch, bonus, _ = agent.advance()
    first_layer = next(x for x in agent.policy.modules() if isinstance(x, torch.nn.Linear))
    assert first_layer.in_features == 3
    assert batch.obs.shape == (8, 4, 4)
    assert bonus.std() > 0


def test_a_written_reward_names_the_chosen_elements_also_as_a_member():
    written = {"keys": ["2..3"], "names": ["a", "b"], "code": "reward = next_b"}
    members = [{"name": "expression", "normalize": "none", **written}, {"name": "rnd", "weight": 0}]
    batch = stream(observation_space=WHOLE)
    for name, options in (("expression", written), ("hire", {"members": members, "weight": 1})):
        bonus = make_reward(name, WHOLE, THREE, num_envs=3, **options).compute(batch)
        torch.testing.assert_close(bonus, batch.next_obs[..., 3])


def test_chosen_elements_keep_their_built_in_names():
    keys, batch = ["2..3", 7], stream(observation_space=WHOLE)
    code = "reward = obs_2 + 2 * next_obs_3 - obs_7"
    reward = make_reward("expression", WHOLE, THREE, num_envs=3, keys=keys, code=code)
    expected = batch.obs[..., 2] + 2 * batch.next_obs[..., 3] - batch.obs[..., 7]
    torch.testing.assert_close(reward.compute(batch), expected)
    quantities = reward.method.quantities
    assert quantities.listed()[:3] == ["obs_2", "obs_3", "obs_7"]
    assert "obs_1" not in quantities and "obs_4" not in quantities


def test_a_members_ranges_must_be_among_the_combinations():
    with pytest.raises(ValueError, match=r"reads '0..1'.*among the combination's.*\['0..2'\]"):
        make_reward("hire", WHOLE, THREE, keys="0..2", members=[{"name": "rnd", "keys": "0..1"}])


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
def test_a_reward_sees_only_the_chosen_cells_of_a_view(name):
    batch = stream(observation_space=VIEW)
    elsewhere = torch.ones(7, 7, 1, dtype=torch.bool)
    elsewhere[3, 5:] = elsewhere[0, 1] = False
    blanked = replace(batch, obs=batch.obs * ~elsewhere, next_obs=batch.next_obs * ~elsewhere)
    first, second = (make_reward(name, VIEW, THREE, num_envs=3, keys=[1, "26..27"]) for _ in "12")
    for _ in range(2):
        torch.testing.assert_close(first.compute(batch), second.compute(blanked), rtol=0, atol=0)
        assert first.update(batch) == second.update(blanked)


@pytest.mark.parametrize("kind", [PPO, DQN])
def test_counts_of_the_faced_cell_and_the_carried_object(kind):
    envs = make_envs("MiniGrid-DoorKey-5x5-v0", 1)
    options = {"keys": ["26..27"], "normalize": "none", "weight": 1.0}
    agent = build(kind, envs, "counts", options, keys=["21..27"], rollout_steps=200)
    batch, bonus, _ = agent.advance()
    pairs = [str(view[3, 5:].tolist()) for view in batch.next_obs[:, 0]]
    expected = [pairs[: step + 1].count(pair) ** -0.5 for step, pair in enumerate(pairs)]
    np.testing.assert_allclose(bonus[:, 0], expected, rtol=1e-6)
    assert batch.next_obs[:, 0, 3, 6, 0].eq(5).any()  # MiniGrid's code of a key


def test_cells_are_refused_where_they_have_no_meaning():
    with pytest.raises(ValueError, match="keys takes indices from 0 to 48"):
        ObservationLayout(VIEW, [49])
    with pytest.raises(ValueError, match="cells of a MiniGrid view"):
        ObservationLayout(spaces.Box(0, 1, (7, 7, 3)), [0])
    with pytest.raises(ValueError, match="Leave out keys"):
        make_reward("expression", VIEW, THREE, keys=[26], code="reward = 1")
