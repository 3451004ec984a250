"""Captured graphs give what eager calls give: on the stand-in everywhere, and on a GPU if any."""

import copy

import pytest
import torch
from gymnasium import spaces
from torch import nn

from support.agents import build
from support.language import NUMERIC_REWARDS
from support.recorded_graph import use_stand_in
from wanderlust.agents import PPO
from wanderlust.core.capture import Captured, Footprint
from wanderlust.core.compiled import plain_torch
from wanderlust.core.sampling import random_transitions
from wanderlust.envs import make_envs
from wanderlust.intrinsic import make_reward

pytestmark = pytest.mark.filterwarnings("error:.*could not be captured")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def device(request, monkeypatch):
    if request.param == "cpu":
        use_stand_in(monkeypatch)
    return torch.device(request.param)


def assert_same(actual, expected, device):
    """Only a GPU may order its sums differently from call to call."""
    slack = 1e-3 if device.type == "cuda" else 0
    torch.testing.assert_close(actual, expected, rtol=slack, atol=slack)


@pytest.mark.parametrize(
    ("task", "recurrent"),
    [("MiniGrid-Empty-5x5-v0", False), ("MiniGrid-Empty-5x5-v0", True), ("PointMaze-v0", False)],
)
def test_ppo_replays_its_rollout_bonus_and_updates(task, recurrent, device):
    def trained():
        envs = make_envs(task, 4, 0, device, as_tensors=True, max_steps=7)
        sizes = {"hidden": 16, "batch_size": 8, "sequence_steps": 2, "recurrent": recurrent}
        agent = build(PPO, envs, "e3b", {"width": 8}, device=device, **sizes)
        results = [agent.advance(4) for _ in range(5)]
        return agent, [(vars(x.batch), x.bonus) for x in results]

    agent, results = trained()
    with plain_torch():
        eager, expected = trained()
    assert_same(results, expected, device)
    assert_same(agent.policy.state_dict(), eager.policy.state_dict(), device)
    learner = agent.reward._parts.member.learner
    graphs = (agent._captured_rollout, agent._captured_update, agent.reward._captured)
    assert min(each.replays for each in (*graphs, learner._captured)) >= 3
    assert eager._captured_rollout.replays == 0


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
def test_every_reward_replays(name, device):
    def trained():
        both = (spaces.Box(-1, 1, (4,)), spaces.Discrete(3))
        reward = make_reward(name, *both, num_envs=2, device=device, hidden=8)
        stream, results = random_transitions(reward.spec, 10, seed=0), []
        for batch in (stream[t : t + 2] for t in range(0, 10, 2)):
            results.append((reward.compute(batch), reward.update(batch)))
        return reward, results

    reward, results = trained()
    with plain_torch():
        assert_same(results, trained()[1], device)
    assert reward._captured.replays >= 3


class Accumulator(nn.Module):
    def __init__(self, device, work):
        super().__init__()
        self.register_buffer("total", torch.zeros(2, device=device))
        self.factor, self.work, self.captured = 1.0, work, Captured("The sum")

    def forward(self, value):
        x = torch.full_like(self.total, value)
        work, device = (lambda x: self.work(self, x)), self.total.device
        return self.captured(device, work, lambda: Footprint.of(self), x)[0].item()


def add(module, x):
    return module.total.add_(module.factor * x) * 1


def test_new_settings_new_addresses_and_copies_get_graphs_of_their_own(device):
    module = Accumulator(device, add)
    assert [module(x) for x in (1, 2, 3)] == [1, 3, 6]
    module.factor = 10.0
    assert [module(x) for x in (1, 2)] == [16, 36]
    module.total = torch.zeros_like(module.total)
    assert [module(x) for x in (1, 2)] == [10, 30]
    assert module.captured.replays == 4
    twin = copy.deepcopy(module)
    assert [twin(1), twin(1), twin(1), module(1)] == [40, 50, 60, 40]


def counts_in_python(module, x):
    module.factor += 1
    return add(module, x)


def moves_its_state(module, x):
    module.total = module.total + x
    return module.total


@pytest.mark.parametrize(
    ("work", "expected"), [(counts_in_python, [2, 5, 9, 14]), (moves_its_state, [1, 2, 3, 4])]
)
def test_work_that_a_replay_would_skip_stays_eager(work, expected, device):
    module = Accumulator(device, work)
    assert [module(1) for _ in expected] == expected
    assert module.captured.replays == 0


def test_a_read_by_the_host_warns_once_and_runs_eagerly(device):
    module = Accumulator(device, lambda module, x: add(module, x) * float(x[0]))
    with pytest.warns(UserWarning, match="The sum could not be captured") as caught:
        assert [module(x) for x in (1, 2, 3, 4)] == [1, 6, 18, 40]
    assert len(caught) == 1


def test_a_replay_that_differs_warns_and_runs_eagerly(device):
    hidden = iter([1, 1, 5, 1, 1])  # a first call, the rehearsal, the capture, two eager calls
    module = Accumulator(device, lambda module, x: add(module, next(hidden) * x))
    with pytest.warns(UserWarning, match="replay differs from the eager result"):
        assert [module(1) for _ in range(3)] == [1, 2, 3]
