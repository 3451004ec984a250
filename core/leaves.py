"""A space as a flat list of arrays, its leaves, and the way back to its nesting."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces

from .tree import Tree

MAX_CATEGORIES = 1 << 18
MAX_ELEMENTS = 1 << 24
MAX_ENTRIES, MAX_DEPTH = 1 << 14, 32
GRID_CHANNELS = 3  # a MiniGrid cell's type, colour and state

Path = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Leaf:
    """One array of an observation or an action.

    Attributes:
        path: The keys and positions that lead to it.
        kind: "categories" and "grid" are one-hot coded; "grid" holds MiniGrid's cell codes.
            "symbols" are embedded, and "text" is bytes.
        low: The lowest value of each element, in the leaf's shape.
        high: The highest.
        dtype: What values are converted to: float32, float64, uint8 or int64.
        former: How saved state of format version 1 read this array, if that was different.
        window: Where this array lies in an observation that is one vector or grid, if it is
            part of one. A part of a grid is [cells, 3].
    """

    path: Path
    kind: str
    low: np.ndarray
    high: np.ndarray
    dtype: str
    former: "Leaf | None" = None
    window: slice | None = None

    @property
    def name(self) -> str:
        return name_of(self.path)

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return self.low.shape

    @cached_property
    def is_symbolic(self) -> bool:
        return self.kind in ("categories", "grid", "symbols", "text")

    @cached_property
    def is_float(self) -> bool:
        return self.dtype in ("float32", "float64")

    @cached_property
    def is_image(self) -> bool:
        return self.kind in ("channels_first", "channels_last")

    @property
    def nbytes(self) -> int:
        """The size of one such array after conversion."""
        return self.low.size * np.dtype(self.dtype).itemsize

    @property
    def sizes(self) -> np.ndarray:
        """[elements], the number of values that each element of a symbolic leaf can take."""
        return (self.high.astype(np.int64) - self.low + 1).reshape(-1)

    def read(self, tree: Tree) -> Any:
        """This leaf's array, out of observations or actions that are nested like the space."""
        if self.window and not isinstance(tree, Mapping):
            if self.kind != "grid":
                return tree[..., self.window]
            *leading, width, height, channels = tree.shape
            return tree.reshape(*leading, width * height, channels)[..., self.window, :]
        for key in self.path:
            tree = tree[key]
        return tree

    def describe(self) -> str:
        """What must be equal for saved state to fit."""
        if self.former is not None:  # state saved for either reading fits both
            return self.former.describe()
        values = f" of {self.sizes.sum()} values from {self.low.min()}" if self.is_symbolic else ""
        return f"{self.name} {self.kind} {self.shape} {self.dtype}{values}".strip()


class SpaceLayout:
    """The leaves of a space that are read."""

    space: spaces.Space
    leaves: list[Leaf]

    def assemble(self, arrays: Sequence[Any]) -> Tree:
        """Nest one array per leaf like the space. Left-out entries of a tuple become None.

        The parts of a vector become a mapping by their names.
        """
        if len(arrays) == 1 and not self.leaves[0].path:
            return arrays[0]
        if self.leaves[0].window:
            return {leaf.name: array for leaf, array in zip(self.leaves, arrays, strict=True)}
        by_path = {leaf.path: array for leaf, array in zip(self.leaves, arrays, strict=True)}
        return _nest(self.space, (), by_path)

    def select(self, tree: Tree) -> Tree:
        """`tree` without the left-out entries."""
        return self.assemble([leaf.read(tree) for leaf in self.leaves])

    def describe(self) -> str:
        """What must be equal for saved state to fit."""
        return "; ".join(leaf.describe() for leaf in self.leaves)


class ActionLayout(SpaceLayout):
    """The leaves of an action space: one, or as many as a Dict or Tuple holds."""

    def __init__(self, space: spaces.Space) -> None:
        self.space = space
        self.entries = entries_of(space)
        check_elements(self.entries, "action")
        self.leaves = [
            numeric_leaf(path, entry, place_of("action", path))
            for path, entry in self.entries.items()
        ]
        if not self.leaves:
            raise ValueError(f"Unsupported action space {space}: it has no entry.")

    @property
    def only_leaf(self) -> Leaf:
        """The leaf of a space that is one array, for code that takes no Dict or Tuple."""
        if self.leaves[0].path:
            raise ValueError(
                f"Unsupported action space: {self.space!r}. Rewards take a Dict or Tuple of "
                "actions, but this needs one Box, Discrete, MultiDiscrete or MultiBinary."
            )
        return self.leaves[0]


def entries_of(space: spaces.Space) -> dict[Path, spaces.Space]:
    """Whatever is no Dict or Tuple in `space`, by the path that leads to it."""
    entries, visited = {}, 0

    def visit(part: spaces.Space, path: Path) -> None:
        nonlocal visited
        visited += 1
        if len(path) > MAX_DEPTH:
            raise ValueError(f"Unsupported space: it is nested more than {MAX_DEPTH} deep.")
        if visited > MAX_ENTRIES:
            raise ValueError(f"Unsupported space: it has more than {MAX_ENTRIES:,} entries.")
        if isinstance(part, spaces.Dict):
            for key, inner in part.spaces.items():
                visit(inner, (*path, key))
        elif isinstance(part, spaces.Tuple):
            for position, inner in enumerate(part.spaces):
                visit(inner, (*path, position))
        else:
            entries[path] = part

    visit(space, ())
    return entries


def check_elements(entries: Mapping[Path, spaces.Space], role: str) -> None:
    """Refuse an "observation" or "action" of too many numbers, before arrays are made for it."""
    total = sum(math.prod(getattr(entry, "shape", None) or ()) for entry in entries.values())
    if total > MAX_ELEMENTS:
        raise ValueError(
            f"Unsupported {role} space: {total:,} elements, where the limit is {MAX_ELEMENTS:,}."
        )


def numeric_leaf(path: Path, space: spaces.Space, where: str) -> Leaf:
    """Any of the four array spaces as a leaf: a Box or MultiBinary as a vector."""
    if isinstance(space, spaces.Discrete | spaces.MultiDiscrete):
        sizes = np.asarray(space.n if isinstance(space, spaces.Discrete) else space.nvec, np.int64)
        low = np.asarray(space.start, np.int64)
        leaf = within_limit(Leaf(path, "categories", low, np.asarray(low + sizes - 1), "int64"))
    elif isinstance(space, spaces.MultiBinary):
        leaf = Leaf(path, "vector", np.zeros(space.shape), np.ones(space.shape), "uint8")
    elif isinstance(space, spaces.Box):
        dtype = np.dtype(space.dtype)
        name = "float32" if dtype.kind == "f" else "uint8" if dtype in (np.uint8, bool) else "int64"
        leaf = Leaf(path, "vector", np.asarray(space.low), np.asarray(space.high), name)
    else:
        raise ValueError(
            f"Unsupported {where}: {space!r}. Supported are Gymnasium's Box, Discrete, "
            "MultiDiscrete and MultiBinary, and any Dict or Tuple of them; "
            "keys= leaves other entries of an observation out."
        )
    if math.prod(leaf.shape) == 0:
        raise ValueError(f"Unsupported {where}: {space!r} has no elements.")
    return leaf


def value_counts(leaf: Leaf) -> np.ndarray:
    """As `leaf.sizes`, but in floats, which the widest integer bounds do not overflow."""
    return leaf.high.astype(float) - leaf.low + 1


def within_limit(leaf: Leaf) -> Leaf:
    """`leaf`, unless it has too many categories to code one-hot."""
    total = value_counts(leaf).sum()
    if total > MAX_CATEGORIES:
        raise ValueError(
            f"Unsupported space: {total:,.0f} categories, where the limit is {MAX_CATEGORIES:,}. "
            "Split the value into a MultiDiscrete, or declare a Box."
        )
    return leaf


def name_of(path: Path) -> str:
    """A path as users write it: "outer.inner"."""
    return ".".join(map(str, path))


def place_of(role: str, path: Path) -> str:
    """How messages name an entry of the "observation" or "action" space."""
    return f"{role} entry {name_of(path)!r}" if path else f"{role} space"


def _nest(space: spaces.Space, path: Path, arrays: Mapping[Path, Any]) -> Tree:
    if isinstance(space, spaces.Dict):
        parts = {key: _nest(part, (*path, key), arrays) for key, part in space.spaces.items()}
        return {key: part for key, part in parts.items() if part is not None} or None
    if isinstance(space, spaces.Tuple):
        return tuple(_nest(part, (*path, i), arrays) for i, part in enumerate(space.spaces))
    return arrays.get(path)
