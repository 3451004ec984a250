"""python -m wanderlust.benchmarks.studies.tracks TRACK [--reward OVERRIDES]

Trains what a track of the leaderboard lacks, and adds it to the track's runs.json.
"""

import argparse
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ...experiments.report.records import Run
from .kept_runs import KeptRuns, add_folder_flags

SEEDS, SEEDS_OF_SLOW_RUNS, SLOW_SECONDS = 5, 3, 60
UNTIL_SOLVED = "stop_at_success=0.9"
# These two charge for every step or for effort, which the rewards' own weights are too small for.
CAR = (
    "env=gym env.backend=kernel env.num_envs=32 agent.rollout_steps=64 agent.batch_size=512 "
    "agent.epochs=4 agent.lr=1e-3 agent.hidden=64 agent.shared_encoder=true "
    f"eval.episodes=100 eval.every_steps=4096 {UNTIL_SOLVED}"
)


class Task(NamedTuple):
    """A column of the leaderboard.

    Attributes:
        overrides: Those of all its runs.
        for_bonus: Further ones for the runs that have a bonus.
        score: The environment's metric that is reported. Without one, it is the steps to solve.
    """

    name: str
    overrides: str
    for_bonus: str = ""
    score: str = ""


TRACKS = {
    "new_levels": [
        Task(name, f"env.id=MiniGrid-{name}-v0 total_steps=1e6 {UNTIL_SOLVED}")
        for name in ("MultiRoom-N7-S4", "MultiRoom-N6", "KeyCorridorS3R3")
    ],
    "fixed_world": [
        Task("DeepSea", f"env=deep_sea env.kwargs.size=14 total_steps=2.5e5 {UNTIL_SOLVED}"),
        Task(
            "MountainCar",
            f"env.id=MountainCar-v0 {CAR} agent.entropy_weight=0.01 total_steps=2e5",
            for_bonus="reward.weight=auto",
        ),
    ],
    "control": [
        Task(
            "MountainCarContinuous",
            f"env.id=MountainCarContinuous-v0 {CAR} total_steps=1.5e5",
            for_bonus="reward.weight=auto",
        ),
        Task("PointMaze", f"env=point_maze env.num_envs=64 total_steps=5e5 {UNTIL_SOLVED}"),
    ],
    "crafter": [
        Task(
            "Crafter",
            "env.id=CrafterSymbolicNoReward-v0 agent.epochs=1 eval.episodes=1 total_steps=1e6",
            for_bonus="reward.weight=0.1 reward.keys=[63..79]",
            score="score",
        )
    ],
}
# By what they remember. `counts` and `re3` are here twice, since their tuned variants are episodic.
FAMILIES = {
    "No bonus": ["none"],
    "Episodic": [
        *("counts (tuned)", "deir", "e3b (tuned)", "etd", "iw"),
        *("pseudo_counts", "re3 (tuned)", "ride"),
    ],
    "Both": ["airs (tuned)", "e3b_rnd", "hire (tuned)", "ngu", "ngu_re3", "noveld"],
    "Lifelong": [
        *("apt", "byol_explore", "cfn", "counts", "disagreement", "drnd", "hindsight"),
        *("icm (tuned)", "rdd (tuned)", "re3", "rnd (tuned)", "tldr"),
    ],
    "Skills, control": ["diayn", "empowerment", "irrl", "metra", "rle"],
}
REWARDS = {
    label: "reward=" + label.replace("(tuned)", "reward.variant=tuned")
    for labels in FAMILIES.values()
    for label in labels
}


def track_file(results: Path, track: str) -> Path:
    return results / f"leaderboard_{track}.json"


def overrides_of(task: Task, reward: str, seed: int) -> str:
    parts = (task.overrides, reward, task.for_bonus * (reward != "reward=none"), f"seed={seed}")
    return " ".join(filter(None, parts))


def runs_in(kept: Mapping[str, Run], task: Task, label: str) -> list[Run]:
    """Those of a shipped reward on the task."""
    names = (overrides_of(task, REWARDS[label], seed) for seed in range(SEEDS))
    return [kept[name] for name in names if name in kept]


def fill_cell(kept: KeptRuns, task: Task, reward: str) -> None:
    runs = [kept.run(overrides_of(task, reward, seed)) for seed in range(SEEDS_OF_SLOW_RUNS)]
    if median(run.result["train_seconds"] for run in runs) < SLOW_SECONDS:
        for seed in range(SEEDS_OF_SLOW_RUNS, SEEDS):
            kept.run(overrides_of(task, reward, seed))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m wanderlust.benchmarks.studies.tracks")
    parser.add_argument("track", choices=TRACKS)
    parser.add_argument(
        "--reward",
        action="append",
        metavar="OVERRIDES",
        help="in place of the shipped rewards, such as 'reward=mine imports=[mine.py]'",
    )
    add_folder_flags(parser)
    args = parser.parse_args(arguments)
    kept = KeptRuns(track_file(args.results, args.track), args.out / args.track)
    for reward in args.reward or REWARDS.values():
        for task in TRACKS[args.track]:
            fill_cell(kept, task, reward)


if __name__ == "__main__":
    main()
