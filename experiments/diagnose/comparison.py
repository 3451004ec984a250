"""Probes several rewards beside a random policy, and saves the table and the picture."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from rich.console import Console

from ...core.options import Range, Width, checked
from ...envs.probes.maze import MazeProbe
from ..config.settings import RunSeed, read_settings
from ..run.folder import new_directory, refuse_if_used
from ..run.machine import using_threads
from ..tables.writing import write_table
from . import report
from .probes import NUM_ENVS, Diagnosis, build_reward, diagnose


@dataclass(frozen=True)
class DiagnoseSettings:
    """conf/diagnose.yaml explains each setting."""

    reward: dict[str, Any]
    seeds: list[int] | int
    steps: Annotated[int, Range(1, 10**8)]
    out: str | None
    threads: Width | None
    imports: list[str]


def compare_rewards(configs: Sequence[Mapping[str, Any]], command: str) -> None:
    """`configs` differ only in their reward. `command` is kept beside the results."""
    runs = [read_settings(DiagnoseSettings, config, "diagnose") for config in configs]
    settings, rewards = runs[0], _rewards_by_label(runs)
    seeds = settings.seeds if isinstance(settings.seeds, list) else [settings.seeds]
    seeds = [checked("Each seed", seed, RunSeed) for seed in seeds or [None]]
    folder = new_directory("diagnose") if settings.out is None else Path(str(settings.out))
    folder = folder.expanduser()
    refuse_if_used(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "command.txt").write_text(f"{command}\n", encoding="utf-8")

    console = Console(markup=False, highlight=False)
    results: dict[str, list[Diagnosis]] = {label: [] for label in rewards}
    rows = []
    for label, seed in itertools.product(rewards, seeds):
        console.print(f"Probing {label}, seed {seed}")
        with using_threads(settings.threads):
            diagnosis = diagnose(rewards[label], seed, settings.steps)
        results[label].append(diagnosis)
        rows.append(
            {"reward": label, "seed": seed, **diagnosis.figures(), **diagnosis.decay_bins()}
        )
        write_table(rows, folder / "probes.csv")
    report.draw(results, folder / "probes.png")
    console.print(report.table(results), report.LEGEND)
    print(f"Saved in {folder} (probes.csv, probes.png)")


def _rewards_by_label(runs: Sequence[DiagnoseSettings]) -> dict[str, dict[str, Any]]:
    """Each reward's config, after the random policy's. All are built once, to check them."""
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
    return rewards
