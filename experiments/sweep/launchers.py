"""Runs jobs where `hydra/launcher` says: in turn, side by side, or through a plugin.

The plugins for joblib and submitit only supply their settings. Their own `launch` gives up on all
jobs when one process dies, and kills runs on Ctrl-C before they have saved, so those two libraries
are called from here.
"""

import os
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Any

from hydra.core.plugins import Plugins
from omegaconf import DictConfig, OmegaConf

from ...core.extras import import_extra
from ...core.machine import available_cores
from ...core.options import Width, checked
from ..config.grammar import as_override
from ..run.machine import MAX_DEFAULT_THREADS, default_threads
from ..run.signals import StopRequest
from .job import (
    Job,
    Requeueable,
    note_failure,
    raise_interrupt,
    run_job,
    start_fork_server,
    train_here,
)
from .plan import Plan

MAX_ARRAY = 1000  # what SLURM allows by default
REQUEUES = 100
LOCAL_MINUTES = 525_600
POLL_SECONDS = 0.2
# submitit takes these by their plain names, and the others with the executor's name in front.
SHARED_OPTIONS = {
    *("timeout_min", "cpus_per_task", "gpus_per_node", "tasks_per_node"),
    *("mem_gb", "nodes", "name", "stderr_to_stdout"),
}


class InTurn:
    """Hydra's default: one run after another, with its output on the terminal."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        """Takes its node of Hydra's config as the others do, but has nothing to set."""

    def run(self, jobs: list[Job], batch_size: int, stop: StopRequest) -> Iterator[Job]:
        """Yield each job once it has ended.

        Args:
            batch_size: Counts finished jobs too, so that a run that resumes keeps its threads.
        """
        method = start_fork_server()
        for job in jobs:
            if not stop.signal_number:
                run_job(replace(job, writes_log=False), stop, method)
                yield job


class Joblib(InTurn):
    """`n_jobs` runs at a time, each on its share of the cores."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.joblib = import_extra("joblib", "sweep", "hydra/launcher=joblib")
        self.n_jobs = self.joblib.effective_n_jobs(options["n_jobs"])

    def run(self, jobs: list[Job], batch_size: int, stop: StopRequest) -> Iterator[Job]:
        method, parallel = start_fork_server(), min(self.n_jobs, batch_size)
        shares: SimpleQueue[list[int] | None] = SimpleQueue()
        for cores in core_shares(parallel):
            shares.put(cores)

        def run_one(job: Job) -> Job | None:
            if stop.signal_number:
                return None
            cores = shares.get()
            try:
                pinned = None if job.config["threads"] else cores
                run_job(_with_threads(job, _thread_share(parallel)), stop, method, pinned)
            finally:
                shares.put(cores)
            return job

        # Threads suffice, since each only watches its run's process.
        pool = self.joblib.Parallel(
            parallel, backend="threading", batch_size=1, return_as="generator_unordered"
        )
        yield from filter(None, pool(map(self.joblib.delayed(run_one), jobs)))


class Slurm(InTurn):
    """One job array. It goes on when the command is stopped."""

    cluster = "slurm"

    def __init__(self, options: Mapping[str, Any]) -> None:
        submitit = import_extra("submitit", "sweep", f"hydra/launcher=submitit_{self.cluster}")
        options = {name: value for name, value in options.items() if name != "_target_"}
        if options["tasks_per_node"] != 1 or options["nodes"] != 1:
            raise ValueError("A run is one task on one node: tasks_per_node and nodes must be 1.")
        self.cores = checked("cpus_per_task", options["cpus_per_task"] or 1, Width)
        folder, requeues = options.pop("submitit_folder"), options.pop("max_num_timeout", None)
        if "%" in folder.removesuffix("%j") and folder.endswith(".submitit/%j"):
            raise ValueError("submitit reads '%' in a path as a pattern. Choose another run_dir.")
        limit = {} if requeues is None else {"slurm_max_num_timeout": requeues}
        try:
            self.executor = submitit.AutoExecutor(folder, self.cluster, **limit)
        except RuntimeError as error:
            raise ValueError(f"SLURM is not available here. {error}") from error
        named = {k if k in SHARED_OPTIONS else f"slurm_{k}": v for k, v in options.items()}
        self.executor.update_parameters(**named)
        self.refusal = submitit.core.utils.FailedJobError

    def run(self, jobs: list[Job], batch_size: int, stop: StopRequest) -> Iterator[Job]:
        waiting = [_with_threads(job, self._threads(batch_size)) for job in jobs]
        running: dict[Any, Job] = {}
        while (waiting or running) and not stop.signal_number:
            if waiting and (room := self._room(len(running))):
                running |= zip(self._submit(waiting[:room]), waiting[:room], strict=True)
                del waiting[:room]
            time.sleep(POLL_SECONDS)
            for submitted in [submitted for submitted in running if submitted.done()]:
                job = running.pop(submitted)
                if not stop.signal_number and (error := submitted.exception()):
                    note_failure(job, _lost(submitted, error))
                yield job
        if running:
            self._leave(list(running))

    def _threads(self, batch_size: int) -> int:
        return min(self.cores, MAX_DEFAULT_THREADS)

    def _room(self, running: int) -> int:
        return 0 if running else MAX_ARRAY

    def _submit(self, jobs: list[Job]) -> list[Any]:
        try:
            submitted = self.executor.map_array(Requeueable(), jobs)
        except self.refusal as error:
            raise ValueError(f"SLURM refused the jobs: {error}") from error
        if self.cluster == "slurm":
            print(f"Submitted as SLURM job {_array_id(submitted[0])}.", flush=True)
        return submitted

    def _leave(self, submitted: list[Any]) -> None:
        print(f"The SLURM jobs go on. `scancel {_array_id(submitted[0])}` stops them.")


class SubmititLocal(Slurm):
    """The same path without a cluster. submitit itself would start all jobs at once."""

    cluster = "local"

    def _threads(self, batch_size: int) -> int:
        return _thread_share(min(self._room(0), batch_size))

    def _room(self, running: int) -> int:
        return max(1, available_cores() // self.cores) - running

    def _leave(self, submitted: list[Any]) -> None:
        for job in submitted:
            job.cancel()


class Plugin(InTurn):
    """Any other launcher. It gets the jobs as from any Hydra app, and chooses their processes."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.launched = plan, 0

    def run(self, jobs: list[Job], batch_size: int, stop: StopRequest) -> Iterator[Job]:
        task = partial(_train_in_plugin, {str(job.path): job for job in jobs})
        plugin = Plugins.instance().instantiate_launcher(self.plan.context, task, self.plan.config)
        with StopRequest(handler=raise_interrupt):  # only an exception stops a plugin
            ended = plugin.launch(list(map(_plugin_overrides, jobs)), self.launched)
        self.launched += len(jobs)
        for job, end in zip(jobs, ended, strict=False):  # a queue may return before its jobs end
            if isinstance(end._return_value, Exception):
                note_failure(job, end._return_value)
            yield job


LAUNCHERS = {
    "basic_launcher.BasicLauncher": InTurn,
    "joblib_launcher.JoblibLauncher": Joblib,
    "submitit_launcher.SlurmLauncher": Slurm,
    "submitit_launcher.LocalLauncher": SubmititLocal,
}


def make_launcher(plan: Plan) -> InTurn:
    """The launcher that the node `hydra.launcher` stands for."""
    node, stated = plan.config.hydra.launcher, plan.stated
    kind = LAUNCHERS.get(".".join(node._target_.split(".")[-2:]))
    if kind is None:
        return Plugin(plan)
    options: Any = OmegaConf.to_container(node, resolve=True)
    # The plugin's defaults suit jobs that cannot resume, and that end within an hour.
    if options.get("max_num_timeout") == 0 and "hydra.launcher.max_num_timeout" not in stated:
        options["max_num_timeout"] = REQUEUES
    if kind is SubmititLocal and "hydra.launcher.timeout_min" not in stated:
        options["timeout_min"] = LOCAL_MINUTES
    return kind(options)


def core_shares(parallel: int) -> list[list[int] | None]:
    """Cores for each of `parallel` runs, which also bounds their environments' workers."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if not 1 < parallel <= len(cores):
        return [None] * parallel
    return [cores[slot::parallel] for slot in range(parallel)]


def _plugin_overrides(job: Job) -> list[str]:
    """Hydra makes an output folder for each job. Here it is the run's."""
    place = {
        "run_dir": job.path,
        "hydra.sweep.dir": job.path.parent,
        "hydra.sweep.subdir": job.path.name,
        "hydra.job.chdir": False,
    }
    return [*job.overrides, *(f"{key}={as_override(value)}" for key, value in place.items())]


def _train_in_plugin(jobs: Mapping[str, Job], config: DictConfig) -> None:
    train_here(jobs[config.run_dir])


def _thread_share(parallel: int) -> int:
    return min(default_threads(), max(1, available_cores() // parallel))


def _with_threads(job: Job, threads: int) -> Job:
    return replace(job, config={**job.config, "threads": job.config["threads"] or threads})


def _array_id(submitted: Any) -> str:
    return submitted.job_id.partition("_")[0]


def _lost(submitted: Any, cause: Exception) -> Exception:
    error = ChildProcessError(
        f"Job {submitted.job_id} ended early ({submitted.state}). See {submitted.paths.folder}."
    )
    error.__cause__ = cause
    return error
