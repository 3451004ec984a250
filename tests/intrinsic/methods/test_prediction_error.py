"""RND, RDD, DRND, ICM, Disagreement, BYOL-Explore and hindsight against their formulas."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium import spaces
from scipy.special import logsumexp
from torch import nn

from support.streams import (
    LINE,
    Apply,
    close,
    episode_prefixes,
    episodes,
    in_pieces,
    plain_reward,
    raw_reward,
    stream,
)
from wanderlust.core.randomness import normal_from

pytestmark = pytest.mark.usefixtures("no_gradients")


@pytest.fixture
def no_gradients():
    with torch.no_grad():
        yield


@pytest.mark.parametrize("name", ["rnd", "rdd"])
def test_distillation_error_of_the_state_reached(name):
    reward, batch = plain_reward(name, num_envs=3), stream()
    reward.method.novelty.predictor = Apply(lambda s: 3 * s + 1)
    close(reward.compute(batch), ((2 * batch.next_obs.numpy() + 1) ** 2).mean(-1))


@pytest.mark.parametrize("name", ["rnd", "rdd", "drnd", "icm", "disagreement"])
def test_training_lowers_the_bonus_more_where_it_trained(name):
    reward = raw_reward(name, num_envs=8, epochs=40, whiten="none", train_fraction=1.0)
    known, unknown = stream(32, 8, states=3), stream(32, 8, seed=1, states=50)
    before = reward.compute(known).mean()
    reward.update(known)
    assert reward.compute(known).mean() < min(before, reward.compute(unknown).mean())


class Table(nn.Module):
    def __init__(self, *shape):
        super().__init__()
        self.rows = nn.Parameter(torch.zeros(shape))

    def forward(self, states):
        return self.rows[states.long()]


def fit_running_mean(reward, table, batch, memo):
    """Both losses are a mean square, so one Newton step lands on each state's mean target."""
    with torch.enable_grad():
        (gradient,) = torch.autograd.grad(reward.method.loss(batch, memo).sum(), table.rows)
    table.rows -= gradient * table.rows.shape[1] / (2 * batch.shape[0])


def visits_to_each_state(name, visits, **options):
    space = spaces.Discrete(200)
    reward = raw_reward(name, space, num_envs=200, **options)
    batch = stream(visits, 200, observation_space=space)
    batch = replace(batch, next_obs=torch.arange(200).repeat(visits, 1))
    return reward, batch, reward.observe(batch)


@pytest.mark.parametrize("visits", [1, 4, 25])
def test_rdd_with_a_tabular_running_mean_gives_sigma_squared_over_n(visits):
    reward, batch, memo = visits_to_each_state("rdd", visits, sigma=0.5)
    reward.method.novelty.predictor = table = Table(200, 64)
    fit_running_mean(reward, table, batch, memo)
    close(reward.method.score(batch, memo).mean(), 0.25 / visits, rtol=0.05)


def test_rdd_draws_its_noise_once_per_visit():
    reward, batch = raw_reward("rdd", num_envs=3), stream(states=1)
    memo = reward.observe(batch)
    loss = reward.method.loss(batch, memo)
    assert torch.equal(loss, reward.method.loss(batch, memo))
    assert loss.unique().numel() == loss.numel()


def test_drnd_by_hand():
    reward = plain_reward("drnd", LINE, targets=2, alpha=0.9, width=2)
    reward.method.targets = nn.ModuleList(
        Apply(lambda s, row=row: s * torch.tensor(row)) for row in ([1.0, 0], [5.0, 2])
    )
    reward.method.predictor = Apply(lambda s: s * torch.tensor([3.2, 4.0]))
    # mu = (3, 1) and B - mu^2 = (4, 1); the second ratio, 15, is clipped to 1.
    expected = 0.9 * (0.2**2 + 3**2) + 0.1 * (math.sqrt((3.2**2 - 9) / 4) + 1)
    close(reward.compute(episodes([0, 1])), [[expected]])


@pytest.mark.parametrize("visits", [2, 10])
def test_drnd_regresses_on_one_drawn_target_so_its_ratio_counts_visits(visits):
    reward, batch, memo = visits_to_each_state("drnd", visits)
    reward.method.predictor = table = Table(200, 64)
    fit_running_mean(reward, table, batch, memo)
    targets = np.stack([target(torch.arange(200)) for target in reward.method.targets])
    ratio = (table.rows.numpy() - targets.mean(0)) ** 2 / targets.var(0)
    close(ratio.mean(), 1 / visits, rtol=0.15)


@pytest.mark.parametrize("steps", [3, 256])
def test_icm_bonus_and_loss_with_a_one_wide_action(steps):
    push = spaces.Box(-1, 1, (1,))
    reward, batch = plain_reward("icm", LINE, push), stream(steps, 1, 0, 12, LINE, push)
    reward.method.forward_model.network = Apply(lambda x: x[..., :1] + x[..., 1:])
    reward.method.inverse_model.network = Apply(lambda x: x[..., 1:] - x[..., :1])
    miss = (batch.next_obs - batch.obs - batch.action)[..., 0].numpy()
    close(reward.compute(batch), miss**2 / 2)
    losses = reward.method.loss(batch, {})
    close(losses["forward_loss"], 0.2 * miss**2 / 2)
    close(losses["inverse_loss"], 0.8 * miss**2)


def test_icm_forward_loss_cannot_collapse_the_features():
    method = raw_reward("icm", num_envs=3).method
    with torch.enable_grad():
        method.loss(stream(), {})["forward_loss"].sum().backward()
    assert all(parameter.grad is None for parameter in method.encoder.parameters())


def test_disagreement_is_the_population_variance_and_ignores_the_outcome():
    reward, batch = plain_reward("disagreement", num_envs=3, models=2), stream()
    reward.method.models = nn.ModuleList([Apply(lambda s, a: 1 + s), Apply(lambda s, a: 1 - s)])
    close(reward.compute(replace(batch, next_obs=-batch.obs)), (batch.obs.numpy() ** 2).mean(-1))


def open_loop_states(world, batch, env, times, horizon):
    """The states that foresee the outcome of the last of `times`, one GRU call at a time."""
    actions = torch.eye(3)[batch.action[times, env]]
    hidden, last_action, states = torch.zeros(world.state_width), torch.zeros(3), []
    for i, t in enumerate(times):
        hidden = world.closed_loop(torch.cat([batch.obs[t, env], last_action]), hidden)
        last_action = actions[i]
        if len(times) - i <= horizon:
            state = hidden
            for action in actions[i:]:
                state = world.open_loop(action, state)
            states.append(state)
    return states[::-1]


def cosine_error(a, b):
    return 2 - 2 * float(a @ b / (a.norm() * b.norm()))


def test_byol_sums_the_errors_of_all_predictions_that_land_on_a_state():
    reward, batch = plain_reward("byol_explore", num_envs=3, horizon=3, width=8), stream(25)
    method, expected, counts = reward.method, np.zeros((25, 3)), np.zeros((25, 3))
    for t, env, times in episode_prefixes(batch):
        states = open_loop_states(method.world, batch, env, times, 3)
        expected[t, env] = sum(
            cosine_error(method.predictor(s), batch.next_obs[t, env]) for s in states
        )
        counts[t, env] = len(states)
    close(in_pieces(reward, batch), expected, atol=1e-5)
    close(method.loss(batch, {}), expected / counts, atol=1e-5)


def test_byol_target_is_a_moving_average():
    reward = raw_reward("byol_explore", num_envs=3, target_decay=0.75)
    world = reward.method.world
    before = world.target_encoder.head[1].weight.clone()
    reward.update(stream(8))
    close(world.target_encoder.head[1].weight, 0.75 * before + 0.25 * world.encoder.head[1].weight)


def test_hindsight_is_reconstruction_over_lambda_plus_invariance():
    options = {"horizon": 2, "width": 8, "hindsight_width": 3, "negatives": 5, "trade_off": 4.0}
    reward, batch = plain_reward("hindsight", num_envs=3, **options), stream(12)
    method, expected = reward.method, np.zeros((12, 3))
    tickets = plain_reward("hindsight", num_envs=3, **options).method.tickets.draw(batch)
    for t, env, times in episode_prefixes(batch):
        target, noise = batch.next_obs[t, env], normal_from(tickets[t, env], 6).view(2, 3)
        for k, state in enumerate(open_loop_states(method.world, batch, env, times, 2)):
            drawn = method.generator(torch.cat([state, 2 * target / target.norm()]))
            z = drawn[:3] + 1.5 * drawn[3:].sigmoid() * noise[k]
            rebuilt = method.reconstructor(torch.cat([state, z]))
            query = method.critic.of_state(state)
            scores = [float(query @ method.critic.of_hindsight(v)) for v in (z, *method.bank)]
            invariance = scores[0] - logsumexp(scores, b=1 / 6)
            expected[t, env] += cosine_error(rebuilt, target) / 4 + invariance
    close(in_pieces(reward, batch), expected, atol=1e-5)


def test_hindsight_critic_ascends_while_the_generator_descends():
    def invariance(method):
        torch.manual_seed(0)
        return -method.loss(stream(4, 32), {})["critic_loss"].mean()

    options = {"num_envs": 32, "trade_off": 1e6, "prior_weight": 0, "epochs": 30, "lr": 1e-3}
    learner, fresh = (raw_reward("hindsight", whiten="none", **options) for _ in "ab")
    for method in (learner.method, fresh.method):
        method.world.requires_grad_(False)
        method.generator[-1].weight.data *= 20  # so that z starts out revealing the state
    learner.update(stream(4, 32))
    for player, sign in (("critic", 1), ("generator", -1)):
        before = invariance(fresh.method)
        getattr(fresh.method, player).load_state_dict(getattr(learner.method, player).state_dict())
        assert sign * (invariance(fresh.method) - before) > 0.03
