"""ELE's targets, pairs and window, the contrastive encoder, and both in use."""

import shutil

import gymnasium as gym
import numpy as np
import pytest
import torch
from scipy import stats

from support.agents import build
from support.command_line import CHECKOUT, read_rows, train, wanderlust
from support.datasets import PLACE, numbered, write_minari
from support.streams import LINE, THREE, VECTOR, close, episodes, raw_reward, same_state
from wanderlust import experiments
from wanderlust.agents import DQN, IQL, PPO, SAC
from wanderlust.agents.contrastive import DISCOUNT, draw_futures, encoders_of, info_nce
from wanderlust.core.dataset import Dataset, Episode
from wanderlust.envs import make_envs
from wanderlust.experiments.run.folder import RunFolder
from wanderlust.intrinsic import check_reward, make_reward
from wanderlust.intrinsic.demonstrations.progress import draw_pairs, signed_log
from wanderlust.intrinsic.wrappers import IntrinsicRewardWrapper

pytestmark = pytest.mark.filterwarnings("ignore:ele puts only")

BRIEF = {"fit_steps": 2, "hidden": 8, "width": 4}


def recorded(paths, space=LINE, action_space=THREE):
    """Episodes through these states, in which nothing is done or earned."""
    paths = [np.array(path, np.float32).reshape(len(path), -1) for path in paths]
    idle = np.zeros(action_space.shape, action_space.dtype)
    played = (Episode(x, [idle] * len(x[1:]), np.zeros(len(x) - 1), True) for x in paths)
    return Dataset.from_episodes(played, space, action_space)


def random_walks(space, action_space=THREE):
    walks = np.random.default_rng(0).uniform(0, 0.1, (4, 9, *space.shape)).cumsum(1)
    return recorded(walks, space, action_space)


def test_the_targets_and_the_contrastive_loss_by_hand():
    close(signed_log(torch.tensor([8.0, -8.0, 0.0])), [2.1972, -2.1972, 0], atol=1e-4)
    close(info_nce(torch.ones(7, 7)), np.log(7))
    close(info_nce(torch.tensor([[1.0, 0], [2, 0]])), np.log((1 + np.e**-1) * (1 + np.e**2)) / 2)


def test_pairs_stay_within_an_episode_and_have_their_laws():
    torch.manual_seed(0)
    dataset = numbered([1, 3, 40, 5])
    rows, gaps = draw_pairs(dataset, torch.tensor([1.0, 1, 8, 0]), 15, 20_000)
    before, after = dataset.observations[rows], dataset.observations[rows + gaps]
    assert torch.equal(after - before, torch.stack([0 * gaps, gaps], 1).float())
    assert before[:, 0].max() == 2 and after[:, 1].max() == 40
    counts = gaps[before[:, 0] == 2].bincount()[1:].numpy()
    chances = np.diff(np.log(np.arange(1, 17))) / np.log(16)
    assert stats.chisquare(counts, chances * counts.sum()).pvalue > 0.001

    now, later = dataset.observations[draw_futures(dataset, 100_000)]
    assert torch.equal(now[:, 0], later[:, 0]) and (later[:, 1] > now[:, 1]).all()
    counts = later[(now == torch.tensor([2, 34])).all(1), 1].long().bincount()[35:].numpy()
    chances = DISCOUNT ** np.arange(6)
    assert stats.chisquare(counts, chances / chances.sum() * counts.sum()).pvalue > 0.001


def test_it_pays_the_signed_log_of_the_steps_that_a_demonstration_would_take():
    options = {"demonstrations": recorded([range(13)] * 3), "hidden": 32, "width": 8}
    reward = raw_reward("ele", LINE, **options, fit_steps=250)
    moves = episodes([2, 10, 2, 2, 5])
    close(reward.compute(moves)[:, 0], [2.1972, -2.1972, 0, np.log(4)], atol=0.15)
    assert reward.update(moves) == {"order_accuracy": 1}


@pytest.mark.parametrize("window", [1, 3])
def test_the_window_starts_anew_with_each_episode_and_the_model_stays_as_fitted(window):
    reward = raw_reward("ele", LINE, demonstrations=random_walks(LINE), window=window, **BRIEF)
    paths, model = ([0.1, 0.5, 0.2, 0.4, 0.9, 0.3], [0.7, 0.6, 0.8]), reward.method.model
    pairs = [(x[max(0, t - window)], x[t]) for x in paths for t in range(1, len(x))]
    expected = model(*model.encoder(torch.tensor(pairs).T[..., None])).detach()
    for _ in range(2):
        close(reward.compute(batch := episodes(*paths, end_last=True))[:, 0], expected)
        reward.update(batch)


def test_what_the_demonstrations_hold_still_is_ignored():
    data = recorded([[(time, 5) for time in range(6)]], PLACE)
    reward = raw_reward("ele", PLACE, demonstrations=data, **BRIEF)
    first, second = reward.compute(episodes([(1, 5), (2, 5)], [(1, 0), (2, 900)]))
    assert first != 0 and first == pytest.approx(second)


@pytest.mark.filterwarnings("error")
def test_demonstrations_without_an_order_are_warned_of():
    noise = recorded(np.random.default_rng(0).random((100, 30)))
    with pytest.warns(UserWarning, match=r"only (4|5)\d% of pairs"):
        raw_reward("ele", LINE, demonstrations=noise, **BRIEF)
    with pytest.raises(ValueError, match=r"has shape \(4,\), but the dataset's .* \(1,\)"):
        raw_reward("ele", VECTOR, demonstrations=noise)


def test_the_contract_alone_and_in_hire(monkeypatch):
    monkeypatch.setattr("wanderlust.intrinsic.demonstrations.progress.TEST_BATCHES", 1)
    options = {"demonstrations": random_walks(VECTOR), "window": 3, **BRIEF}
    check_reward("ele", **options)
    check_reward("hire", members=[{"name": "ele", **options}, "counts"])


def test_a_kept_state_goes_on_in_mid_episode():
    kept = torch.load(CHECKOUT / "tests/data/ele_eager_v2.pt", weights_only=True)["ele"]
    reward = raw_reward("ele", LINE, demonstrations=random_walks(LINE), window=2, **BRIEF)
    reward.load_state_dict(kept["state"])
    close(reward.compute(episodes([0.3, 0.1, 0.4])), kept["next_bonus"], rtol=1e-3)


def test_a_wrapper_reads_a_minari_dataset_by_its_id(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    write_minari("pole-v0", "CartPole-v1", 2)
    env = IntrinsicRewardWrapper(gym.make("CartPole-v1"), "ele", demonstrations="pole-v0", **BRIEF)
    env.reset(seed=0)
    assert all(env.step(0)[4]["intrinsic_reward"] for _ in range(4))


@pytest.mark.parametrize("kind", [PPO, DQN, SAC, IQL])
def test_every_agent_is_paid(kind):
    envs = make_envs("Pendulum-v1" if kind is SAC else "CartPole-v1", 2)
    data = random_walks(envs.single_observation_space, envs.single_action_space)
    settings = {DQN: {"learning_starts": 4}, SAC: {"learning_starts": 4}, IQL: {"dataset": data}}
    options = {"demonstrations": data, **BRIEF}
    agent = build(kind, envs, "ele", options, hidden=8, batch_size=4, **settings.get(kind, {}))
    progress = agent.advance(4)
    assert (agent.dataset.reward if kind is IQL else progress.bonus).std() > 0


def test_pretraining_tells_episodes_apart_and_a_frozen_encoder_stays():
    """Two directions of 4 name the episode. The others are noise, which says nothing of later."""
    rng = np.random.default_rng(0)
    walks = np.concatenate([rng.random((60, 1, 2)).repeat(9, 1), rng.random((60, 9, 2))], 2)
    envs, settings = make_envs("CartPole-v1", 2), {"hidden": 16, "learning_starts": 2}
    data = recorded(walks, envs.single_observation_space)

    def signal_to_noise(agent):
        features = agent.policy.online.encoder(torch.tensor(walks).float())
        return features.mean(1).var(0).sum() / features.var(1).mean(0).sum()

    plain = DQN(envs, **settings, contrastive_data=data, contrastive_steps=1)
    agent = DQN(envs, **settings, contrastive_data=data, freeze_encoders=True)
    assert (learnt := signal_to_noise(agent)) > 2 * signal_to_noise(plain)
    online, target = encoders_of(agent.policy)
    assert same_state(online.state_dict(), target.state_dict())
    head = agent.policy.online.head.weight.clone()
    agent.advance(4)
    assert signal_to_noise(agent) == learnt and not agent.policy.online.head.weight.equal(head)
    with pytest.raises(ValueError, match="no encoder to pretrain or freeze"):
        SAC(make_envs("Pendulum-v1"), freeze_encoders=True)


def test_a_run_learns_from_a_policy_once_and_resumes_exactly_without_it(tmp_path, capsys):
    task = ["env.id=MiniGrid-Empty-Random-6x6-v0", "env.kwargs.max_steps=9", "env.num_envs=2"]
    task += ["agent.hidden=8", "agent.rollout_steps=4", "eval.episodes=2"]
    teacher = tmp_path / "teacher"
    train(teacher, *task, "reward=none", "total_steps=8")
    member = f"{{name:ele,demonstrations:{teacher},fit_steps:2,window:2,hidden:8}}"
    job = [*task, "reward=hire", f"reward.members=[{member},counts]", "agent.contrastive_steps=2"]
    job += [f"agent.contrastive_data={teacher}", "agent.freeze_encoders=true"]
    train(tmp_path / "whole", *job, "total_steps=24")
    train(tmp_path / "parts", *job, "total_steps=8")
    shutil.rmtree(teacher)
    experiments.resume(tmp_path / "parts", total_steps=24)
    whole, parts = (RunFolder(tmp_path / name).load_checkpoint() for name in ("whole", "parts"))
    assert same_state([whole["agent"], whole["reward"]], [parts["agent"], parts["reward"]])
    assert whole["config"]["reward"]["members"][0]["demonstrations"] == str(teacher)
    assert any(float(row["bonus/ele"]) for row in read_rows(tmp_path / "whole/metrics.csv"))
    assert capsys.readouterr().out.count("ele orders") == 2

    assert wanderlust("train", *task, "reward=ele", f"run_dir={tmp_path / 'none'}") != 0
    assert "Add reward.demonstrations=" in capsys.readouterr().err


@pytest.mark.parametrize("as_member", [False, True])
def test_a_frozen_copy_pays_the_same_without_fitting_again(as_member, monkeypatch):
    options = {"name": "ele", "demonstrations": random_walks(LINE), "normalize": "none", **BRIEF}
    options = {"name": "hire", "members": [options]} if as_member else options
    reward = make_reward(observation_space=LINE, action_space=THREE, **options).eval()
    monkeypatch.delattr("wanderlust.intrinsic.methods.ELE.fit")
    moves = episodes([0.1, 0.4, 0.2])
    copied = reward.frozen_copy().frozen_copy().compute(moves)
    assert copied.any() and torch.equal(copied, reward.compute(moves))
