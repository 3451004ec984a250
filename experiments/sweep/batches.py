"""Takes the runs that a sweep asks for to their end, and says how each has fared."""

import shlex
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from ..config.grammar import top_key
from ..folders import FolderBusy
from ..run.folder import RunFolder
from ..run.signals import RunInterrupted, StopRequest
from .folder import SweepFolder
from .job import REQUEST, Job
from .launchers import make_launcher
from .plan import Plan, Request


class Batches:
    """A grid is one batch, and Optuna asks for one after another.

    Attributes:
        jobs: Of all batches so far, by their folders.
    """

    def __init__(self, plan: Plan, command: str) -> None:
        self.folder = SweepFolder(plan.path, command, set(map(top_key, plan.swept)))
        self.launcher = make_launcher(plan)
        self.jobs: dict[Path, Job] = {}

    def run(self, requests: list[Request]) -> list[Job]:
        """Skip the finished runs, and resume or start the others. Returns each request's job."""
        with self.folder.planning():
            jobs = [self._job(request) for request in requests]
        batch = {job.path: job for job in jobs}
        self.jobs |= batch
        pending = [job for job in batch.values() if not _is_finished(job)]
        done = len(batch) - len(pending)
        print(f"{self.folder.path}: {len(pending)} to run, {done} already finished.", flush=True)
        if not pending:
            return jobs
        with StopRequest() as stop:
            for number, job in enumerate(self.launcher.run(pending, len(batch), stop), done + 1):
                line = f"[{number}/{len(batch)}] {self._line(job)}"
                with suppress(OSError):  # the terminal may be gone, while other runs still save
                    print(line, flush=True)
        if stop.signal_number:
            message = f"The same command goes on with the runs in {self.folder.path}."
            raise RunInterrupted(message, stop.signal_number)
        return jobs

    def conclude(self) -> None:
        """Name the next command, and raise if any run has no result."""
        missing = [job for job in self.jobs.values() if not _is_finished(job)]
        if len(missing) < len(self.jobs):
            path = self.folder.path
            command = ["wanderlust", "leaderboard", str(path), "--out", f"{path}_leaderboard"]
            print(f"{len(self.jobs) - len(missing)} finished. To compare: {shlex.join(command)}")
        if missing:
            lines = "".join(f"\n  {self._line(job)}" for job in missing)
            raise ChildProcessError(
                f"{len(missing)} of {len(self.jobs)} runs did not finish. A failed one's error.txt "
                f"has the traceback, and the same command tries them again.{lines}"
            )

    def _job(self, request: Request) -> Job:
        path = self.folder.place(request.settings, request.name).absolute()
        config = {**asdict(request.settings), "run_dir": str(path)}
        stored = (path / REQUEST).read_bytes()
        return Job(config, request.title, stored, request.variables, overrides=request.overrides)

    def _line(self, job: Job) -> str:
        path = self.folder.path / job.path.relative_to(self.folder.path.absolute())
        return f"{path}  {job.title}: {_outcome(RunFolder(job.path))}"


def final_return(job: Job) -> float | None:
    return RunFolder(job.path).load_result()["final_return"] if _is_finished(job) else None


def _is_finished(job: Job) -> bool:
    return RunFolder(job.path).result_file.exists()


def _outcome(folder: RunFolder) -> str:
    if folder.result_file.exists():
        result = folder.load_result()
        success = result["final_success"]
        text = f"return {result['final_return']:,.2f}"
        return text if success is None else f"{text}, success {success:.2f}"
    if error := folder.load_error():
        return f"failed. {error}"
    try:
        with folder.claim():
            return "stopped"
    except FolderBusy:
        return "another process is running it"
