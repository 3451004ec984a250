"""The MiniGrid IDs that have a kernel."""

from functools import partial

from ..task import Task
from . import families

# The sizes that papers use but `minigrid` does not register, as (a registered ID, options).
UNREGISTERED_SIZES: dict[str, tuple[str, dict[str, int]]] = {
    **{
        f"MiniGrid-MultiRoom-N{rooms}-S{size}-v0": (
            "MiniGrid-MultiRoom-N6-v0",
            {"minNumRooms": rooms, "maxNumRooms": rooms, "maxRoomSize": size},
        )
        for rooms, size in [(7, 4), (7, 8), (10, 4), (10, 10), (12, 10)]
    },
    **{
        f"MiniGrid-KeyCorridorS{size}R{rows}-v0": (
            "MiniGrid-KeyCorridorS6R3-v0",
            {"room_size": size, "num_rows": rows},
        )
        for size, rows in [(8, 5), (9, 6), (10, 7)]
    },
}


def _grid_tasks() -> dict[str, partial[Task]]:
    tasks = {
        "FourRooms-v0": partial(families.four_rooms),
        "LockedRoom-v0": partial(families.locked_room),
        "Unlock-v0": partial(families.unlock),
        "UnlockPickup-v0": partial(families.unlock_pickup),
        "BlockedUnlockPickup-v0": partial(families.blocked_unlock_pickup),
    }
    for size, obstacles in [(5, 2), (6, 3), (8, 4), (16, 8)]:
        square = f"{size}x{size}-v0"
        tasks[f"DoorKey-{square}"] = partial(families.door_key, size=size)
        for name, task in [
            ("Empty", partial(families.empty)),
            ("Dynamic-Obstacles", partial(families.dynamic_obstacles, n_obstacles=obstacles)),
        ]:
            tasks[f"{name}-{square}"] = partial(task, size=size)
            if size <= 6:
                tasks[f"{name}-Random-{square}"] = partial(task, size=size, agent_start_pos=None)
    for size, rivers in [(9, 1), (9, 2), (9, 3), (11, 5)]:
        for name, obstacle in [("Lava", "lava"), ("Simple", "wall")]:
            tasks[f"{name}CrossingS{size}N{rivers}-v0"] = partial(
                families.crossing, size=size, num_crossings=rivers, obstacle_type=obstacle
            )
    # N4-S5-v0 has six rooms in `minigrid` too; v1 is its correction.
    chains = [("N2-S4-v0", 2, 4), ("N4-S5-v0", 6, 5), ("N4-S5-v1", 4, 5), ("N6-v0", 6, 10)]
    for name, rooms, size in chains:
        tasks[f"MultiRoom-{name}"] = partial(
            families.multi_room, minNumRooms=rooms, maxNumRooms=rooms, maxRoomSize=size
        )
    for size, rows in [(3, 1), (3, 2), (3, 3), (4, 3), (5, 3), (6, 3)]:
        tasks[f"KeyCorridorS{size}R{rows}-v0"] = partial(
            families.key_corridor, room_size=size, num_rows=rows
        )

    # The v0 mazes with blocked doors can lose a key, and stay on `minigrid`.
    door, maze = families.obstructed_door, families.obstructed_maze
    two_doors = partial(maze, agent_room=(2, 1), num_quarters=1, num_rooms_visited=4)
    mazes = {
        "1Dl-v0": partial(door, key_in_box=False, blocked=False),
        "1Dlh-v0": partial(door, blocked=False),
        "1Dlhb-v0": partial(door),
        "2Dl-v0": partial(two_doors, key_in_box=False, blocked=False),
        "2Dlh-v0": partial(two_doors, blocked=False),
        "2Dlhb-v1": two_doors,
        "1Q-v1": partial(maze, num_quarters=1, num_rooms_visited=5),
        "2Q-v1": partial(maze, agent_room=(2, 1), num_quarters=2, num_rooms_visited=11),
        "Full-v1": partial(maze),
    }
    tasks |= {f"ObstructedMaze-{name}": task for name, task in mazes.items()}

    tasks = {f"MiniGrid-{name}": task for name, task in tasks.items()}
    for env_id, (registered, options) in UNREGISTERED_SIZES.items():
        tasks[env_id] = partial(tasks[registered], **options)
    return dict(sorted(tasks.items()))


GRID_TASKS = _grid_tasks()
