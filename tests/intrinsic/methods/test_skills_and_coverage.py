"""CFN, APT, RLE, DIAYN and METRA, against values worked out by hand."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium import spaces
from scipy import special
from torch import nn

from support.streams import LINE, Apply, close, episodes, raw_reward, stream


def test_cfn_starts_near_one_on_states_that_it_has_not_trained_on():
    reward, batch = raw_reward("cfn", num_envs=3, coins=256, lr=1e-9), stream(200, states=600)
    reward.compute(batch)
    reward.update(batch)
    unseen = reward.compute(stream(200, seed=1, states=600))
    assert unseen.square().mean() == pytest.approx(1, abs=0.15)


def test_cfn_learns_one_over_the_root_of_the_count_and_keeps_old_visits():
    counts, states = np.array([1, 4, 16, 64]), np.eye(4)
    options = {"coins": 256, "hidden": 32, "epochs": 150, "lr": 3e-3, "recency": 1.0}
    reward = raw_reward("cfn", spaces.Box(0, 1, (4,)), **options)
    for chosen in ([0, 1, 2], [3]):  # the second update sees the first three only in replay
        batch = episodes([states[0], *states[np.repeat(chosen, counts[chosen])]])
        reward.compute(batch)
        reward.update(batch)
    close(reward.eval().compute(episodes([states[0], *states]))[:, 0], counts**-0.5, rtol=0.2)


def test_apt_counts_a_state_as_one_of_its_own_neighbours():
    reward, line = raw_reward("apt", LINE, width=1, k=12), episodes(list(range(31)))
    reward.method._features = lambda obs: obs
    memo = reward.observe(line)
    assert not reward.score(line, memo).any()
    reward.method.adapt(line, memo, None)
    # 0, then 1 to 5 on both sides, then 6: a mean of 3.
    close(reward.method.score(line, memo)[15], [math.log(4)])
    close(reward.compute(episodes([0, 40]))[0], [math.log1p(sum(range(10, 21)) / 12)])


def test_rle_is_the_cosine_of_whitened_features_and_the_skill():
    reward, batch = raw_reward("rle", num_envs=3), stream(100, states=300)
    reward.method.encoder = Apply(lambda s: 5 + s * torch.tensor([1.0, 10.0, 0.1, 3.0]))
    reward.method.adapt(batch, {}, None)
    memo = reward.observe(batch)
    states = batch.next_obs.double().numpy()
    white = (states - states.mean((0, 1))) / states.std((0, 1))
    expected = (white * memo["skill"].numpy()).sum(-1) / np.linalg.norm(white, axis=-1)
    close(reward.score(batch, memo), expected, atol=5e-3)
    close(reward.score(batch, reward.relabel(memo, -memo["skill"])), -expected, atol=5e-3)


@pytest.mark.parametrize("sharpness", [0.0, 3.0])
def test_diayn_is_the_log_ratio_of_the_discriminator_to_chance(sharpness):
    reward, batch = raw_reward("diayn", num_envs=3, skills=4), stream(30)
    reward.method.discriminator = Apply(lambda s: sharpness * s)
    memo = reward.observe(batch)
    q = (special.softmax(sharpness * batch.next_obs.numpy(), -1) * memo["skill"].numpy()).sum(-1)
    close(reward.score(batch, memo), np.log(4 * q), atol=1e-5)


def test_diayn_comes_to_pay_ln_k_where_the_state_gives_the_skill_away():
    reward = raw_reward("diayn", num_envs=4, skills=4, hidden=16, epochs=100, lr=1e-2)
    reward.set_context(np.eye(4))
    batch = replace(stream(8, 4), next_obs=torch.eye(4).expand(8, 4, 4))
    reward.update(batch, reward.observe(batch))
    close(reward.compute(batch), math.log(4), atol=0.02)


def test_metras_bonuses_sum_to_the_whole_move_along_the_skill():
    reward = raw_reward("metra", spaces.Box(-9, 9, (2,)), skill=[3, 4])
    reward.method.encoder = nn.Identity()
    bonus = reward.compute(episodes([[0, 0], [2, 1], [-1, 5]], [[7, 7], [7, 8]]))[:, 0]
    close(bonus[:2].sum(), 0.6 * -1 + 0.8 * 5)
    close(bonus[2], 0.8)  # the jump of the reset is no move


def test_metras_separate_skills_are_centred():
    reward = raw_reward("metra", spaces.Box(-9, 9, (3,)), skills=3, skill=0)
    reward.method.encoder = nn.Identity()
    close(reward.compute(episodes([[0, 0, 0], [1, 1, 1], [3, 2, 1]]))[:, 0], [0, 2 - 1 / 2])


@pytest.mark.parametrize(("stride", "rises"), [(1.5, True), (1.3, False)])
def test_metra_allows_steps_as_long_as_the_root_of_its_width(stride, rises):
    reward = raw_reward("metra", spaces.Box(-9, 9, (2,)), skill=[1, 0], epochs=1)
    reward.method.encoder = nn.Identity()
    batch = episodes([[0, 0], [stride, 0], [2 * stride, 0]])
    metrics = reward.update(batch, reward.observe(batch))
    assert (metrics["multiplier"] > 30) == rises
    close(metrics["progress_loss"], -stride)
    close(metrics["constraint_loss"], -30 * min(1e-3, 1 - stride**2 / 2))
