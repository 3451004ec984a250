"""The GIF of a trained agent. Of each frame, only the part that has changed is encoded."""

import math
from contextlib import closing
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image

from ...agents.agent import Agent
from ...core.autoreset import on_host
from ...core.camera import newest_frame
from ...core.observations import Leaf
from ...core.tree import Tree
from ..config.settings import RunSettings
from .assembly import build_evaluation_envs

GIF_EPISODES, GIF_FRAMES = 3, 600
ENLARGED_SIDE = 400  # pixels: small observations are filmed at up to this size
LONGEST_SIDE = 480  # pixels
COLOURS = 64


def record_gif(agent: Agent, settings: RunSettings, seed: int) -> bytes:
    """The first few episodes that the agent plays, whatever their outcome.

    A task that is played from pixels is shown as the agent sees it. Any other must render.
    """
    view = _pixel_leaf(agent)
    rendering = {} if view else {"render_mode": "rgb_array"}
    film, episodes = Film(), 0
    with closing(build_evaluation_envs(settings, 1, seed, **rendering)) as envs:
        steps = agent.play(envs, seed)
        for _ in range(GIF_FRAMES):
            rendered: Any = None if view else envs.render()
            step = next(steps)
            is_last = bool(step.done.any())
            film.add(_newest_frame(view, step.obs) if view else rendered[0], 600 if is_last else 80)
            episodes += is_last
            if episodes == GIF_EPISODES:
                break
    return film.to_bytes()


def _pixel_leaf(agent: Agent) -> Leaf | None:
    leaves = agent.observations.leaves
    return next((leaf for leaf in leaves if leaf.is_image and leaf.dtype == "uint8"), None)


def _newest_frame(leaf: Leaf, obs: Tree) -> np.ndarray:
    """One environment's [1, 1, ...] observation as a picture [height, width, 3], enlarged."""
    frame = newest_frame(leaf, on_host(leaf.read(obs))[0, 0])
    zoom = max(1, ENLARGED_SIDE // max(frame.shape[:2]))
    return frame.repeat(zoom, 1).repeat(zoom, 0)


class Film:
    """An endless loop. Frames are shrunk by a whole factor to fit `LONGEST_SIDE`.

    A step changes little of a scene. Pillow's `save` would shrink, quantise and compare whole
    frames, which takes longer than playing them.
    """

    def __init__(self) -> None:
        self._chunks: list[bytes] = []
        self._shown: np.ndarray | None = None

    def add(self, frame: np.ndarray, milliseconds: int) -> None:
        """Show `frame`, uint8 [height, width, 3], for so long."""
        shrink = math.ceil(max(frame.shape[:2]) / LONGEST_SIDE)
        rows, columns = self._changed(frame, shrink)
        patch = Image.fromarray(frame[rows, columns]).reduce(shrink)
        patch = patch.quantize(COLOURS, Image.Quantize.FASTOCTREE)
        if self._shown is None:
            self._chunks += GifImagePlugin.getheader(patch, info={"loop": 0})[0]
        corner = (columns.start // shrink, rows.start // shrink)
        self._chunks += GifImagePlugin.getdata(
            patch, corner, duration=milliseconds, include_color_table=True
        )
        self._shown = frame.copy()  # an environment may draw into the same array again

    def to_bytes(self) -> bytes:
        return b"".join([*self._chunks, b";"])  # a GIF's trailer

    def _changed(self, frame: np.ndarray, block: int) -> tuple[slice, slice]:
        """The rows and the columns in which `frame` differs from the last, in whole blocks."""
        height, width, channels = frame.shape
        if self._shown is None or self._shown.shape != frame.shape:
            return slice(0, height), slice(0, width)
        differs = (frame != self._shown).reshape(height, -1)
        rows = _span(differs.any(1), block)
        return rows, _span(differs[rows].any(0).reshape(width, channels).any(1), block)


def _span(mask: np.ndarray, block: int) -> slice:
    """The blocks from the first to the last that `mask` marks. A frame needs at least one."""
    first, last = np.flatnonzero(mask)[[0, -1]].tolist() if mask.any() else (0, 0)
    return slice(first // block * block, (last // block + 1) * block)
