"""What an agent has explored of the point maze, and where its skills and prompts lead."""

from collections.abc import Iterable
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist

from ...agents.agent import Agent
from ...agents.prompts import PromptableAgent
from ...envs.kernels.maze_map import MazeMap
from ...experiments.config.settings import RunSettings
from ...experiments.run.datasets import load_dataset
from ...experiments.run.paths import MAZE, maze_of, spread_skills, walk, walks_to
from .commands import Row
from .random_policy import random_episodes

EPISODES = 8  # of each skill or prompt
POINTS = 50
NEAR = 0.5  # tiles
CELLS_PER_TILE = 4


def random_walks(maze: MazeMap, count: int, seed: int) -> np.ndarray:
    """[T, count, 2]."""
    steps = random_episodes(MAZE, count, seed, size=maze.size, goal="none")
    return np.stack([obs for obs, _ in steps])


def replayed_states(run: Path) -> np.ndarray:
    """[S, 2], all that the run's replay holds."""
    return np.concatenate([np.asarray(x.observations) for x in load_dataset(run).episodes()])


def coverage(maze: MazeMap, states: np.ndarray) -> Row:
    """The rooms that `states` [..., 2] have entered, and the share of the floor's small cells."""
    cells = np.unique((maze.in_tiles(states) * CELLS_PER_TILE).astype(int).reshape(-1, 2), axis=0)
    return {
        "rooms_entered": len(np.setdiff1d(maze.room_of(states), -1)),
        "coverage": len(cells) / ((~maze.walls).sum() * CELLS_PER_TILE**2),
    }


def skill_figures(maze: MazeMap, ends: np.ndarray) -> Row:
    """From the last observations [episodes, skills, 2].

    `rooms_ended_in` counts the commonest room of each skill. `told_apart` is the share of episodes
    whose nearest end in the other half of the episodes is of the same skill.
    """
    rooms, skills = maze.nearest_room(ends), ends.shape[1]
    known, unknown = (half.reshape(-1, 2) for half in np.split(ends, 2))
    guesses = cdist(unknown, known).argmin(1) % skills
    return {
        "rooms_ended_in": len({np.bincount(own).argmax() for own in rooms.T}),
        "told_apart": float((guesses == np.arange(len(guesses)) % skills).mean()),
    }


def skill_ends(agent: Agent, settings: RunSettings, seed: int) -> np.ndarray | None:
    """[episodes, skills, 2], if the agent has skills that can be listed."""
    if (skills := spread_skills(agent)) is None:
        return None
    repeated = np.tile(skills, (EPISODES, 1))
    return walk(agent, settings, len(repeated), seed, repeated)[-1].reshape(EPISODES, -1, 2)


def rooms_reached(maze: MazeMap, rooms: Iterable[int], walks: Iterable[np.ndarray]) -> float:
    """The share of episodes that enter their room. Each of the `walks` is [T, episodes, 2]."""
    pairs = zip(rooms, walks, strict=False)
    return float(np.mean([(maze.room_of(steps) == room).any(0) for room, steps in pairs]))


def points_reached(maze: MazeMap, points: np.ndarray, walks: Iterable[np.ndarray]) -> Row:
    """The shares of episodes that come near their point, and that end near it."""
    pairs = zip(maze.in_tiles(points), walks, strict=False)
    near = np.stack([np.linalg.norm(maze.in_tiles(x) - goal, axis=-1) < NEAR for goal, x in pairs])
    return {"points": float(near.any(1).mean()), "points_at_end": float(near[:, -1].mean())}


def goal_figures(agent: PromptableAgent, settings: RunSettings, seed: int) -> Row:
    """With each room's centre as the goal, and with random points."""
    maze = maze_of(settings)
    points = maze.random_points(POINTS, np.random.default_rng(seed))
    to_rooms = walks_to(maze.centres, agent, settings, EPISODES, seed)
    return {
        "rooms": rooms_reached(maze, range(len(maze.rooms)), to_rooms),
        **points_reached(maze, points, walks_to(points, agent, settings, EPISODES, seed)),
    }


def rewarded_rooms(agent: PromptableAgent, settings: RunSettings, seed: int) -> float:
    """`rooms_reached`, where each prompt is a reward of 1 inside the room."""
    maze, walks = maze_of(settings), []
    for room in range(len(maze.rooms)):
        agent.prompt(reward=lambda obs, room=room: maze.room_of(obs) == room)
        walks.append(walk(agent, settings, EPISODES, seed))
    return rooms_reached(maze, range(len(walks)), walks)


def random_goal_figures(maze: MazeMap, seed: int) -> Row:
    """`goal_figures` of a random policy, which ignores its goals."""
    walks = repeat(random_walks(maze, 300, seed))
    rooms = rooms_reached(maze, range(len(maze.rooms)), walks)
    points = maze.random_points(POINTS, np.random.default_rng(seed))
    return {"rooms": rooms, **points_reached(maze, points, walks)}
