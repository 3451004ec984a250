"""Counts, E3B, NovelD, RIDE, NGU, DEIR and ETD against step-by-step calculations."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium import spaces
from scipy.special import log_softmax
from torch import nn

from support.streams import (
    LINE,
    Apply,
    close,
    episode_prefixes,
    episodes,
    expected_by_episode,
    in_pieces,
    plain_reward,
    raw_reward,
    scripted,
    stream,
)
from wanderlust.intrinsic.methods.etd import later_steps, quasimetric


def visits(states, reached):
    return 1 + (states == reached).all(1).sum()


def test_lifelong_counts_are_shared_and_fresh_in_replay():
    reward, batch, counter = raw_reward("counts", num_envs=3), stream(), Counter()
    keys = [tuple(state) for state in batch.next_obs.flatten(0, 1).tolist()]
    expected = [counter.update([key]) or counter[key] ** -0.5 for key in keys]
    close(in_pieces(reward, batch).flatten(), expected)
    memo = reward.observe(batch)
    reward.update(batch)
    close(reward.score(batch, memo).flatten(), [(2 * counter[key]) ** -0.5 for key in keys])


@pytest.mark.parametrize("truncate", [False, True])
def test_episodic_counts_include_the_first_state(truncate):
    batch = episodes([0, 1, 0, 1, 1], [1, 0, 1], truncate=truncate)
    counts = np.array([[1], [2], [2], [3], [1], [2]])
    close(raw_reward("counts", LINE, episodic=True).compute(batch), counts**-0.5)
    close(raw_reward("counts", LINE, episodic=True, first_visit=True).compute(batch), counts == 1)


def test_episodic_counts_on_random_walks():
    batch = stream(200, states=6)
    bonus = in_pieces(raw_reward("counts", num_envs=3, episodic=True), batch)
    close(bonus, expected_by_episode(batch, visits) ** -0.5)


def test_simhash_bits_agree_by_the_angle():
    plane, angle = spaces.Box(-1, 1, (2,)), 1.0
    keys = plain_reward("counts", plane, simhash_bits=4000).method.key
    points = torch.tensor([[1, 0], [math.cos(angle), math.sin(angle)]])
    signs = keys.features(points) > 0
    close((signs[0] == signs[1]).float().mean(), 1 - angle / math.pi, rtol=0.05)
    batch = episodes([[0, 0], [0.5, 0.5], [0.5001, 0.5], [-0.5, 0.5]])
    close(raw_reward("counts", plane, simhash_bits=16).compute(batch), [[1], [0.5**0.5], [1]])


@pytest.mark.parametrize("log", [False, True])
def test_e3b_equals_the_explicit_inverse(log):
    batch = stream(150, states=40)
    batch.terminated[:100, 0] = batch.truncated[:100, 0] = False
    batch.obs[1:101, 0] = batch.next_obs[:100, 0]
    expected = expected_by_episode(
        batch, lambda z, x: x @ np.linalg.inv(0.3 * np.eye(4) + z.T @ z) @ x
    )
    bonus = in_pieces(plain_reward("e3b", num_envs=3, ridge=0.3, log=log), batch)
    close(bonus, np.log1p(expected) if log else expected)


def test_e3b_on_one_hot_states_is_an_inverse_count():
    a, b = np.eye(4)[:2]
    bonus = plain_reward("e3b").compute(episodes([a, b, b, a], [b, a]))
    close(bonus, [[1 / 0.1], [1 / 1.1], [1 / 1.1], [1 / 0.1]])


def test_e3b_stays_exact_over_a_very_long_episode():
    batch = episodes(np.eye(4)[np.arange(20_001) % 2])
    close(plain_reward("e3b").compute(batch)[-1], [1 / 10_000.1])


def test_noveld_by_hand_and_in_replay():
    reward, batch = plain_reward("noveld", LINE), episodes([2, 4, 6, 4, 1], [2, 4])
    reward.method.novelty.predictor = Apply(lambda s: 2 * s)  # e(s) = s
    memo = reward.observe(batch)
    # 4 - 1, 6 - 2, a revisit, a negative gain, and new again after the reset
    close(reward.score(batch, memo), [[3], [4], [0], [0], [3]])
    reward.method.novelty.predictor = Apply(lambda s: 3 * s)
    reward.observe(batch)
    close(reward.score(batch, memo), [[6], [8], [0], [0], [6]])


def test_ride_is_the_unsquared_change_over_the_root_count():
    batch = stream(states=5)
    expected = expected_by_episode(
        batch, lambda z, x: np.linalg.norm(x - z[-1]) / visits(z, x) ** 0.5
    )
    close(in_pieces(plain_reward("ride", num_envs=3), batch), expected)


def pseudo_count_bonus(batch, k):
    neighbours = {}
    for t, env, times in episode_prefixes(batch):
        squares = ((batch.obs[times, env] - batch.next_obs[t, env]).double() ** 2).sum(-1)
        neighbours[t, env] = np.sort(squares.numpy())[:k]
    expected = np.zeros(batch.shape)
    for (t, env), squares in neighbours.items():
        mean = np.concatenate([d for (time, _), d in neighbours.items() if time <= t]).mean()
        kernel = 1e-4 / (np.maximum(squares / mean - 0.008, 0) + 1e-4)
        expected[t, env] = 1 / (np.sqrt(kernel.sum()) + 0.001)
    return expected


def test_pseudo_counts_on_random_walks():
    batch = stream(60)
    close(
        in_pieces(plain_reward("pseudo_counts", num_envs=3, k=4), batch),
        pseudo_count_bonus(batch, 4),
    )


def test_pseudo_counts_of_exact_copies_and_the_cut_off():
    bonus = plain_reward("pseudo_counts", LINE, k=100).compute(episodes([7] * 71))[:, 0]
    close(bonus, [1 / (n**0.5 + 0.001) if n < 64 else 0 for n in range(1, 71)])


def test_ngu_multiplies_by_the_standardised_lifelong_error():
    reward, batch = plain_reward("ngu", num_envs=3), stream(30)
    reward.method.novelty.predictor = Apply(lambda s: 2 * s)
    errors = (batch.next_obs.double().numpy() ** 2).mean(-1)
    factors = [1 + (errors[t] - errors[: t + 1].mean()) / errors[: t + 1].std() for t in range(30)]
    expected = pseudo_count_bonus(batch, 10) * np.clip(factors, 1, 5)
    close(in_pieces(reward, batch)[2:], expected[2:])
    close(reward.method.factor(torch.tensor([-1.0, 2, 9]), 0, 1), [1, 3, 5])


@torch.no_grad()
def test_deir_pairs_each_observation_with_the_history_before_it():
    reward, batch = plain_reward("deir", num_envs=3, width=8), stream(states=30)
    expected = np.zeros(batch.shape)
    for t, env, times in episode_prefixes(batch):
        hidden = [torch.zeros(8)]
        for state in batch.obs[times, env]:
            hidden.append(reward.method.gru(state, hidden[-1]))
        expected[t, env] = min(
            (state - batch.next_obs[t, env]).square().sum() / ((before - hidden[-1]).norm() + 1e-6)
            for state, before in zip(batch.obs[times, env], hidden, strict=False)
        )
    close(in_pieces(reward, batch), expected)


@torch.no_grad()
def test_deir_masks_false_successors_that_equal_the_true_one():
    reward, same = plain_reward("deir", LINE), episodes([1, 1, 1])
    reward.method.discriminator = Apply(lambda x: torch.ones(len(x), 1))
    memo, valid = reward.observe(same), torch.ones(2, 1, dtype=torch.bool)
    true_part, false_part = math.log1p(math.exp(-1)), math.log1p(math.e)
    close(reward.method.loss(replace(same, valid=valid), memo), true_part / 2)
    close(reward.method.loss(episodes([1, 2, 2]), memo), (true_part + false_part) / 2)


def temporal_distance(x, y):
    return max(0, (x[:2] - y[:2]).max()) + math.sqrt(((x[2:] - y[2:]) ** 2).sum() + 1e-8)


def test_etd_measures_from_the_memory_to_the_new_state():
    reward, batch = plain_reward("etd", num_envs=3, width=4), stream(states=30)
    reward.method.position = nn.Identity()
    expected = expected_by_episode(batch, lambda z, x: min(temporal_distance(s, x) for s in z))
    close(in_pieces(reward, batch), expected)


@torch.no_grad()
def test_etd_loss_is_symmetric_infonce():
    method, batch = plain_reward("etd", width=4).method, stream(5, 1, states=30)
    method.position, method.potential = nn.Identity(), Apply(lambda y: y[:, :1])
    now, future = batch.obs[:, 0].numpy(), batch.next_obs[:, 0].numpy()
    logits = np.array([[y[0] - temporal_distance(x, y) for y in future] for x in now])
    expected = -np.diag(log_softmax(logits, 0) + log_softmax(logits, 1)) / 2
    close(method.loss(batch, {"future": batch.next_obs})[:, 0], expected)


def test_quasimetric_keeps_the_triangle_inequality():
    points = torch.randn(30, 8, generator=torch.Generator().manual_seed(0))
    d = quasimetric(points, points)
    close(d.diagonal(), 1e-4)
    assert (d[:, None, :] <= d[:, :, None] + d[None] + 1e-5).all()
    assert not torch.allclose(d, d.T)


def test_etd_pairs_are_geometric_and_stay_in_the_episode():
    column = np.ones((1, 20_000))
    done, valid = (np.array(x)[:, None] * column for x in ([0, 0, 0, 1, 0, 0], [1, 0, 1, 1, 1, 1]))
    torch.manual_seed(0)
    later = later_steps(scripted(0 * done, done, valid=valid), 0.5)
    close(later[0].bincount(minlength=6) / 20_000, np.array([4, 0, 2, 1, 0, 0]) / 7, atol=0.01)
    assert (later[3] == 3).all() and set(later[4].tolist()) == {4, 5} and (later[5] == 5).all()
