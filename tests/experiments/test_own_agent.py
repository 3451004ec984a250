"""A user's agent, through everything that a run does with one."""

import runpy

import numpy as np
import pytest
import torch

from support.command_line import CHECKOUT, train
from support.streams import same_state
from wanderlust.agents import PPO, Agent, AgentSettings, list_agents, register_agent, registry
from wanderlust.envs import make_envs
from wanderlust.experiments import evaluate, load_policy, resume
from wanderlust.experiments.config.overrides import load_config
from wanderlust.experiments.config.settings import RunSettings
from wanderlust.experiments.run.folder import RunFolder

JOB = ["env.id=MiniGrid-Empty-5x5-v0", "env.kwargs.max_steps=11", "env.num_envs=4"]
JOB += ["eval.episodes=2", "agent=a2c", "agent.hidden=16", "agent.gamma=0.9", "reward=irrl"]


@pytest.fixture(autouse=True)
def a2c(private_registries):
    registry.AGENTS.pop("a2c", None)
    return runpy.run_path(str(CHECKOUT / "examples/custom_agent.py"))["A2C"]


def saved(folder):
    checkpoint = RunFolder(folder).load_checkpoint()
    return {name: checkpoint[name] for name in ("agent", "reward", "episodes")}


def test_it_resumes_exactly_and_is_evaluated_filmed_loaded_and_fine_tuned(tmp_path):
    whole, half = tmp_path / "whole", tmp_path / "half"
    train(whole, *JOB, "total_steps=256")
    train(half, *JOB, "total_steps=128")
    assert resume(half, total_steps=256)["agent"] == "a2c"
    assert same_state(saved(half), saved(whole))

    config = RunFolder(whole).load_config()
    assert config["agent"]["entropy_weight"] == 0.01 and config["reward"]["gamma"] == 0.9
    assert evaluate(whole, episodes=3, video=tmp_path / "a2c.gif").episodes == 3
    assert (tmp_path / "a2c.gif").read_bytes().startswith(b"GIF")
    skill = np.eye(config["reward"]["skills"])[0]
    policy = load_policy(whole)
    assert policy(np.zeros((7, 7, 3), np.uint8), skill) in policy.action_space

    train(tmp_path / "tuned", *JOB, "total_steps=32", "agent.lr=1e-12", f"init_from={whole}")
    weights = [saved(x)["agent"]["policy"]["actor.weight"] for x in (whole, tmp_path / "tuned")]
    torch.testing.assert_close(*weights)


def test_the_example_s_returns_stop_at_episode_ends(a2c):
    agent = a2c(make_envs("CartPole-v1", 3, max_episode_steps=14), gamma=0.9)
    taken = agent.act_and_learn(60)[0]
    batch, values = taken.batch, agent.policy(taken.next_obs)[1].detach()
    assert batch.terminated.any() and (batch.truncated & ~batch.terminated).any()
    returns = agent.returns(taken).detach()
    for first, env in np.ndindex(60, 3):
        last = next(t for t in range(first, 60) if batch.done[t, env] or t == 59)
        rest = 0 if batch.terminated[last, env] else values[last, env]
        length = last - first + 1
        expected = sum(0.9**k for k in range(length)) + 0.9**length * rest
        assert returns[first, env] == pytest.approx(float(expected), rel=1e-4)


def test_a_user_s_agent_wins_over_a_shipped_one_but_not_over_another_user_s(a2c):
    register_agent("ppo", a2c)
    assert registry.find_agent("ppo") is a2c and list_agents().count("ppo") == 1
    with pytest.raises(ValueError, match="taken by"):
        register_agent("a2c", type("Other", (PPO,), {}))


def test_a_shipped_agent_under_another_name_is_the_user_s_own():
    register_agent("dqn", PPO)
    register_agent("mine", PPO)
    for name in ("dqn", "mine"):
        config = load_config("train", [f"agent={name}"])
        assert config["agent"] == {"name": name}
        assert "epochs" in RunSettings.from_config(config).with_agent_defaults().agent


def test_mistakes_in_an_agent_are_named():
    class Forgetful(AgentSettings):
        lr: float = 0.1

    with pytest.raises(ValueError, match="Forgetful needs @dataclass"):
        register_agent("mine", type("Mine", (Agent,), {"settings_class": Forgetful}))
    with pytest.raises(ValueError, match="subclass of Agent"):
        register_agent("mine", dict)
    with pytest.raises(NotImplementedError, match="Mine must define build_policy"):
        type("Mine", (Agent,), {})(make_envs("CartPole-v1"))
