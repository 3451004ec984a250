"""What TLDR, HILP, FB and Dreamer have in common: any space and device, saving, and prompts."""

import copy
from unittest.mock import Mock

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import TransformObservation, TransformReward

from support.agents import build
from support.space_zoo import OBSERVATIONS
from support.streams import same_state
from support.toy_envs import MetaEnvs, Noise
from wanderlust.agents import FB, HILP, TLDR, Dreamer
from wanderlust.agents.replay import Replay
from wanderlust.core.stand_in import StrictMeta
from wanderlust.envs import make_envs

COMMON = {"hidden": 16, "batch_size": 16, "buffer_size": 800, "learning_starts": 16}
ROUNDS = {"train_every": 4, "gradient_steps": 1}
OWN = {
    TLDR: {"candidates": 32},
    HILP: {"prompt_steps": 3},
    FB: {
        "members": 2,
        "explore": "uncertain",
        "candidates": 4,
        "frequencies": 2,
        "prompt_steps": 3,
    },
    Dreamer: {
        "disagreement": 1.0,
        "sequence_length": 4,
        "horizon": 3,
        "dreams": 8,
        "prompt_updates": 2,
    },
}
ACTIONS = spaces.Box(2, 5, (2, 1))
each_agent = pytest.mark.parametrize("kind", OWN)


@pytest.fixture(autouse=True)
def brief_reward_fit(monkeypatch):
    monkeypatch.setattr("wanderlust.agents.dreamer.transfer.FIT_STEPS", 60)
    monkeypatch.setattr("wanderlust.agents.dreamer.agent.LABELLED_STEPS", 1024)


def small(kind, envs=None, **settings):
    envs = envs or make_envs("PointMaze-v0", 2, size=2, goal="none", max_steps=7)
    return kind(envs, **COMMON | ROUNDS | OWN[kind] | settings)


def are_finite(metrics):
    return bool(metrics) and np.isfinite(list(metrics.values())).all()


class Corridor(gym.Env):
    """A point on a line, which starts anywhere and earns nothing."""

    observation_space = action_space = spaces.Box(-1, 1, (1,))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.place, self.steps = self.np_random.uniform(-1, 1, 1).astype(np.float32), 0
        return self.place, {}

    def step(self, action):
        self.place, self.steps = (self.place + 0.25 * action).clip(-1, 1), self.steps + 1
        return self.place, 0.0, False, self.steps == 12, {}


LEARNING = {
    TLDR: {"batch_size": 64, "temperature": 0.01},
    HILP: {"batch_size": 64, "width": 2},
    FB: {
        "batch_size": 64,
        "width": 4,
        "gamma": 0.7,
        "explore": "random",
        "frequencies": 0,
        "members": 1,
    },
    Dreamer: {
        "reconstruction_weight": 10.0,
        "dreams": 64,
        "prompt_updates": 60,
        "behaviour_lr": 1e-2,
    },
}


@each_agent
def test_prompts_steer_a_policy_that_has_never_seen_a_reward(kind):
    settings = {"hidden": 32, "lr": 5e-3, "target_rate": 0.1, "buffer_size": 4000, "train_every": 1}
    agent = small(kind, SyncVectorEnv([Corridor] * 8), **settings, **LEARNING[kind])
    for _ in range(10):
        agent.advance(30)

    def mean_end(**prompt):
        agent.prompt(**prompt)
        for step in agent.play(SyncVectorEnv([Corridor] * 16), 0):
            if step.done.any():
                return step.next_obs.mean()

    assert mean_end(goal=[0.8]) > 0.5 and mean_end(goal=[-0.8]) < -0.5
    assert mean_end(reward=lambda obs: obs[:, 0]) > 0.5
    assert mean_end(reward="x = next_obs_0; reward = -x") < -0.5


@pytest.mark.parametrize("space", OBSERVATIONS)
@each_agent
def test_every_observation_space_trains_and_can_be_a_goal(kind, space):
    env = Noise(OBSERVATIONS[space], ACTIONS)
    agent = small(kind, SyncVectorEnv([lambda: env] * 2))
    assert are_finite(agent.advance(12).metrics)
    if kind is not Dreamer:  # whose prompts take seconds
        agent.prompt(goal=env.reset()[0])
        assert ACTIONS.contains(next(agent.play(SyncVectorEnv([lambda: env]), 0)).action[0, 0])


@pytest.mark.parametrize("actions", [spaces.Discrete(3, start=-1), spaces.MultiDiscrete([2, 3])])
@pytest.mark.parametrize("kind", [HILP, Dreamer])
def test_discrete_actions_train(kind, actions):
    envs = SyncVectorEnv([lambda: Noise(spaces.Box(0, 1, (2,)), actions)] * 2)
    assert are_finite(small(kind, envs).advance(12).metrics)


@each_agent
def test_training_stays_on_the_stand_in_device(kind):
    envs = MetaEnvs()
    envs.single_action_space = ACTIONS
    agent = small(kind, envs, device="meta")
    with StrictMeta():
        for _ in range(2):
            assert agent.advance(8).batch.action.is_meta
    assert agent.gradient_steps == 2


@each_agent
def test_a_torch_optimizer_takes_the_same_step_as_the_default_one(kind, monkeypatch):
    def build_optimizers(self, default=kind.build_optimizers):
        frozen = [x for x in self.policy.parameters() if not x.requires_grad]
        return [torch.optim.Adam([*x.parameters, *frozen], x.lr) for x in default(self)]

    agents = [small(kind)]
    monkeypatch.setattr(kind, "build_optimizers", build_optimizers)
    agents.append(small(kind))
    for agent in agents:
        agent.advance(12)
        assert agent.gradient_steps == 1
    torch.testing.assert_close(*(agent.policy.state_dict() for agent in agents))


@pytest.mark.gpu
@each_agent
def test_training_and_prompts_run_on_cuda(kind):
    envs = make_envs("PointMaze-v0", 8, device="cuda", as_tensors=True)
    agent = small(kind, envs, device="cuda")
    assert are_finite(agent.advance(64).metrics)
    for prompt in ({"goal": [-0.6, -0.6]}, {"reward": "next_obs_0"}, {"reward": lambda x: x[:, 0]}):
        agent.prompt(**prompt)
        assert next(agent.play(envs, 0)).action.isfinite().all()


@each_agent
def test_a_saved_agent_goes_on_exactly_whatever_it_was_prompted_with(kind):
    whole, resumed = small(kind), small(kind)
    whole.advance(16)
    resumed.load_state_dict(copy.deepcopy(whole.state_dict()))
    resumed.prompt(goal=[0.4, 0.4])
    for agent in (whole, resumed):
        agent.advance(16)
    assert same_state(whole.state_dict(), resumed.state_dict())


@pytest.mark.parametrize("load", ["load_state_dict", "load_networks", "start_from"])
@pytest.mark.parametrize("kind", [FB, Dreamer])
def test_loading_drops_a_prompt_and_reads_the_replay_once(kind, load, monkeypatch):
    monkeypatch.setattr("wanderlust.agents.dreamer.transfer.FIT_STEPS", 1)
    prompted, plain, other = (small(kind, learning_starts=100, seed=seed) for seed in (0, 0, 1))
    prompted.advance(8)
    prompted.prompt(reward="next_obs_0")
    loads = Mock(wraps=Replay.load_state_dict)
    monkeypatch.setattr(Replay, "load_state_dict", lambda *arguments: loads(*arguments))
    actions = []
    for agent in (prompted, plain):
        getattr(agent, load)(other.state_dict())
        actions.append(next(agent.play(make_envs("PointMaze-v0", 8), 0)).action)
    assert np.array_equal(*actions)
    assert loads.call_count == (0 if load == "start_from" else 2)


@each_agent
def test_the_tasks_reward_changes_nothing_in_pretraining(kind):
    def trained(scale):
        envs = TransformReward(make_envs("Pendulum-v1", 2), lambda reward: scale * reward)
        agent = small(kind, envs, **{"extrinsic_weight": 0.0} if kind is Dreamer else {})
        agent.advance(16)
        return dict(agent.policy.state_dict())

    assert same_state(trained(1), trained(0))


@pytest.mark.parametrize(
    ("prompt", "message"),
    [
        ({"goal": [0.1]}, r"shape, \(2,\)"),
        ({"goal": [0.1, 3]}, "outside the observation space"),
        ({"goal": [0.1, np.nan]}, "outside the observation space"),
        ({"goal": "the exit"}, "The goal"),
        ({"goal": [0, 0], "reward": "next_obs_0"}, "not both"),
        ({"reward": 3}, "a function of observations or a formula"),
        ({"reward": "open(1)"}, "open"),
        ({"reward": lambda obs: obs}, "must give that many rewards"),
        ({"reward": lambda obs: obs[:, 0] * np.nan}, "NaN or infinite"),
        ({"reward": lambda obs: obs[:, 0] > 5}, "tells the agent nothing"),
    ],
)
@pytest.mark.parametrize("kind", [FB, Dreamer])
def test_a_bad_prompt_is_refused(kind, prompt, message):
    agent = small(kind, learning_starts=100)
    agent.advance(12)
    with pytest.raises((ValueError, TypeError), match=message):
        agent.prompt(**prompt)
    assert not agent._is_prompted


@each_agent
def test_a_reward_prompt_needs_experience(kind):
    with pytest.raises(ValueError, match="Train it first"):
        small(kind).prompt(reward="next_obs_0")


@each_agent
def test_a_sample_needs_experience(kind):
    with pytest.raises(ValueError, match="replay buffer is empty"):
        small(kind).sample()


def test_a_bonus_that_would_be_ignored_is_refused():
    with pytest.raises(ValueError, match="would ignore rnd"):
        build(HILP, make_envs("PointMaze-v0"), "rnd")


def test_a_goal_of_whole_numbers_is_not_rounded():
    agent = small(HILP, SyncVectorEnv([lambda: Noise(spaces.Discrete(4), ACTIONS)]))
    with pytest.raises(ValueError, match="outside the observation space"):
        agent.prompt(goal=1.7)


def test_the_tasks_goal_is_not_taken_through_a_wrapper_that_changes_observations():
    envs = SyncVectorEnv([Corridor] * 2)
    envs.metadata = {**envs.metadata, "goal": [0.5]}
    assert small(TLDR, TransformReward(envs, abs)).policy.goal is not None
    assert small(TLDR, TransformObservation(envs, np.negative)).policy.goal is None


@pytest.mark.parametrize("kind", [TLDR, HILP, FB])
def test_each_player_keeps_the_goal_of_its_own_environments(kind):
    def player(room):
        return agent.play(make_envs("PointMaze-v0", 2, size=2, goal=room), 0)

    agent = small(kind, gradient_steps=0)  # so that `advance` changes no network
    alone, first, second = next(player([1, 0])).action, player([1, 0]), player([0, 1])
    assert agent.policy.goal is None
    agent.advance(1)
    assert np.array_equal(next(first).action, alone)
    assert not np.array_equal(next(second).action, alone)
    assert agent.policy.goal is None
