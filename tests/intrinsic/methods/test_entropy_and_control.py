"""RE3, TLDR, IRRL and empowerment."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium import spaces
from scipy import stats
from torch import nn

from support.streams import (
    LINE,
    Apply,
    close,
    episodes,
    expected_by_episode,
    in_pieces,
    plain_reward,
    raw_reward,
    stream,
)
from wanderlust.intrinsic import Transitions


@pytest.mark.parametrize("average", [False, True])
def test_re3_looks_at_all_earlier_steps_of_all_environments(average):
    batch, expected = stream(20, states=100), np.zeros((20, 3))
    for t in range(1, 20):
        earlier = batch.next_obs[:t].flatten(0, 1).numpy()
        for env in range(3):
            nearest = np.sort(np.linalg.norm(earlier - batch.next_obs[t, env].numpy(), axis=1))[:5]
            expected[t, env] = np.log1p(nearest.mean() if average else nearest[-1])
    close(in_pieces(plain_reward("re3", num_envs=3, k=5, average=average), batch), expected)


def test_episodic_re3_looks_at_the_earlier_states_of_its_own_episode():
    def formula(states, reached):
        return np.log1p(np.sort(np.linalg.norm(states - reached, axis=1))[:3][-1])

    batch = stream(100)
    bonus = in_pieces(plain_reward("re3", num_envs=3, episodic=True), batch)
    close(bonus, expected_by_episode(batch, formula))


@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_re3_in_replay_is_not_its_own_neighbour(k):
    reward, batch = plain_reward("re3", LINE, k=k), episodes(list(range(12)))
    memo = reward.observe(batch)
    reward.update(batch)
    close(reward.score(batch, memo)[5], [math.log1p(math.ceil(k / 2))])


def test_tldr_is_the_gain_in_remoteness():
    reward, known = plain_reward("tldr", LINE, width=1, k=2), episodes([0, 1, 3, 99])
    reward.method.encoder = nn.Identity()
    assert not reward.compute(known).any()
    reward.method.adapt(known, {}, None)
    scale = np.mean([0, 1, 0, 1, 0, 2])  # each reference's two nearest, itself among them

    def rho(x):
        nearest = np.sort(np.abs(x - np.array([0, 1, 3])))[:2]
        return np.log1p(np.maximum(nearest / scale - 1e-4, 0).mean())

    path = [1, 2, 7, 4]
    close(reward.compute(episodes(path))[:, 0], np.diff([rho(x) for x in path]))


@pytest.mark.parametrize(("stride", "rises"), [(3.0, True), (0.5, False)])
def test_tldr_multiplier_rises_only_when_steps_are_too_long(stride, rises):
    reward = plain_reward("tldr", LINE, width=1)
    reward.method.encoder = nn.Identity()
    metrics = reward.update(episodes([0, stride, 2 * stride]))
    assert (metrics["multiplier"] > 30) == rises
    close(metrics["constraint_loss"], -30 * min(1e-3, 1 - stride**2))
    close(
        metrics["spread_loss"], np.mean(100 * np.log1p(np.exp(5 - np.array([2 * stride, 0]) / 100)))
    )


def test_irrl_pays_the_clipped_probability_of_the_skill_in_the_context():
    reward, batch = raw_reward("irrl", num_envs=3, skills=4), stream(60)
    reward.method.discriminator = Apply(lambda s: 3 * s)
    last = None
    for t in range(60):
        context = reward.context()
        q = (torch.softmax(3 * batch.next_obs[t], -1) * context).sum(-1)
        close(reward.compute(batch[t : t + 1])[0], (q - 0.25).clamp(min=0))
        assert last is None or (context == last)[~batch.done[t - 1]].all()
        last = context


def test_irrl_draws_skills_uniformly_and_can_pay_once_per_skill():
    reward = raw_reward("irrl", num_envs=500, skills=5, skill_steps=3, every_step=False)
    batch = stream(6, 500)
    never = torch.zeros_like(batch.done)
    memo = reward.observe(replace(batch, terminated=never, truncated=never))
    assert stats.chisquare((5 * memo["skill"][0] + memo["skill"][3]).bincount()).pvalue > 0.01
    assert (memo["skill"][0] == memo["skill"][2]).all()
    assert memo["pays"][:, 0].tolist() == [False, False, True] * 2


def binary_entropy(p):
    return -p * math.log2(p) - (1 - p) * math.log2(1 - p)


@pytest.mark.parametrize(
    ("counts", "bits"),
    [
        ([[5, 0, 0], [0, 9, 0], [0, 0, 1]], math.log2(3)),
        ([[5, 0], [4, 0], [0, 1]], 1),
        ([[5, 0], [0, 0], [0, 1]], 1),  # an untried action is no outcome
        ([[3, 3], [1, 1]], 0),
        ([[9, 1], [1, 9]], 1 - binary_entropy(0.1)),  # binary symmetric
        ([[3, 1, 0], [0, 1, 3]], 0.75),  # erasure
        ([[1, 0], [1, 1]], math.log2(1.25)),  # Z channel
    ],
)
def test_empowerment_matches_known_capacities(counts, bits):
    rows = [(0, a, 1 + s) for (a, s), n in np.ndenumerate(counts) for _ in range(n)] + [(9, 0, 0)]
    obs, action, next_obs = torch.tensor(rows).T[..., None]
    never = torch.zeros_like(obs, dtype=torch.bool)
    batch = Transitions(obs, action, next_obs, never.float(), never, never)
    reward = raw_reward("empowerment", spaces.Discrete(10))
    in_pieces(reward, batch, cuts=[2])
    reward.update(batch)
    close(reward.compute(batch)[:, 0], [0] * (len(rows) - 1) + [bits], atol=1e-4)
