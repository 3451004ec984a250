"""How an observation space is read: as a list of leaves, each a vector, an image or categories."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from .leaves import (
    GRID_CHANNELS,
    MAX_CATEGORIES,
    Leaf,
    Path,
    SpaceLayout,
    check_elements,
    entries_of,
    name_of,
    numeric_leaf,
    place_of,
    value_counts,
    within_limit,
)
from .options import unknown
from .vector_parts import parts_of

LAYOUTS = ("channels_first", "channels_last", "grid", "symbols", "text", "vector")
MINIGRID_SIZES = (11, 6, 4)  # types, colours, states
MINIGRID_VIEW = 7
MIN_IMAGE_SIDE = 16
MAX_ONE_HOT_SYMBOLS, MAX_GUESSED_SYMBOLS = 32, 8192


class ObservationLayout(SpaceLayout):
    """The leaves of an observation space that networks read.

    Args:
        space: The space of one environment.
        keys: The entries to read, nested ones as "outer.inner". By default all but text.
            Of an observation that is one vector, its elements: indices, or ranges as "3..7".
            Of a MiniGrid view, likewise its cells.
        layout: How to read Boxes of two or more axes, or a mapping from entry to that.

    Attributes:
        notices: What the user should hear about guesses and left-out entries.
    """

    def __init__(
        self,
        space: spaces.Space,
        keys: Sequence[str | int] | str | None = None,
        layout: str | Mapping[str, str] | None = None,
    ) -> None:
        self.space = space
        self.notices: list[str] = []
        entries = entries_of(space)
        keys = [keys] if isinstance(keys, str | int) else keys
        shape = getattr(space, "shape", None) or ()
        is_view = shape == (MINIGRID_VIEW, MINIGRID_VIEW, GRID_CHANNELS)
        names_elements = keys is not None and (len(shape) == 1 or is_view)
        if keys is not None and not names_elements:
            entries = _selected(entries, keys, "keys")
        text = [path for path, entry in entries.items() if _is_text(entry)]
        if text:
            names = ", ".join(repr(name_of(path)) for path in text)
            self.notices.append(f"Text is left out of the observation: {names}.")
        entries = {path: entry for path, entry in entries.items() if path not in text}
        if not entries:
            raise ValueError(f"Unsupported observation space {space}: it has no numeric entry.")
        check_elements(entries, "observation")
        stated = _stated_layouts(entries, layout)
        self.leaves = [self._leaf(path, entries[path], stated.get(path)) for path in entries]
        if keys is not None and names_elements:
            if is_view and self.leaves[0].kind != "grid":
                raise ValueError("keys names the cells of a MiniGrid view, but this is not one.")
            self.leaves = parts_of(self.leaves[0], keys)

    def _leaf(self, path: Path, space: spaces.Space, layout: str | None) -> Leaf:
        where = place_of("observation", path)
        leaf = numeric_leaf(path, space, where)
        if not isinstance(space, spaces.Box):
            return leaf
        kind = layout or self._guess_layout(leaf, where)
        if kind == "grid":
            return _grid_leaf(leaf, where)
        if kind == "symbols" and (leaf.is_float or value_counts(leaf).max() > MAX_CATEGORIES):
            raise ValueError(f"layout='symbols' needs up to {MAX_CATEGORIES:,} whole numbers.")
        if kind == "text" and (leaf.dtype != "uint8" or len(leaf.shape) != 1):
            raise ValueError(f"layout='text' needs a vector of bytes, but the {where} is {space}.")
        if kind.startswith("channels") and not 2 <= len(leaf.shape) <= 4:
            raise ValueError(f"layout={kind!r} needs 2 to 4 axes, but the {where} is {space}.")
        if len(leaf.shape) == 2 and kind == "channels_last":
            kind = "channels_first"
        leaf = replace(leaf, kind=kind)
        is_double = leaf.is_float and np.dtype(space.dtype).itemsize >= 8
        return replace(leaf, dtype="float64", former=leaf) if is_double else leaf

    def _guess_layout(self, leaf: Leaf, where: str) -> str:
        shape = list(leaf.shape)
        if len(shape) < 2:
            is_message = leaf.path[-1:] == ("message",) and leaf.dtype == "uint8" and bool(shape)
            return "text" if is_message else "vector"
        if leaf.dtype == "uint8" and shape in ([7, 7, 3], [3, 7, 7]):
            return "grid"
        if not leaf.is_float:
            symbols = value_counts(leaf)
            if symbols.max() <= MAX_ONE_HOT_SYMBOLS and symbols.sum() <= MAX_CATEGORIES // 8:
                return "grid"
            if leaf.dtype == "int64" and len(shape) == 2 and symbols.max() <= MAX_GUESSED_SYMBOLS:
                return "symbols"
        first = len(shape) <= 4 and min(shape[-2:]) >= MIN_IMAGE_SIDE
        last = len(shape) in (3, 4) and min(shape[-3:-1]) >= MIN_IMAGE_SIDE
        if first and last:
            if shape[-3] == shape[-2] != shape[-1]:
                return "channels_last"
            if not shape[-3] != shape[-2] == shape[-1]:
                self.notices.append(
                    f"The {where}, shaped {leaf.shape}, is read as an image with channels first. "
                    "Pass layout= to say how it is laid out."
                )
        return "channels_first" if first else "channels_last" if last else "vector"


def _grid_leaf(leaf: Leaf, where: str) -> Leaf:
    if leaf.is_float:
        raise ValueError(f"layout='grid' needs whole numbers, but the {where} holds floats.")
    low, high = leaf.low.astype(np.int64), leaf.high.astype(np.int64)
    as_declared = Leaf(leaf.path, "categories", low, high, leaf.dtype)
    # MiniGrid declares 0-255 although its codes are small.
    sizes = _minigrid_sizes(leaf.shape) if (high == 255).all() else None
    if sizes is None:
        return within_limit(as_declared)
    is_stack = len(leaf.shape) > 3 or sizes.size > 3
    zeros = np.zeros(leaf.shape, np.int64)
    former = as_declared if is_stack else None
    return within_limit(Leaf(leaf.path, "grid", zeros, zeros + sizes - 1, leaf.dtype, former))


def _minigrid_sizes(shape: tuple[int, ...]) -> np.ndarray | None:
    """The number of codes in each channel, to broadcast over one view or a stack of views.

    Gymnasium stacks views along a new first axis, and Stable-Baselines3 along the channels.
    """
    if len(shape) not in (3, 4):
        return None
    first, middle, last = shape[-3:]
    if last == 3 or (first == middle == MINIGRID_VIEW and last % 3 == 0):
        return np.resize(MINIGRID_SIZES, last)
    if first == 3 or (middle == last == MINIGRID_VIEW and first % 3 == 0):
        return np.resize(MINIGRID_SIZES, (first, 1, 1))
    return None


def _selected(entries: dict[Path, Any], keys: Sequence[Any], option: str) -> dict[Path, Any]:
    names = {path: {name_of(path[: end + 1]) for end in range(len(path))} for path in entries}
    known = set().union(*names.values())
    if not known:
        raise ValueError(f"{option} names entries, but the observation is no Dict or Tuple.")
    wanted = {str(key) for key in keys}
    if missing := wanted - known:
        raise unknown(f"observation entry in {option}:", min(missing), known)
    return {path: entry for path, entry in entries.items() if names[path] & wanted}


def _stated_layouts(
    entries: dict[Path, spaces.Space], layout: str | Mapping[str, str] | None
) -> dict[Path, str]:
    if layout is None:
        return {}
    for value in layout.values() if isinstance(layout, Mapping) else [layout]:
        if value not in LAYOUTS:
            raise unknown("layout", value, LAYOUTS)
    if isinstance(layout, Mapping):
        return {path: layout[key] for key in layout for path in _selected(entries, [key], "layout")}
    return {path: layout for path in entries if not path or len(entries[path].shape or ()) >= 2}


def _is_text(space: spaces.Space) -> bool:
    return isinstance(space, spaces.Text) or any(
        kind.__name__ == "MissionSpace" for kind in type(space).__mro__
    )
