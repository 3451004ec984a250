"""What callers bring: a reward that they share, nested actions, and their own torch settings."""

import copy
from contextlib import contextmanager, nullcontext

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv
from stable_baselines3.common.vec_env import DummyVecEnv
from torch import nn

from support.streams import LINE, THREE, close
from support.toy_envs import Counter, counters
from wanderlust.intrinsic import Method, make_reward
from wanderlust.intrinsic.wrappers import IntrinsicRewardVectorWrapper, IntrinsicRewardWrapper
from wanderlust.intrinsic.wrappers.sb3 import IntrinsicReplayBuffer, IntrinsicRewardVecEnv

WRAPPERS = {
    "single": lambda make, *args, **options: IntrinsicRewardWrapper(make(), *args, **options),
    "vector": lambda make, *args, **options: IntrinsicRewardVectorWrapper(
        SyncVectorEnv([make], autoreset_mode="SameStep"), *args, **options
    ),
    "sb3": lambda make, *args, **options: IntrinsicRewardVecEnv(
        DummyVecEnv([make]), *args, **options
    ),
}
RAW = {"normalize": "none", "weight": 1.0}


def bonus_of(env):
    action = 0 if isinstance(env, gym.Env) else np.array([0])
    return float(np.squeeze(env.step(action)[1])) - 0.5


@pytest.mark.parametrize("kind", WRAPPERS)
@pytest.mark.parametrize(
    "options",
    [{"name": "counts", "episodic": True}, {"name": "counts", "shaping": "pbim"}],
)
def test_wrappers_may_not_mix_their_episodes_in_one_reward(kind, options):
    reward = make_reward(observation_space=LINE, action_space=THREE, **options)
    first, second = WRAPPERS[kind](Counter, reward), IntrinsicRewardWrapper(Counter(), reward)
    first.reset(), second.reset()
    with pytest.raises(ValueError, match=r"Another wrapper.*frozen_copy"):
        bonus_of(first)
    assert reward.state_dict()["lifelong"]["steps"] == 0


def test_wrappers_may_use_a_reward_in_turn():
    reward = make_reward("counts", LINE, THREE, episodic=True, **RAW)
    wrappers = [wrap(Counter, reward) for wrap in WRAPPERS.values()]
    for env in wrappers * 2:
        env.reset()
        assert [bonus_of(env), bonus_of(env)] == [1, 1]
    wrappers[-1].close()
    heir = IntrinsicRewardWrapper(Counter(), reward)
    heir.reset()
    assert bonus_of(copy.deepcopy(heir)) == bonus_of(heir) == 1


def test_a_reward_without_episodic_memory_may_be_shared():
    def bonuses(name):
        reward = make_reward(name, LINE, THREE, **RAW)
        wrappers = [wrap(Counter, reward) for wrap in WRAPPERS.values()]
        for env in wrappers:
            env.reset()
        return [bonus_of(env) for env in wrappers]

    close(bonuses("counts"), np.array([1, 2, 3]) ** -0.5)
    assert np.isfinite(bonuses("rdd")).all()  # its only state per environment is a random stream


HYBRID = spaces.Dict(
    gear=spaces.Discrete(3),
    pedals=spaces.Tuple([spaces.Box(0, 9, (1,)), spaces.MultiDiscrete([4, 4])]),
)


class Driven(Counter):
    def __init__(self):
        super().__init__()
        self.action_space = HYBRID


class ActionDigits(Method):
    """Pays the number whose digits are the action's parts."""

    defaults = {"normalize": "none"}

    def __init__(self, spec):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(()))
        self.trained_on = []

    def score(self, batch, memo):
        force, pair = batch.action["pedals"]
        return 1000 * batch.action["gear"] + 100 * force[..., 0] + 10 * pair[..., 0] + pair[..., 1]

    def loss(self, batch, memo):
        self.trained_on += self.score(batch, memo).flatten().tolist()
        return self.gain * self.score(batch, memo)


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        ("single", {"pedals": [7.0, (3, 1)], "gear": 2}),
        ("vector", {"gear": np.array([2]), "pedals": (np.float32([[7]]), np.array([[3, 1]]))}),
        ("sb3", [{"gear": 2, "pedals": (np.float32([7]), np.array([3, 1]))}]),
    ],
)
def test_nested_actions_reach_scoring_extras_training_and_saved_state(kind, action, tmp_path):
    def extras(obs, action, next_obs, info):
        gears.append(int(action["gear"]))
        return {}

    gears = []
    first, second = (
        WRAPPERS[kind](Driven, ActionDigits, update_every=2, extras=extras, weight=1.0)
        for _ in range(2)
    )
    first.reset()
    assert first.step(action)[1] == 2731.5
    first.save(tmp_path / "bonus.pt")
    second.load(tmp_path / "bonus.pt").reset()
    second.step(action)
    assert second.intrinsic.method.trained_on == [2731, 2731]
    assert gears == [2, 2]


def test_an_action_that_lacks_a_part_is_refused():
    env = IntrinsicRewardWrapper(Driven(), "counts")
    env.reset()
    with pytest.raises(ValueError, match="lacks the entry 'pedals'"):
        env.step({"gear": 1})


@contextmanager
def float64_by_default():
    torch.set_default_dtype(torch.float64)
    try:
        yield
    finally:
        torch.set_default_dtype(torch.float32)


class OnTensors(gym.vector.VectorWrapper):
    """Has observations in half precision, and whole numbers for rewards."""

    def reset(self, **arguments):
        return torch.from_numpy(self.env.reset(**arguments)[0]).half(), {}

    def step(self, actions):
        obs, reward, *flags = map(torch.from_numpy, self.env.step(actions)[:4])
        return obs.half(), reward.long(), *flags, {}


def results_of_every_wrapper(path):
    options = {"update_every": 2, "hidden": 8, "width": 8, "extrinsic_weight": 0.5}
    wrappers = [wrap(lambda: Counter(9), "rnd", **options) for wrap in WRAPPERS.values()]
    tensors = IntrinsicRewardVectorWrapper(
        OnTensors(counters(9, mode="NextStep")), "rnd", **options
    )
    results = []
    for env in (*wrappers, tensors):
        env.reset()
        results += [bonus_of(env) for _ in range(3)]
        env.save(path)
        results.append(bonus_of(env.load(path)))
    assert tensors.step(np.array([0]))[1].dtype == torch.float32

    venv = wrappers[-1]
    buffer = IntrinsicReplayBuffer(4, LINE, THREE, device="cpu")
    obs, reward, done, infos = venv.step(np.array([0]))
    buffer.add(obs, obs, np.array([0]), reward, done, infos)
    venv.step(np.array([0]))
    return [*results, buffer.sample(1).rewards.item()]


@pytest.mark.parametrize(
    "setting",
    [
        lambda: torch.autocast("cpu", torch.bfloat16),
        float64_by_default,
        lambda: torch.device("meta"),
        torch.inference_mode,
    ],
)
def test_the_callers_torch_settings_change_nothing(setting, tmp_path):
    results = []
    for context in (nullcontext, setting):
        with context():
            results.append(results_of_every_wrapper(tmp_path / "bonus.pt"))
    assert results[0] == results[1]
