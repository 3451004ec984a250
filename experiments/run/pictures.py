"""The learning curve of a finished run."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ...intrinsic.engine.health import PROBLEMS
from .display import health_figures
from .folder import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PANEL_WIDTH = 4.8  # inches
WARNING_COLOURS = ("C1", "C3", "C4", "C6", "C7", "C8")


def draw_curve(rows: Sequence[Row], title: str) -> bytes:
    """A PNG of the return, success and the bonus's health against steps, where a run has them."""
    from matplotlib.figure import Figure  # here, so that training does not wait for it
    from matplotlib.ticker import EngFormatter

    names = ["return"] if np.isnan(_column(rows, "eval_success")).all() else ["return", "success"]
    has_health = (_column(rows, "health/bonus_size") >= 0).any()
    count = len(names) + int(has_health)
    figure = Figure(figsize=(PANEL_WIDTH * count, 3.6))
    figure.suptitle(title, parse_math=False)
    # Fixed margins, since automatic layout takes as long as drawing.
    figure.subplots_adjust(0.19 / count, 0.14, 1 - 0.04 / count, 0.82, wspace=0.28)
    panels = figure.subplots(1, count, sharex=True, squeeze=False)[0]
    steps = _column(rows, "env_steps")
    for axes, name in zip(panels, names, strict=False):
        axes.plot(steps, _column(rows, name), label="training")
        axes.plot(steps, _column(rows, f"eval_{name}"), "o", ms=4, label="evaluation")
        axes.set_ylabel(name)
        if name == "success":
            axes.set_ylim(-0.03, 1.03)
    if has_health:
        _draw_health(panels[-1], rows)
    for axes in panels:
        axes.set_xlabel("environment steps")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(framealpha=0.7)  # framed, or its dot passes for an evaluation
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    return picture.getvalue()


def _column(rows: Sequence[Row], name: str) -> np.ndarray:
    """With NaN where nothing was logged. The rows hold text, as metrics.csv does."""
    return np.array([row.get(name) or None for row in rows], dtype=float)


def _draw_health(axes: "Axes", rows: Sequence[Row]) -> None:
    """The bonus beside the task's reward, shaded wherever a warning held."""
    steps = _column(rows, "env_steps")
    for name, label, colour in (("bonus_size", "bonus", "C2"), ("task_size", "task", "0.3")):
        sizes = _column(rows, f"health/{name}")
        label += "" if (sizes > 0).any() else " (none so far)"
        axes.plot(steps, np.where(sizes > 0, sizes, np.nan), c=colour, label=label)
        if (sizes > 0).any():
            axes.set_yscale("log")
    if axes.get_yscale() == "log":
        low, high = np.log10(axes.get_ylim())
        axes.set_ylim(10 ** np.floor(low), 10 ** np.ceil(high))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    for problem, colour in zip(PROBLEMS, WARNING_COLOURS, strict=True):
        if (holds := _column(rows, f"health/{problem}") > 0).any():
            shading = {
                "fc": colour,
                "alpha": 0.18,
                "label": f"warning: {problem.replace('_', ' ')}",
            }
            # A row stands for the steps since the row before.
            edges = np.concatenate([[0], steps]).repeat(2)[1:-1]
            axes.fill_between(
                edges, 0, 1, holds.repeat(2), transform=axes.get_xaxis_transform(), **shading
            )
    axes.set_ylabel("size per step")
    axes.set_title("At the end: " + ", ".join(health_figures(rows[-1])), size=7.5, loc="right")
