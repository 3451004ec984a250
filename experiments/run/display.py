"""What the terminal shows of a run."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from .folder import Row

SECONDS_BETWEEN_LINES = 5


class ProgressDisplay:
    """A live bar on a terminal, and a line every few seconds in a log file."""

    def __init__(self, title: str, total_steps: int) -> None:
        self.console = Console(markup=False, highlight=False, soft_wrap=True)
        self.console.print(title)
        columns = (BarColumn(12), TextColumn("{task.description}"), TimeRemainingColumn(True))
        live = self.console.is_terminal
        self.bar = Progress(*columns, console=self.console, refresh_per_second=4, disable=not live)
        self.task = self.bar.add_task("starting", total=total_steps)
        self.last_line = -float("inf")

    def __enter__(self) -> Self:
        self.bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self.console.is_terminal:
            self.bar.stop()

    def show(self, row: Row) -> None:
        text = (
            f"{row['env_steps']:>9,} steps  {row['steps_per_second']:>6,.0f} steps/s  "
            f"return {_number(row['return'])}  success {_number(row['success'])}"
        )
        self.bar.update(self.task, completed=row["env_steps"], description=text)
        if self.bar.disable and time.monotonic() - self.last_line >= SECONDS_BETWEEN_LINES:
            self.last_line = time.monotonic()
            self.console.print(text)


def summary(result: Mapping[str, Any], folder: Path) -> str:
    """The lines that end a run."""
    lines = []
    if result["solved_at_steps"] is not None:
        lines.append(f"Solved after {result['solved_at_steps']:,} steps.")
    elif result["final_success"] is not None:
        lines.append("Not solved.")
    success = "" if result["final_success"] is None else f", success {result['final_success']:.2f}"
    files = ", ".join(sorted(path.name for path in folder.glob("[!.]*")))
    return "\n".join(
        [
            *lines,
            f"Evaluation: return {_number(result['final_return'])}{success} "
            f"over {result['eval_episodes']} fresh episodes",
            f"Training:   {result['env_steps']:,} steps in {result['train_seconds']:.1f} s "
            f"({result['steps_per_second']:,.0f} steps/s), {result['wall_seconds']:.1f} s in all",
            f"Run folder: {folder} ({files})",
        ]
    )


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:,.2f}"
