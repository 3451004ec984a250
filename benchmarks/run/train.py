"""Starts and resumes runs."""

import os
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import asdict
from typing import Any

import torch

from ...agents.agent import Agent
from .assembly import build_agent, build_envs, build_evaluation_envs, env_seed
from .display import summary
from .folder import RunFolder
from .loop import Run, RunProgress
from .machine import default_threads
from .settings import RunSettings, import_user_code
from .stored import fitting, start_from, stored_settings

RESUME_KEYS = (
    "total_steps",
    "stop_at_success",
    "checkpoint_every_seconds",
    "device",
    "threads",
    "imports",
    "gif",
)


def train(config: Mapping[str, Any], started: float | None = None) -> dict[str, Any]:
    """Run `config` and return its result. Nothing is written until all parts are built.

    Args:
        started: The `time.monotonic()` that wall time counts from.
    """
    started = started or time.monotonic()
    settings = RunSettings.from_config(config)
    import_user_code(settings.imports)
    with ExitStack() as stack:
        agent = _build(settings, env_seed(settings.seed), stack)
        if agent.reward is not None:
            settings = settings.with_reward_defaults(agent.reward.options)
        start_from(settings, agent)
        folder = RunFolder.create(settings.run_dir, settings.label, asdict(settings))
        return _complete(Run(settings, agent, stack.enter_context(folder), started))


def resume(
    run_dir: os.PathLike[str] | str, changes: Mapping[str, Any], started: float | None = None
) -> dict[str, Any]:
    """Continue a run from its checkpoint, with `changes` to `RESUME_KEYS`. Returns its result."""
    started = started or time.monotonic()
    folder = RunFolder(run_dir)
    folder.require_run()
    with ExitStack() as stack:
        stack.enter_context(folder.claim())
        has_begun = folder.checkpoint_file.exists() or folder.metrics_file.exists()
        checkpoint = folder.load_checkpoint() if has_begun else None
        config = checkpoint["config"] if checkpoint else folder.load_config()
        settings = stored_settings(config, changes, RESUME_KEYS)
        with fitting(folder):
            progress = RunProgress(**checkpoint["progress"]) if checkpoint else RunProgress()
        if progress.is_over(settings) and folder.result_file.exists():
            more = "stop_at_success=null and " if progress.reached_goal(settings) else ""
            print(f"{folder.path} is finished. To extend it, pass {more}a larger total_steps.")
            return folder.load_result()
        is_ending = progress.is_over(settings) or progress.unlogged_row is not None
        if not is_ending and settings.total_steps <= progress.env_steps:
            raise ValueError(f"total_steps must be above the {progress.env_steps:,} already taken.")

        occasion = (progress.env_steps, 1) if progress.env_steps else ()
        agent = _build(settings, env_seed(settings.seed, *occasion), stack)
        run = Run(settings, agent, folder, started)
        if checkpoint is None:
            start_from(settings, agent)
        else:
            with fitting(folder):
                run.restore(checkpoint)
            del checkpoint
        print(f"Resuming at {progress.env_steps:,} steps.")
        if progress.env_steps and not agent.runner.resumed_episodes:
            print("This environment cannot be saved: episodes restart, with empty episodic memory.")
        folder.keep_rows(progress.rows)
        folder.shelve_result()
        folder.save_config(asdict(settings))
        return _complete(run)


def _build(settings: RunSettings, seed: int, stack: ExitStack) -> Agent:
    """The agent on its environments, which close with `stack`."""
    torch.set_num_threads(settings.threads or default_threads())
    envs = stack.enter_context(closing(build_envs(settings, settings.env.num_envs, seed)))
    if settings.stop_at_success is not None and not envs.metadata.get("success"):
        raise ValueError(f"stop_at_success needs a task with a goal; {settings.env.id} has none.")
    # A throwaway update, so that compiling and late errors come before the run's clock.
    with closing(build_evaluation_envs(settings, 1, settings.seed)) as spare:
        build_agent(settings.with_small_buffer(), spare).advance(2)
    return build_agent(settings, envs)


def _complete(run: Run) -> dict[str, Any]:
    try:
        run.train()
    except (FloatingPointError, OSError) as error:
        error.add_note(f"The last good checkpoint stays in {run.folder.path}.")
        raise
    result = run.finish()
    print(summary(result, run.folder.path))
    return result
