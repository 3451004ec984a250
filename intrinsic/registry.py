"""Methods by name."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, overload

from ..core.options import SHARED, parameters_of, unknown
from .method import Method

MethodClass = TypeVar("MethodClass", bound=type[Method])

_METHODS: dict[str, type[Method]] = {}
_SHIPPED: dict[str, type[Method]] = {}


@overload
def register_reward(name: str) -> Callable[[MethodClass], MethodClass]: ...
@overload
def register_reward(name: str, method: MethodClass) -> MethodClass: ...
def register_reward(name: str, method: type[Method] | None = None) -> object:
    """Make a `Method` subclass available under `name`. Works as a decorator or as a call.

    It may take the name of a shipped method, so that a later release's new names break nobody.
    """
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][\w-]*", name) or name == "none":
        raise ValueError(
            f"A reward's name is letters, digits, '_' and '-', and is not 'none'; got {name!r}."
        )

    def register(method: MethodClass) -> MethodClass:
        if not (isinstance(method, type) and issubclass(method, Method)):
            raise ValueError(f"Only a subclass of Method can be registered, not {method!r}.")
        known = _METHODS.get(name)
        # Running the same definition again, as a notebook does, replaces it.
        if known and known is not _SHIPPED.get(name) and _origin(known) != _origin(method):
            raise ValueError(f"The name {name!r} is taken by {_origin(known)}.")
        if method.__module__.startswith(f"{__package__}.") and method not in _SHIPPED.values():
            _SHIPPED[name] = method
        _METHODS[name] = method
        return method

    return register if method is None else register(method)


def list_rewards() -> list[str]:
    """The names that `make_reward` takes."""
    return sorted(_METHODS)


def find_method(method: str | type[Method]) -> tuple[str, type[Method]]:
    """The name and class of a method that is given by either."""
    if isinstance(method, type) and issubclass(method, Method):
        names = (name for name, known in [*_SHIPPED.items(), *_METHODS.items()] if known is method)
        return next(names, method.__name__), method
    if not isinstance(method, str) or method not in _METHODS:
        raise unknown("reward", method, _METHODS)
    return method, _METHODS[method]


def shipped_method(name: str) -> type[Method]:
    """The class that ships under `name`, even if a user's own has taken the name."""
    if name not in _SHIPPED:
        raise unknown("shipped reward", name, _SHIPPED)
    return _SHIPPED[name]


def shipped_methods() -> list[type[Method]]:
    return list(_SHIPPED.values())


def default_options(method: type[Method]) -> dict[str, Any]:
    """The defaults of a method's own options, and its choices for the shared ones."""
    own = {name: x.default for name, x in parameters_of(method).items() if x.default is not x.empty}
    return own | dict(method.defaults)


def with_agent_discount(
    name: str | type[Method], options: Mapping[str, Any], discount: float | None
) -> dict[str, Any]:
    """`options` for `make_reward`, with the discount that the agent gives bonuses.

    Shaping and "return_std" are only right with it. It never replaces a stated `gamma`, nor a
    method's own option of that name. A combination hands it to its members by the same rule.
    """
    _, method = find_method(name)
    is_shaped = {**method.defaults, **options}.get("shaping") not in (None, "none")
    if not discount or ("gamma" in method.defaults and not is_shaped):
        return dict(options)
    return {shared_name(method, "gamma"): discount, **options}


def shared_name(method: type[Method], option: str) -> str:
    """What a shared option is called for `method`, which may have its own of that name."""
    return SHARED + option if option in parameters_of(method) else option


def _origin(method: type) -> str:
    return f"{method.__module__}.{method.__qualname__}"
