"""How an observation space is read: as a list of leaves, each a vector, an image or categories."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces

from .options import check_size, unknown
from .tree import Tree

LAYOUTS = ("channels_first", "channels_last", "grid", "symbols", "text", "vector")
MAX_CATEGORIES = 1 << 18
MINIGRID_SIZES = (11, 6, 4)  # types, colours, states
MIN_IMAGE_SIDE = 16
MAX_ONE_HOT_SYMBOLS, MAX_GUESSED_SYMBOLS = 32, 8192

Path = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Leaf:
    """One array of an observation.

    Attributes:
        path: The keys and positions that lead to it.
        kind: "categories" and "grid" are one-hot coded; "grid" holds MiniGrid's cell codes.
            "symbols" are embedded, and "text" is bytes.
        low: The lowest value of each element, in the leaf's shape.
        high: The highest.
        dtype: What values are converted to: float32, uint8 or int64.
    """

    path: Path
    kind: str
    low: np.ndarray
    high: np.ndarray
    dtype: str

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))

    @property
    def shape(self) -> tuple[int, ...]:
        return self.low.shape

    @property
    def is_symbolic(self) -> bool:
        return self.kind in ("categories", "grid", "symbols", "text")

    @property
    def is_image(self) -> bool:
        return self.kind in ("channels_first", "channels_last")

    @property
    def sizes(self) -> np.ndarray:
        """[elements], the number of values that each element of a symbolic leaf can take."""
        return (self.high.astype(np.int64) - self.low + 1).reshape(-1)

    def read(self, obs: Tree) -> Any:
        for key in self.path:
            obs = obs[key]
        return obs

    def describe(self) -> str:
        """What must be equal for saved state to fit."""
        values = f" of {self.sizes.sum()} values from {self.low.min()}" if self.is_symbolic else ""
        return f"{self.name} {self.kind} {self.shape} {self.dtype}{values}".strip()


class ObservationLayout:
    """The leaves of an observation space that networks read.

    Args:
        space: The space of one environment.
        keys: The entries to read, nested ones as "outer.inner". By default all but text.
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
        entries = dict(_entries(space, ()))
        if keys is not None:
            entries = _selected(entries, [keys] if isinstance(keys, str | int) else keys, "keys")
        text = [path for path, entry in entries.items() if _is_text(entry)]
        if text:
            names = ", ".join(repr(_name(path)) for path in text)
            self.notices.append(f"Text is left out of the observation: {names}.")
        entries = {path: entry for path, entry in entries.items() if path not in text}
        if not entries:
            raise ValueError(f"Unsupported observation space {space}: it has no numeric entry.")
        stated = _stated_layouts(entries, layout)
        self.leaves = [self._leaf(path, entries[path], stated.get(path)) for path in entries]

    def assemble(self, arrays: Sequence[Any]) -> Tree:
        """Nest one array per leaf like the space. Left-out entries of a tuple become None."""
        by_path = {leaf.path: array for leaf, array in zip(self.leaves, arrays, strict=True)}

        def build(space: spaces.Space, path: Path) -> Tree:
            if isinstance(space, spaces.Dict):
                parts = {key: build(part, (*path, key)) for key, part in space.spaces.items()}
                return {key: part for key, part in parts.items() if part is not None} or None
            if isinstance(space, spaces.Tuple):
                return tuple(build(part, (*path, i)) for i, part in enumerate(space.spaces))
            return by_path.get(path)

        return build(self.space, ())

    def select(self, obs: Tree) -> Tree:
        """`obs` without the left-out entries."""
        return self.assemble([leaf.read(obs) for leaf in self.leaves])

    def _leaf(self, path: Path, space: spaces.Space, layout: str | None) -> Leaf:
        where = f"observation entry {_name(path)!r}" if path else "observation space"
        leaf = numeric_leaf(path, space, where)
        if not isinstance(space, spaces.Box):
            return leaf
        kind = layout or self._guess_layout(leaf, where)
        if kind == "grid":
            return _grid_leaf(leaf, where)
        if kind == "symbols" and (leaf.dtype == "float32" or leaf.sizes.max() > MAX_CATEGORIES):
            raise ValueError(f"layout='symbols' needs up to {MAX_CATEGORIES:,} whole numbers.")
        if kind == "text" and (leaf.dtype != "uint8" or len(leaf.shape) != 1):
            raise ValueError(f"layout='text' needs a vector of bytes, but the {where} is {space}.")
        if kind.startswith("channels") and not 2 <= len(leaf.shape) <= 4:
            raise ValueError(f"layout={kind!r} needs 2 to 4 axes, but the {where} is {space}.")
        if len(leaf.shape) == 2 and kind == "channels_last":
            kind = "channels_first"
        return Leaf(path, kind, leaf.low, leaf.high, leaf.dtype)

    def _guess_layout(self, leaf: Leaf, where: str) -> str:
        shape = list(leaf.shape)
        if len(shape) < 2:
            is_message = leaf.path[-1:] == ("message",) and leaf.dtype == "uint8" and bool(shape)
            return "text" if is_message else "vector"
        if leaf.dtype == "uint8" and shape in ([7, 7, 3], [3, 7, 7]):
            return "grid"
        if leaf.dtype != "float32":
            symbols = leaf.high.astype(float) - leaf.low + 1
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


def numeric_leaf(path: Path, space: spaces.Space, where: str) -> Leaf:
    """Any of the four array spaces as a leaf: a Box or MultiBinary as a vector."""
    if isinstance(space, spaces.Discrete | spaces.MultiDiscrete):
        sizes = np.asarray(space.n if isinstance(space, spaces.Discrete) else space.nvec, np.int64)
        low = np.asarray(space.start, np.int64)
        leaf = _within_limit(Leaf(path, "categories", low, np.asarray(low + sizes - 1), "int64"))
    elif isinstance(space, spaces.MultiBinary):
        leaf = Leaf(path, "vector", np.zeros(space.shape), np.ones(space.shape), "uint8")
    elif isinstance(space, spaces.Box):
        dtype = np.dtype(space.dtype)
        name = "float32" if dtype.kind == "f" else "uint8" if dtype in (np.uint8, bool) else "int64"
        leaf = Leaf(path, "vector", np.asarray(space.low), np.asarray(space.high), name)
    else:
        raise ValueError(
            f"Unsupported {where}: {space!r}. Supported are Gymnasium's Box, Discrete, "
            "MultiDiscrete and MultiBinary, and for observations any Dict or Tuple of them; "
            "keys= leaves other entries out."
        )
    if math.prod(leaf.shape) == 0:
        raise ValueError(f"Unsupported {where}: {space!r} has no elements.")
    check_size(f"The first layer for the {where}", math.prod(leaf.shape) * 1024)
    return leaf


def _grid_leaf(leaf: Leaf, where: str) -> Leaf:
    if leaf.dtype == "float32":
        raise ValueError(f"layout='grid' needs whole numbers, but the {where} holds floats.")
    shape = leaf.shape
    # MiniGrid declares 0-255 although its codes are small.
    if len(shape) == 3 and 3 in (shape[0], shape[2]) and (leaf.high == 255).all():
        sizes = np.reshape(MINIGRID_SIZES, (3,) if shape[2] == 3 else (3, 1, 1))
        low = np.zeros(shape, np.int64)
        return _within_limit(Leaf(leaf.path, "grid", low, low + sizes - 1, leaf.dtype))
    low, high = leaf.low.astype(np.int64), leaf.high.astype(np.int64)
    return _within_limit(Leaf(leaf.path, "categories", low, high, leaf.dtype))


def _within_limit(leaf: Leaf) -> Leaf:
    total = (leaf.high.astype(float) - leaf.low + 1).sum()
    if total > MAX_CATEGORIES:
        raise ValueError(
            f"Unsupported space: {total:,.0f} categories, where the limit is {MAX_CATEGORIES:,}. "
            "Split the value into a MultiDiscrete, or declare a Box."
        )
    return leaf


def _entries(space: spaces.Space, path: Path) -> Iterator[tuple[Path, spaces.Space]]:
    if isinstance(space, spaces.Dict):
        for key, part in space.spaces.items():
            yield from _entries(part, (*path, key))
    elif isinstance(space, spaces.Tuple):
        for position, part in enumerate(space.spaces):
            yield from _entries(part, (*path, position))
    else:
        yield path, space


def _selected(entries: dict[Path, Any], keys: Sequence[Any], option: str) -> dict[Path, Any]:
    names = {path: {_name(path[: end + 1]) for end in range(len(path))} for path in entries}
    known = set().union(*names.values())
    if not known:
        raise ValueError(f"{option} names entries, but the observation is no Dict or Tuple.")
    wanted = {str(key) for key in keys}
    for key in sorted(wanted - known):
        raise unknown(f"observation entry in {option}:", key, known)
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


def _name(path: Path) -> str:
    return ".".join(map(str, path))
