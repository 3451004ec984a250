"""What every suite must do, checked on the real packages."""

import copy
import functools

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import iterate
from numpy.testing import assert_equal

from support.rollouts import random_actions
from support.suites import suite_envs

LIMIT = 12
_STEPS, _FRAMES = {"max_episode_steps": LIMIT}, {"max_num_frames_per_episode": 4 * LIMIT}
# Options under which random play is still alive when it reaches a time limit of 12 steps.
SUITES = {
    "ALE/Breakout-v5": _FRAMES,
    "ALE/MontezumaRevenge-v5": _FRAMES,
    "procgen/MazeHard-v0": _STEPS,
    "NetHackScore-v0": _STEPS,
    "MiniHack-Room-Random-15x15-v0": _STEPS,
    "MiniHack-MultiRoom-N4-v0": _STEPS,
    "CrafterReward-v1": _STEPS,
    "dm_control/cartpole-swingup_sparse-v0": _STEPS,
    "Hopper-v5": _STEPS | {"terminate_when_unhealthy": False},
    "MiniGrid-MemoryS13-v0": {"max_steps": LIMIT},
}
# Tasks that random play soon loses or wins.
TERMINATING = [
    "ALE/Breakout-v5",
    "ALE/MontezumaRevenge-v5",
    "procgen/BigfishEasy-v0",
    "MiniHack-Room-5x5-v0",
    "CrafterReward-v1",
    "Hopper-v5",
]


def rows(envs, obs):
    return list(iterate(envs.observation_space, obs))


def same(a, b):
    if isinstance(a, dict):
        return all(same(a[key], b[key]) for key in a)
    return np.array_equal(a, b)


def record(envs, **reset):
    """Two episodes in each of two environments, as (obs, successor, reward, flags) per step."""
    mode, steps, returned = envs.metadata["autoreset_mode"], [], []
    obs, _ = envs.reset(**reset)
    for action in random_actions(envs, 2 * LIMIT):
        assert obs in envs.observation_space
        following, reward, terminated, truncated, info = envs.step(action)
        returned.append(((following, reward), copy.deepcopy((following, reward))))
        assert (reward.dtype, terminated.dtype, truncated.dtype) == (np.float64, bool, bool)
        successors, ended = rows(envs, following), terminated | truncated
        if ended.any() and mode == AutoresetMode.SAME_STEP:
            assert_equal(info["_final_obs"], ended)
            successors = list(info["final_obs"])
        elif ended.any() and mode == AutoresetMode.NEXT_STEP:
            following, *outcome, _ = envs.step(action)
            assert not np.any(outcome)
        elif ended.any():
            following, _ = envs.reset(options={"reset_mask": ended})
        assert all(row in envs.single_observation_space for row in successors)
        steps.append((rows(envs, obs), successors, reward, terminated, truncated))
        obs = following
    for kept, as_returned in returned:
        assert_equal(kept, as_returned)
    return steps


@functools.cache
def usual(env_id):
    with suite_envs(env_id, 2, **SUITES[env_id]) as envs:
        assert envs.metadata["backend"] == "reference" and "success" in envs.metadata
        return record(envs)


@pytest.mark.parametrize("env_id", SUITES)
def test_a_time_limit_is_truncation(env_id):
    for step, (*_, terminated, truncated) in enumerate(usual(env_id), start=1):
        assert not terminated.any()
        assert truncated.tolist() == [step % LIMIT == 0] * 2


@pytest.mark.parametrize("env_id", SUITES)
def test_the_seed_decides_everything(env_id):
    """Also after other episodes, and whether or not there are workers."""
    with suite_envs(env_id, 2, seed=5, num_workers=0, **SUITES[env_id]) as envs:
        other = record(envs)
        assert_equal(record(envs, seed=0), usual(env_id))
    pairs = zip(other, usual(env_id), strict=True)
    assert not all(same(a[1][env], b[1][env]) for a, b in pairs for env in range(2))


@pytest.mark.parametrize("env_id", SUITES)
def test_the_final_observation_is_what_a_longer_episode_sees(env_id):
    longer = {
        name: 10 * value if name.startswith("max_") else value
        for name, value in SUITES[env_id].items()
    }
    with suite_envs(env_id, 2, **longer) as envs:
        envs.reset()
        for action in random_actions(envs, LIMIT):
            obs, *_ = envs.step(action)
        assert_equal(usual(env_id)[LIMIT - 1][1], rows(envs, obs))


@pytest.mark.parametrize("mode", ["next_step", "disabled"])
@pytest.mark.parametrize("env_id", SUITES)
def test_autoreset_modes_give_the_same_transitions(env_id, mode):
    with suite_envs(env_id, 2, autoreset_mode=mode, **SUITES[env_id]) as envs:
        steps, expected = record(envs), usual(env_id)
    if (env_id, mode) == ("ALE/Breakout-v5", "next_step"):
        # The step that only resets uses up draws for sticky actions, so later play differs.
        steps, expected = ([*run[:LIMIT], run[LIMIT][0]] for run in (steps, expected))
    assert_equal(steps, expected)


@pytest.mark.parametrize("env_id", SUITES)
def test_resetting_one_environment_leaves_the_other_alone(env_id):
    with suite_envs(env_id, 2, **SUITES[env_id]) as envs:
        envs.reset()
        for step, action in enumerate(random_actions(envs, LIMIT - 1)):
            if step == 5:
                obs, _ = envs.reset(options={"reset_mask": np.array([False, True])})
                assert_equal(rows(envs, obs)[0], usual(env_id)[step][0][0])
            obs, *_ = envs.step(action)
            assert_equal(rows(envs, obs)[0], usual(env_id)[step][1][0])


@pytest.mark.parametrize("env_id", TERMINATING)
def test_a_real_ending_is_termination(env_id):
    with suite_envs(env_id, 2) as envs:
        envs.reset()
        for action in random_actions(envs, 2000):
            obs, _, terminated, truncated, info = envs.step(action)
            if terminated.any():
                break
        env = terminated.argmax()
        assert terminated[env] and not truncated[env]
        assert not same(info["final_obs"][env], rows(envs, obs)[env])


@pytest.mark.parametrize("env_id", SUITES)
def test_misspellings_are_refused(env_id):
    with pytest.raises(ValueError, match=f"Did you mean .*{env_id}"):
        suite_envs(env_id[:-4] + "x" + env_id[-3:])
    with pytest.raises(ValueError, match="no_such_option"):
        suite_envs(env_id, 2, no_such_option=1)
