"""A car too weak to climb out of its valley without swinging (Moore, 1990)."""

import dataclasses
import functools
import math
from typing import Any

import numpy as np
from gymnasium import spaces

from .. import palette
from ..rng import random_uniform
from ..task import Array, Outcome, Rules, Task
from . import common, sketch
from .common import TimeLimit

POSITION, VELOCITY = range(2)  # world
GOAL_VELOCITY = common.OPTION  # params
LEFT_END, RIGHT_END, TOP_SPEED, GRAVITY = -1.2, 0.6, 0.07, 0.0025
DISCRETE_GOAL, DISCRETE_POWER = 0.5, 0.001
CONTINUOUS_GOAL, CONTINUOUS_POWER = 0.45, 0.0015


def mountain_car(goal_velocity: float = 0.0, max_episode_steps: TimeLimit = 200) -> Task:
    """Actions push left, coast and push right. Every step costs 1."""
    return common.control_task(
        "mountain_car",
        Rules(park, advance_discrete, common.observe_state),
        (max_episode_steps, goal_velocity),
        state_size=2,
        observation_space=common.box((LEFT_END, -TOP_SPEED), (RIGHT_END, TOP_SPEED)),
        action_space=spaces.Discrete(3),
        success="terminated",
        draw=functools.partial(draw, DISCRETE_GOAL),
    )


def continuous_mountain_car(goal_velocity: float = 0.0, max_episode_steps: TimeLimit = 999) -> Task:
    """The action is a force, which costs a tenth of its square. The goal pays 100."""
    return dataclasses.replace(
        mountain_car(goal_velocity, max_episode_steps),
        family="continuous_mountain_car",
        rules=Rules(park, advance_continuous, common.observe_state),
        action_space=common.symmetric_box(1.0),
        draw=functools.partial(draw, CONTINUOUS_GOAL),
    )


def park(params: Array, world: Array, status: Array, rng: Array) -> None:
    world[POSITION] = random_uniform(rng, -0.6, -0.4)
    world[VELOCITY] = 0.0
    status[common.STEPS] = 0


def advance_discrete(
    params: Array, world: Array, status: Array, rng: Array, action: Array
) -> Outcome:
    arrived = _drive(params, world, (action[0] - 1) * DISCRETE_POWER, DISCRETE_GOAL)
    return -1.0, arrived, common.count_step(params, status)


def advance_continuous(
    params: Array, world: Array, status: Array, rng: Array, action: Array
) -> Outcome:
    force = np.float64(action[0])
    arrived = _drive(params, world, common.clip(force, 1.0) * CONTINUOUS_POWER, CONTINUOUS_GOAL)
    cost = 0.1 * force * force  # as in Gymnasium, of the force before it is clipped
    return (100.0 if arrived else 0.0) - cost, arrived, common.count_step(params, status)


def _drive(params: Array, world: Array, push: float, goal: float) -> bool:
    """Move the car by one step, and tell whether it has arrived."""
    acceleration = push - GRAVITY * math.cos(3 * world[POSITION])
    velocity = common.clip(world[VELOCITY] + acceleration, TOP_SPEED)
    position = min(max(world[POSITION] + velocity, LEFT_END), RIGHT_END)
    if position == LEFT_END:
        velocity = max(velocity, 0.0)
    world[POSITION], world[VELOCITY] = position, velocity
    return position >= goal and velocity >= params[GOAL_VELOCITY]


def draw(goal: float, params: Array, world: Array, status: Array) -> Array:
    picture = sketch.Sketch((LEFT_END, -0.6), (RIGHT_END, 0.7))
    picture.frame[picture.y < _height(picture.x)] = palette.WALL
    picture.rod((goal, _height(goal)), (goal, _height(goal) + 0.18), 0.012, palette.GOAL)
    picture.disc((world[POSITION], _height(world[POSITION]) + 0.05), 0.05, palette.AGENT)
    return picture.frame


def _height(position: Any) -> Any:
    return 0.45 * np.sin(3 * position)
