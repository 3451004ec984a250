"""python -m wanderlust.benchmarks.studies.tracks TRACK [--reward OVERRIDES]

Trains what a track of the leaderboard lacks, and adds it to the track's runs.json.
"""

import argparse
from pathlib import Path
from statistics import median
from typing import NamedTuple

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
    """The overrides of all its runs, and further ones for those with a bonus."""

    overrides: str
    for_bonus: str = ""


TRACKS = {
    "new_levels": [
        Task(f"env.id=MiniGrid-{name}-v0 total_steps=1e6 {UNTIL_SOLVED}")
        for name in ("MultiRoom-N7-S4", "MultiRoom-N6", "KeyCorridorS3R3")
    ],
    "fixed_world": [
        Task(f"env=deep_sea env.kwargs.size=14 total_steps=2.5e5 {UNTIL_SOLVED}"),
        Task(
            f"env.id=MountainCar-v0 {CAR} agent.entropy_weight=0.01 total_steps=2e5",
            "reward.weight=auto",
        ),
    ],
    "control": [
        Task(f"env.id=MountainCarContinuous-v0 {CAR} total_steps=1.5e5", "reward.weight=auto"),
        Task(f"env=point_maze env.num_envs=64 total_steps=5e5 {UNTIL_SOLVED}"),
    ],
    "crafter": [
        Task(
            "env.id=CrafterSymbolicNoReward-v0 agent.epochs=1 eval.episodes=1 total_steps=1e6",
            "reward.weight=0.1 reward.keys=[63..79]",
        )
    ],
}
WITH_DEFAULTS = (
    "none apt byol_explore cfn counts deir diayn disagreement drnd e3b_rnd empowerment etd "
    "hindsight irrl iw metra ngu ngu_re3 noveld pseudo_counts re3 ride rle tldr"
)
# `counts` and `re3` are in both lists, since their tuned variants are episodic and they are not.
TUNED = "airs counts e3b hire icm rdd re3 rnd"
REWARDS = (
    *(f"reward={name}" for name in WITH_DEFAULTS.split()),
    *(f"reward={name} reward.variant=tuned" for name in TUNED.split()),
)


def track_file(results: Path, track: str) -> Path:
    return results / f"leaderboard_{track}.json"


def overrides_of(task: Task, reward: str, seed: int) -> str:
    parts = (task.overrides, reward, task.for_bonus * (reward != "reward=none"), f"seed={seed}")
    return " ".join(filter(None, parts))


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
    for reward in args.reward or REWARDS:
        for task in TRACKS[args.track]:
            fill_cell(kept, task, reward)


if __name__ == "__main__":
    main()
