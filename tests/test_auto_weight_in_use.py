"""`weight="auto"` in the agents and the wrappers: its size, the task's units, and resuming."""

import io

import gymnasium as gym
import numpy as np
import pytest
import torch
from stable_baselines3.common.vec_env import DummyVecEnv

from support.agents import build
from support.command_line import train
from support.streams import close, same_state
from support.toy_envs import Counter, counters
from wanderlust.agents import DQN, PPO, SAC
from wanderlust.envs import make_envs
from wanderlust.experiments.run import lead
from wanderlust.experiments.run.stored import load_agent
from wanderlust.intrinsic.wrappers import IntrinsicRewardVectorWrapper, IntrinsicRewardWrapper
from wanderlust.intrinsic.wrappers.sb3 import IntrinsicRewardVecEnv

AUTO = {"weight": "auto", "hidden": 16}
REPLAY = {"batch_size": 16, "learning_starts": 8, "buffer_size": 400}
AGENTS = {
    PPO: ("MountainCar-v0", {}),
    DQN: ("MountainCar-v0", REPLAY),
    SAC: ("Pendulum-v1", REPLAY),
}
# Each wrapper around one environment that pays 0.5 a step, and an action for it.
WRAPPERS = {
    IntrinsicRewardWrapper: (Counter, 0),
    IntrinsicRewardVectorWrapper: (lambda: counters(3), np.zeros(1, int)),
    IntrinsicRewardVecEnv: (lambda: DummyVecEnv([Counter]), np.zeros(1, int)),
}


def agent_of(kind, **settings):
    task, own = AGENTS[kind]
    return build(
        kind, make_envs(task, 2, backend="kernel"), "rnd", AUTO, hidden=16, **own | settings
    )


def rewards_of(env, steps=9):
    env.reset()
    rewards = []
    for _ in range(steps):
        _, reward, terminated, *_ = env.step(WRAPPERS[type(env)][1])
        rewards.append(reward)
        if isinstance(env, gym.Env) and terminated:
            env.reset()
    return np.ravel(rewards)


def wrapped(kind, **options):
    return kind(WRAPPERS[kind][0](), "rnd", **AUTO, **options)


@pytest.mark.parametrize("kind", AGENTS)
def test_an_agent_s_weight_is_the_mean_size_of_the_rewards_it_learns_from(kind):
    agent = agent_of(kind, extrinsic_weight=30.0)
    rewards = agent.advance(12).batch.reward
    close(agent.reward.weight, 30 * rewards.abs().mean())


@pytest.mark.parametrize("kind", [DQN, SAC])
def test_replay_s_returns_scale_with_the_task_s_rewards(kind):
    def returns(factor):
        agent = agent_of(kind, extrinsic_weight=factor, learning_starts=1000)
        agent.advance(12)
        torch.manual_seed(0)
        return agent.sample().returns

    close(returns(1000.0) / 1000, returns(1.0), atol=1e-4)


def test_ppo_with_normalised_returns_learns_the_same_in_any_units():
    def policy(factor):
        agent = agent_of(PPO, extrinsic_weight=factor, normalize_returns=True)
        for _ in range(3):
            agent.advance(16)
        return agent.policy.state_dict()

    assert same_state(policy(2.0**-10), policy(2.0**10))  # powers of 2 round alike


@pytest.mark.parametrize("kind", AGENTS)
def test_an_agent_resumes_exactly(kind):
    agent, resumed, file = agent_of(kind), agent_of(kind), io.BytesIO()
    agent.advance(12)
    torch.save([agent.reward.state_dict(), agent.state_dict()], file)
    of_reward, of_agent = torch.load(io.BytesIO(file.getvalue()), weights_only=True)
    resumed.reward.load_state_dict(of_reward)
    resumed.load_state_dict(of_agent)
    assert torch.equal(resumed.advance(6).bonus, agent.advance(6).bonus)
    assert same_state(resumed.policy.state_dict(), agent.policy.state_dict())


@pytest.mark.parametrize("kind", WRAPPERS)
def test_a_wrapper_s_bonus_scales_with_extrinsic_weight(kind):
    plain, scaled = wrapped(kind), wrapped(kind, extrinsic_weight=1000.0)
    rewards = rewards_of(plain)
    close(rewards_of(scaled) / 1000, rewards)
    assert rewards.std() > 0.25
    assert scaled.intrinsic.weight == pytest.approx(500)


@pytest.mark.parametrize("kind", WRAPPERS)
def test_a_wrapper_resumes_with_its_weight(kind, tmp_path):
    env = wrapped(kind)
    rewards_of(env)
    env.save(tmp_path / "bonus.pt")
    resumed = wrapped(kind).load(tmp_path / "bonus.pt")
    assert resumed.intrinsic.weight == pytest.approx(0.5)
    assert np.array_equal(rewards_of(resumed), rewards_of(env))


def test_fine_tuning_sizes_the_weight_from_the_new_rewards_alone(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(lead, "draw_curve", lambda rows, title: b"")
    job = ["env.id=MountainCar-v0", "reward=rnd", "reward.weight=auto", "env.num_envs=2"]
    job += ["total_steps=16", "eval.episodes=1", "eval.max_steps=2"]
    train(tmp_path / "free", *job, "agent.extrinsic_weight=0")
    train(tmp_path / "tuned", *job, f"init_from={tmp_path / 'free'}")
    assert "networks and reward" in capsys.readouterr().out
    assert load_agent(tmp_path / "tuned")[0].reward.weight == 1  # a step costs 1
