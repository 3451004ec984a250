"""Starts a run's further processes on this machine. They talk over loopback alone."""

# The stores of torch.distributed are documented, but missing from its exports.
# pyright: reportPrivateImportUsage=false

import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import torch
import torch.distributed as dist

from ...core.processes import main_module_hidden
from .heartbeat import Heartbeat, ProcessLost
from .signals import StopRequest, explain_exit
from .team import POLL_SECONDS, Place, joined, own_device

EXIT_SECONDS = 2.0  # for a process to end by itself, before it is killed

Work = Callable[[Place], object]


@contextmanager
def leading_here(size: int, device: str, work: Work) -> Iterator[Heartbeat]:
    """Inside, this process is the first of `size`, and the others do `work`. None outlives this."""
    place = Place(0, size, 0)
    if own_device(device, place).startswith("cuda") and (gpus := torch.cuda.device_count()) < size:
        raise ValueError(f"processes={size} needs a GPU for each, but torch finds {gpus}.")
    loopback = next(name for _, name in socket.if_nameindex() if name.startswith("lo"))
    variables = dict.fromkeys(("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"), loopback)
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, variables, LOCAL_WORLD_SIZE=str(size)))
        # They meet in a file, since torch's own server would listen on every interface.
        meeting = str(Path(stack.enter_context(tempfile.TemporaryDirectory()), "meeting"))
        followers = _Followers()
        stack.callback(followers.end)
        for rank in range(1, size):
            followers.start(meeting, Place(rank, size, rank), device, work)
        store = dist.FileStore(meeting, -1)
        yield stack.enter_context(joined(store, place, device, followers.check, followers.on_loss))
        followers.is_finished = True


class _Followers:
    """The processes of rank 1 and above."""

    def __init__(self) -> None:
        self._processes: list[Any] = []
        self.is_finished = False

    def start(self, *arguments: Any) -> None:
        process = multiprocessing.get_context("spawn").Process(target=_follow, args=arguments)
        # It inherits the deafness, and listens only while it trains and so can save.
        with main_module_hidden(), StopRequest(handler=signal.SIG_IGN):
            process.start()
            self._processes.append(process)

    def check(self) -> None:
        if cause := self._death():
            raise ProcessLost(cause)

    def on_loss(self) -> str | None:
        """Kill them all, which also ends any collective that waits for a frozen one."""
        deadline = time.monotonic() + EXIT_SECONDS / 2
        while not (cause := self._death()) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        for process in self._processes:
            process.kill()
        return cause

    def end(self) -> None:
        deadline = time.monotonic() + EXIT_SECONDS * self.is_finished
        for process in self._processes:
            process.join(max(0, deadline - time.monotonic()))
            process.kill()
            process.join()

    def _death(self) -> str | None:
        for rank, process in enumerate(self._processes, 1):
            if code := process.exitcode:
                return explain_exit(f"Process {rank} of this run", code)
        return None


def _follow(meeting: str, place: Place, device: str, work: Work) -> None:
    def check_first() -> None:
        if not (first := multiprocessing.parent_process()) or not first.is_alive():
            sys.exit()

    has_joined = False
    try:
        with joined(dist.FileStore(meeting, -1), place, device, check_first):
            has_joined = True
            work(place)
    except (Exception, KeyboardInterrupt):
        if not has_joined:  # from then on, the heartbeat takes an error to the first process
            raise
