"""`sweep=explore_first`: what each pretraining covers and can do, and how it then adapts.

It also draws paths.png, where the skills and the goals of the first seed lead.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from ....agents.dreamer.agent import Dreamer
from ....agents.zero_shot.agent import ZeroShotAgent
from ....envs.kernels.maze_map import MazeMap
from ....experiments.config.overrides import expand_sweeps
from ....experiments.config.settings import RunSettings
from ....experiments.run.folder import RunFolder
from ....experiments.run.paths import MAZE, plot_paths, walks_to
from ....experiments.run.pretraining import pretraining_config
from ....experiments.run.stored import load_agent
from ....experiments.sweep.batches import Batches
from ....experiments.sweep.plan import Plan
from .. import maze as measures
from ..commands import Row
from ..random_policy import random_success

COMMAND = "wanderlust train sweep=explore_first threads=1"
GOALS = ([1, 1], [2, 1], [0, 2])  # the sweep's
DRAWN = ("diayn", "metra", "tldr", "hilp")


def study(folder: Path) -> Iterator[Row]:
    plan = Plan([*COMMAND.split()[2:], f"run_dir={folder}"])
    batches = Batches(plan, COMMAND)
    choices = list(expand_sweeps(plan.swept))
    jobs = batches.run([plan.request(values) for values in choices])
    batches.conclude()
    sources: dict[tuple[str, int], Path] = {}
    adapted: dict[tuple[str, int], Row] = {}
    for values, job in zip(choices, jobs, strict=True):
        settings = RunSettings.from_config(job.config)
        key = dict(value.split("=") for value in values)["unsupervised"], settings.seed
        sources[key] = Path(pretraining_config(settings)["run_dir"])
        success = RunFolder(job.path).load_result()["final_success"]
        adapted.setdefault(key, {})[_column("adapted", settings.env.kwargs["goal"])] = success
    for (method, seed), source in sources.items():
        yield {"method": method, "seed": seed, **_pretrained(source, seed), **adapted[method, seed]}
    for seed in sorted({seed for _, seed in sources}):
        yield {"method": "random", "seed": seed, **_random(plan.config.pretrain.steps, seed)}
    _draw({method: sources[method, 0] for method in DRAWN}, folder / "paths.png")


def _column(prefix: str, goal: list[int]) -> str:
    return "{}_{}_{}".format(prefix, *goal)


def _pretrained(run: Path, seed: int) -> Row:
    agent, settings = load_agent(run)
    maze, seconds = MazeMap(3), RunFolder(run).load_result()["train_seconds"]
    row = {"pretrain_seconds": seconds, **measures.coverage(maze, measures.replayed_states(run))}
    if (ends := measures.skill_ends(agent, settings, seed)) is not None:
        row |= measures.skill_figures(maze, ends)
    if isinstance(agent, ZeroShotAgent):
        row |= measures.goal_figures(agent, settings, seed)
    if isinstance(agent, Dreamer):  # each of its prompts takes many seconds
        rooms = [maze.rooms.tolist().index(goal) for goal in GOALS]
        walks = walks_to(maze.centres[rooms], agent, settings, 100, seed)
        for goal, room, steps in zip(GOALS, rooms, walks, strict=True):
            row[_column("prompted", goal)] = measures.rooms_reached(maze, [room], [steps])
    return row


def _random(steps: int, seed: int) -> Row:
    maze = MazeMap(3)
    walks = measures.random_walks(maze, round(steps / (10 * maze.size**2)), seed)
    ends = walks[-1, : 16 * measures.EPISODES].reshape(measures.EPISODES, -1, 2)
    return {
        **measures.coverage(maze, walks),
        **measures.skill_figures(maze, ends),
        **measures.random_goal_figures(maze, seed),
        **{_column("adapted", x): random_success(MAZE, seed, size=3, goal=x) for x in GOALS},
    }


def _draw(runs: Mapping[str, Path], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(2.6 * len(runs), 2.9), layout="constrained")
    for axes, (method, run) in zip(
        np.ravel(figure.subplots(1, len(runs))), runs.items(), strict=True
    ):
        plot_paths(axes, *load_agent(run), seed=0)
        axes.set_title(method)
    figure.savefig(path, dpi=110)
