"""A new environment: row across a windy pond to an island, compiled for the CPU and for CUDA.

python examples/custom_kernel.py
wanderlust train imports=[examples/custom_kernel.py] env=gym env.id=Pond-v0 reward=rnd
"""

import math

import numpy as np
from gymnasium import spaces

from wanderlust.envs import make_envs
from wanderlust.envs.kernels import Rules, Task, random_normal, random_uniform, register_kernel

Array = np.ndarray
WIND, MAX_STEPS = range(2)  # places in params
X, Y = range(2)  # places in world
STEPS = 0  # place in status
STROKES = ((0.05, 0.0), (0.0, 0.05), (-0.05, 0.0), (0.0, -0.05))
ISLAND, ISLAND_RADIUS = 0.85, 0.1


def begin(params: Array, world: Array, status: Array, rng: Array) -> None:
    world[X] = random_uniform(rng, 0.0, 0.2)
    world[Y] = random_uniform(rng, 0.0, 0.2)
    status[STEPS] = 0


def advance(params: Array, world: Array, status: Array, rng: Array, action: Array) -> tuple:
    stroke = STROKES[action[0]]
    for axis in (X, Y):
        moved = world[axis] + stroke[axis] + params[WIND] * random_normal(rng)
        world[axis] = min(max(moved, 0.0), 1.0)
    status[STEPS] += 1
    landed = math.hypot(world[X] - ISLAND, world[Y] - ISLAND) < ISLAND_RADIUS
    return 1.0 if landed else 0.0, landed, status[STEPS] >= params[MAX_STEPS]


def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    obs[0], obs[1] = world[X], world[Y]


def draw(params: Array, world: Array, status: Array) -> Array:
    y, x = np.mgrid[0:1:200j, 0:1:200j]
    frame = np.full((200, 200, 3), (40, 90, 160), np.uint8)
    frame[np.hypot(x - ISLAND, y - ISLAND) < ISLAND_RADIUS] = (90, 180, 90)
    frame[np.hypot(x - world[X], y - world[Y]) < 0.025] = (255, 96, 88)
    return frame


@register_kernel("Pond-v0")
def pond(wind: float = 0.01, max_steps: int = 100) -> Task:
    return Task(
        rules=Rules(begin, advance, observe),
        observation_space=spaces.Box(0.0, 1.0, (2,), np.float32),
        action_space=spaces.Discrete(len(STROKES)),
        params=(wind, max_steps),
        world_size=2,
        world_dtype=np.float64,
        status_size=1,
        success="terminated",
        draw=draw,
    )


if __name__ == "__main__":
    envs = make_envs("Pond-v0", num_envs=4096)
    envs.reset()
    envs.action_space.seed(0)
    landings = sum(envs.step(envs.action_space.sample())[2].sum() for _ in range(100))
    print(f"{landings} of {envs.num_envs} boats reached the island by rowing at random")
