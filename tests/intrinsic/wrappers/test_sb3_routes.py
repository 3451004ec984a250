"""The bonus reaches SB3's learners by every route on which they take rewards."""

import pickle
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium import spaces
from stable_baselines3 import DQN, PPO, SAC, HerReplayBuffer
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

from support.recorder import Recorder
from support.streams import close
from support.toy_envs import Counter
from wanderlust.intrinsic.wrappers import IntrinsicRewardWrapper
from wanderlust.intrinsic.wrappers.sb3 import (
    IntrinsicDictReplayBuffer,
    IntrinsicReplayBuffer,
    IntrinsicRewardVecEnv,
)

DATA = Path(__file__).parents[2] / "data/sb3_v1"
SMALL = {"seed": 0, "device": "cpu"}
OFF_POLICY = {**SMALL, "buffer_size": 50, "learning_starts": 20, "batch_size": 8, "train_freq": 4}


class Walk(gym.Env):
    """Walks 0, 1, 2, 3 towards the goal 9. A step pays -1 unless it reaches the goal."""

    action_space = spaces.Box(-1, 1, (1,))
    observation_space = spaces.Dict(
        {key: spaces.Box(0, 9, (1,)) for key in ("achieved_goal", "desired_goal", "observation")}
    )

    def reset(self, *, seed=None, options=None):
        self.x = np.float32([0])
        return self.look(), {}

    def step(self, action):
        self.x = self.x + 1
        return self.look(), -1.0, False, bool(self.x[0] == 3), {}

    def look(self):
        return {"achieved_goal": self.x, "desired_goal": np.float32([9]), "observation": self.x}

    def compute_reward(self, achieved_goal, desired_goal, info):
        return -(achieved_goal != desired_goal).any(-1).astype(np.float32)


def counters():
    return DummyVecEnv([lambda: Counter(3), lambda: Counter(2, truncate=True)])


def halving(venv, **options):
    """A VecNormalize that halves rewards."""
    normalizer = VecNormalize(venv, training=False, **options)
    normalizer.ret_rms.var = np.array(4.0)
    return normalizer


def sample_of(model, size=200):
    return model.replay_buffer.sample(size, env=model.get_vec_normalize_env())


def check_relabelled(sample, task_scale, bonus_scale=1.0):
    left, reached = (x["achieved_goal"] for x in (sample.observations, sample.next_observations))
    missed = reached != sample.observations["desired_goal"]
    assert missed.any() and not missed.all()
    close(sample.rewards, -task_scale * missed + bonus_scale * (10 * left + reached))


@pytest.mark.parametrize("normalizer", ["none", "inside", "outside"])
def test_her_pays_the_new_goals_reward_and_the_steps_own_bonus(normalizer, tmp_path):
    venv = make_vec_env(Walk, 2)
    venv = halving(venv, norm_obs=False) if normalizer == "inside" else venv
    venv = IntrinsicRewardVecEnv(venv, Recorder, extrinsic_weight=3)
    venv = halving(venv, norm_obs=False, clip_reward=99) if normalizer == "outside" else venv
    model = SAC("MultiInputPolicy", venv, replay_buffer_class=HerReplayBuffer, **OFF_POLICY)
    model.learn(24)
    scales = {"none": (3.0, 1.0), "inside": (1.5, 1.0), "outside": (1.5, 0.5)}[normalizer]
    check_relabelled(sample_of(model), *scales)
    assert model.replay_buffer.infos[0, 0]["intrinsic_step"].step is None  # no tensors pile up
    model.save_replay_buffer(tmp_path / "replay.pkl")
    model.load_replay_buffer(tmp_path / "replay.pkl")
    check_relabelled(sample_of(model), *scales)


def test_her_over_the_single_wrapper_keeps_the_bonus_or_says_how_to():
    def trained(**buffer_options):
        env = IntrinsicRewardWrapper(gym.wrappers.RecordEpisodeStatistics(Walk()), Recorder)
        her = {"replay_buffer_class": HerReplayBuffer, "replay_buffer_kwargs": buffer_options}
        return SAC("MultiInputPolicy", env, **her, **OFF_POLICY).learn(12)

    check_relabelled(sample_of(trained(copy_info_dict=True)), 1.0)
    with pytest.warns(UserWarning, match="lack the bonus.*copy_info_dict"):
        sample_of(trained())
    assert not IntrinsicRewardWrapper(Counter(), Recorder).has_wrapper_attr("compute_reward")


def test_compute_reward_agrees_with_step():
    env = IntrinsicRewardWrapper(Walk(), Recorder, extrinsic_weight=3)
    env.reset()
    obs, reward, *_, info = env.step(np.float32([0]))
    assert env.compute_reward(obs["achieved_goal"], obs["desired_goal"], info) == reward == -2


@pytest.mark.parametrize("buffer", [None, IntrinsicReplayBuffer])
@pytest.mark.parametrize("norm_obs", [False, True])
def test_vecnormalize_inside_scales_the_task_and_leaves_the_bonus(buffer, norm_obs, tmp_path):
    inner = halving(counters(), norm_obs=norm_obs)
    if norm_obs:
        inner.obs_rms.mean[:] = -1  # so that states are shown as 1, 2, 3, 4
    venv = IntrinsicRewardVecEnv(inner, Recorder, extrinsic_weight=2)
    model = DQN("MlpPolicy", venv, replay_buffer_class=buffer, **OFF_POLICY).learn(24)
    sample = sample_of(model)
    assert sample.observations.min().round() == int(norm_obs)
    close(sample.rewards, 0.5 + 10 * sample.observations + sample.next_observations, atol=1e-4)

    assert inner.get_original_reward().tolist() == [0.5, 0.5]
    found = model.get_vec_normalize_env()
    assert found.ret_rms is inner.ret_rms
    found.save(tmp_path / "statistics.pkl")
    assert type(VecNormalize.load(tmp_path / "statistics.pkl", counters())) is VecNormalize


@pytest.mark.parametrize("task", [Counter, Walk])
def test_a_context_reaches_replay_past_vecnormalize_inside(task):
    venv = IntrinsicRewardVecEnv(VecNormalize(make_vec_env(task)), "irrl", hidden=4, skills=50)
    agent = DQN if task is Counter else SAC
    model = agent("MultiInputPolicy", venv, **OFF_POLICY).learn(24)
    sample = sample_of(model)
    assert sample.observations["context"].unique(dim=0).shape[0] > 1
    close(sample.observations["context"], sample.next_observations["context"])
    assert sample.observations["observation"].min() < 0  # normalised


def test_learners_without_the_wrapper_are_left_alone():
    IntrinsicRewardVecEnv(counters(), Recorder)
    venv = halving(make_vec_env(Walk), norm_obs=False)
    model = SAC("MultiInputPolicy", venv, replay_buffer_class=HerReplayBuffer, **OFF_POLICY)
    model.learn(4)
    assert model.get_vec_normalize_env() is venv
    assert not model.replay_buffer.copy_info_dict


def test_on_policy_learners_find_vecnormalize_inside_itself():
    inner = VecNormalize(counters())
    model = PPO("MlpPolicy", IntrinsicRewardVecEnv(inner, Recorder), **SMALL)
    assert model.get_vec_normalize_env() is inner


def check_two_step_returns(sample, left, reached, gain):
    """Whichever steps lie between `left` and `reached`, each paid 0.5 and its bonus."""
    for start, end, total, discount in zip(
        *(x.flatten().tolist() for x in (left, reached, sample.rewards, sample.discounts)),
        strict=True,
    ):
        paid = [0.5 + gain * (10 * x + x + 1) for x in range(int(start), int(end))]
        assert total == pytest.approx(sum(0.5**k * reward for k, reward in enumerate(paid)))
        assert discount == 0.5 ** len(paid)
    assert set((reached - left).flatten().tolist()) == {1, 2}


def test_sb3s_n_step_buffer_sums_the_bonus():
    venv = IntrinsicRewardVecEnv(counters(), Recorder)
    sample = sample_of(DQN("MlpPolicy", venv, n_steps=2, gamma=0.5, **OFF_POLICY).learn(24))
    check_two_step_returns(sample, sample.observations, sample.next_observations, gain=1)


@pytest.mark.parametrize("is_dict", [False, True])
def test_n_step_replay_sums_todays_bonuses(is_dict):
    def build(length):
        env = Counter(length, truncate=length == 2)
        space = spaces.Dict(x=env.observation_space)
        return gym.wrappers.TransformObservation(env, lambda x: {"x": x}, space) if is_dict else env

    venv = IntrinsicRewardVecEnv(DummyVecEnv([lambda: build(3), lambda: build(2)]), Recorder)
    model = DQN(
        "MultiInputPolicy" if is_dict else "MlpPolicy",
        venv,
        replay_buffer_class=IntrinsicDictReplayBuffer if is_dict else IntrinsicReplayBuffer,
        replay_buffer_kwargs={"n_steps": 2, "gamma": 0.5},
        **OFF_POLICY,
    ).learn(56)  # the ring has wrapped, and its newest step is in mid-episode
    with torch.no_grad():
        venv.intrinsic.method.gain.fill_(3)
    venv.step(np.zeros(2, int))
    sample = sample_of(model, 400)
    left, reached = (
        x["x"] if is_dict else x for x in (sample.observations, sample.next_observations)
    )
    check_two_step_returns(sample, left, reached, gain=3)
    close(sample.dones, reached == 3)


def test_n_steps_are_checked():
    spaces_of = (Counter().observation_space, Counter().action_space)
    with pytest.raises(ValueError, match="gamma"):
        IntrinsicReplayBuffer(8, *spaces_of, n_steps=3)
    with pytest.raises(ValueError, match="n_steps must be"):
        IntrinsicReplayBuffer(8, *spaces_of, n_steps=0, gamma=0.9)


@pytest.mark.parametrize(
    ("name", "options", "paid"), [("rnd", {"width": 4}, 40.226833), ("irrl", {}, 40.138775)]
)
def test_a_model_and_a_buffer_of_format_version_1_go_on(name, options, paid):
    venv = make_vec_env("CartPole-v1", 2, seed=0)
    venv = IntrinsicRewardVecEnv(venv, name, hidden=4, update_every=16, **options)
    venv.load(DATA / f"{name}_bonus.pt")
    model = DQN.load(DATA / f"{name}_model.zip", env=venv, device="cpu")
    assert isinstance(model.replay_buffer, IntrinsicReplayBuffer)
    model.load_replay_buffer(DATA / f"{name}_replay.pkl")
    model.learn(16, reset_num_timesteps=False)
    assert (model.num_timesteps, model.replay_buffer.pos) == (56, 28)
    assert model.replay_buffer.rewards[:20].sum() == pytest.approx(paid)
    close(sample_of(model).rewards, np.ones((200, 1)), atol=0.1)


def test_a_buffer_of_a_later_format_is_refused(monkeypatch):
    buffer = IntrinsicReplayBuffer(8, Counter().observation_space, Counter().action_space)
    with monkeypatch.context() as later:
        later.setattr("wanderlust.intrinsic.wrappers.sb3_replay.FORMAT_VERSION", 99)
        saved = pickle.dumps(buffer)
    with pytest.raises(ValueError, match="Upgrade"):
        pickle.loads(saved)
