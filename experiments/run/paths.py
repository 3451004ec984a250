"""Where an agent's skills and goals lead in the point maze."""

import io
import itertools
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import numpy as np

from ...agents.agent import Agent
from ...agents.prompts import PromptableAgent
from ...agents.zero_shot.agent import ZeroShotAgent
from ...core.autoreset import on_host
from ...envs.kernels.maze_map import MazeMap
from ...envs.kernels.registry import USER_TASKS
from ...intrinsic.parts import SkillMethod
from ..config.settings import RunSettings
from .assembly import build_evaluation_envs

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAZE = "PointMaze-v0"
SHOWN, MAX_GOALS, MAX_STEPS = 16, 25, 1000


def has_paths(agent: Agent, settings: RunSettings) -> bool:
    """Whether the run is of an agent with skills or prompts, in the plain point maze."""
    is_maze = settings.env.id == MAZE and MAZE not in USER_TASKS and not settings.env.wrappers
    has_skills = agent.reward is not None and agent.reward.method.context_is_skill
    return is_maze and (has_skills or isinstance(agent, PromptableAgent))


def maze_of(settings: RunSettings) -> MazeMap:
    """The one that the run is evaluated in."""
    options = settings.env.kwargs | settings.env.eval_kwargs
    return MazeMap(**{key: options[key] for key in ("size", "layout_seed") if key in options})


def walk(
    agent: Agent, settings: RunSettings, count: int, seed: int, skills: Any = None
) -> np.ndarray:
    """The observations [T, count, 2] of one episode each, in the run's maze without its goal."""
    with closing(build_evaluation_envs(settings, count, seed, goal="none")) as envs:
        observations = []
        for step in itertools.islice(agent.play(envs, seed, skills), MAX_STEPS):
            observations.append(on_host(step.next_obs)[0])
            if step.done.any():  # all end together
                break
    return np.stack(observations)


def walks_to(
    goals: np.ndarray, agent: PromptableAgent, settings: RunSettings, count: int, seed: int
) -> Iterator[np.ndarray]:
    """`walk` under the prompt of each of the `goals` [G, 2]."""
    for goal in goals:
        agent.prompt(goal=goal)
        yield walk(agent, settings, count, seed)
    agent.prompt()


def spread_skills(agent: Agent) -> np.ndarray | None:
    """[up to 16, width]: separate skills, or directions around a circle. Otherwise None."""
    method = agent.reward and agent.reward.method
    if not isinstance(method, SkillMethod):
        return None
    if method.discrete:
        return np.eye(method.width)[:SHOWN]
    angles = np.linspace(0, 2 * np.pi, SHOWN, endpoint=False)
    return np.stack([np.cos(angles), np.sin(angles)], 1) if method.width == 2 else None


def plot_paths(axes: "Axes", agent: Agent, settings: RunSettings, seed: int) -> None:
    """One colour for each skill or goal. A dot is where a path ends, and a cross is its goal."""
    from matplotlib import colormaps

    maze, goals = maze_of(settings), np.empty((0, 2))
    if isinstance(agent, ZeroShotAgent):
        goals = maze.centres[:: -(-len(maze.centres) // MAX_GOALS)]
        paths = np.concatenate(list(walks_to(goals, agent, settings, 1, seed)), 1)
    else:
        skills = spread_skills(agent)
        paths = walk(agent, settings, SHOWN if skills is None else len(skills), seed, skills)
    side, paths = len(maze.walls), maze.in_tiles(paths)
    axes.imshow(maze.walls, cmap="Greys", vmax=1.6, extent=(0, side, side, 0))
    colours = colormaps["turbo"](np.linspace(0.03, 0.97, paths.shape[1]))
    for path, colour in zip(paths.swapaxes(0, 1), colours, strict=True):
        axes.plot(*path.T, c=colour, lw=1, alpha=0.7)
    axes.scatter(*paths[-1].T, c=colours, s=28, edgecolors="black", linewidths=0.6, zorder=3)
    axes.scatter(*maze.in_tiles(goals).T, c=colours[: len(goals)], marker="x", s=70, zorder=2)
    axes.set_axis_off()


def draw_paths(agent: Agent, settings: RunSettings, seed: int) -> bytes:
    """`plot_paths` as a PNG."""
    from matplotlib.figure import Figure  # here, so that training does not wait for it

    figure = Figure(figsize=(4.8, 5.0))
    figure.subplots_adjust(0.02, 0.02, 0.98, 0.92)
    figure.suptitle(settings.title, parse_math=False, size=10)
    plot_paths(figure.subplots(), agent, settings, seed)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    return picture.getvalue()
