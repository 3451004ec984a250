"""Generated levels are solvable, and distributed like `minigrid`'s."""

import numpy as np
import pytest
from scipy import stats

from support import grid_levels as grid
from wanderlust.envs import make_envs
from wanderlust.envs.kernels.grid.ids import GRID_TASKS

# The number of original levels, which are slow to make.
SAMPLES = {
    "Empty-Random-6x6-v0": 300,
    "DoorKey-8x8-v0": 500,
    "MultiRoom-N2-S4-v0": 300,
    "MultiRoom-N6-v0": 500,
    "MultiRoom-N10-S10-v0": 100,
    "KeyCorridorS3R3-v0": 500,
    "KeyCorridorS8R5-v0": 200,
    "Unlock-v0": 300,
    "UnlockPickup-v0": 300,
    "BlockedUnlockPickup-v0": 300,
    "ObstructedMaze-1Dlhb-v0": 300,
    "ObstructedMaze-2Dl-v0": 300,
    "ObstructedMaze-2Q-v1": 300,
    "ObstructedMaze-Full-v1": 300,
    "FourRooms-v0": 300,
    "LockedRoom-v0": 300,
    "LavaCrossingS11N5-v0": 300,
    "SimpleCrossingS9N2-v0": 300,
    "Dynamic-Obstacles-Random-6x6-v0": 300,
}


def differences(ours, theirs):
    """The statistics in which two samples of levels differ beyond chance."""
    tables = [[grid.layout_statistics(level) for level in levels] for levels in (ours, theirs)]
    found = []
    for name in tables[0][0]:
        a, b = (np.array([row[name] for row in table], float) for table in tables)
        if np.ptp(a) == 0 or np.ptp(b) == 0:
            differ = abs(a.mean() - b.mean()) > 0.03
        else:
            p_values = stats.ks_2samp(a, b, method="asymp").pvalue, stats.ranksums(a, b).pvalue
            differ = min(p_values) < 1e-4
        if differ:
            found.append(name)
    return found


@pytest.mark.parametrize(("name", "count"), SAMPLES.items())
def test_layouts_are_distributed_like_the_originals(name, count):
    env_id = f"MiniGrid-{name}"
    assert differences(grid.kernel_levels(env_id, 600), grid.original_levels(env_id, count)) == []


def test_the_comparison_notices_slightly_smaller_rooms():
    usual = grid.kernel_levels("MiniGrid-MultiRoom-N6-v0", 500)
    assert differences(grid.kernel_levels("MiniGrid-MultiRoom-N6-v0", 600, maxRoomSize=9), usual)


@pytest.mark.parametrize("env_id", GRID_TASKS)
def test_levels_are_solvable(env_id):
    for level in grid.kernel_levels(env_id, 100):
        assert level.kinds[level.y, level.x] == grid.EMPTY
        assert grid.is_solvable(level)


@pytest.mark.parametrize("env_id", ["MiniGrid-DoorKey-8x8-v0", "MiniGrid-KeyCorridorS4R3-v0"])
def test_levels_need_their_key(env_id):
    for level in grid.kernel_levels(env_id, 50):
        level.cells[level.kinds == grid.KEY] = grid.EMPTY
        assert not grid.is_solvable(level)


def test_long_chains_have_all_their_rooms():
    for level in grid.kernel_levels("MiniGrid-MultiRoom-N12-S10-v0", 100):
        assert (level.kinds == grid.DOOR).sum() == 11


def test_every_episode_has_a_fresh_level():
    envs = make_envs("MiniGrid-MultiRoom-N6-v0", 20, max_steps=1)
    envs.reset()
    layouts = set()
    for _ in range(20):
        layouts |= {level.cells.tobytes() for level in grid.levels_of(envs)}
        envs.step(np.zeros(20, int))
    assert len(layouts) == 400


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Empty-Random-5x5-v0", {"size": 4}),
        ("DoorKey-5x5-v0", {"size": 255}),
        ("LavaCrossingS9N1-v0", {"size": 5, "num_crossings": 2}),
        ("LavaCrossingS9N1-v0", {"size": 31, "num_crossings": 28}),
        ("Dynamic-Obstacles-Random-5x5-v0", {"n_obstacles": 3}),
        ("MultiRoom-N6-v0", {"minNumRooms": 1, "maxNumRooms": 12, "maxRoomSize": 4}),
        ("KeyCorridorS3R3-v0", {"room_size": 16, "num_rows": 16}),
        ("KeyCorridorS3R3-v0", {"num_rows": 16}),
        ("ObstructedMaze-Full-v1", {"agent_room": [0, 1], "num_quarters": 3}),
    ],
)
def test_levels_at_the_limits_of_their_options_are_solvable(name, options):
    assert all(map(grid.is_solvable, grid.kernel_levels(f"MiniGrid-{name}", 10, **options)))
