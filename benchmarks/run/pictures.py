"""The learning curve and the GIF of a finished run."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from ...agents import PPO
from .assembly import build_evaluation_envs
from .evaluation import play
from .folder import Row
from .settings import RunSettings

GIF_EPISODES, GIF_FRAMES, GIF_SIDE = 3, 240, 400


def draw_curve(rows: Sequence[Row], title: str, path: Path) -> None:
    """Return, and success where the task defines it, against environment steps."""
    from matplotlib.figure import Figure  # here, so that training does not wait for it
    from matplotlib.ticker import EngFormatter

    def column(name: str) -> np.ndarray:
        return np.array([row.get(name) for row in rows], dtype=float)

    names = ["return"] if np.isnan(column("eval_success")).all() else ["return", "success"]
    figure = Figure(figsize=(4.8 * len(names), 3.4), layout="constrained")
    figure.suptitle(title, parse_math=False)
    for position, name in enumerate(names):
        axes = figure.add_subplot(1, len(names), position + 1)
        axes.plot(column("env_steps"), column(name), label="training")
        axes.plot(column("env_steps"), column(f"eval_{name}"), "o", ms=4, label="evaluation")
        axes.set(xlabel="environment steps", ylabel=name)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False)
        if name == "success":
            axes.set_ylim(-0.03, 1.03)
    figure.savefig(path, dpi=120)


def record_gif(agent: PPO, settings: RunSettings, seed: int, path: Path) -> None:
    """The first few episodes that the agent plays, whatever their outcome."""
    frames, durations, episodes = [], [], 0
    with closing(build_evaluation_envs(settings, 1, seed, render_mode="rgb_array")) as envs:
        steps = play(agent, envs, seed)
        while episodes < GIF_EPISODES and len(frames) < GIF_FRAMES:
            rendered: Any = envs.render()
            frame = Image.fromarray(rendered[0])
            frame.thumbnail((GIF_SIDE, GIF_SIDE))
            frames.append(frame.quantize(64, Image.Quantize.FASTOCTREE))
            done = bool(next(steps).done.any())
            durations.append(600 if done else 80)
            episodes += done
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)
