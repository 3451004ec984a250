"""Starts and resumes runs."""

import os
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import asdict
from typing import Any

from ...agents.agent import Agent
from ...core.torch_state import own_torch_state
from ...intrinsic.method import link_copy
from ..config.settings import RunSettings
from ..config.user_code import import_user_code
from ..motif.training import fit_motifs
from ..tracking.loggers import Trackers, require_trackers
from ..tracking.trackers import TrackedRun
from .assembly import build_agent, build_envs, build_evaluation_envs, env_seed
from .captions import collect_captions
from .display import summary
from .folder import RunFolder
from .loop import Run, RunProgress
from .machine import using_threads
from .stored import fitting, start_from, stored_settings
from .success import has_goal

# What a resumed run can change: how long it trains, and where and how it is run and watched.
BUDGET_KEYS = ("total_steps", "stop_at_success")
OPERATING_KEYS = ("checkpoint_every_seconds", "device", "threads", "imports", "gif", "logger")
RESUME_KEYS = (*BUDGET_KEYS, *OPERATING_KEYS, "reward.model.url", "reward.max_queries")


def train(config: Mapping[str, Any], started: float | None = None) -> dict[str, Any]:
    """Run `config` and return its result. Nothing is written until all parts are built.

    Args:
        started: The `time.monotonic()` that wall time counts from.
    """
    started = started or time.monotonic()
    with ExitStack() as stack:
        settings, agent = _new_agent(config, stack)
        creating = RunFolder.create(settings.run_dir, settings.label, asdict(settings))
        return _complete(Run(settings, agent, stack.enter_context(creating), started))


def resume(
    run_dir: os.PathLike[str] | str, changes: Mapping[str, Any], started: float | None = None
) -> dict[str, Any]:
    """Continue a run from its checkpoint, with `changes` to `RESUME_KEYS`. Returns its result."""
    folder = RunFolder(run_dir)
    folder.require_run()
    with folder.claim():
        return _resume(folder, changes, started or time.monotonic())


def train_or_resume(config: Mapping[str, Any]) -> dict[str, Any]:
    """Finish the run in the folder that a sweep has set aside for `config`, from where it is."""
    started, folder = time.monotonic(), RunFolder(config["run_dir"])
    with folder.claim(), folder.noting_errors(), ExitStack() as stack:
        if folder.has_begun:
            return _resume(folder, {key: config[key] for key in OPERATING_KEYS}, started)
        settings, agent = _new_agent(config, stack)
        folder.save_config(asdict(settings))
        return _complete(Run(settings, agent, folder, started))


def _new_agent(config: Mapping[str, Any], stack: ExitStack) -> tuple[RunSettings, Agent]:
    settings = RunSettings.from_config(config)
    require_trackers(settings.logger)
    import_user_code(settings.imports)
    settings = settings.with_agent_defaults()
    agent = _build(settings, env_seed(settings.seed), stack)
    if agent.reward is not None:
        settings = settings.with_reward_defaults(agent.reward.options)
    _begin(settings, agent)
    return settings, agent


def _begin(settings: RunSettings, agent: Agent) -> None:
    """What a run does once, before its first step. From then on its checkpoint holds it."""
    if agent.reward is not None:
        fit_motifs(settings, agent.reward, collect_captions)
    start_from(settings, agent)


def _resume(folder: RunFolder, changes: Mapping[str, Any], started: float) -> dict[str, Any]:
    checkpoint = folder.load_checkpoint() if folder.has_begun else None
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
    require_trackers(settings.logger)

    with ExitStack() as stack:
        occasion = (progress.env_steps, 1) if progress.env_steps else ()
        agent = _build(settings, env_seed(settings.seed, *occasion), stack)
        run = Run(settings, agent, folder, started)
        if checkpoint is None:
            _begin(settings, agent)
        else:
            with fitting(folder):
                run.restore(checkpoint)
            del checkpoint
        print(f"Resuming at {progress.env_steps:,} steps.")
        if progress.env_steps and not agent.resumed_episodes:
            print("This environment cannot be saved: episodes restart, with empty episodic memory.")
        run.progress.rows = folder.keep_rows(progress.rows, progress.env_steps)
        return _complete(run)


def _build(settings: RunSettings, seed: int, stack: ExitStack) -> Agent:
    """The agent on its environments. `stack` closes them, and restores torch's settings."""
    stack.enter_context(using_threads(settings.threads))
    stack.enter_context(own_torch_state())
    envs = stack.enter_context(closing(build_envs(settings, settings.env.num_envs, seed)))
    agent = build_agent(settings, envs)
    # A throwaway update, so that compiling and late errors come before the run's clock.
    with closing(build_evaluation_envs(settings, 1, settings.seed)) as spare:
        throwaway = build_agent(settings, spare, small=True)
        if throwaway.reward and agent.reward:
            link_copy(throwaway.reward.method, agent.reward.method)
        throwaway.advance(2)
        if settings.stop_at_success is not None and not has_goal(spare, settings.eval.max_steps):
            raise ValueError(
                f"stop_at_success needs a task with a goal; {settings.env.id} has none. Your own "
                'environment states one by info["is_success"] on the last step of every episode.'
            )
    return agent


def _complete(run: Run) -> dict[str, Any]:
    settings, folder = run.settings, run.folder
    tracked = TrackedRun(folder.path, settings.label, asdict(settings), run.progress.env_steps)
    with folder.noting_errors(), Trackers(settings.logger, tracked) as trackers:
        try:
            run.train(trackers)
        except (FloatingPointError, OSError) as error:
            if folder.checkpoint_file.exists():
                error.add_note(f"The last good checkpoint stays in {folder.path}.")
            raise
        result = run.finish(trackers)
    print(summary(result, folder.path))
    return result
