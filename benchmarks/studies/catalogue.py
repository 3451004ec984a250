"""The studies. Each takes a scratch folder and yields rows."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from .commands import Row, example, train
from .scaling import scaling
from .skills import skills
from .transfer import transfer

KEY_CORRIDOR = "env.id=MiniGrid-KeyCorridorS3R3-v0"
DOOR_KEY = "env.id=MiniGrid-DoorKey-16x16-v0"
UNTIL_SOLVED = "stop_at_success=0.9 threads=1 gif=false"


def _grid(scratch: Path, settings: list[str], seeds: int) -> Iterator[Row]:
    for number, setting in enumerate(settings):
        for seed in range(seeds):
            yield train(f"{setting} seed={seed}".strip(), scratch / f"{number}_{seed}")


def default_job(scratch: Path) -> Iterator[Row]:
    """The default job, with and without its bonus"""
    return _grid(scratch, ["", "reward=none"], 5)


def hard_tasks(scratch: Path) -> Iterator[Row]:
    """KeyCorridorS3R3 and DoorKey-16x16"""
    rewards = ("reward=counts reward.episodic=true", "reward=noveld", "reward=none")
    tasks = (KEY_CORRIDOR, DOOR_KEY)
    settings = [f"{t} {r} total_steps=1.2e6 {UNTIL_SOLVED}" for t in tasks for r in rewards]
    return _grid(scratch, settings, 5)


def deir_etd(scratch: Path) -> Iterator[Row]:
    """DEIR and ETD on KeyCorridorS3R3"""
    rewards = ("deir", "etd", "none")
    settings = [f"{KEY_CORRIDOR} reward={r} total_steps=2e6 {UNTIL_SOLVED}" for r in rewards]
    return _grid(scratch, settings, 3)


def airs(scratch: Path) -> Iterator[Row]:
    """AIRS with a useful and a useless member on MultiRoom-N6, and each alone"""
    rewards = ["airs 'reward.members=[empowerment,noveld]'", "noveld", "empowerment", "none"]
    for number, reward in enumerate(rewards):
        for seed in range(3):
            folder = scratch / f"{number}_{seed}"
            row = train(f"reward={reward} total_steps=2e6 {UNTIL_SOLVED} seed={seed}", folder)
            with open(folder / "metrics.csv", encoding="utf-8") as file:
                chosen = Counter(
                    name.replace("reward/chosen/", "chose_")
                    for update in csv.DictReader(file)
                    for name, value in update.items()
                    if name.startswith("reward/chosen/") and float(value)
                )
            yield {**row, **chosen}


def _with_and_without(script: str) -> Iterator[Row]:
    for flags in (" --reward none", ""):
        for seed in range(3):
            yield example(f"examples/{script}.py{flags} --seed {seed}")


def sb3_ppo(scratch: Path) -> Iterator[Row]:
    """SB3's PPO on MiniGrid (run it from the checkout)"""
    return _with_and_without("sb3_ppo_minigrid")


def sb3_sac(scratch: Path) -> Iterator[Row]:
    """SB3's SAC on MountainCarContinuous (run it from the checkout)"""
    return _with_and_without("sb3_sac_mountain_car")


STUDIES: dict[str, Callable[[Path], Iterator[Row]]] = {
    study.__name__: study
    for study in (
        default_job,
        hard_tasks,
        transfer,
        deir_etd,
        airs,
        sb3_ppo,
        sb3_sac,
        scaling,
        skills,
    )
}
