"""Rewards, wrappers and agents in mid-life, built from public names only.

Cases may be added for the next release to save. One that a release has saved must stay as it is.
"""

import gymnasium as gym
import numpy as np
import torch
from gymnasium import spaces
from torch import nn

from wanderlust.agents import DQN, PPO
from wanderlust.intrinsic import Transitions, make_reward
from wanderlust.intrinsic.wrappers import IntrinsicRewardVectorWrapper

NUM_ENVS = 2
ACTIONS = spaces.Discrete(3)
SPACES = {
    "float32": spaces.Box(np.float32([-1.2, -0.07, -np.inf]), np.float32([0.6, 0.07, np.inf])),
    "float64": spaces.Box(-np.inf, np.inf, (3,), np.float64),
    "grid_stack": spaces.Box(0, 255, (4, 7, 7, 3), np.uint8),
    "pixels": spaces.Box(0, 255, (1, 16, 16), np.uint8),
}


def own_encoder():
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        return nn.Sequential(nn.Linear(3, 8), nn.BatchNorm1d(8), nn.Tanh(), nn.Linear(8, 4))


SMALL = {"hidden": 8, "width": 8}
TINY = {"hidden": 2, "width": 4}  # a stack of grid views had 150,000 weights per hidden unit
FROZEN_WHITENING = {"whiten_steps": 32}
RAW_COUNTS = {"weight": 1.0, "normalize": "none", "capacity": 256}
# The reward, its observations and its options. An encoder is built afresh for each reward.
REWARDS = {
    "rnd": ("rnd", "float32", SMALL),
    "rnd_untrained": ("rnd", "float32", SMALL),
    "re3": ("re3", "float32", SMALL | FROZEN_WHITENING | {"capacity": 64}),
    "ngu": ("ngu", "float32", SMALL | {"capacity": 32}),
    "simhash": ("counts", "float32", RAW_COUNTS | FROZEN_WHITENING | {"simhash_bits": 8}),
    "full_counts": ("counts", "float32", RAW_COUNTS | {"capacity": 32}),
    "full_noveld": ("noveld", "float32", SMALL | {"capacity": 32}),
    "float64_rnd": ("rnd", "float64", SMALL),
    "float64_counts": ("counts", "float64", RAW_COUNTS),
    "float64_episodic_counts": ("counts", "float64", RAW_COUNTS | {"episodic": True}),
    "float64_ride": ("ride", "float64", SMALL | {"capacity": 256}),
    "grid_stack_rnd": ("rnd", "grid_stack", TINY | {"layout": "grid", "seed": 3}),
    "grid_stack_as_guessed_rnd": ("rnd", "grid_stack", TINY),
    "grid_stack_counts": ("counts", "grid_stack", RAW_COUNTS | {"layout": "grid"}),
    "pixels_rnd": ("rnd", "pixels", {"hidden": 4, "width": 4}),
    "pixels_counts": ("counts", "pixels", RAW_COUNTS),
    "encoder_e3b": ("e3b", "float32", {"hidden": 8, "encoder": own_encoder}),
    "encoder_rnd": ("rnd", "float32", {"hidden": 8, "encoder": lambda: own_encoder}),
    "compiled_encoder_icm": (
        "icm",
        "float32",
        {"hidden": 8, "encoder": lambda: torch.compile(own_encoder(), backend="eager")},
    ),
    "apt": ("apt", "float32", SMALL | {"capacity": 64}),
    "cfn": ("cfn", "float32", {"hidden": 8, "capacity": 64}),
    "iw": ("iw", "float32", FROZEN_WHITENING | {"capacity": 256}),
    "grid_stack_iw": ("iw", "grid_stack", {"layout": "grid", "capacity": 4096}),
    "rle": ("rle", "float32", {"hidden": 8}),
    "diayn": ("diayn", "float32", {"hidden": 8, "skills": 4, "capacity": 64}),
    "metra": ("metra", "float32", {"hidden": 8, "capacity": 64}),
    "tldr": ("tldr", "float32", {"hidden": 8, "capacity": 64}),
    "etd": ("etd", "float32", SMALL | {"capacity": 64}),
    "hindsight": ("hindsight", "float32", SMALL | {"negatives": 7}),
    "tuned_rdd": ("rdd", "float32", SMALL | {"variant": "tuned"}),
    "tuned_hire": ("hire", "float32", {"hidden": 8, "variant": "tuned"}),
    "tuned_airs": ("airs", "float32", {"hidden": 8, "variant": "tuned"}),
    "auto_weight_rnd": ("rnd", "float32", SMALL | {"weight": "auto"}),
    "expression": ("expression", "float32", {"code": "r = next_a - a", "names": list("abc")}),
    "lare": ("lare", "float32", {"hidden": 8, "steps": 4, "capacity": 64}),
}
AGENTS = {
    "float64_dqn": (DQN, "float64", {"hidden": 8, "buffer_size": 128, "learning_starts": 16}),
    "grid_stack_ppo": (PPO, "grid_stack", {"hidden": 2, "layout": "grid"}),
    "recurrent_ppo": (PPO, "float32", {"hidden": 8, "recurrent": True, "sequence_steps": 4}),
}


def states(kind, count, seed=0):
    """[count, *shape] distinct observations. The first ones do not depend on `count`."""
    space, rng = SPACES[kind], np.random.RandomState(seed)  # the one stream that NumPy freezes
    fractions = rng.random_sample((count, *space.shape))
    if space.dtype == np.uint8:
        return (fractions * (2 if kind == "grid_stack" else 256)).astype(np.uint8)
    return (fractions * [0.4, 0.02, 30] + [-0.7, -0.01, 100]).astype(space.dtype)


def walk(kind, route, seed=0):
    """[T, N] transitions of one episode in which each environment follows [T + 1] state numbers."""
    route = np.array(route)
    path = np.repeat(states(kind, route.max() + 1, seed)[route, None], NUM_ENVS, 1)
    never = np.zeros((len(route) - 1, NUM_ENVS), bool)
    action = never + route[1:, None] % ACTIONS.n
    return Transitions(path[:-1], action, path[1:], never.astype(np.float32), never, never)


def past_route(case):
    """Twelve states again and again, or more states than a table has room for."""
    return np.arange(49) if case.startswith("full_") else np.arange(49) % 12


def next_batch(case):
    """The episode goes on, through states that were among the first to be seen."""
    return walk(REWARDS[case][1], [past_route(case)[-1], 1, 2, 3, 1, 5, 8, 2, 1])


def new_reward(case):
    name, kind, options = REWARDS[case]
    if "encoder" in options:
        options = options | {"encoder": options["encoder"]()}
    return make_reward(name, SPACES[kind], ACTIONS, num_envs=NUM_ENVS, **options)


class Tour(gym.Env):
    """Goes round twelve states, and ends after twenty steps."""

    action_space = ACTIONS

    def __init__(self, kind):
        self.observation_space, self.states = SPACES[kind], states(kind, 12)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.time = 0
        return self.states[0].copy(), {}

    def step(self, action):
        self.time += 1
        return self.states[self.time % 12].copy(), float(action == 1), self.time == 20, False, {}


def tours(kind):
    return gym.vector.SyncVectorEnv([lambda: Tour(kind)] * NUM_ENVS)


def new_wrapper():
    options = SMALL | {"capacity": 64, "update_every": 16}
    return IntrinsicRewardVectorWrapper(tours("float64"), "noveld", **options)


def new_agent(case):
    agent_class, kind, settings = AGENTS[case]
    reward = make_reward("counts", SPACES[kind], ACTIONS, num_envs=NUM_ENVS, **RAW_COUNTS)
    return agent_class(tours(kind), reward, rollout_steps=16, batch_size=16, **settings)


def new_sb3_env():
    from stable_baselines3.common.vec_env import DummyVecEnv

    from wanderlust.intrinsic.wrappers.sb3 import IntrinsicRewardVecEnv

    venv = DummyVecEnv([lambda: Tour("float64")] * NUM_ENVS)
    return IntrinsicRewardVecEnv(venv, "noveld", **SMALL, capacity=64, update_every=16)
