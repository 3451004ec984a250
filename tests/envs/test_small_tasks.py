"""DeepSea and the point maze."""

import itertools

import numpy as np
import pytest
from scipy import ndimage

from support.rollouts import play, rollout
from wanderlust.envs import make_envs


def all_dives(size, **options):
    """Every sequence of actions, one per environment."""
    envs = make_envs("DeepSea-v0", 2**size, size=size, **options)
    first, _ = envs.reset()
    assert (first.reshape(2**size, -1) == np.eye(size**2)[0]).all()
    return play(envs, np.array(list(itertools.product((0, 1), repeat=size))).T)


def test_exactly_one_dive_finds_the_treasure():
    dives = all_dives(5)
    returns = np.sort(dives["reward"].sum(axis=0))
    # Four moves to the right down to none, each as often as five steps allow.
    costs = np.repeat([-0.008, -0.006, -0.004, -0.002, 0.0], [5, 10, 10, 5, 1])
    np.testing.assert_allclose(returns, [*costs, 0.99])
    assert dives["terminated"].all(axis=1).tolist() == [False] * 4 + [True]
    assert not dives["terminated"][:4].any() and not dives["truncated"].any()


def test_the_winning_dive_follows_the_diagonal():
    dives = all_dives(4)
    seen = dives["final_obs"][:, dives["reward"][-1].argmax()]
    assert np.argwhere(seen).tolist() == [[0, 1, 1], [1, 2, 2], [2, 3, 3]]  # and nothing at the end


def test_only_the_layout_seed_changes_the_winning_dive():
    def winner(**options):
        return all_dives(8, **options)["reward"][-1].argmax()

    assert winner(seed=0) == winner(seed=1) != winner(layout_seed=1)


def maze_of(envs):
    side, _, goal_x, goal_y, *walls = envs.state_dict()["params"]
    return np.reshape(walls, (side, side)).astype(bool), (goal_y, goal_x)


def in_tiles(obs, walls):
    return (obs.astype(float) + 1) / 2 * len(walls)


def distances_from(tile, walls):
    distance, reached = np.full(walls.shape, np.inf), np.zeros_like(walls)
    reached[tile] = True
    for steps in range(walls.size):
        distance[reached] = np.minimum(distance[reached], steps)
        reached = ndimage.binary_dilation(reached, mask=~walls)
    return distance


@pytest.mark.parametrize("size", [2, 4, 9])
def test_the_goal_is_the_farthest_room_and_can_be_reached_in_time(size):
    envs = make_envs("PointMaze-v0", size=size)
    walls, goal = maze_of(envs)
    from_start, to_goal = distances_from((1, 1), walls), distances_from(goal, walls)
    assert from_start[goal] == from_start[~walls].max() < np.inf

    obs, rewards, terminated = envs.reset()[0], [], [False]
    while not terminated[0]:
        position = in_tiles(obs[0], walls)
        x, y = (position + 1e-4).astype(int)
        nearby = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        target = np.add(min(nearby, key=lambda tile: to_goal[tile[::-1]]), 0.5)
        obs, reward, terminated, truncated, _ = envs.step([2 * (target - position)])
        rewards.append(reward[0])
        assert not truncated[0]
    assert rewards == [0] * (len(rewards) - 1) + [1]


def test_the_point_moves_half_a_tile_at_most_and_stops_at_walls():
    envs = make_envs("PointMaze-v0")
    walls, _ = maze_of(envs)
    start = in_tiles(envs.reset()[0][0], walls)
    moved = in_tiles(envs.step([[0.25, -0.5]])[0][0], walls)
    np.testing.assert_allclose(moved - start, [0.125, -0.25], atol=1e-5)
    cornered = play(envs, [[[-50.0, -50.0]]] * 3)["obs"][-1, 0]
    np.testing.assert_allclose(in_tiles(cornered, walls), [1, 1], atol=1e-5)


def test_random_play_stays_out_of_walls_and_times_out():
    envs = make_envs("PointMaze-v0", 64)
    walls, _ = maze_of(envs)
    steps = rollout(envs, 160)
    x, y = (in_tiles(steps["final_obs"], walls) + 1e-4).astype(int).T
    assert not walls[y, x].any()
    assert steps["truncated"][-1].all() and not steps["truncated"][:-1].any()
    assert not steps["reward"].any()
    with pytest.raises(ValueError, match="finite"):
        envs.step(np.full((64, 2), np.nan))


@pytest.mark.parametrize("env_id", ["DeepSea-v0", "PointMaze-v0"])
def test_frames_follow_the_agent(env_id):
    envs = make_envs(env_id)
    envs.reset()
    (before,) = envs.render()
    rollout(envs, 2)
    assert before.dtype == np.uint8 and before.shape[2] == 3
    assert (envs.render()[0] != before).any()
