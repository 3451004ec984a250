"""HIRE, AIRS and shaping."""

import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from support.streams import (
    LINE,
    THREE,
    VECTOR,
    Apply,
    Echo,
    close,
    episode_prefixes,
    in_pieces,
    plain_reward,
    scripted,
    stream,
)
from wanderlust.intrinsic import make_reward

TWO_AND_THREE = [{"name": Echo, "offset": offset, "normalize": "none"} for offset in (2, 3)]
ZEROS = scripted(np.zeros((4, 1)))


def combine(name, members=TWO_AND_THREE, **options):
    return make_reward(name, LINE, THREE, members=members, **{"weight": 1, **options})


@pytest.mark.parametrize(
    ("fusion", "expected"),
    [("sum", [5] * 4), ("product", [6] * 4), ("max", [3] * 4), ("cycle", [2, 3] * 2)],
)
def test_fusions_are_weighted_once(fusion, expected):
    close(combine("hire", fusion=fusion).compute(ZEROS)[:, 0], expected)
    close(100 * combine("hire", fusion=fusion, weight=0.01).compute(ZEROS)[:, 0], expected)


def test_cycling_by_update_and_relative_weights():
    members = [TWO_AND_THREE[0], {**TWO_AND_THREE[1], "weight": 10}]
    reward = combine("hire", members, fusion="cycle", cycle_every="update")
    for expected in (2, 30, 2):
        close(reward.compute(ZEROS), expected)
        reward.update(ZEROS)


def test_members_are_normalised_each_and_not_again():
    values = np.random.default_rng(0).gamma(2, size=(20, 4))
    members = [Echo, {"name": Echo, "offset": -1}]
    standardised = [(values[t] - values[: t + 1].mean()) / values[: t + 1].std() for t in range(20)]
    nested = combine("hire", [{"name": "hire", "members": [Echo]}, members[1]], num_envs=4)
    close(nested.compute(scripted(values)), 2 * np.array(standardised), atol=2e-4)
    product = combine("hire", members[:1] * 2, fusion="product", num_envs=4)
    close(
        product.compute(scripted(values)),
        [(values[t] / values[: t + 1].std()) ** 2 for t in range(20)],
    )


def test_a_resting_member_still_sees_every_step():
    members = [{"name": "counts", "episodic": True, "normalize": "none"}, TWO_AND_THREE[0]]
    close(combine("hire", members, fusion="cycle").compute(ZEROS)[:, 0], [2**-0.5, 2, 4**-0.5, 2])


@pytest.mark.parametrize("member", [{"name": "rnd", "normalize": "centered"}, "hire"], ids=str)
def test_a_product_refuses_centred_members(member):
    with pytest.raises(ValueError, match="centered member"):
        combine("hire", ["e3b", member], fusion="product")


def test_e3b_times_a_constant_error_is_normalised_e3b():
    product, alone = (plain_reward(n, num_envs=3, normalize="std") for n in ("e3b_rnd", "e3b"))
    product.method.members[1].method.novelty.predictor = Apply(lambda s: s + 7)
    close(product.compute(stream()), alone.compute(stream()))


def test_ngu_plus_re3_is_the_sum_of_its_normalised_members():
    parts = [plain_reward(name, num_envs=3, normalize="centered") for name in ("ngu", "re3")]
    both = plain_reward("ngu_re3", num_envs=3)
    both.method.members[0].method.load_state_dict(parts[0].method.state_dict())
    close(both.compute(stream()), sum(part.compute(stream()) for part in parts), atol=1e-5)


@given(st.lists(st.floats(-2, 2), min_size=5, max_size=25), st.sampled_from([0, 0.3, 2]))
def test_airs_follows_hand_computed_ucb(feedback, c):
    reward, arm, history = combine("airs", exploration=c, window=3), 0, [[], [], []]
    for k, value in enumerate(np.round(feedback, 2) + np.arange(len(feedback)) * 1e-5, start=2):
        close(reward.compute(ZEROS), [2, 3, 0][arm])
        history[arm].append(value)
        bounds = [np.mean(h[-3:] or 0) + c * math.sqrt(math.log(k) / (1 + len(h))) for h in history]
        arm = int(np.argmax(bounds))
        metrics = reward.update(ZEROS, task_value=value)
        assert (metrics["arm"], metrics["chosen/none"]) == (arm, arm == 2)


def test_airs_takes_turns_among_equal_arms():
    reward = combine("airs")
    assert [reward.update(ZEROS, task_value=0)["arm"] for _ in range(6)] == [1, 2, 0, 1, 2, 0]


def test_airs_falls_back_on_the_tasks_episode_returns():
    reward = combine("airs")
    unfinished = scripted([[0], [0]], reward=[[1], [2]])
    reward.compute(unfinished)
    assert reward.update(unfinished)["arm"] == 0
    ending = scripted([[0]] * 3, done=[[1], [1], [0]], reward=[[4], [-9], [100]])
    reward.compute(ending)
    assert reward.update(ending)["arm"] == 1
    close(reward.method.estimates[:, -1], [(7 - 9) / 2, 0, 0])


def shaped(values, done, **options):
    reward = make_reward(Echo, LINE, THREE, gamma=0.5, **options)
    return reward.compute(scripted(np.c_[values], np.c_[done]))[:, 0]


def test_shaping_by_hand():
    values, done = [1, 2, 3, 4, 5], [0, 0, 0, 1, 0]
    close(shaped(values, done, shaping="pbim"), [1, 2, 3, -(8 + 8 + 6), 5])
    close(shaped(values, done, shaping="grm"), [1, 2 - 2, 3 - 4, -6, 5])
    close(shaped(values, done, shaping="grm", shaping_delay=2), [1, 2, 3 - 4, -(8 + 6), 5])


@pytest.mark.parametrize("options", [{"shaping": "pbim"}, {"shaping": "grm", "shaping_delay": 3}])
def test_each_episodes_discounted_bonus_is_zero_also_in_replay(options):
    reward = make_reward("rnd", VECTOR, THREE, num_envs=3, gamma=0.9, shift=0.2, **options)
    batch = stream(80)
    memo = reward.observe(batch)
    reward.update(batch)
    bonus = reward.score(batch, memo)
    assert bonus.abs().mean() > 0.05
    for t, env, times in episode_prefixes(batch):
        if batch.done[t, env]:
            close(bonus[times, env] @ 0.9 ** torch.arange(len(times)), 0, atol=1e-5)


def test_pbim_settles_early_in_a_very_long_episode():
    reward = make_reward(Echo, LINE, THREE, gamma=0.5, shaping="pbim")
    bonus = in_pieces(reward, scripted(np.ones((200, 1))))[:, 0].double()
    assert bonus.abs().max() < 2e6
    close(bonus[20:40] @ 0.5 ** torch.arange(20).double(), 0)
