"""The maths of TLDR, HILP and FB, against independent calculations."""

import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv
from scipy.spatial.distance import cdist

from support.streams import Apply, close
from support.toy_envs import Noise, counters
from wanderlust.agents import FB, HILP, TLDR
from wanderlust.agents.zero_shot import fb, hilp, tldr
from wanderlust.envs import make_envs

SMALL = {"hidden": 16, "batch_size": 16, "buffer_size": 2000}


def maze(count=2, **options):
    return make_envs("PointMaze-v0", count, size=3, goal="none", **options)


def minimised(loss, *parameters):
    """Repeats a full minimisation, since each loss bootstraps from the last one's result."""
    for _ in range(40):
        slow = [x.detach().clone() for x in parameters]
        optimizer = torch.optim.LBFGS(parameters, line_search_fn="strong_wolfe")

        def closure(slow=slow, optimizer=optimizer):
            optimizer.zero_grad()
            value = loss(*parameters, *slow)
            value.backward()
            return value

        optimizer.step(closure)


def test_tldrs_goal_rewards_sum_to_the_distance_gained():
    path, goal = torch.tensor([[3.0, 4.0], [9.0, -1.0], [2.0, 2.0], [0.0, 1.0]]), torch.zeros(2)
    close(tldr.goal_reward(path[:-1], path[1:], goal).sum(), 5 - 1)


def test_tldrs_remoteness_by_brute_force():
    places, references = np.random.default_rng(0).normal(size=(2, 30, 4))
    nearest = np.sort(cdist(places, references))[:, :5]
    expected = np.log1p(nearest.mean(1) / nearest.mean())
    close(tldr.remoteness(torch.tensor(places), torch.tensor(references), 5), expected)


def test_tldr_starts_its_episodes_towards_the_remotest_states():
    agent = TLDR(maze(4), **SMALL, learning_starts=10**6, frontier=1, candidates=4096, k=40)
    seen = agent.advance(89).batch.next_obs.flatten(0, 1)
    outlier = seen[100]
    agent.policy.encoder = Apply(lambda obs: obs + 1000 * (obs == outlier).all(-1, keepdim=True))
    agent.policy.phi = Apply(lambda features: features)
    agent.advance(2)
    close(agent._goals, outlier.expand(4, 2))


def test_tldrs_explorer_takes_over_in_its_share_of_episodes_at_any_step():
    settings = SMALL | {"buffer_size": 50_000, "learning_starts": 10**6, "explorer_share": 0.25}
    agent = TLDR(maze(800, max_steps=20), **settings)
    agent.advance(21)
    handovers = agent._memory[:, tldr.HANDOVER]
    handovers = handovers[handovers.isfinite()]
    assert len(handovers) / 800 == pytest.approx(0.25, abs=0.05)
    close(handovers.quantile(torch.tensor([0, 0.5, 1])), [0, 10, 20], atol=2)


def test_hilps_values_on_a_chain_count_discounted_steps():
    values = torch.zeros(2, 6, dtype=torch.float64, requires_grad=True)  # n steps from the goal
    after, settings = torch.tensor([0, 0, 1, 2, 3, 4]), hilp.HILPSettings(gamma=0.9)
    goes_on = torch.arange(6) > 0
    minimised(
        lambda v, slow: hilp.distance_loss(v, slow, slow[:, after], goes_on, settings), values
    )
    close(values, [-(1 - 0.9 ** np.arange(6)) / (1 - 0.9)] * 2, atol=1e-3)


def test_hilp_weighs_good_steps_by_the_expectile():
    values, settings = torch.full((2, 2), -5.0), hilp.HILPSettings(gamma=0.5)
    next_values = torch.tensor([[-2.0, -12.0]] * 2)  # targets of -2 and -7
    loss = hilp.distance_loss(values, values, next_values, torch.ones(2, dtype=bool), settings)
    close(loss, (0.95 * 2 * 3**2 + 0.05 * 2 * 2**2) / 2)


def test_hilps_distance_has_a_gradient_at_the_goal():
    place = torch.ones(1, 3, requires_grad=True)
    hilp.goal_values(place, torch.ones(1, 3)).backward()
    assert place.grad.isfinite().all()


def test_hilp_recovers_the_direction_of_a_linear_reward():
    policy, obs = HILP(maze(), width=2, **SMALL).policy, torch.rand(500, 2)
    policy.encoder, policy.phi = Apply(lambda x: x), Apply(lambda x: (7 + x)[None])
    policy.fit_task(obs, 9 + obs @ torch.tensor([3.0, -4.0]))
    close(policy.task, [[0.6, -0.8]], atol=1e-3)
    close(policy.towards(torch.ones(1, 2), torch.tensor([[1.0, -2.0]])), [[0, -1]])


def test_hilps_goals_lie_a_geometric_delay_ahead():
    torch.manual_seed(0)
    settings = {"learning_starts": 10**6, "gamma": 0.75, "random_goals": 0.0}
    agent = HILP(counters(900), **SMALL, **settings)
    agent.advance(900)
    steps = agent.sample(200)
    delays = (steps.goal - steps.next_obs).flatten().long().bincount()[:4] / 3200
    close(delays, 0.25 * 0.75 ** np.arange(4), atol=0.025)


def test_fbs_loss_is_least_at_the_successor_measure():
    # Three states in a ring, each seen as often. The minibatch is large enough that leaving out
    # its diagonal hardly changes the shares of the states.
    states = torch.arange(3).repeat(100)
    after, discounts = (states + 1) % 3, torch.full((300,), 0.5)
    table = torch.zeros(3, 3, dtype=torch.float64, requires_grad=True)

    def loss(measure, slow):
        now, then = measure[states][:, after], slow[after][:, after]
        return fb.measure_loss(now.expand(1, 2, -1, -1), then[None, None], discounts)

    minimised(loss, table)
    moves = np.roll(np.eye(3), 1, axis=1)
    close(table / 3, moves @ np.linalg.inv(np.eye(3) - 0.5 * moves), rtol=0.015)


def test_fbs_losses_leave_the_diagonal_out_of_their_squares():
    measures = torch.tensor([[10.0, 1.0], [3.0, 20.0]]).expand(1, 2, 2, 2)
    loss = fb.measure_loss(measures, torch.full((1, 1, 2, 2), 2.0), torch.tensor([0.0, 0.5]))
    close(loss, 2 * ((1**2 + 2**2) / 2 / 2 - 15))
    close(fb.orthonormality_loss(torch.tensor([[1.0, 2.0], [3.0, 0.0]])), 3**2 - 2 * (5 + 9) / 2)


def test_fbs_value_error_is_that_of_the_reward_which_z_stands_for():
    forward, following = torch.tensor([[[[5.0, 1.0]]]]), torch.tensor([[[[4.0, 2.0]]]])
    backward, z = torch.tensor([[1.0, 3.0]]), torch.tensor([[2.0, -1.0]])
    value, reward, next_value = 9, -1, 6
    errors = fb.value_errors(forward, following, backward, z, torch.tensor([0.5]))
    close(errors, [[[value - (reward + 0.5 * next_value)]]])


def test_fbs_task_is_the_reward_weighted_mean_of_b():
    policy = FB(maze(), width=2, **SMALL).policy
    policy.encoder, policy.backward_map = Apply(lambda x: x), Apply(lambda x: x[None])
    policy.fit_task(
        torch.tensor([[5.0, 0], [-1, 0], [0, 2], [0, -3]]), torch.tensor([3.0, 0, 0, 4])
    )
    close(policy.task, 2**0.5 * np.array([[0.6, -0.8]]))


def test_fb_explores_with_the_task_that_its_members_disagree_on_most():
    agent = FB(maze(), width=2, members=2, explore="uncertain", candidates=500, **SMALL)
    agent.policy.forward_map.values = lambda _, __, z: torch.stack(
        [9 * z[:, 1], 9 * z[:, 1] + z[:, 0].exp()]
    )
    close(agent._choose_tasks(torch.zeros(3, 2)), [[2**0.5, 0]] * 3, atol=0.1)
    with pytest.raises(ValueError, match="members must be 2 or more"):
        FB(maze(), explore="uncertain")


@pytest.mark.parametrize("kind", [TLDR, FB])
def test_actions_that_are_not_a_bounded_box_are_refused(kind):
    with pytest.raises(ValueError, match="PPO takes any"):
        kind(SyncVectorEnv([lambda: Noise(spaces.Discrete(2), spaces.Discrete(3))]))
