"""A pole to balance on a cart (Barto, Sutton and Anderson, 1983)."""

import math

from gymnasium import spaces

from .. import palette
from ..task import Array, Outcome, Rules, Task
from . import common, sketch
from .common import TimeLimit

POSITION, VELOCITY, ANGLE, ANGULAR_VELOCITY = range(4)  # world
PAYS_ONLY_FOR_FALLING = common.OPTION  # params
GRAVITY, FORCE, TIME_STEP = 9.8, 10.0, 0.02
POLE_MASS, TOTAL_MASS, HALF_LENGTH = 0.1, 1.1, 0.5
MAX_POSITION, MAX_ANGLE = 2.4, math.radians(12)


def cart_pole(sutton_barto_reward: bool = False, max_episode_steps: TimeLimit = 500) -> Task:
    """Actions push left and right. Every step pays 1, or else only a fall pays, with -1."""
    return common.control_task(
        "cart_pole",
        Rules(stand_upright, advance, common.observe_state),
        (max_episode_steps, sutton_barto_reward),
        state_size=4,
        observation_space=common.symmetric_box(2 * MAX_POSITION, math.inf, 2 * MAX_ANGLE, math.inf),
        action_space=spaces.Discrete(2),
        draw=draw,
    )


def stand_upright(params: Array, world: Array, status: Array, rng: Array) -> None:
    common.start_near_zero(world, status, rng, 0.05)


def advance(params: Array, world: Array, status: Array, rng: Array, action: Array) -> Outcome:
    """One step of Euler's method."""
    sin, cos = math.sin(world[ANGLE]), math.cos(world[ANGLE])
    force = FORCE if action[0] == 1 else -FORCE
    spin = world[ANGULAR_VELOCITY]
    centrifugal = POLE_MASS * HALF_LENGTH * (spin * spin)
    thrust = (force + centrifugal * sin) / TOTAL_MASS
    effective_length = HALF_LENGTH * (4 / 3 - POLE_MASS * (cos * cos) / TOTAL_MASS)
    angular_acceleration = (GRAVITY * sin - thrust * cos) / effective_length
    acceleration = thrust - POLE_MASS * HALF_LENGTH * angular_acceleration * cos / TOTAL_MASS

    world[POSITION] += TIME_STEP * world[VELOCITY]
    world[VELOCITY] += TIME_STEP * acceleration
    world[ANGLE] += TIME_STEP * world[ANGULAR_VELOCITY]
    world[ANGULAR_VELOCITY] += TIME_STEP * angular_acceleration

    fell = abs(world[POSITION]) > MAX_POSITION or abs(world[ANGLE]) > MAX_ANGLE
    reward = 1.0
    if params[PAYS_ONLY_FOR_FALLING]:
        reward = -1.0 if fell else 0.0
    return reward, fell, common.count_step(params, status)


def draw(params: Array, world: Array, status: Array) -> Array:
    x, angle = world[POSITION], world[ANGLE]
    picture = sketch.Sketch((-2.8, -0.6), (2.8, 1.6))
    picture.rod((-MAX_POSITION, -0.16), (MAX_POSITION, -0.16), 0.03, palette.WALL)
    picture.rod((x - 0.18, 0), (x + 0.18, 0), 0.13, palette.LIGHT)
    picture.rod((x, 0), (x + math.sin(angle), math.cos(angle)), 0.05, palette.AGENT)
    return picture.frame
