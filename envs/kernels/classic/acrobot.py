"""Two hanging links, driven only at the joint between them (Sutton and Barto's book).

Each link has length 1, mass 1 and moment of inertia 1, with its centre of mass in the middle.
The constants in `_slopes` follow from these. Angles are zero when the links hang straight down.
"""

import math

from gymnasium import spaces

from .. import palette
from ..task import Array, Outcome, Rules, Task
from . import common, sketch
from .common import TimeLimit

State = tuple[float, float, float, float]
SHOULDER, ELBOW, SHOULDER_SPEED, ELBOW_SPEED = range(4)  # world
GRAVITY, TIME_STEP, GOAL_HEIGHT = 9.8, 0.2, 1.0
MAX_SHOULDER_SPEED, MAX_ELBOW_SPEED = 4 * math.pi, 9 * math.pi


def acrobot(max_episode_steps: TimeLimit = 500) -> Task:
    """Actions are torques of -1, 0 and 1. Steps cost 1 until the tip rises above the line."""
    return common.control_task(
        "acrobot",
        Rules(hang, advance, observe),
        (max_episode_steps,),
        state_size=4,
        observation_space=common.symmetric_box(1, 1, 1, 1, MAX_SHOULDER_SPEED, MAX_ELBOW_SPEED),
        action_space=spaces.Discrete(3),
        success="terminated",
        draw=draw,
    )


def hang(params: Array, world: Array, status: Array, rng: Array) -> None:
    common.start_near_zero(world, status, rng, 0.1)


def advance(params: Array, world: Array, status: Array, rng: Array, action: Array) -> Outcome:
    start = (world[SHOULDER], world[ELBOW], world[SHOULDER_SPEED], world[ELBOW_SPEED])
    shoulder, elbow, shoulder_speed, elbow_speed = _runge_kutta(start, action[0] - 1.0)
    world[SHOULDER], world[ELBOW] = common.wrap_angle(shoulder), common.wrap_angle(elbow)
    world[SHOULDER_SPEED] = common.clip(shoulder_speed, MAX_SHOULDER_SPEED)
    world[ELBOW_SPEED] = common.clip(elbow_speed, MAX_ELBOW_SPEED)
    arrived = -math.cos(shoulder) - math.cos(shoulder + elbow) > GOAL_HEIGHT
    return 0.0 if arrived else -1.0, arrived, common.count_step(params, status)


def _runge_kutta(start: State, torque: float) -> State:
    """One step of the classic fourth-order method."""
    end = probe = start
    for weight, next_probe in ((1 / 6, 0.5), (1 / 3, 0.5), (1 / 3, 1.0), (1 / 6, 0.0)):
        slopes = _slopes(probe, torque)
        end = _moved(end, slopes, weight * TIME_STEP)
        probe = _moved(start, slopes, next_probe * TIME_STEP)
    return end


def _moved(state: State, slopes: State, time: float) -> State:
    return (
        state[0] + time * slopes[0],
        state[1] + time * slopes[1],
        state[2] + time * slopes[2],
        state[3] + time * slopes[3],
    )


def _slopes(state: State, torque: float) -> State:
    """The state's derivative, from: mass matrix x accelerations + loads = (0, torque)."""
    shoulder, elbow, shoulder_speed, elbow_speed = state
    sin, cos = math.sin(elbow), math.cos(elbow)
    shoulder_inertia, coupling, elbow_inertia = 3.5 + cos, 1.25 + 0.5 * cos, 1.25
    lower_weight = 0.5 * GRAVITY * math.sin(shoulder + elbow)
    upper_weight = 1.5 * GRAVITY * math.sin(shoulder)
    coriolis = -0.5 * sin * elbow_speed * (elbow_speed + 2 * shoulder_speed)
    shoulder_load = upper_weight + lower_weight + coriolis
    elbow_load = lower_weight + 0.5 * sin * (shoulder_speed * shoulder_speed)

    ratio = coupling / shoulder_inertia
    net_torque = torque + ratio * shoulder_load - elbow_load
    elbow_acceleration = net_torque / (elbow_inertia - ratio * coupling)
    shoulder_acceleration = -(coupling * elbow_acceleration + shoulder_load) / shoulder_inertia
    return shoulder_speed, elbow_speed, shoulder_acceleration, elbow_acceleration


def observe(params: Array, world: Array, status: Array, obs: Array) -> None:
    obs[0], obs[1] = math.cos(world[SHOULDER]), math.sin(world[SHOULDER])
    obs[2], obs[3] = math.cos(world[ELBOW]), math.sin(world[ELBOW])
    obs[4], obs[5] = world[SHOULDER_SPEED], world[ELBOW_SPEED]


def draw(params: Array, world: Array, status: Array) -> Array:
    upper, lower = world[SHOULDER], world[SHOULDER] + world[ELBOW]
    elbow = (math.sin(upper), -math.cos(upper))
    tip = (elbow[0] + math.sin(lower), elbow[1] - math.cos(lower))
    picture = sketch.Sketch((-2.2, -2.2), (2.2, 2.2))
    picture.rod((-2.2, GOAL_HEIGHT), (2.2, GOAL_HEIGHT), 0.02, palette.GOAL)
    for start, end in [((0.0, 0.0), elbow), (elbow, tip)]:
        picture.rod(start, end, 0.09, palette.AGENT)
        picture.disc(start, 0.06, palette.LIGHT)
    return picture.frame
