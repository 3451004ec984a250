"""A CartPole that never ends early, so that staying alive earns nothing, and its prompts."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from ...agents import Agent
from ...envs.kernels import Rules, Task
from ...envs.kernels.classic import cart_pole, common
from ...envs.kernels.classic.cart_pole import ANGLE, MAX_ANGLE, MAX_POSITION, POSITION, VELOCITY
from ...envs.kernels.task import Array, Outcome
from ...envs.kernels.vector import KernelEnvs
from ...intrinsic import IntrinsicReward, make_reward
from ...intrinsic.vision import ImageTextModel
from .commands import Row, remembered
from .stock_frames import CELLS, angle_in, cell_frame, cell_of

EPISODE_STEPS, EVALUATION_EPISODES = 200, 64
UPRIGHT = [
    "a pole standing straight up on a cart",
    "a vertical stick balanced on a black box",
    "an upright wooden pole on top of a cart",
]
FALLEN = [
    "a pole that has fallen over on a cart",
    "a tilted stick falling off a black box",
    "a wooden pole lying flat beside a cart",
]
SCENE = ["a pole and a cart", "a stick and a black box", "a wooden pole and a cart"]


class Painter:
    """Draws an observation as the nearest of Gymnasium's frames in `stock_frames`.

    Args:
        shuffle_seed: If given, each frame stands for a random other state, which shuffles scores.
    """

    def __init__(self, shuffle_seed: int | None = None) -> None:
        self.cells = np.arange(CELLS)
        if shuffle_seed is not None:
            np.random.default_rng(shuffle_seed).shuffle(self.cells)

    def __call__(self, obs: Array) -> Array:
        return cell_frame(int(self.cells[cell_of(obs[POSITION], obs[ANGLE])]))


def advance(params: Array, world: Array, status: Array, rng: Array, action: Array) -> Outcome:
    """The track has walls, and the pole can swing all the way round. Upright steps pay 1."""
    _, _, is_last = cart_pole.advance(params, world, status, rng, action)
    if abs(world[POSITION]) > MAX_POSITION:
        world[POSITION], world[VELOCITY] = common.clip(world[POSITION], MAX_POSITION), 0.0
    world[ANGLE] = common.wrap_angle(world[ANGLE])
    return 1.0 if abs(world[ANGLE]) <= MAX_ANGLE else 0.0, False, is_last


def make_cart_poles(num_envs: int, seed: int, painter: Painter) -> KernelEnvs:
    task = Task(
        rules=Rules(cart_pole.stand_upright, advance, common.observe_state),
        observation_space=common.symmetric_box(MAX_POSITION, math.inf, math.pi, math.inf),
        action_space=spaces.Discrete(2),
        params=(float(EPISODE_STEPS), 0.0),
        world_size=4,
        world_dtype=np.float64,
        status_size=1,
        draw=lambda params, world, status: painter(world),
    )
    return KernelEnvs(task, num_envs, seed, autoreset_mode="next_step")


def reward_for(envs: KernelEnvs, seed: int, options: Mapping[str, Any]) -> IntrinsicReward | None:
    """From options that hold its "name". None without any."""
    if not options:
        return None
    given = dict(options)
    both = (envs.single_observation_space, envs.single_action_space)
    return make_reward(given.pop("name"), *both, num_envs=envs.num_envs, seed=seed, **given)


def train(agent: Agent, steps: int) -> Row:
    """For so many steps of all environments. Gives the share of fresh steps that are upright."""
    metrics = {}
    for _ in range(math.ceil(steps / (agent.envs.num_envs * agent.rollout_steps))):
        metrics = agent.advance().metrics
    seed = 10_000 + agent.seed
    played = agent.play(make_cart_poles(EVALUATION_EPISODES, seed, Painter()), seed)
    upright = np.mean([step.reward for step in itertools.islice(played, EPISODE_STEPS)])
    counts = {name: metrics.get(f"reward/{name}", 0) for name in ("frames", "preferences")}
    return {"upright": float(upright), **{name: int(count) for name, count in counts.items()}}


def kept(folder: Path, name: str, seed: int, run: Callable[[str, int], Row]) -> Row:
    """The figures of `run(name, seed)`, which `folder` keeps for a study that is started again."""
    figures = remembered(folder / f"{name}_{seed}.json", lambda: run(name, seed))
    return {"reward": name, "seed": seed, **figures}


class TrueAngles(ImageTextModel):
    """A control in a model's place. Its cosine with any goal is that of the pole's angle."""

    @property
    def identity(self) -> dict[str, str]:
        return {"control": "the angle of CartPole's pole"}

    def embed_frames(self, frames: Sequence[Array]) -> Array:
        angles = np.array([angle_in(frame) for frame in frames])
        return np.stack([np.cos(angles), np.sin(angles)], 1)

    def embed_texts(self, texts: Sequence[str]) -> Array:
        return np.tile([1.0, 0.0], (len(texts), 1))


PREFERENCES = {
    "siglip": {"name": "rl_vlm_f", "goal": UPRIGHT, "baseline": SCENE},
    "shuffled": {"name": "rl_vlm_f", "goal": UPRIGHT, "baseline": SCENE},
    "true_labels": {"name": "rl_vlm_f", "goal": UPRIGHT, "model": TrueAngles(), "margin": 1e-4},
}
"""The options of `rl_vlm_f` and of its controls. "shuffled" goes with a shuffling `Painter`."""
