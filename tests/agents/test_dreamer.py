"""Dreamer's parts, against values worked out by hand."""

import math
import warnings

import numpy as np
import pytest
import torch
from gymnasium.vector import AutoresetMode
from torch import distributions

from support.agents import build
from support.recorder import Recorder
from support.streams import Apply, close
from support.toy_envs import counters
from wanderlust.agents import Dreamer
from wanderlust.agents.dreamer.behaviour import Dream, lambda_returns
from wanderlust.agents.dreamer.bonuses import Disagreement, pay_once
from wanderlust.agents.dreamer.layers import TwoHot
from wanderlust.agents.dreamer.transfer import within_one
from wanderlust.agents.dreamer.world_model import kl_loss

SMALL = {"hidden": 16, "batch_size": 8, "sequence_length": 6, "buffer_size": 400, "dreams": 8}
COLLECT_ONLY = SMALL | {"learning_starts": 10**6}


@pytest.mark.parametrize("value", [-140.0, -0.3, 0.0, 0.01, 7.5])
def test_a_two_hot_targets_mean_is_the_value(value):
    bins, logits = TwoHot(41, 5.0), torch.zeros(41, requires_grad=True)
    bins.loss(logits, torch.tensor(value)).backward()
    target = 1 / 41 - logits.grad  # the gradient of a cross-entropy is the prediction less this
    assert (target > 1e-6).sum() <= 2
    close(target.sum(), 1)
    close(bins.mean(target.clamp(min=1e-30).log()), value, atol=1e-4)


def test_zero_logits_predict_exactly_zero_over_the_papers_bins():
    assert TwoHot(255, 20.0).mean(torch.zeros(255)) == 0


def test_equal_distributions_cost_the_free_nats_and_pass_no_gradient():
    logits = torch.randn(4, 3, requires_grad=True)
    loss = kl_loss(logits.softmax(-1), logits.softmax(-1))
    loss.backward()
    assert loss.item() == pytest.approx(1.1) and not logits.grad.any()


def test_the_floor_is_under_the_sum_and_the_prior_moves_ten_times_as_much():
    q = torch.tensor([[0.8, 0.2]] * 8, requires_grad=True)
    p = torch.tensor([[0.4, 0.6]] * 8, requires_grad=True)
    each = distributions.kl_divergence(distributions.Categorical(q), distributions.Categorical(p))
    assert each.max() < 1 < each.sum()
    loss = kl_loss(q, p)
    loss.backward()
    close(loss, 1.1 * each.sum())
    close(p.grad, -q / p)
    close(q.grad, 0.1 * ((q / p).log() + 1))


def test_lambda_returns_by_hand():
    rewards, discounts, values = torch.tensor([[1.0, 2.0], [0.5, 0.25], [10.0, 20.0]])[..., None]
    close(lambda_returns(rewards, discounts, values, 0.75)[:, 0], [1 + 0.5 * (2.5 + 0.75 * 7), 7])
    ones = torch.ones(15, 1)
    close(lambda_returns(2 * ones, 0.9 * ones, 20 * ones, 0.95), 20)


@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
@pytest.mark.parametrize("truncate", [False, True])
def test_sequences_pair_each_observation_with_the_step_that_led_to_it(mode, truncate):
    envs = counters(3, mode=mode, truncate=truncate)
    agent = build(Dreamer, envs, Recorder, {"weight": 1.0}, **COLLECT_ONLY)
    played = agent.advance(12)
    drawn, valid = agent.sample(20), played.batch.valid
    count = drawn.obs[..., 0].long()
    assert ((count[:-1] + 1) % 4 == count[1:]).all()  # with the final observation, 3
    assert torch.equal(drawn.is_first, count == 0)
    assert torch.equal(drawn.terminated, (count == 3) & (not truncate))
    close(drawn.reward, torch.tensor([0, 1.5, 12.5, 23.5])[count])
    assert not drawn.action[drawn.is_first].any()
    taken = zip(
        played.batch.next_obs[valid][:, 0].tolist(),
        played.batch.action[valid].tolist(),
        strict=True,
    )
    stored = zip(count[count > 0].tolist(), drawn.action[count > 0].argmax(1).tolist(), strict=True)
    assert set(stored) == set(taken)


def test_an_episodes_state_owes_nothing_to_the_one_before():
    agent = Dreamer(counters(3), **COLLECT_ONLY)
    agent.advance(12)
    drawn, model = agent.sample(4), agent.policy.model
    openings = model.follow(drawn).posteriors[drawn.is_first]
    close(openings, openings[0].expand_as(openings))


def test_steps_after_a_termination_count_for_nothing():
    behaviour = Dreamer(counters(3), **SMALL, gamma=0.5, entropy_weight=0.0).policy.behaviour
    behaviour.actor = Apply(lambda states: torch.zeros(*states.shape[:2], 3))
    states, actions = torch.zeros(4, 1, 16 + 64), torch.zeros(3, 1, 1, dtype=torch.int64)
    dream = Dream(states, actions, None, goes_on=torch.tensor([[1.0], [1.0], [0.0], [1.0]]))
    losses = behaviour.losses(dream, torch.tensor([[1.0], [2.0], [9.0]]))
    returns = [1 + 0.5 * 0.95 * 2, 2]  # the new critic's values are 0
    close(losses["actor_loss"], math.log(3) * (returns[0] + 0.5 * returns[1]) / 3)
    close(losses["critic_loss"], 2 * math.log(41) * (1 + 0.5) / 3)


def test_members_on_both_sides_disagree_by_the_mean_gap():
    gap = torch.tensor([[1.0, -2.0, 6.0]])
    close(Disagreement.raw(5 + torch.stack([gap, -gap])), [3])


def test_the_ensemble_trains_nothing_else_and_pays_its_weight_on_average():
    agent = Dreamer(counters(5), disagreement=0.3, **COLLECT_ONLY)
    agent.advance(12)
    policy, drawn = agent.policy, agent.sample()
    bonus, beliefs = policy.bonuses["disagreement"], policy.model.follow(drawn)
    bonus.loss(drawn, beliefs).backward()
    assert all(weight.grad is None for weight in policy.model.parameters())
    assert all(weight.grad.any() for weight in bonus.parameters())
    with torch.no_grad():
        close(bonus(policy.behaviour.dream(policy.model, beliefs.states[0]), {}).mean(), 0.3)


def test_a_goal_is_paid_once_in_a_dream():
    payments = torch.zeros(8, 1, 2)
    payments[[3, 7], 0, 0], payments[[3, 5], 0, 1] = 0.9, torch.tensor([0.6, 0.7])
    close(pay_once(payments)[:, 0], 1.5 * np.eye(8)[3])


def test_the_model_learns_to_dream_of_the_rewards_and_the_end():
    settings = {"lr": 1e-2, "learning_starts": 0, "train_every": 1, "gradient_steps": 1}
    agent = Dreamer(counters(3), **SMALL | {"horizon": 3}, **settings, reconstruction_weight=10.0)
    agent.advance(150)
    policy, drawn = agent.policy, agent.sample(8)
    with torch.no_grad():
        starts = policy.model.follow(drawn).states[drawn.is_first]
        dream = policy.behaviour.dream(policy.model, starts)
        rewards = policy.model.bins.mean(policy.model.reward(dream.states))
    close(dream.goes_on.mean(1), [1, 1, 1, 0], atol=0.15)
    close(rewards.mean(1), [0, 0.5, 0.5, 0.5], atol=0.15)


def test_a_reward_with_a_context_is_refused():
    with pytest.raises(ValueError, match="SAC, DQN and PPO can"):
        build(Dreamer, counters(3), "diayn")


def test_a_prompts_rewards_fit_the_bins_whatever_their_offset():
    for given, expected in [
        ([300, 301, 304], [0, 0.25, 1]),
        ([-304, -301, -300], [-1, -0.25, 0]),
        ([-0.01, 0, 0.03], [-0.25, 0, 0.75]),
    ]:
        close(within_one(torch.tensor(given).float()), expected)


def test_a_temperature_of_a_half_squares_the_priors_odds():
    model = Dreamer(counters(3), **SMALL, variables=1, classes=2).policy.model
    model.prior = Apply(lambda h: torch.tensor([0.25, 0.75]).log().expand(len(h), 2))
    torch.manual_seed(0)
    with torch.no_grad():
        states = model.imagine(torch.zeros(20_000, model.width), torch.zeros(20_000, 3), 0.5)
    assert states[:, -1].mean() == pytest.approx(0.9, abs=0.01)


@pytest.mark.parametrize(
    ("reward", "dreamt", "count"), [(147, 0, 0), (-148, 0, 1), (0, 100, 1)], ids=str
)
def test_rewards_or_returns_beyond_the_bins_are_warned_of_once(reward, dreamt, count):
    settings = {"learning_starts": 0, "gradient_steps": 1, "horizon": 8}
    agent = Dreamer(counters(3), **SMALL, **settings, extrinsic_weight=2 * reward)
    agent.policy.model.bins.mean = lambda logits: torch.full(logits.shape[:-1], float(dreamt))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        agent.advance(8)
        agent.advance(4)
    assert sum("plus and minus 147.4" in str(each.message) for each in caught) == count
