"""What an agent takes from its caller, and what it must not."""

from contextlib import contextmanager, nullcontext
from functools import partial

import gymnasium as gym
import pytest
import torch
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers import TransformAction

from support.agents import build
from support.streams import same_state
from wanderlust.agents import DQN, PPO, SAC
from wanderlust.envs import make_envs

SMALL = {"rollout_steps": 6, "hidden": 8, "batch_size": 4}
EARLY = {"learning_starts": 2, "buffer_size": 64, "train_every": 3}
AGENTS = {
    "ppo": (PPO, "CartPole-v1", {"recurrent": True}),
    "dqn": (DQN, "CartPole-v1", EARLY),
    "sac": (SAC, "Pendulum-v1", {**EARLY, "max_info": True}),
}


def plain_envs(env_id="CartPole-v1"):
    return gym.make_vec(env_id, 3, vectorization_mode="sync")


def first_observations(envs, **seed):
    return PPO(envs, **SMALL, **seed).collect().batch.obs[0]


def test_an_agent_seeds_plain_environments_far_from_another_seed_s():
    first, again, other = (first_observations(plain_envs(), seed=seed) for seed in (0, 0, 1))
    assert torch.equal(first, again)
    assert len(torch.cat([first, other]).unique(dim=0)) == 6


def test_a_seed_that_the_environments_have_stands():
    ours, theirs = plain_envs(), plain_envs()
    ours.reset(seed=7), theirs.reset(seed=7)
    assert first_observations(ours).tolist() == theirs.reset()[0].tolist()
    ours, theirs = (make_envs("CartPole-v1", 3, seed=7) for _ in range(2))
    assert first_observations(ours).tolist() == theirs.reset()[0].tolist()


@contextmanager
def doubles():
    torch.set_default_dtype(torch.float64)
    try:
        yield
    finally:
        torch.set_default_dtype(torch.float32)


@pytest.mark.parametrize("name", AGENTS)
def test_the_caller_s_torch_state_changes_nothing(name):
    kind, env_id, settings = AGENTS[name]

    def outcome(state):
        with state():
            agent = build(kind, plain_envs(env_id), **SMALL, **settings)
            agent.load_state_dict(agent.state_dict())
            metrics = [agent.advance().metrics for _ in range(2)]
            action = next(agent.play(plain_envs(env_id), 0)).action
        return metrics, action.tolist(), agent.policy.state_dict()

    *expected, weights = outcome(nullcontext)
    assert expected[0][-1]
    autocast, on_meta = partial(torch.autocast, "cpu"), partial(torch.device, "meta")
    for state in (autocast, doubles, on_meta, torch.inference_mode):
        *actual, own_weights = outcome(state)
        assert actual == expected and same_state(own_weights, weights)


@pytest.mark.parametrize("kind", [PPO, DQN, SAC])
@pytest.mark.parametrize(
    "space", [spaces.Dict(gear=spaces.Discrete(2)), spaces.Tuple([spaces.Discrete(2)])]
)
def test_nested_actions_are_refused_with_a_way_out(kind, space):
    envs = SyncVectorEnv([lambda: TransformAction(gym.make("CartPole-v1"), lambda _: 0, space)])
    with pytest.raises(ValueError, match=r"no Dict or Tuple actions.*TransformAction"):
        kind(envs)


@pytest.mark.parametrize(("kind", "settings"), [(PPO, {}), (DQN, EARLY)])
def test_the_steps_of_an_advance_are_checked(kind, settings):
    agent = kind(plain_envs(), **SMALL, **settings)
    for steps in (-1, 2.5, "3"):
        with pytest.raises(ValueError, match="steps must be"):
            agent.advance(steps)
    assert [agent.advance(steps).bonus.shape[0] for steps in (0, None, 2.0)] == [6, 6, 2]
