"""The names under which a program reads the numbers of a transition."""

import keyword
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from torch import Tensor

from ...core.leaves import Leaf, Path
from ...core.options import checked, unknown
from ...core.spec import Spec
from ...core.transitions import Transitions
from .operations import FUNCTIONS

NEXT = "next_"
OUTCOMES = {"task_reward": "reward", "terminated": "terminated", "truncated": "truncated"}
MAX_NAMES, MAX_LISTED = 1024, 32

Names = Sequence[str] | Mapping[str, str] | None
Constants = Mapping[str, float] | None


class Element(NamedTuple):
    """One number of each transition: a field of `Transitions`, an entry of it, and an index."""

    field: str
    path: Path = ()
    position: tuple[int, ...] = ()
    start: int | None = None  # of the entry, if it is part of an observation that is one vector

    @staticmethod
    def of(field: str, leaf: Leaf, position: tuple[int, ...]) -> "Element":
        return Element(field, leaf.path, position, leaf.window.start if leaf.window else None)

    def read(self, batch: Transitions) -> Tensor:
        """[T, B]."""
        values = getattr(batch, self.field)
        if self.start is not None and isinstance(values, Tensor):
            return values[:, :, self.start + self.position[0]]
        for key in self.path:
            values = values[key]
        return values[:, :, *self.position]


class Quantities:
    """Built-in names such as `obs_0`, `next_obs_image_3_6_0` and `action`, and the user's own.

    Args:
        names: A list names the observation's numbers in order. A mapping leads from each new name
            to a built-in one. A name for a number of `obs` brings `next_NAME` with it.
        constants: Named numbers.
        outcomes: Those of `OUTCOMES` that may be read.

    Attributes:
        declared: The user's own names, with their `next_` forms.
    """

    def __init__(
        self, spec: Spec, names: Names, constants: Constants, outcomes: Collection[str] = OUTCOMES
    ) -> None:
        observed, acted = spec.observations.leaves, spec.actions.leaves
        if observed[0].window and observed[0].kind == "grid":
            raise ValueError("A formula names a view's cells itself, as obs_3_5_0. Leave out keys.")
        self._leaves = {"obs": observed, "next_obs": observed, "action": acted}
        self.outcomes = {name: Element(OUTCOMES[name]) for name in outcomes}
        self.declared: dict[str, Element | float] = {}
        for name, element in self._named(names):
            self._declare(name, element)
            if element.field == "obs":
                self._declare(NEXT + name, element._replace(field="next_obs"))
        if not isinstance(constants, Mapping | None) or len(constants or ()) > MAX_NAMES:
            raise ValueError(f"constants must map up to {MAX_NAMES:,} names to numbers.")
        for name, value in (constants or {}).items():
            self._declare(name, checked(f"The constant {name}", value, float))

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def find(self, name: str) -> Element | float | None:
        """What a name stands for, if anything."""
        return self.declared[name] if name in self.declared else self._built_in(name)

    def listed(self) -> list[str]:
        """The names to offer: the user's, and the first built-in ones of the other fields."""
        named = {each.field for each in self.declared.values() if isinstance(each, Element)}
        fields = [field for field in self._leaves if field not in named]
        built_in = [name for field in fields for name, _ in self.elements(field, MAX_LISTED)]
        return [*self.declared, *built_in, *self.outcomes]

    def elements(self, field: str, limit: int) -> list[tuple[str, Element]]:
        """The first `limit` numbers of "obs", "next_obs" or "action", by their built-in names."""
        found = (
            (_element_name(field, leaf, position), Element.of(field, leaf, position))
            for leaf in self._leaves[field]
            for position in np.ndindex(leaf.shape)
        )
        return list(islice(found, limit))

    def leaf_of(self, element: Element) -> Leaf:
        """The array of the observation or action that holds `element`."""
        return next(leaf for leaf in self._leaves[element.field] if leaf.path == element.path)

    def _built_in(self, name: str) -> Element | None:
        found = [self.outcomes[name]] if name in self.outcomes else []
        for field, leaves in self._leaves.items():
            for leaf in leaves if name.startswith(field) else ():
                stem, first = _stem_and_first_index(field, leaf)
                if match := re.fullmatch(stem + r"_(0|[1-9][0-9]{0,8})" * len(leaf.shape), name):
                    position = tuple(int(index) - first for index in match.groups())
                    if all(0 <= x < size for x, size in zip(position, leaf.shape, strict=True)):
                        found.append(Element.of(field, leaf, position))
        if len(found) > 1:
            raise ValueError(f"{name} stands for several numbers. Leave one out with keys=.")
        return found[0] if found else None

    def _named(self, names: Names) -> list[tuple[str, Element]]:
        if isinstance(names, str) or not isinstance(names, Sequence | Mapping | None):
            raise ValueError(f"names must be a list or a mapping, not {names!r:.80}.")
        if len(names or ()) > MAX_NAMES:
            raise ValueError(f"names can have at most {MAX_NAMES:,} entries.")
        if not isinstance(names, Mapping):
            elements = [element for _, element in self.elements("obs", len(names or ()))]
            if len(names or ()) > len(elements):
                raise ValueError(
                    f"names lists more than the observation's {len(elements)} numbers."
                )
            return list(zip(names or (), elements, strict=True))
        named = []
        for name, built_in in names.items():
            if (element := self._built_in(str(built_in))) is None:
                choices = (x for field in self._leaves for x, _ in self.elements(field, MAX_LISTED))
                raise unknown(f"number for {name} in names:", built_in, choices)
            named.append((name, element))
        return named

    def _declare(self, name: str, meaning: Element | float) -> None:
        if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
            raise ValueError(f"A name is made of letters, digits and _, which {name!r:.80} is not.")
        if name in self or name in FUNCTIONS or keyword.iskeyword(name):
            raise ValueError(f"{name} already has a meaning. Choose a new name.")
        self.declared[name] = meaning


def _element_name(field: str, leaf: Leaf, position: tuple[int, ...]) -> str:
    stem, first = _stem_and_first_index(field, leaf)
    return _name_of(stem, *(first + index for index in position))


def _stem_and_first_index(field: str, leaf: Leaf) -> tuple[str, int]:
    """The elements that `keys` picks from a vector keep their names in the whole vector."""
    return (field, leaf.window.start) if leaf.window else (_name_of(field, *leaf.path), 0)


def _name_of(*parts: object) -> str:
    return re.sub(r"\W", "_", "_".join(map(str, parts)), flags=re.ASCII)
