"""The language rewards keep the contract, and go wherever other rewards go."""

from itertools import product
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium.vector import SyncVectorEnv
from stable_baselines3 import DQN as SB3DQN
from stable_baselines3.common.vec_env import DummyVecEnv

from support.agents import build
from support.language import (
    TEXT_REWARDS,
    options_of,
    short_life,
    text_reward,
)
from support.streams import close
from support.toy_envs import Counter
from wanderlust.agents import DQN, PPO, SAC
from wanderlust.envs import make_envs
from wanderlust.intrinsic import check_reward
from wanderlust.intrinsic.testing.trial import CAPTIONS
from wanderlust.intrinsic.wrappers import IntrinsicRewardVectorWrapper, IntrinsicRewardWrapper
from wanderlust.intrinsic.wrappers.sb3 import IntrinsicReplayBuffer, IntrinsicRewardVecEnv

pytestmark = pytest.mark.usefixtures("word_count_embeddings")

DATA = Path(__file__).parents[2] / "data"
CASES = [
    *((name, {}) for name in TEXT_REWARDS),
    ("ellm", {"condition": True, "decay": True}),
    ("oni", {"variant": "retrieval"}),
    ("oni", {"variant": "ranking", "compare": "pairs"}),
    ("hire", {"members": ["ellm", "oni", "rnd"]}),
    ("airs", {"members": ["motif", "llm_judge"]}),
]
every_case = pytest.mark.parametrize(("name", "changes"), CASES, ids=str)


def describe(obs, action, next_obs, info):
    before, after = (CAPTIONS[int(abs(x.sum()) * 997) % 4] for x in (obs, next_obs))
    return {"caption": after, "state_caption": before, "next_state_caption": after}


class Narrated(Counter):
    def step(self, action):
        before = self.buffer.copy()
        obs, *outcome, info = super().step(action)
        return obs, *outcome, info | describe(before, action, obs, info)


@every_case
def test_the_contract(name, changes):
    check_reward(name, **options_of(name, changes))


def train_briefly(kind, name, changes, device):
    task = "PointMaze-v0" if kind is SAC else "MiniGrid-Empty-5x5-v0"
    envs = make_envs(task, 3, 0, device, as_tensors=device != "cpu", max_steps=9, captions=describe)
    replay = {"learning_starts": 8, "batch_size": 8, "buffer_size": 256, "train_every": 4}
    settings = {} if kind is PPO else replay
    agent = build(kind, envs, name, options_of(name, changes), device, hidden=16, **settings)
    bonuses = torch.cat([agent.advance(12).bonus for _ in range(4)])
    assert bonuses.isfinite().all() and bonuses.any() and bonuses.device.type == device


@every_case
@pytest.mark.parametrize("kind", [PPO, DQN, SAC])
def test_every_agent_is_paid(kind, name, changes):
    train_briefly(kind, name, changes, "cpu")


@pytest.mark.gpu
@every_case
@pytest.mark.parametrize("kind", [PPO, DQN])
def test_agents_are_paid_on_cuda(kind, name, changes):
    train_briefly(kind, name, changes, "cuda")


@pytest.mark.parametrize("name", TEXT_REWARDS)
@pytest.mark.parametrize("source", ["info", "function"])
def test_all_wrappers_and_autoreset_modes_give_the_same_bonuses(name, source):
    make, extras = (Narrated, None) if source == "info" else (Counter, describe)
    options = options_of(name) | {"update_every": 3, "extras": extras}
    env, expected = IntrinsicRewardWrapper(make(), name, **options), []
    for _ in range(4):
        env.reset()
        expected += [env.step(0)[4]["intrinsic_reward"] for _ in range(3)]
    assert any(expected)

    for mode, kept in (("SameStep", [True] * 12), ("NextStep", [True, True, True, False] * 4)):
        envs = SyncVectorEnv([make], autoreset_mode=mode)
        envs = IntrinsicRewardVectorWrapper(envs, name, **options)
        envs.reset()
        close(np.array([envs.step([0])[4]["intrinsic_reward"][0] for _ in kept])[kept], expected)
    venv = IntrinsicRewardVecEnv(DummyVecEnv([make]), name, **options)
    venv.reset()
    close([venv.step(np.array([0]))[3][0]["intrinsic_reward"] for _ in range(12)], expected)


@pytest.mark.parametrize("name", TEXT_REWARDS)
def test_sb3s_replay_scores_without_the_text(name):
    venv = IntrinsicRewardVecEnv(
        DummyVecEnv([Narrated] * 2), name, update_every=8, **options_of(name)
    )
    settings = {"replay_buffer_class": IntrinsicReplayBuffer, "learning_starts": 16, "seed": 0}
    model = SB3DQN("MlpPolicy", venv, buffer_size=100, **settings).learn(60)
    assert (model.replay_buffer.sample(64).rewards > 0.5).any()


@pytest.mark.parametrize("name", TEXT_REWARDS)
def test_missing_captions_are_explained(name):
    env = IntrinsicRewardWrapper(gym.make("CartPole-v1"), name, **options_of(name))
    env.reset()
    with pytest.raises(ValueError, match=r"'caption' is None at step 0, env 0.*extras=function"):
        env.step(0)


@pytest.mark.parametrize(
    ("version", "name"),
    [*product([1, 2], ["ellm", "llm_judge"]), (1, "motif"), (1, "oni"), (2, "dllm")],
)
def test_states_of_each_format_version_still_load(version, name):
    saved = torch.load(DATA / f"language_rewards_v{version}.pt", weights_only=True)[name]
    sizes = saved.get("sizes", {} if name == "llm_judge" else {"capacity": 32})
    reward = text_reward(name, **options_of(name, sizes))
    reward.load_state_dict(saved["state"])
    close(reward.compute(short_life(1)), saved["next_bonus"], rtol=1e-3)
