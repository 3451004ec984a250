"""One run of a sweep in a process of its own, so that not even a crash reaches the others.

Only that process loads torch: on a cluster, the one that watches it stays small.
"""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import forkserver
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Literal

from ...core.processes import main_module_hidden
from ..run.signals import SIGNALS, RunInterrupted, StopRequest, explain_exit

PRELOADED = ["wanderlust.experiments.run.train"]
POLL_SECONDS = 0.1
# The settings that a folder is set aside for. A run adds to its config.yaml when it starts.
REQUEST = "job.yaml"

# Starting a process collects the exit codes of all others, which two threads must not do at once.
_exit_codes = threading.Lock()


@dataclass(frozen=True)
class Job:
    """A run's settings as they were when the sweep began, with its folder as `run_dir`.

    Attributes:
        title: The overrides that set it apart in its sweep.
        request: What its folder's `REQUEST` held then.
        variables: For its environment, on top of those that the watching process has.
        writes_log: Whether its output goes to log.txt in its folder.
        overrides: All of its own, for a launcher plugin to show.
    """

    config: dict[str, Any]
    title: str
    request: bytes
    variables: dict[str, str] = field(default_factory=dict)
    writes_log: bool = True
    overrides: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return Path(self.config["run_dir"])


class Requeueable:
    """What submitit runs. Warned of a time-out or pre-emption, it saves and then requeues."""

    def __call__(self, job: Job) -> None:
        import submitit

        warning = signal.Signals[f"SIG{submitit.JobEnvironment.USR_SIG}"]
        with StopRequest([*SIGNALS, warning]) as stop:
            run_job(job, stop, "spawn")
        if (job.path / "result.json").exists():
            return
        if warning in stop.received:
            signal.raise_signal(warning)  # submitit's own handler is back, and requeues
        elif stop.signal_number:
            # A result would tell the sweep that this job is over, though SLURM may requeue it.
            sys.exit(128 + stop.signal_number)

    def checkpoint(self, job: Job) -> Any:
        """The same call again: the run's folder holds its state."""
        import submitit

        return submitit.helpers.DelayedSubmission(self, job)


def start_fork_server() -> Literal["forkserver", "spawn"]:
    """Load torch once for all local jobs, where the system can. Returns how to start them."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return "spawn"
    forkserver.set_forkserver_preload(PRELOADED)
    # It inherits the deafness, and so outlives a signal to the whole group while the runs save.
    with StopRequest(handler=signal.SIG_IGN):
        forkserver.ensure_running()
    return "forkserver"


def run_job(job: Job, stop: StopRequest, method: str, cores: list[int] | None = None) -> None:
    """Return when the run has ended, or has saved after `stop`. Its folder tells which."""
    context: Any = multiprocessing.get_context(method)
    lifeline, our_end = context.Pipe(duplex=False)
    arguments = (job, {**os.environ, **job.variables}, cores, lifeline)
    process = context.Process(target=_work, args=arguments)
    with lifeline, our_end:
        with _exit_codes, main_module_hidden():  # `imports` says what a run needs
            process.start()
        while not wait([process.sentinel], POLL_SECONDS):
            if stop.signal_number:
                our_end.close()
    with _exit_codes:
        process.join()
    if process.exitcode and not stop.signal_number:
        _note_exit(job, process.exitcode)


def note_failure(job: Job, error: Exception) -> None:
    """Write the error.txt that the run's own process could not."""
    from ..folders import FolderBusy
    from ..run.folder import RunFolder

    folder = RunFolder(job.path)
    with suppress(FolderBusy), folder.claim():  # a run that another process has is not failed
        if folder.load_error() is None:
            folder.save_error(error)


def _note_exit(job: Job, code: int) -> None:
    if code - 128 not in SIGNALS:  # else it was asked to stop, and has saved
        note_failure(job, ChildProcessError(explain_exit("The run's process", code)))


def _work(job: Job, variables: dict[str, str], cores: list[int] | None, line: Connection) -> None:
    if hasattr(signal, "SIGUSR2"):  # SLURM warns every process, and the watching one answers
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        signal.signal(signal.SIGUSR2, signal.SIG_IGN)
    os.environ.clear()
    os.environ.update(variables)
    if cores:
        os.sched_setaffinity(0, cores)
    if job.writes_log:
        _redirect_output(job.path / "log.txt")
    try:
        for number in SIGNALS:
            signal.signal(number, raise_interrupt)
        threading.Thread(target=_stop_when_closed, args=(line,), daemon=True).start()
        train_here(job)
    except KeyboardInterrupt as interrupt:
        print(f"Interrupted. {interrupt}", file=sys.stderr)
        sys.exit(128 + getattr(interrupt, "signal_number", signal.SIGINT))
    finally:
        for number in SIGNALS:
            signal.signal(number, signal.SIG_IGN)


def train_here(job: Job) -> None:
    """Start or resume the run in this process."""
    import numpy as np
    import torch

    from ..folders import FolderBusy
    from ..run.train import train_or_resume

    if (job.path / REQUEST).read_bytes() != job.request:
        print(f"While this job waited, {job.path} went to other settings.", file=sys.stderr)
        return
    # Forked jobs would share these streams, which a user's own code may draw from.
    np.random.seed()
    torch.seed()
    try:
        train_or_resume(job.config)
    except FolderBusy as error:
        print(error, file=sys.stderr)


def _redirect_output(path: Path) -> None:
    with open(path, "ab") as log:
        for descriptor in (1, 2):
            os.dup2(log.fileno(), descriptor)
    sys.stdout = sys.stderr = os.fdopen(1, "w", 1, "utf-8", "backslashreplace", closefd=False)


def raise_interrupt(number: int, frame: object) -> None:
    """For signals outside the training loop. The watching process may repeat one."""
    if not isinstance(sys.exception(), KeyboardInterrupt):
        raise RunInterrupted("Running the sweep again goes on from here.", number)


def _stop_when_closed(lifeline: Connection) -> None:
    """The watching process closes it to ask for a stop, and so does its death."""
    wait([lifeline])
    signal.raise_signal(signal.SIGTERM)  # on Windows, os.kill would end it without its handler
