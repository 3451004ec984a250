"""Weights & Biases and TensorBoard. Each package is imported only when a run uses it."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

import yaml

from ...core.files import write_atomically

UPLOAD_SECONDS = 300  # then wandb stops waiting for a lost network; its records stay on disk

Scalars = Mapping[str, float]
Ending = Literal["finished", "interrupted", "failed"]


@dataclass(frozen=True)
class TrackedRun:
    """What a tracker is told of a run. `env_steps` is where this process takes it up."""

    path: Path
    name: str
    config: dict[str, Any]
    env_steps: int


class Tracker(Protocol):
    def log(self, env_steps: int, scalars: Scalars) -> None: ...
    def log_result(self, env_steps: int, scalars: Scalars, video: Path | None) -> None: ...
    def close(self, ending: Ending) -> None: ...


class Wandb:
    """One wandb run for each run folder, however often it is resumed."""

    def __init__(
        self,
        run: TrackedRun,
        /,
        project: str | None = None,
        entity: str | None = None,
        group: str | None = None,
        mode: Literal["online", "offline", "disabled"] | None = None,
    ) -> None:
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")  # even offline, it calls home
        import wandb

        id_file = run.path / "wandb" / "id.txt"
        if not id_file.exists():
            id_file.parent.mkdir(exist_ok=True)
            write_atomically(id_file, secrets.token_hex(8).encode())
        limits: dict[str, Any] = {}
        if "finish_timeout" in wandb.Settings.model_fields:
            limits["finish_timeout"] = UPLOAD_SECONDS
        self._run = wandb.init(
            id=id_file.read_text(encoding="utf-8").strip(),
            resume="allow",
            reinit="create_new",  # a caller's own wandb run goes on beside this one
            dir=run.path,
            name=run.name,
            project=str(project or os.environ.get("WANDB_PROJECT") or "wanderlust"),
            entity=None if entity is None else str(entity),
            group=None if group is None else str(group),
            mode=mode,
            settings=wandb.Settings(console="off", quiet=True, **limits),
        )
        self._run.config.update(run.config, allow_val_change=True)

    def log(self, env_steps: int, scalars: Scalars) -> None:
        # After a crash, the server already has the rows that followed the checkpoint.
        if env_steps >= self._run.step:
            self._run.log(dict(scalars), step=env_steps, commit=True)

    def log_result(self, env_steps: int, scalars: Scalars, video: Path | None) -> None:
        import wandb

        self._run.summary.update(dict(scalars))
        if video is not None:
            self._run.log({"video": wandb.Video(str(video), format="gif")})

    def close(self, ending: Ending) -> None:
        if ending == "interrupted":
            self._run.mark_preempting()  # or the exit code would show it as failed
        self._run.finish(exit_code=0 if ending == "finished" else 1)


class TensorBoard:
    """Events in the run folder's tensorboard/."""

    def __init__(self, run: TrackedRun, /) -> None:
        from torch.utils.tensorboard import SummaryWriter

        # Hides what a crashed run logged after its checkpoint.
        purge_step = run.env_steps + 1
        self._writer = SummaryWriter(str(run.path / "tensorboard"), purge_step=purge_step)
        text = yaml.safe_dump(run.config, sort_keys=False)
        self._writer.add_text("config", f"```yaml\n{text}```", run.env_steps)

    def log(self, env_steps: int, scalars: Scalars) -> None:
        for name, value in scalars.items():
            self._writer.add_scalar(name, value, env_steps)
        self._writer.flush()

    def log_result(self, env_steps: int, scalars: Scalars, video: Path | None) -> None:
        self.log(env_steps, {f"result/{name}": value for name, value in scalars.items()})

    def close(self, ending: Ending) -> None:
        self._writer.close()


# Each name is also that of the package, and of the extra that installs it.
TRACKERS = {"wandb": Wandb, "tensorboard": TensorBoard}
