"""Starts and resumes runs."""

import os
import sys
import time
from collections.abc import Mapping
from contextlib import ExitStack, nullcontext
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from ...agents.agent import Agent
from ..config.settings import RunSettings
from ..config.user_code import import_user_code
from ..folders import refuse_if_used
from ..tracking.loggers import Trackers, require_trackers
from ..tracking.trackers import TrackedRun
from .display import summary
from .folder import RunFolder
from .heartbeat import Heartbeat
from .lead import Callback, Run
from .preparation import new_agent, resumed_agent
from .pretraining import pretrained
from .progress import RunProgress
from .stored import fitting, stored_settings
from .team import Place, launched_place
from .together import follow, lead

# What a resumed run can change: how long it trains, and where and how it is run and watched.
BUDGET_KEYS = ("total_steps", "stop_at_success")
OPERATING_KEYS = ("checkpoint_every_seconds", "device", "threads", "imports", "gif", "logger")
RESUME_KEYS = (*BUDGET_KEYS, *OPERATING_KEYS, "reward.model.url", "reward.max_queries")

Result = dict[str, Any]


class _Stored(NamedTuple):
    """A run that is to be resumed. It has no checkpoint if it died before its first step."""

    settings: RunSettings
    progress: RunProgress
    checkpoint: dict[str, Any] | None
    is_finished: bool


def train(
    config: Mapping[str, Any], started: float | None = None, callback: Callback | None = None
) -> Result:
    """Run `config` and return its result. Nothing is written until all parts are built.

    Args:
        started: The `time.monotonic()` that wall time counts from.
    """
    started, settings = started or time.monotonic(), _new_settings(config)
    if settings.processes > 1 and (place := launched_place()) and place.rank:
        return follow(settings, None, place)
    if settings.pretrain and settings.run_dir is not None:
        refuse_if_used(RunFolder(settings.run_dir).path)
    with ExitStack() as stack:
        heartbeat = lead(settings, None, stack)
        settings, agent = _new_agent(settings, stack)
        folder = stack.enter_context(
            RunFolder.create(settings.run_dir, settings.label, asdict(settings))
        )
        return _complete(Run(settings, agent, folder, started, callback), heartbeat)


def resume(
    run_dir: os.PathLike[str] | str,
    changes: Mapping[str, Any],
    started: float | None = None,
    callback: Callback | None = None,
) -> Result:
    """Continue a run from its checkpoint, with `changes` to `RESUME_KEYS`. Returns its result."""
    folder, place = RunFolder(run_dir), launched_place()
    folder.require_run()
    if place and place.rank:
        settings, _, _, is_finished = _stored(folder, changes)
        if settings.processes > 1 and is_finished:
            return folder.load_result()
        if settings.processes > 1:
            return follow(settings, folder if folder.has_begun else None, place)
    with folder.claim():
        return _resume(folder, changes, started or time.monotonic(), callback)


def train_or_resume(config: Mapping[str, Any]) -> Result:
    """Finish the run in the folder that a sweep has set aside for `config`, from where it is."""
    started, folder = time.monotonic(), RunFolder(config["run_dir"])
    with folder.claim(), folder.noting_errors(), ExitStack() as stack:
        if config.get("processes", 1) > 1 and launched_place():
            raise ValueError("A sweep starts its runs' processes itself. Use no torchrun or srun.")
        if folder.has_begun:
            return _resume(folder, {key: config[key] for key in OPERATING_KEYS}, started)
        settings = _new_settings(config)
        heartbeat = lead(settings, None, stack)
        settings, agent = _new_agent(settings, stack)
        folder.save_config(asdict(settings))
        return _complete(Run(settings, agent, folder, started), heartbeat)


def _new_settings(config: Mapping[str, Any]) -> RunSettings:
    settings = RunSettings.from_config(config)
    require_trackers(settings.logger)
    import_user_code(settings.imports)
    if settings.processes == 1 and "TORCHELASTIC_RUN_ID" in os.environ and launched_place():
        print("With processes=1, each of torchrun's processes is a run apart.", file=sys.stderr)
    return settings.with_agent_defaults()


def _new_agent(settings: RunSettings, stack: ExitStack) -> tuple[RunSettings, Agent]:
    """As `new_agent` for the first process, after any pretraining."""
    if not settings.pretrain:
        return new_agent(settings, _first(settings), stack)
    source = str(pretrained(settings, train_or_resume))
    pinned, agent = new_agent(replace(settings, init_from=source), _first(settings), stack)
    return replace(pinned, init_from=settings.init_from), agent


def _first(settings: RunSettings) -> Place:
    return Place(rank=0, size=settings.processes, local_rank=0)


def _stored(folder: RunFolder, changes: Mapping[str, Any]) -> _Stored:
    checkpoint = folder.load_checkpoint() if folder.has_begun else None
    config = checkpoint["config"] if checkpoint else folder.load_config()
    settings = stored_settings(config, changes, RESUME_KEYS)
    with fitting(folder):
        progress = RunProgress(**checkpoint["progress"]) if checkpoint else RunProgress()
    is_ending = progress.is_over(settings) or progress.unlogged_row is not None
    if not is_ending and settings.total_steps <= progress.env_steps:
        raise ValueError(f"total_steps must be above the {progress.env_steps:,} already taken.")
    is_finished = progress.is_over(settings) and folder.result_file.exists()
    return _Stored(settings, progress, checkpoint, is_finished)


def _resume(
    folder: RunFolder, changes: Mapping[str, Any], started: float, callback: Callback | None = None
) -> Result:
    settings, progress, checkpoint, is_finished = _stored(folder, changes)
    if is_finished:
        more = "stop_at_success=null and " if progress.reached_goal(settings) else ""
        print(f"{folder.path} is finished. To extend it, pass {more}a larger total_steps.")
        return folder.load_result()
    require_trackers(settings.logger)

    with ExitStack() as stack:
        heartbeat = lead(settings, folder if checkpoint else None, stack)
        if checkpoint is None:
            run = Run(*_new_agent(settings, stack), folder, started, callback)
        else:
            agent = resumed_agent(settings, progress.env_steps, _first(settings), stack)
            run = Run(settings, agent, folder, started, callback)
            with fitting(folder):
                run.restore(checkpoint)
            del checkpoint
        print(f"Resuming at {progress.env_steps:,} steps.")
        if progress.env_steps and not run.agent.resumed_episodes:
            print("This environment cannot be saved: episodes restart, with empty episodic memory.")
        run.progress.rows = folder.keep_rows(progress.rows, progress.env_steps)
        return _complete(run, heartbeat)


def _complete(run: Run, heartbeat: Heartbeat | None) -> Result:
    settings, folder = run.settings, run.folder
    tracked = TrackedRun(folder.path, settings.label, asdict(settings), run.progress.env_steps)
    with folder.noting_errors(), Trackers(settings.logger, tracked) as trackers:
        try:
            with heartbeat.explaining() if heartbeat else nullcontext():
                run.train(trackers)
        except (FloatingPointError, OSError) as error:
            if folder.checkpoint_file.exists():
                error.add_note(f"The last good checkpoint stays in {folder.path}.")
            raise
        result = run.finish(trackers)
    print(summary(result, folder.path))
    return run.ranks.gather_objects(result)[0]
