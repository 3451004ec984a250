"""The learning curve and the GIF of a finished run."""

import io
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np
import torch
from PIL import Image

from ...agents.agent import Agent
from ...core.observations import Leaf
from ...core.tree import Tree
from ...core.validation import as_tensor
from ..config.settings import RunSettings
from .assembly import build_evaluation_envs
from .folder import Row

GIF_EPISODES, GIF_FRAMES, GIF_SIDE = 3, 600, 400


def draw_curve(rows: Sequence[Row], title: str) -> bytes:
    """A PNG of the return, and of success where the task defines it, against steps."""
    from matplotlib.figure import Figure  # here, so that training does not wait for it
    from matplotlib.ticker import EngFormatter

    def column(name: str) -> np.ndarray:
        return np.array([row.get(name) or None for row in rows], dtype=float)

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
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    return picture.getvalue()


def record_gif(agent: Agent, settings: RunSettings, seed: int) -> bytes:
    """The first few episodes that the agent plays, whatever their outcome.

    A task that is played from pixels is shown as the agent sees it. Any other must render.
    """
    view = _pixel_leaf(agent)
    rendering = {} if view else {"render_mode": "rgb_array"}
    frames, durations, episodes = [], [], 0
    with closing(build_evaluation_envs(settings, 1, seed, **rendering)) as envs:
        steps = agent.play(envs, seed)
        while episodes < GIF_EPISODES and len(frames) < GIF_FRAMES:
            rendered: Any = None if view else envs.render()
            step = next(steps)
            frame = _newest_frame(view, step.obs) if view else Image.fromarray(rendered[0])
            frame.thumbnail((GIF_SIDE, GIF_SIDE))
            frames.append(frame.quantize(64, Image.Quantize.FASTOCTREE))
            durations.append(600 if step.done.any() else 80)
            episodes += bool(step.done.any())
    film = io.BytesIO()
    frames[0].save(film, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return film.getvalue()


def _pixel_leaf(agent: Agent) -> Leaf | None:
    leaves = agent.observations.leaves
    return next((leaf for leaf in leaves if leaf.is_image and leaf.dtype == "uint8"), None)


def _newest_frame(leaf: Leaf, obs: Tree) -> Image.Image:
    """One environment's [1, 1, ...] observation as a picture, enlarged."""
    pixels = as_tensor(leaf.read(obs), torch.device("cpu"))[0, 0]
    pixels = pixels.movedim(-1, -3) if leaf.kind == "channels_last" else pixels
    is_colour = pixels.ndim > 2 and pixels.shape[-3] == 3
    planes = pixels.reshape(-1, *pixels.shape[-2:])
    planes = planes[-3:] if is_colour else planes[-1:].expand(3, -1, -1)
    frame = Image.fromarray(planes.permute(1, 2, 0).numpy())
    zoom = max(1, GIF_SIDE // max(frame.size))
    return frame.resize((zoom * frame.width, zoom * frame.height), Image.Resampling.NEAREST)
