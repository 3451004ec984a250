"""The point maze's goals, its reward-free mode, and its map."""

import numpy as np
import pytest

from support.rollouts import rollout
from wanderlust.envs import make_envs
from wanderlust.envs.kernels.maze_map import MazeMap


def test_exactly_the_chosen_room_pays_and_its_centre_is_the_goal():
    envs = make_envs("PointMaze-v0", 256, size=3, goal=[0, 1])
    steps = rollout(envs, 90)
    reached = np.where(
        steps["truncated"][..., None] | steps["terminated"][..., None],
        steps["final_obs"],
        steps["obs"],
    )
    inside = ((reached.astype(float) + 1) * 3.5 + 1e-4).astype(int) == [1, 3]
    assert steps["reward"].any() and (inside.all(-1) == (steps["reward"] > 0)).all()
    np.testing.assert_allclose(envs.metadata["goal"], [1.5 / 3.5 - 1, 0], atol=1e-6)


def test_without_a_goal_nothing_pays_or_ends_early():
    envs = make_envs("PointMaze-v0", 256, size=2, goal="none", max_steps=500)
    steps = rollout(envs, 499)
    assert len(np.setdiff1d(MazeMap(2).room_of(steps["obs"]), -1)) == 4
    x, y = MazeMap(2).in_tiles(steps["obs"]).astype(int).T
    assert not MazeMap(2).walls[y, x].any()
    assert not (steps["reward"].any() or steps["terminated"].any() or "goal" in envs.metadata)


@pytest.mark.parametrize("goal", [[3, 0], [0, -1], [1], [0.5, 1], "exit", 4])
def test_a_goal_that_is_no_room_is_refused(goal):
    with pytest.raises((ValueError, TypeError), match="goal"):
        make_envs("PointMaze-v0", size=3, goal=goal)


def test_the_map_names_rooms_and_draws_points_on_the_floor():
    maze = MazeMap(3)
    assert (
        maze.room_of(maze.centres).tolist()
        == maze.nearest_room(maze.centres).tolist()
        == [*range(9)]
    )
    doorway = 0.6 * maze.centres[0] + 0.4 * maze.centres[3]
    assert (maze.room_of(doorway), maze.nearest_room(doorway)) == (-1, 0)
    x, y = maze.in_tiles(maze.random_points(2000, np.random.default_rng(0))).astype(int).T
    assert set(zip(y, x, strict=True)) == set(map(tuple, np.argwhere(~maze.walls)))
