"""The training loop and its books."""

import math
import shlex
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from torch import Tensor

from ...agents.agent import Agent
from ..config.settings import RunSettings
from ..tracking.loggers import Trackers
from .assembly import env_seed
from .display import ProgressDisplay
from .episodes import EpisodeLog
from .evaluation import evaluate
from .folder import RunFolder
from .machine import hardware, package_versions, peak_memory_mb
from .pictures import draw_curve, record_gif
from .signals import RunInterrupted, StopRequest

SOLVED = 0.9


@dataclass
class RunProgress:
    """How far a run has come. The `eval_` figures are of the evaluation at `evaluated_at` steps."""

    env_steps: int = 0
    rows: int = 0
    train_seconds: float = 0.0
    wall_seconds: float = 0.0
    solved_at_steps: int | None = None
    solved_at_seconds: float | None = None
    evaluated_at: int = 0
    eval_episodes: int = 0
    eval_return: float | None = None
    eval_success: float | None = None
    unlogged_row: dict[str, Any] | None = None  # while it waits for the last evaluation

    def reached_goal(self, settings: RunSettings) -> bool:
        return (self.eval_success or 0) >= (settings.stop_at_success or math.inf)

    def is_over(self, settings: RunSettings) -> bool:
        is_spent = self.env_steps >= settings.total_steps
        return self.evaluated_at == self.env_steps and (is_spent or self.reached_goal(settings))


class Run:
    """Trains `agent` into a claimed folder.

    Args:
        started: The `time.monotonic()` that this process's wall time counts from.
    """

    def __init__(
        self, settings: RunSettings, agent: Agent, folder: RunFolder, started: float
    ) -> None:
        self.settings, self.agent, self.folder = settings, agent, folder
        self.envs = agent.envs
        self.episodes = EpisodeLog(self.envs)
        self.progress = RunProgress()
        self._started = started

    def restore(self, checkpoint: Mapping[str, Any]) -> None:
        """Go back to a checkpoint of this run."""
        if self.agent.reward is not None:
            self.agent.reward.load_state_dict(checkpoint["reward"])
        self.agent.load_state_dict(checkpoint["agent"])
        self.episodes.load_state_dict(checkpoint["episodes"], self.agent.resumed_episodes)
        self.progress = RunProgress(**checkpoint["progress"])
        self._started -= self.progress.wall_seconds

    def train(self, trackers: Trackers) -> None:
        """Train until the budget or the goal is reached. Saves first, last and in between."""
        settings = self.settings
        with (
            StopRequest() as stop,
            ProgressDisplay(settings.title, settings.total_steps) as display,
        ):
            saved_at = self._save_first()
            while not (self.progress.is_over(settings) or stop.signal_number):
                if time.monotonic() - saved_at >= settings.checkpoint_every_seconds:
                    saved_at = self._save()
                row = self._with_evaluation(self.progress.unlogged_row or self._update())
                self.folder.log(row)
                self.progress.rows, self.progress.unlogged_row = self.progress.rows + 1, None
                trackers.log(row)
                try:
                    display.show(row)
                except (OSError, SystemExit):  # the terminal is gone; rich exits on a closed pipe
                    self._save()
                    raise
            self._save()
        if stop.signal_number:
            command = shlex.join(["wanderlust", "resume", str(self.folder.path)])
            message = f"Saved at {self.progress.env_steps:,} steps. To go on: {command}"
            raise RunInterrupted(message, stop.signal_number)

    def finish(self, trackers: Trackers) -> dict[str, Any]:
        """Write the pictures and the result."""
        settings, progress, folder = self.settings, self.progress, self.folder
        result = {
            "env_id": settings.env.id,
            "backend": self.envs.metadata.get("backend"),
            "agent": settings.agent["name"],
            "reward": settings.reward["name"],
            "seed": settings.seed,
            "env_steps": progress.env_steps,
            "train_seconds": progress.train_seconds,
            "steps_per_second": progress.env_steps / progress.train_seconds,
            "eval_episodes": progress.eval_episodes,
            "final_return": progress.eval_return,
            "final_success": progress.eval_success,
            "solved_at_steps": progress.solved_at_steps,
            "solved_at_seconds": progress.solved_at_seconds,
            "env_metrics": self._suite_metrics(),
            "versions": package_versions(),
            "hardware": hardware(settings.device),
        }
        try:
            folder.save_file("curve.png", draw_curve(folder.read_rows(), settings.title))
            if settings.gif and self._can_film():
                film = record_gif(self.agent, settings, env_seed(settings.seed, 0))
                folder.save_file("agent.gif", film)
        finally:  # a picture that fails must not cost the result
            result["wall_seconds"] = time.monotonic() - self._started
            result["peak_memory_mb"] = peak_memory_mb()
            folder.save_result(result)
        trackers.log_result(result, folder.path / "agent.gif")
        return result

    def _save_first(self) -> float:
        """The folder takes on new settings only once a checkpoint holds them. Returns the time."""
        try:
            saved_at = self._save()
        except OSError as error:
            if self.progress.env_steps:
                error.add_note(
                    "The run is as it was: give any changes again, such as "
                    f"total_steps={self.settings.total_steps}."
                )
            raise
        self.folder.shelve_result()
        self.folder.save_config(asdict(self.settings))
        return saved_at

    def _can_film(self) -> bool:
        metadata = self.agent.envs.metadata
        if metadata.get("backend") == "kernel":
            return "rgb_array" in metadata["render_modes"]
        return "MiniGrid-" in self.settings.env.id

    def _save(self) -> float:
        """Write a checkpoint, but never a broken one over a good one. Returns the time."""
        agent = self.agent.state_dict()
        reward = self.agent.reward and self.agent.reward.state_dict()
        _refuse_nan(self.agent.name, self.agent.policy.state_dict())
        _refuse_nan("The reward", reward["lifelong"] if reward else {})
        self.progress.wall_seconds = time.monotonic() - self._started
        books = {"progress": asdict(self.progress), "episodes": self.episodes.state_dict()}
        self.folder.save_checkpoint(
            {"config": asdict(self.settings), **books, "agent": agent, "reward": reward}
        )
        return time.monotonic()

    def _update(self) -> dict[str, Any]:
        """One rollout and what is learnt from it, as a row of metrics.csv."""
        progress, total_steps, began = self.progress, self.settings.total_steps, time.perf_counter()
        remaining = math.ceil((total_steps - progress.env_steps) / self.envs.num_envs)
        steps = min(remaining, self.agent.rollout_steps)
        batch, bonus, metrics = self.agent.advance(steps)
        raw_bonuses = self.agent.reward.take_raw_means() if self.agent.reward else {}
        self.episodes.record(batch)
        progress.env_steps += int(batch.valid.sum())
        progress.train_seconds += time.perf_counter() - began
        return {
            "env_steps": progress.env_steps,
            "train_seconds": progress.train_seconds,
            "steps_per_second": progress.env_steps / progress.train_seconds,
            **self.episodes.summary(),
            "eval_return": None,
            "eval_success": None,
            "peak_memory_mb": peak_memory_mb(),
            "bonus_mean": float(bonus.mean()),
            "bonus_std": float(bonus.std(correction=0)),
            **{f"bonus/{label}": mean for label, mean in raw_bonuses.items()},
            **metrics,
            **{f"env/{name}": float(value) for name, value in self._suite_metrics().items()},
        }

    def _with_evaluation(self, row: dict[str, Any]) -> dict[str, Any]:
        progress = self.progress
        if progress.env_steps >= self.settings.total_steps:
            progress.unlogged_row = row
            self._save()  # the last evaluation can be long, and must not put the training at risk
        elif not self._is_near_goal(row["success"]):
            return row
        self._evaluate()
        return row | {"eval_return": progress.eval_return, "eval_success": progress.eval_success}

    def _suite_metrics(self) -> dict[str, float]:
        """A suite's own measures over this process's training steps, such as Crafter's score."""
        return getattr(self.envs, "metrics", dict)()

    def _is_near_goal(self, success: float | None) -> bool:
        progress = self.progress
        unsolved = SOLVED if progress.solved_at_steps is None else math.inf
        goal = min(unsolved, self.settings.stop_at_success or math.inf)
        is_due = progress.env_steps - progress.evaluated_at >= self.settings.eval.every_steps
        return is_due and (success or 0) >= self.agent.evaluate_from * goal

    def _evaluate(self) -> None:
        progress = self.progress
        seed = env_seed(self.settings.seed, progress.env_steps)
        evaluation = evaluate(self.agent, self.settings, seed)
        progress.evaluated_at, progress.eval_episodes = progress.env_steps, evaluation.episodes
        progress.eval_return, progress.eval_success = evaluation.mean_return, evaluation.success
        if progress.solved_at_steps is None and (evaluation.success or 0) >= SOLVED:
            progress.solved_at_steps = progress.env_steps
            progress.solved_at_seconds = progress.train_seconds


def _refuse_nan(owner: str, state: Mapping[str, Any]) -> None:
    # The last optimiser step of an update can ruin a network while its loss was still finite.
    for name, value in state.items():
        if isinstance(value, Tensor) and value.isnan().any():
            raise FloatingPointError(f"{owner}'s {name} became NaN. Try a lower lr.")
