"""Scoring and training on Atari-sized frames, on equal data, convolutions, batches and epochs."""

from collections.abc import Iterator

import numpy as np
from gymnasium import spaces

from . import rewards
from .rollouts import NUM_ACTIONS
from .timing import Figures, Timer

STEPS, NUM_ENVS = 64, 8
STACK, SIDE = 4, 84
FRAMES = spaces.Box(0, 255, (STACK, SIDE, SIDE), np.uint8)
MEAN_EPISODE_STEPS = 100
PEER_FEATURES = 128  # the layer after RLeXplore's convolutions

_HEADS = (
    "The convolutions and the next layer are equal. Our encoder adds a small layer and our heads "
    "are half as wide, which changes the arithmetic by under 1%."
)
NOTES = {
    "rnd": "RLeXplore does less: our target adds one small layer to its network, and our "
    "predictor two. Neither side whitens the frames.",
    "icm": f"{_HEADS} To score, RLeXplore encodes most observations twice, and we once.",
    "e3b": f"{_HEADS} {rewards.METHODS['e3b'].note}",
}


def ours(timer: Timer, name: str) -> Figures:
    sizes = {"hidden": PEER_FEATURES, "width": PEER_FEATURES}
    reward = rewards.our_reward(name, NUM_ENVS, timer.device, FRAMES, **sizes)
    return rewards.measure_ours(timer, reward, stacked_frames(STEPS, NUM_ENVS))


def rlexplore(timer: Timer, name: str) -> Figures:
    reward = rewards.peer_reward(rewards.METHODS[name].peer, NUM_ENVS, timer.device, FRAMES)
    return rewards.measure_peer(timer, reward, stacked_frames(STEPS, NUM_ENVS))


def stacked_frames(steps: int, num_envs: int) -> Iterator[list[np.ndarray]]:
    """Consecutive rollouts without end, always the same: `rollouts.FIELDS`, [steps, num_envs, ...].

    A step pushes a new frame onto the stack, and an episode starts with copies of one frame. The
    frames are noise, so that neither side can gain from blank areas or from repeated states.
    """
    random = np.random.default_rng(0)

    def new_frames() -> np.ndarray:
        return random.integers(256, size=(num_envs, 1, SIDE, SIDE), dtype=np.uint8)

    obs = new_frames().repeat(STACK, 1)
    while True:
        rows = []
        for _ in range(steps):
            action = random.integers(NUM_ACTIONS, size=num_envs)
            terminated = random.random(num_envs) < 1 / MEAN_EPISODE_STEPS
            reward, truncated = terminated.astype(np.float32), np.zeros_like(terminated)
            next_obs = np.concatenate([obs[:, 1:], new_frames()], 1)
            rows.append((obs, action, reward, terminated, truncated, next_obs))
            obs = np.where(terminated[:, None, None, None], new_frames(), next_obs)
        yield [np.stack(column) for column in zip(*rows, strict=True)]
