"""A rod of length 1 and mass 1 to swing up and hold. Its angle is zero when it stands upright."""

import math

import numpy as np

from .. import palette
from ..task import Array, Outcome, Rules, Task
from . import common, sketch
from .common import TimeLimit

ANGLE, SPEED = range(2)  # world
GRAVITY = common.OPTION  # params
MAX_SPEED, MAX_TORQUE, TIME_STEP = 8.0, 2.0, 0.05


def pendulum(g: float = 10.0, max_episode_steps: TimeLimit = 200) -> Task:
    """The action is a torque. The angle, the speed and the torque each cost by their square."""
    return common.control_task(
        "pendulum",
        Rules(release, advance, observe),
        (max_episode_steps, g),
        state_size=2,
        observation_space=common.symmetric_box(1, 1, MAX_SPEED),
        action_space=common.symmetric_box(MAX_TORQUE),
        draw=draw,
    )


def release(params: Array, world: Array, status: Array, rng: Array) -> None:
    common.start_near_zero(world, status, rng, 1.0)
    world[ANGLE] *= math.pi


def advance(params: Array, world: Array, status: Array, rng: Array, action: Array) -> Outcome:
    angle, speed = world[ANGLE], world[SPEED]
    torque = common.clip(np.float64(action[0]), MAX_TORQUE)
    tilt = common.wrap_angle(angle)
    # Products round alike on every back end, and powers do not.
    cost = tilt * tilt + 0.1 * (speed * speed) + 0.001 * (torque * torque)
    acceleration = 1.5 * params[GRAVITY] * math.sin(angle) + 3 * torque
    world[SPEED] = common.clip(speed + TIME_STEP * acceleration, MAX_SPEED)
    world[ANGLE] += TIME_STEP * world[SPEED]
    return -cost, False, common.count_step(params, status)


def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    obs[0], obs[1], obs[2] = math.cos(world[ANGLE]), math.sin(world[ANGLE]), world[SPEED]


def draw(params: Array, world: Array, status: Array) -> Array:
    picture = sketch.Sketch((-1.2, -1.2), (1.2, 1.2))
    picture.rod((0, 0), (-math.sin(world[ANGLE]), math.cos(world[ANGLE])), 0.08, palette.AGENT)
    picture.disc((0, 0), 0.05, palette.LIGHT)
    return picture.frame
