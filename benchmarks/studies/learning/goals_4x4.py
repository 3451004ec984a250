"""TLDR in the 4x4 maze, whose farthest room it is sent to after exploring without a reward."""

from collections.abc import Iterator
from pathlib import Path

from ....agents.prompts import PromptableAgent
from ....envs.kernels.maze_map import MazeMap
from ....experiments.run.paths import MAZE
from ....experiments.run.stored import load_agent
from ..commands import Row, trial, trial_folder
from ..maze import coverage, goal_figures, random_goal_figures, replayed_states
from ..random_policy import random_success
from .goals import NO_GOAL, SEEDS

STEPS = 600_000
JOB = (
    f"{NO_GOAL} env.kwargs.size=4 env.eval_kwargs.goal=farthest agent=tldr total_steps={STEPS} "
    f"agent.buffer_size={STEPS}"
)


def study(folder: Path) -> Iterator[Row]:
    maze = MazeMap(4)
    for seed in SEEDS:
        job = f"{JOB} seed={seed}"
        row, run = trial(job, folder), trial_folder(job, folder).path
        agent, settings = load_agent(run)
        assert isinstance(agent, PromptableAgent)
        figures = coverage(maze, replayed_states(run)) | goal_figures(agent, settings, seed)
        yield {"agent": "tldr", "seed": seed, **figures, **row}
        chance = random_goal_figures(maze, seed) | {"final_success": random_success(MAZE, seed)}
        yield {"agent": "random", "seed": seed, **chance}
