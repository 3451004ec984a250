"""From the same state and actions, the grid kernels give exactly what `minigrid` gives."""

import itertools

import gymnasium as gym
import minigrid
import numpy as np
import pytest
from minigrid.core import world_object as things

from support.grid_levels import levels_of, make_minigrid
from support.grid_solver import solve
from wanderlust.envs import GridEnvs, make_envs
from wanderlust.envs.kernels.grid.ids import GRID_TASKS

MOVING = [env_id for env_id in GRID_TASKS if "Dynamic" in env_id]
STATIC = [env_id for env_id in GRID_TASKS if env_id not in MOVING]


def play_both(env, actions):
    """Step `env` and a kernel copy of it to the episode's end; returns the last reward."""
    kernel = GridEnvs.from_minigrid([env])
    np.testing.assert_array_equal(kernel.observe()[0], env.gen_obs()["image"])
    for action in actions:
        obs, *expected, _ = env.step(action)
        _, reward, terminated, truncated, info = kernel.step([action])
        assert np.array_equal(info["final_obs"][0], obs["image"])
        assert [reward[0], terminated[0], truncated[0]] == expected
        if terminated[0] or truncated[0]:
            return reward[0]
    raise AssertionError("the actions ran out before the episode ended")


def random_play(rng):
    return (rng.choice(7, p=[0.14, 0.14, 0.3, 0.14, 0.1, 0.15, 0.03]) for _ in itertools.count())


@pytest.mark.parametrize("env_id", STATIC)
def test_solved_episode_is_identical(env_id):
    env = make_minigrid(env_id, max_steps=5000)  # the solver is not efficient
    assert play_both(env, solve(env, np.random.default_rng(0))) > 0


@pytest.mark.parametrize("env_id", STATIC)
def test_random_episode_is_identical(env_id):
    env = make_minigrid(env_id, seed=1, max_steps=120)
    play_both(env, random_play(np.random.default_rng(1)))


@pytest.mark.parametrize("env_id", GRID_TASKS)
def test_id_means_the_same_task_on_both_back_ends(env_id):
    original, kernel = make_envs(env_id, backend="reference"), make_envs(env_id, backend="kernel")
    original.reset()
    converted = GridEnvs.from_minigrid(original.unwrapped.envs).state_dict()
    assert converted["family"] == kernel.state_dict()["family"]
    assert converted["params"] == kernel.state_dict()["params"]
    assert original.observation_space == kernel.observation_space
    assert original.action_space == kernel.action_space


def test_every_registered_id_of_the_main_families_has_a_kernel(monkeypatch):
    families = ("Empty", "DoorKey", "MultiRoom", "KeyCorridor", "Crossing", "Unlock", "Dynamic")
    ids = []  # minigrid's own, since MiniHack adds some to Gymnasium's registry
    monkeypatch.setattr("minigrid.register", lambda id, **_: ids.append(id))
    minigrid.register_minigrid_envs()
    ids = [name for name in ids if name.startswith("MiniGrid-")]
    assert "MiniGrid-MultiRoom-N6-v0" in ids
    assert {name for name in ids if any(family in name for family in families)} <= set(GRID_TASKS)


def random_thing(rng):
    colour = str(rng.choice(["red", "blue"]))
    choices = [
        things.Wall(),
        things.Wall(colour),
        things.Floor(colour),
        things.Key(colour),
        things.Ball(colour),
        things.Box(colour),
        things.Box("grey", things.Key(colour)),
        things.Door(colour),
        things.Door(colour, is_open=True),
        things.Door(colour, is_locked=True),
    ]
    return choices[rng.integers(len(choices))]


@pytest.mark.parametrize("seed", range(20))
def test_cluttered_room_is_identical(seed):
    """Reaches what generated levels rarely do: odd sight lines, wrong keys, full hands."""
    rng = np.random.default_rng(seed)
    env = make_minigrid("MiniGrid-DoorKey-8x8-v0", seed, size=10, max_steps=150)
    for cell in itertools.product(range(1, 9), repeat=2):
        if cell != tuple(env.agent_pos):
            env.grid.set(*cell, random_thing(rng) if rng.random() < 0.45 else None)
    env.carrying = things.Key("red") if seed % 2 else None
    assert play_both(env, random_play(rng)) == 0


def test_success_on_the_last_step_sets_both_flags():
    envs = make_envs("MiniGrid-Empty-5x5-v0", max_steps=5)
    envs.reset()
    for action in [2, 2, 1, 2, 2]:
        _, reward, terminated, truncated, _ = envs.step([action])
    assert (reward[0], terminated[0], truncated[0]) == (1 - 0.9, True, True)


def test_opening_the_target_box_destroys_it():
    env = make_minigrid("MiniGrid-UnlockPickup-v0", max_steps=4)
    env.agent_pos, env.agent_dir = (env.obj.cur_pos[0] - 1, env.obj.cur_pos[1]), 0
    assert play_both(env, [5, 3, 2, 3]) == 0


def test_batch_continues_from_the_middle_of_episodes():
    envs = [gym.make("MiniGrid-KeyCorridorS3R3-v0") for _ in range(3)]
    solvers = []
    for seed, env in enumerate(envs):
        env.reset(seed=seed)
        solvers.append(solve(env.unwrapped, np.random.default_rng(seed)))
        while env.unwrapped.carrying is None:
            env.step(next(solvers[-1]))
    kernel = GridEnvs.from_minigrid(envs)
    for _ in range(5):
        actions = [next(solver) for solver in solvers]
        expected = [env.step(action)[0]["image"] for env, action in zip(envs, actions, strict=True)]
        np.testing.assert_array_equal(kernel.step(actions)[0], expected)


@pytest.mark.parametrize("env_id", MOVING)
def test_dynamic_obstacles_are_identical_given_the_same_moves(env_id):
    """`minigrid` is offered the kernel's moves, and checks them by its own rules."""
    rng, env, last_rewards = np.random.default_rng(0), make_minigrid(env_id, max_steps=30), set()
    place = env.place_obj

    def place_as_the_kernel_did(ball, top, size, max_tries):
        x, y = moves[env.obstacles.index(ball)]
        assert 0 <= x - top[0] < size[0] and 0 <= y - top[1] < size[1]
        return place(ball, (x, y), (1, 1), max_tries=0)  # raises, and so stays, if not free

    for seed in range(12):
        env.place_obj = place
        env.reset(seed=seed)
        env.place_obj = place_as_the_kernel_did
        kernel, ended = GridEnvs.from_minigrid([env], seed, autoreset_mode="disabled"), False
        while not ended:
            action = rng.integers(3)
            obs, *outcome, _ = kernel.step([action])
            moves = kernel.state_dict()["status"][0, 5:].reshape(-1, 2).tolist()
            expected_obs, *expected, _ = env.step(action)
            assert moves == [list(ball.cur_pos) for ball in env.obstacles]
            assert np.array_equal(obs[0], expected_obs["image"])
            assert [value[0] for value in outcome] == expected
            ended = expected[1] or expected[2]
        last_rewards.add(expected[0])
    assert -1 in last_rewards


def test_an_obstacle_moves_to_each_free_neighbour_equally_often():
    envs = make_envs("MiniGrid-Dynamic-Obstacles-16x16-v0", 4000, n_obstacles=1)
    envs.reset()
    before = np.array([np.argwhere(level.kinds == 6)[0] for level in levels_of(envs)])
    envs.step(np.zeros(4000, int))
    after = np.array([np.argwhere(level.kinds == 6)[0] for level in levels_of(envs)])
    in_the_open = ((before > 2) & (before < 13)).all(axis=1)
    moves, counts = np.unique((after - before)[in_the_open], axis=0, return_counts=True)
    assert len(moves) == 8 and (abs(moves).max(axis=1) == 1).all()
    np.testing.assert_allclose(counts / counts.sum(), 1 / 8, atol=0.025)


@pytest.mark.parametrize(
    ("specs", "message"),
    [
        ([], "one or more"),
        ([("CartPole-v1", {})], "CartPoleEnv has no kernel"),
        ([("MiniGrid-MemoryS7-v0", {})], "MemoryEnv has no kernel"),
        ([("MiniGrid-ObstructedMaze-Full-v0", {})], "v1"),
        ([("MiniGrid-Empty-5x5-v0", {"agent_view_size": 5})], "agent_view_size=7"),
        ([("MiniGrid-MultiRoom-N6-v0", {"width": 30})], "width=25"),
        ([("MiniGrid-Empty-5x5-v0", {}), ("MiniGrid-Empty-6x6-v0", {})], "differ"),
        ([("MiniGrid-Empty-5x5-v0", {})], "reset it first"),
    ],
)
def test_from_minigrid_refuses_what_it_cannot_reproduce(specs, message):
    with pytest.raises(ValueError, match=message):
        GridEnvs.from_minigrid([gym.make(env_id, **options) for env_id, options in specs])
