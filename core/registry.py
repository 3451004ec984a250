"""Classes by name, such as the rewards and the agents."""

import re
from functools import partial
from typing import Any, TypeVar

from .options import unknown

Base = TypeVar("Base")


class Registry(dict[str, type[Base]]):
    """Subclasses of `base`. Those from its own package count as shipped, under their first name."""

    def __init__(self, kind: str, base: type[Base]) -> None:
        self.kind, self.base = kind, base
        self.shipped: dict[str, type[Base]] = {}

    def register(self, name: str, new: Any = None) -> Any:
        """Without a class, it returns a decorator. Only a shipped class gives up its name."""
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][\w-]*", name):
            raise ValueError(f"The {self.kind}'s name is letters, digits, '_' and '-': {name!r}.")
        if new is None:
            return partial(self.register, name)
        self.check(new)
        # Running the same definition again, as a notebook does, replaces it.
        if name in self and not self.is_shipped(name) and _origin(self[name]) != _origin(new):
            raise ValueError(f"The name {name!r} is taken by {_origin(self[name])}.")
        package = self.base.__module__.rpartition(".")[0]
        if new.__module__.startswith(f"{package}.") and new not in self.shipped.values():
            self.shipped[name] = new
        self[name] = new
        return new

    def check(self, new: Any) -> None:
        if not (isinstance(new, type) and issubclass(new, self.base)):
            kind = self.base.__name__
            raise ValueError(f"Only a subclass of {kind} can be registered, not {new!r}.")

    def find(self, name: object) -> type[Base]:
        if not isinstance(name, str) or name not in self:
            raise unknown(self.kind, name, self)
        return self[name]

    def is_shipped(self, name: str) -> bool:
        return self[name] is self.shipped.get(name)


def _origin(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"
