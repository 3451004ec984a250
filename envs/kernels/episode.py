"""The work of one environment in one launch, the same for every task and device."""

from collections.abc import Callable
from typing import Any

from .task import Array

# What a launch does. The first three take a step, and differ in when an ended episode restarts.
SAME_STEP, NEXT_STEP, NO_AUTORESET, RESET = range(4)


def run_env(
    begin: Callable[..., Any],
    advance: Callable[..., Any],
    observe: Callable[..., Any],
    mode: int,
    env: int,
    arrays: tuple[Array, ...],
) -> None:
    """Step or reset environment `env`, touching only its own row of each batched array.

    `ended` [N] marks the environments that wait for a new episode; in RESET mode, those to reset.
    """
    params, worlds, statuses, rngs, ended, actions = arrays[:6]
    obs, final_obs, rewards, terminations, truncations = arrays[6:]
    world, status, rng = worlds[env], statuses[env], rngs[env]

    restart = ended[env] and mode != NO_AUTORESET
    reward, terminated, truncated = 0.0, False, False
    if mode != RESET and not ended[env]:
        reward, terminated, truncated = advance(params, world, status, rng, actions[env])
        ended[env] = terminated or truncated
    rewards[env], terminations[env], truncations[env] = reward, terminated, truncated

    if mode == SAME_STEP and ended[env]:
        _clear(final_obs[env])
        observe(params, world, status, final_obs[env])
        restart = True
    if restart:
        begin(params, world, status, rng)
        ended[env] = False
    _clear(obs[env])
    observe(params, world, status, obs[env])
    if mode == SAME_STEP and not restart:
        _copy(obs[env], final_obs[env])


def _clear(target: Array) -> None:
    for index in range(len(target)):
        target[index] = 0


def _copy(source: Array, target: Array) -> None:
    for index in range(len(source)):
        target[index] = source[index]
