"""Crafter's two tasks, and the order of an episode's start and of a step."""

from functools import partial

import numpy as np
from gymnasium import spaces

from ...arguments import MAX_EPISODE_STEPS, check_int
from ..task import Array, Outcome, Rules, Task
from . import codes as c
from . import creatures, player, population, records, terrain, view
from . import world as w
from .drawing import draw

MAX_STEPS, IS_REWARDED = range(2)  # params


def crafter(is_rewarded: bool, /, max_episode_steps: int = 10_000) -> Task:
    return Task(
        family="crafter",
        rules=Rules(begin, advance, view.observe),
        params=(
            check_int("max_episode_steps", max_episode_steps, 1, MAX_EPISODE_STEPS),
            is_rewarded,
        ),
        world_size=w.WORLD_SIZE,
        world_dtype=np.int32,
        status_size=records.STATUS_SIZE,
        observation_space=view.observation_space(),
        action_space=spaces.Discrete(c.NUM_ACTIONS),
        draw=draw,
    )


CRAFTER_TASKS = {
    "CrafterSymbolic-v0": partial(crafter, True),
    "CrafterSymbolicNoReward-v0": partial(crafter, False),
}


def begin(params: Array, world: Array, status: Array, rng: Array) -> None:
    for index in range(w.EVENTS):
        status[index] = 0
    terrain.generate(world, status, rng)
    for vital in range(c.NUM_VITALS):
        status[w.ITEMS + vital] = c.MOST
    status[w.FACING], status[w.LAST_HEALTH] = c.DOWN, c.MOST
    vitals = records.vitals_of(status)
    status[records.ABSTRACT_STATE] = records.abstract_state(world, status, vitals)


def advance(params: Array, world: Array, status: Array, rng: Array, actions: Array) -> Outcome:
    vitals_before = records.vitals_of(status)
    status[w.STEP] += 1
    status[w.EVENTS] = 0
    end_of_old_things = w.end_of_things(status)  # what appears in this step acts in the next
    player.take_turn(world, status, rng, actions[0])
    creatures.take_turns(world, status, rng, end_of_old_things)
    if status[w.STEP] % population.BALANCE_EVERY == 0:
        population.balance(world, status, rng)
    w.close_gaps(world, status)

    health = status[w.ITEMS + c.HEALTH]
    reward = (health - vitals_before[c.HEALTH]) / 10
    if status[w.EVENTS] & ~status[w.UNLOCKED]:
        reward += 1.0
    status[w.UNLOCKED] |= status[w.EVENTS]
    if health < vitals_before[c.HEALTH]:
        status[w.EVENTS] |= c.HURT

    terminated, truncated = health == 0, status[w.STEP] >= params[MAX_STEPS]
    records.note_step(status, actions[0], records.abstract_state(world, status, vitals_before))
    if terminated or truncated:
        records.note_episode(status)
    return reward if params[IS_REWARDED] else 0.0, terminated, truncated
