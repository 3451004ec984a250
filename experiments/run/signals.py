"""Turns Ctrl-C, SIGTERM and a lost terminal into a request to stop at the next safe moment."""

import signal
import threading
from collections.abc import Iterable
from typing import Any, Self

from ...core.processes import describe_exit

SIGNALS: tuple[int, ...] = (signal.SIGINT, signal.SIGTERM)
# Windows has no SIGHUP, and under `nohup` a run must go on without its terminal.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
    SIGNALS += (signal.SIGHUP,)


class RunInterrupted(KeyboardInterrupt):
    """A run was asked to stop, and has saved its checkpoint."""

    def __init__(self, message: str, signal_number: int) -> None:
        super().__init__(message)
        self.signal_number = signal_number


class StopRequest:
    """Inside, `signal_number` notes the first signal. A second Ctrl-C stops at once.

    Args:
        handler: To use in place of that.
    """

    def __init__(self, signals: Iterable[int] = SIGNALS, handler: Any = None) -> None:
        self.signal_number: int | None = None
        self.received: set[int] = set()
        self._signals, self._handler = signals, self._note if handler is None else handler
        self._previous: dict[int, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():  # no other may set handlers
            self._previous = {n: signal.signal(n, self._handler) for n in self._signals}
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)

    def _note(self, number: int, frame: object) -> None:
        if number == signal.SIGINT and number in self.received:
            raise KeyboardInterrupt
        self.received.add(number)
        self.signal_number = self.signal_number or number


def explain_exit(process: str, code: int) -> str:
    """How a process ended. SIGKILL is what the system sends when memory runs out."""
    hint = " It may have run out of memory." if code == -9 else ""
    return f"{process} ended with {describe_exit(code)}.{hint}"
