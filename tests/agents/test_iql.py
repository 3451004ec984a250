"""IQL's losses against independent calculations, its relabelling, and its runs."""

import shutil

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv
from scipy import optimize, stats

from support.command_line import CHECKOUT, read_rows, train, wanderlust
from support.datasets import PLACE, numbered, write_minari
from support.streams import same_state
from wanderlust import experiments
from wanderlust.agents import IQL
from wanderlust.agents.iql import actor_loss, critic_loss, expectile_loss
from wanderlust.core.dataset import Dataset, Episode
from wanderlust.core.stand_in import StrictMeta
from wanderlust.experiments.run.folder import RunFolder
from wanderlust.intrinsic import Method, make_reward, register_reward

THREE = spaces.Discrete(3)
SMALL = {"hidden": 16, "batch_size": 32, "rollout_steps": 2}
GRID = ["env.id=MiniGrid-Empty-Random-6x6-v0", "env.kwargs.max_steps=9", "env.num_envs=2"]
GRID += ["agent.hidden=8", "agent.batch_size=8", "agent.rollout_steps=4", "eval.episodes=2"]


class Still(gym.Env):
    observation_space = PLACE

    def __init__(self, action_space):
        self.action_space = action_space

    def reset(self, *, seed=None, options=None):
        return np.zeros(2, np.float32), {}

    def step(self, action):
        assert self.action_space.contains(action)
        return np.zeros(2, np.float32), 7.0, True, False, {}


def build(dataset, reward=None, options=None, **settings):
    envs = SyncVectorEnv([lambda: Still(dataset.action_space)] * 2)
    reward = reward and make_reward(reward, PLACE, THREE, num_envs=2, **options or {})
    return IQL(envs, reward, dataset=dataset, **SMALL | settings)


def test_the_losses_by_hand():
    advantage = torch.tensor([2.0, -1.0])
    assert expectile_loss(advantage, 0.7) == pytest.approx((0.7 * 4 + 0.3 * 1) / 2)
    # The targets are 1 + 0.9 * 10 and, after a termination, 2.
    values, reward = torch.tensor([[9.0, 2.0], [12.0, 5.0]]), torch.tensor([1.0, 2.0])
    loss = critic_loss(values, reward, torch.tensor([False, True]), torch.full((2,), 10.0), 0.9)
    assert loss == pytest.approx((1 + 0 + 4 + 9) / 2)
    log_prob = torch.tensor([-0.5, -2.0])
    assert actor_loss(log_prob, advantage, 3, 100) == pytest.approx((50 + 2 * np.exp(-3)) / 2)
    assert actor_loss(log_prob, 1e30 * advantage, 3, 100) == pytest.approx(25)
    assert actor_loss(log_prob, advantage, 0, 100) == pytest.approx(1.25)


@pytest.mark.parametrize("expectile", [0.5, 0.7, 0.99])
def test_the_value_loss_is_least_at_scipy_s_expectile(expectile):
    values = torch.from_numpy(np.random.default_rng(0).exponential(size=50))
    least = optimize.minimize_scalar(lambda v: float(expectile_loss(values - v, expectile))).x
    assert least == pytest.approx(stats.expectile(values.numpy(), expectile), abs=1e-5)


def test_it_reaches_the_fixed_point_of_a_small_task():
    """From the start, action 0 ends with 0, and action 1 is cut off in a state that is worth 1."""
    start, later = np.zeros(2), np.ones(2)
    episodes = [
        Episode(np.stack([start, later]), [0], [0.0], terminated=True),
        Episode(np.stack([start, later]), [1], [0.0], terminated=False),
        Episode(np.stack([later, start]), [2], [1.0], terminated=True),
    ]
    dataset = Dataset.from_episodes(episodes, PLACE, THREE)
    agent = build(dataset, gamma=0.5, lr=3e-3, target_rate=0.2, batch_size=512, gradient_steps=75)
    agent.advance()
    states = torch.tensor(np.stack([start, later])).float()
    # Q is 0 and 0.5 at the start, whose 0.7 expectile is 0.35. The odds are exp(3 * 0.5).
    assert agent.policy.value(states)[:, 0].tolist() == pytest.approx([0.35, 1], abs=0.03)
    chance = agent.policy.log_prob(states, torch.tensor([1, 2])).exp()
    assert chance.tolist() == pytest.approx([1 / (1 + np.exp(-1.5)), 1], abs=0.03)


def test_each_loss_trains_only_its_own_network():
    agent = build(numbered([4, 3]))
    agent.advance()
    for name, loss in agent._losses(agent._sample()).items():
        agent.policy.zero_grad()
        loss.backward()
        moved = {key for key, x in agent.policy.named_parameters() if x.grad is not None}
        assert {key.partition(".")[0] for key in moved} == {name.removesuffix("_loss")}


def test_a_gradient_step_runs_on_another_device_with_no_read_by_the_host():
    agent = build(numbered([4, 3]))
    agent.advance()
    agent.device = torch.device("meta")
    agent.policy.to(agent.device)
    agent.dataset, agent.optimizers = agent.dataset.to(agent.device), agent.build_optimizers()
    with StrictMeta():
        assert all(loss.is_meta for loss in agent._learn(agent._sample()).values())


@pytest.mark.parametrize(
    ("space", "action"),
    [
        (spaces.Discrete(3, start=-1), np.int64(1)),
        (spaces.MultiDiscrete([2, 3], start=[5, 0]), np.array([5, 2])),
        (spaces.MultiBinary(2), np.array([1, 0])),
        (spaces.Box(np.float32([2, -np.inf]), np.float32([6, np.inf])), np.float32([5, -1.5])),
    ],
    ids=str,
)
def test_any_action_is_cloned_in_the_environment_s_own_units(space, action):
    episode = Episode(np.zeros((2, 2)), action[None], [0.0], True)
    dataset = Dataset.from_episodes([episode], PLACE, space)
    agent = build(dataset, lr=0.02, gradient_steps=20, beta=0, deterministic=True)
    assert agent.advance().batch.action[0, 0].numpy() == pytest.approx(action, abs=0.15)


class Time(Method):
    """Pays the time of the next observation, plus 1000 for each update so far."""

    defaults = {"weight": 1.0, "normalize": "none"}

    def __init__(self, spec):
        super().__init__()
        self.updates = 0

    def score(self, batch, memo):
        return batch.next_obs[..., 1] + 1000 * self.updates

    def adapt(self, batch, memo, task_value):
        self.updates += 1
        return {}


@pytest.mark.parametrize("task_weight", [0, 2])
def test_the_finished_reward_relabels_the_dataset_and_sees_no_other_step(task_weight):
    dataset = numbered([2, 3, 1])
    agent = build(dataset, Time, extrinsic_weight=task_weight, reward_shift=-1, reward_epochs=3)
    metrics = [agent.advance().metrics for _ in range(2)][-1]
    bonus = torch.tensor([1, 2, 1, 2, 3, 1]) + 3000.0
    assert torch.equal(agent.dataset.reward, task_weight * dataset.reward - 1 + bonus)
    assert agent.reward.method.updates == 3 and metrics["bonus_mean"] == bonus.mean()


def test_episodic_bonuses_start_afresh_with_each_episode():
    dataset = Dataset.from_episodes(
        [Episode(np.ones((4, 2)), [0] * 3, [0.0] * 3, terminated=False)] * 4, PLACE, THREE
    )
    agent = build(dataset, "counts", {"episodic": True, "normalize": "none", "weight": 1})
    agent.advance()
    first, *others = agent.dataset.reward.view(4, 3).tolist()
    assert first[0] > first[1] > first[2] and others == [first] * 3


def test_what_cannot_work_is_refused(tmp_path, capsys):
    with pytest.raises(ValueError, match="irrl pays a policy for following a context"):
        build(numbered([2]), "irrl")
    with pytest.raises(ValueError, match="dataset must be the ID or folder"):
        IQL(SyncVectorEnv([lambda: Still(THREE)])).advance()
    assert wanderlust("train", "agent=iql", *GRID, f"run_dir={tmp_path / 'run'}") != 0
    assert "Add agent.dataset=" in capsys.readouterr().err and not (tmp_path / "run").exists()


def test_it_trains_from_minari_with_no_bonus_unless_asked(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    write_minari("pendulum/random-v0", gym.make("Pendulum-v1", max_episode_steps=5))
    agent = {"name": "iql", "dataset": "pendulum/random-v0", **SMALL}
    env = {"id": "Pendulum-v1", "num_envs": 2, "kwargs": {"max_episode_steps": 5}}
    result = experiments.train(env, agent, total_steps=12, run_dir=tmp_path / "run", threads=1)
    assert result["reward"] == "none" and result["final_return"] < 0
    saved = RunFolder(tmp_path / "run").load_checkpoint()["agent"]
    assert saved["dataset"]["lengths"].tolist() == [5] * 3
    assert saved["optimizers"][0][0]["step"] == 12


def test_a_run_on_a_replay_resumes_exactly_even_without_it(tmp_path):
    source = tmp_path / "dqn"
    train(source, *GRID, "agent=dqn", "agent.buffer_size=100", "reward=none", "total_steps=200")
    job = [*GRID, "agent=iql", f"agent.dataset={source}", "reward=hire", "reward.hidden=8"]
    train(tmp_path / "whole", *job, "total_steps=24")
    train(tmp_path / "parts", *job, "total_steps=8")
    shutil.rmtree(source)
    experiments.resume(tmp_path / "parts", total_steps=24)

    def outcome(folder):
        checkpoint, row = RunFolder(folder).load_checkpoint(), read_rows(folder / "metrics.csv")[-1]
        figures = {name: x for name, x in row.items() if "loss" in name or "bonus" in name}
        return {"agent": checkpoint["agent"], "reward": checkpoint["reward"], **figures}

    whole = outcome(tmp_path / "whole")
    assert same_state(whole, outcome(tmp_path / "parts")) and float(whole["bonus_std"]) > 0


def test_a_language_reward_gets_captions_of_the_recorded_steps(tmp_path, private_registries):
    @register_reward("bumps")
    class Bumps(Method):
        defaults, reads_captions = {"weight": 1.0, "normalize": "none"}, True

        def score(self, batch, memo):
            return torch.from_numpy(batch.extras["caption"] == "bump into a wall").float()

    train(tmp_path / "ppo", *GRID, "reward=none", "total_steps=8")
    dataset = f"agent.dataset={{source:{tmp_path / 'ppo'},episodes:30}}"
    job = ["agent=iql", dataset, "reward=bumps", "agent.extrinsic_weight=0", "total_steps=8"]
    train(tmp_path / "iql", *GRID, *job)
    saved = RunFolder(tmp_path / "iql").load_checkpoint()["agent"]["dataset"]
    steps = Dataset.from_state_dict(saved, None, None).transitions(
        torch.arange(len(saved["reward"]))
    )
    bumps = (steps.action == 2) & (steps.obs[:, 3, 5, 0] == 2)  # forward, and a wall in front
    assert bumps.any() and torch.equal(steps.reward, bumps.float())


def test_a_kept_run_of_format_1_goes_on(tmp_path):
    shutil.copytree(CHECKOUT / "tests/data/iql_run_v1", tmp_path / "run")
    assert experiments.resume(tmp_path / "run", total_steps=16)["env_steps"] == 16
    saved = RunFolder(tmp_path / "run").load_checkpoint()["agent"]["dataset"]
    with pytest.raises(ValueError, match="dataset has format version 2"):
        Dataset.from_state_dict(saved | {"format_version": 2}, PLACE, THREE)
