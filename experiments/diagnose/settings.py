"""What both kinds of diagnosis share: their settings, their folder and the rewards' labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from ...core.options import Range, Width, checked
from ...envs.probes.noises import NoiseName
from ..config.rewards import reward_label
from ..config.settings import RunSeed
from ..folders import new_directory, refuse_if_used

ONLY_REWARDS_VARY = "Only the reward and its options can vary. Write seeds as seeds=[0,1]."


@dataclass(frozen=True)
class DiagnoseSettings:
    """conf/diagnose.yaml explains each setting."""

    reward: dict[str, Any]
    seeds: list[int] | int
    steps: Annotated[int, Range(1, 10**8)]
    noises: list[NoiseName]
    out: str | None
    threads: Width | None
    imports: list[str]

    def __post_init__(self) -> None:
        if isinstance(self.noises, str):
            raise ValueError(f"Write noises as a list: noises=[{self.noises}].")
        for noise in self.noises:
            checked("noises", noise, NoiseName)

    def seed_list(self) -> list[int]:
        seeds = self.seeds if isinstance(self.seeds, list) else [self.seeds]
        return list(dict.fromkeys(checked("Each seed", seed, RunSeed) for seed in seeds or [None]))


def open_folder(settings: DiagnoseSettings, command: str) -> Path:
    """A folder that is not in use, which then holds the `command`."""
    folder = new_directory("diagnose") if settings.out is None else Path(str(settings.out))
    folder = folder.expanduser()
    refuse_if_used(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "command.txt").write_text(f"{command}\n", encoding="utf-8")
    return folder


def by_label(rewards: Sequence[Mapping[str, Any]]) -> dict[str, int]:
    """The position of each reward other than "none", by a label that tells it from the others."""
    positions = {}
    for position, reward in enumerate(rewards):
        label = reward_label(reward)
        rivals = [other for other in rewards if reward_label(other) == label]
        varied = [key for key, value in reward.items() if any(x.get(key) != value for x in rivals)]
        if reward["name"] != "none":
            positions[" ".join([label, *(f"{key}={reward[key]}" for key in varied)])] = position
    return positions
