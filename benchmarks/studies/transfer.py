"""Does a policy that was trained on the kernels play the original package as well?"""

from collections.abc import Iterator
from pathlib import Path

from ...experiments.api import evaluate
from .commands import Row, train

EPISODES = 500
JOBS = (
    "",
    "env.id=MiniGrid-KeyCorridorS3R3-v0 reward=noveld stop_at_success=0.9 total_steps=2e6",
    "env.id=MiniGrid-DoorKey-16x16-v0 reward=noveld stop_at_success=0.9 total_steps=2e6",
)


def transfer(scratch: Path) -> Iterator[Row]:
    """Policies from the kernels on the real minigrid"""
    for number, job in enumerate(JOBS):
        row = {"command": train(job, scratch / str(number))["command"], "episodes": EPISODES}
        yield row | success_by_backend(scratch / str(number), EPISODES)


def success_by_backend(run_dir: Path, episodes: int) -> dict[str, float | None]:
    """A finished run's success on fresh episodes of each back end."""
    return {
        f"success_{backend}": evaluate(
            run_dir, episodes=episodes, **{"env.backend": backend}
        ).success
        for backend in ("kernel", "reference")
    }
