"""The first, and usually the only, process of a run: it keeps the folder and shows progress."""

import shlex
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from ...agents.agent import Agent
from ..config.rewards import reward_label, reward_variant
from ..config.settings import RunSettings
from ..tracking.loggers import Trackers
from .assembly import env_seed
from .display import ProgressDisplay
from .film import record_gif
from .folder import RunFolder
from .health import health_report
from .loop import Ending, Row, Training
from .machine import hardware, package_versions
from .paths import draw_paths, has_paths
from .pictures import draw_curve
from .signals import RunInterrupted, StopRequest

Callback = Callable[[Row], object]


class Run(Training):
    """Trains `agent` into a claimed folder.

    Args:
        started: The `time.monotonic()` that this process's wall time counts from.
        callback: Gets each row once it is logged, and ends the run by returning False.
    """

    def __init__(
        self,
        settings: RunSettings,
        agent: Agent,
        folder: RunFolder,
        started: float,
        callback: Callback | None = None,
    ) -> None:
        super().__init__(settings, agent)
        self.folder = folder
        self._started, self._callback = started, callback
        self._watchers: list[Callable[[Row], None]] = []
        self._is_called_off = False
        self._failure: BaseException | None = None  # of a watcher; raised once the run has saved

    def restore(self, checkpoint: Mapping[str, Any]) -> None:
        super().restore(checkpoint)
        self._started -= self.progress.wall_seconds

    def train(self, trackers: Trackers) -> None:
        """Train until the budget or the goal is reached. Saves first, last and in between."""
        with (
            StopRequest() as stop,
            ProgressDisplay(self.settings.title, self.settings.total_steps) as display,
        ):
            self._watchers = [trackers.log, display.show, self._call_back]
            self._save_first()
            self._loop(stop)
        if self._failure is not None:
            raise self._failure
        if stop.signal_number:
            command = shlex.join(["wanderlust", "resume", str(self.folder.path)])
            message = f"Saved at {self.progress.env_steps:,} steps. To go on: {command}"
            raise RunInterrupted(message, stop.signal_number)

    def finish(self, trackers: Trackers) -> dict[str, Any]:
        """Write the pictures and the result."""
        settings, folder, result = self.settings, self.folder, self._result()
        try:
            folder.save_file("curve.png", draw_curve(folder.read_rows(), settings.title))
            if settings.gif and self._can_film():
                film = record_gif(self.agent, settings, env_seed(settings.seed, 0))
                folder.save_file("agent.gif", film)
            if settings.gif and has_paths(self.agent, settings):
                paths = draw_paths(self.agent, settings, env_seed(settings.seed, 0))
                folder.save_file("paths.png", paths)
        finally:  # a picture that fails must not cost the result
            result["wall_seconds"] = time.monotonic() - self._started
            result["peak_memory_mb"] = self.books.peak_memory_mb()
            folder.save_result(result)
        trackers.log_result(result, folder.path / "agent.gif")
        return result

    def _result(self) -> dict[str, Any]:
        settings, progress = self.settings, self.progress
        return {
            "env_id": settings.env.id,
            "backend": self.agent.envs.metadata.get("backend"),
            "agent": settings.agent["name"],
            "reward": settings.reward["name"],
            "reward_variant": reward_variant(settings.reward),
            "reward_label": reward_label(settings.reward),
            "seed": settings.seed,
            "processes": settings.processes,
            "env_steps": progress.env_steps,
            "train_seconds": progress.train_seconds,
            "steps_per_second": progress.env_steps / progress.train_seconds,
            "eval_episodes": progress.eval_episodes,
            "final_return": progress.eval_return,
            "final_success": progress.eval_success,
            "solved_at_steps": progress.solved_at_steps,
            "solved_at_seconds": progress.solved_at_seconds,
            "env_metrics": self.books.env_metrics,
            "health": health_report(self.agent),
            "versions": package_versions(),
            "hardware": hardware(str(self.agent.device)),
        }

    def _report(self, row: Row) -> None:
        self.folder.log(row)
        try:
            for watcher in self._watchers:
                watcher(row)
        except (Exception, SystemExit) as error:  # noqa: BLE001 (rich exits on a closed pipe)
            self._failure = error

    def _call_back(self, row: Row) -> None:
        answer = self._callback(dict(row)) if self._callback else None
        self._is_called_off = answer is not None and not answer

    def _ending(self) -> Ending | None:
        if self._failure is not None:
            return "save"
        return "evaluate" if self._is_called_off else None

    def _write(self, checkpoint: Row) -> None:
        self.progress.wall_seconds = time.monotonic() - self._started
        self.folder.save_checkpoint({**checkpoint, "progress": asdict(self.progress)})

    def _save_first(self) -> None:
        """The folder takes on new settings only once a checkpoint holds them."""
        try:
            self._save()
        except OSError as error:
            if self.progress.env_steps:
                error.add_note(
                    "The run is as it was: give any changes again, such as "
                    f"total_steps={self.settings.total_steps}."
                )
            raise
        self.folder.shelve_result()
        self.folder.save_config(asdict(self.settings))

    def _can_film(self) -> bool:
        metadata = self.agent.envs.metadata
        if metadata.get("backend") == "kernel":
            return "rgb_array" in metadata["render_modes"]
        return "MiniGrid-" in self.settings.env.id
