"""`wanderlust diagnose`: what is this bonus good for?"""

import itertools
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import torch
from rich.console import Console

from ..core.options import Range, Width, checked
from ..envs.probes.maze import MazeProbe
from ..experiments.config.overrides import expand_sweeps, load_config
from ..experiments.config.settings import RunSeed, read_settings
from ..experiments.diagnose import report
from ..experiments.diagnose.probes import NUM_ENVS, Diagnosis, build_reward, diagnose
from ..experiments.run.folder import new_directory, refuse_if_used
from ..experiments.run.machine import default_threads
from ..experiments.tables.writing import write_table

USAGE = """\
Usage: wanderlust diagnose reward=NAME[,NAME...] [reward.OPTION=VALUE ...]
                           [seeds=[0]] [steps=200_000] [out=FOLDER] [threads=N] [imports=[FILE.py]]

Trains PPO on the bonus alone in three small mazes, and follows the bonus over repeated visits."""


@dataclass(frozen=True)
class DiagnoseSettings:
    """conf/diagnose.yaml explains each setting."""

    reward: dict[str, Any]
    seeds: list[int] | int
    steps: Annotated[int, Range(1, 10**8)]
    out: str | None
    threads: Width | None
    imports: list[str]


def main(arguments: list[str], started: float) -> None:
    """Probe each reward that the command line names, beside a random policy."""
    if {"-h", "--help"} & set(arguments):
        print(USAGE)
        return
    settings, rewards = _read([a for a in arguments if a not in ("-m", "--multirun")])
    seeds = settings.seeds if isinstance(settings.seeds, list) else [settings.seeds]
    seeds = [checked("Each seed", seed, RunSeed) for seed in seeds or [None]]
    folder = new_directory("diagnose") if settings.out is None else Path(str(settings.out))
    refuse_if_used(folder)
    folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(settings.threads or default_threads())

    console = Console(markup=False, highlight=False)
    command = shlex.join(["wanderlust", "diagnose", *(a for a in arguments if a[:4] != "out=")])
    (folder / "command.txt").write_text(f"{command}\n", encoding="utf-8")
    results: dict[str, list[Diagnosis]] = {label: [] for label in rewards}
    rows = []
    for label, seed in itertools.product(rewards, seeds):
        console.print(f"Probing {label}, seed {seed}")
        diagnosis = diagnose(rewards[label], seed, settings.steps)
        results[label].append(diagnosis)
        rows.append(
            {"reward": label, "seed": seed, **diagnosis.figures(), **diagnosis.decay_bins()}
        )
        write_table(rows, folder / "probes.csv")
    report.draw(results, folder / "probes.png")
    console.print(report.table(results), report.LEGEND)
    print(f"Saved in {folder} (probes.csv, probes.png)")


def _read(lines: list[str]) -> tuple[DiagnoseSettings, dict[str, dict[str, Any]]]:
    """The shared settings, and each reward's config by its label. All are built once, to check."""
    runs = [
        read_settings(DiagnoseSettings, load_config("diagnose", job), "diagnose")
        for job in expand_sweeps(lines)
    ]
    rewards: dict[str, dict[str, Any]] = {report.RANDOM: {"name": "none"}}
    for run in runs:
        if {**vars(run), "reward": None} != {**vars(runs[0]), "reward": None}:
            raise ValueError(
                "Only the reward and its options can vary. Write seeds as seeds=[0,1]."
            )
        name = run.reward["name"]
        if name != "none":
            build_reward(run.reward, MazeProbe(NUM_ENVS, 0), 0)
            rivals = [other.reward for other in runs if other.reward["name"] == name]
            varied = [k for k, value in run.reward.items() if any(r[k] != value for r in rivals)]
            rewards[" ".join([name, *(f"{key}={run.reward[key]}" for key in varied)])] = run.reward
    return runs[0], rewards
