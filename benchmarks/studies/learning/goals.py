"""TLDR explores the 3x3 maze, HILP and FB learn from its replay, and all three are prompted."""

from collections.abc import Iterator
from pathlib import Path

from ....agents.prompts import PromptableAgent
from ....envs.kernels.maze_map import MazeMap
from ....experiments.run.stored import load_agent
from ..commands import Row, trial, trial_folder
from ..maze import goal_figures, random_goal_figures, rewarded_rooms

SEEDS = range(3)
NO_GOAL = "env=point_maze env.kwargs.goal=none threads=1"
OFFLINE = {
    "hilp": "agent.gradient_steps=256 total_steps=16384",
    "fb": "agent.gradient_steps=512 total_steps=16384",
}


def study(folder: Path) -> Iterator[Row]:
    for seed in SEEDS:
        explorer = f"{NO_GOAL} agent=tldr total_steps=300000 seed={seed}"
        yield _prompted("tldr", explorer, seed, folder)
        data = trial_folder(explorer, folder).path
        for name, budget in OFFLINE.items():
            job = f"{NO_GOAL} agent={name} {budget} seed={seed} agent.dataset={data}"
            row = _prompted(name, job, seed, folder)
            yield row | {"command": row["command"].replace(str(data), "TLDR_RUN")}
        yield {"agent": "random", "seed": seed, **random_goal_figures(MazeMap(3), seed)}


def _prompted(name: str, job: str, seed: int, folder: Path) -> Row:
    row = trial(job, folder)
    agent, settings = load_agent(trial_folder(job, folder).path)
    assert isinstance(agent, PromptableAgent)
    return {
        "agent": name,
        "seed": seed,
        **goal_figures(agent, settings, seed),
        "rewarded_rooms": rewarded_rooms(agent, settings, seed),
        **{key: row[key] for key in ("train_seconds", "command")},
    }
