"""Does a policy that was trained on the kernels play the original package as well?"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..run.assembly import build_agent, build_envs
from ..run.evaluation import evaluate
from ..run.folder import RunFolder
from ..run.settings import RunSettings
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
    checkpoint = RunFolder(run_dir).load_checkpoint()
    trained, success = RunSettings.from_config(checkpoint["config"]), {}
    for backend in ("kernel", "reference"):
        env, evaluation = (
            replace(trained.env, backend=backend),
            replace(trained.eval, episodes=episodes),
        )
        settings = replace(trained, env=env, eval=evaluation)
        with closing(build_envs(settings, 1, 0)) as envs:
            agent = build_agent(settings, envs)
            agent.load_state_dict(checkpoint["agent"])
            success[f"success_{backend}"] = evaluate(agent, settings, seed=1).success
    return success
