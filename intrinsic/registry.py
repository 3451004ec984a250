"""Methods by name."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, overload

from ..core.normalizers import WITHOUT_HORIZON
from ..core.options import SHARED, parameters_of, unknown
from ..core.registry import Registry
from .method import Method

MethodClass = TypeVar("MethodClass", bound=type[Method])

REWARDS = Registry("reward", Method)


@overload
def register_reward(name: str) -> Callable[[MethodClass], MethodClass]: ...
@overload
def register_reward(name: str, method: MethodClass) -> MethodClass: ...
def register_reward(name: str, method: type[Method] | None = None) -> object:
    """Make a `Method` subclass available under `name`. Works as a decorator or as a call.

    It may take the name of a shipped method, so that a later release's new names break nobody.
    """
    if name == "none":
        raise ValueError("A reward's name cannot be 'none', which stands for no reward.")
    return REWARDS.register(name, method)


def list_rewards() -> list[str]:
    """The names that `make_reward` takes."""
    return sorted(REWARDS)


def find_method(method: str | type[Method]) -> tuple[str, type[Method]]:
    """The name and class of a method that is given by either."""
    if isinstance(method, type) and issubclass(method, Method):
        names = (name for name, x in [*REWARDS.shipped.items(), *REWARDS.items()] if x is method)
        return next(names, method.__name__), method
    return method, REWARDS.find(method)


def shipped_method(name: str) -> type[Method]:
    """The class that ships under `name`, even if a user's own has taken the name."""
    if name not in REWARDS.shipped:
        raise unknown("shipped reward", name, REWARDS.shipped)
    return REWARDS.shipped[name]


def shipped_methods() -> list[type[Method]]:
    return list(REWARDS.shipped.values())


def variant_key(method: type[Method]) -> str:
    """The option that chooses a variant: `shared_variant` if the method has its own `variant`."""
    return shared_name(method, "variant")


def variant_options(method: type[Method], options: Mapping[str, Any]) -> dict[str, Any]:
    """What the variant that `options` name stands for. Empty if they name none."""
    variant = options.get(variant_key(method))
    if variant is None:
        return {}
    name = find_method(method)[0]
    if not method.variants:
        raise ValueError(f"The reward {name!r} has no variants, so it has no {variant!r}.")
    if not isinstance(variant, str) or variant not in method.variants:
        raise unknown(f"{name} variant", variant, method.variants)
    chosen = copy.deepcopy(dict(method.variants[variant]))
    if options.get(shared_name(method, "normalize")) in WITHOUT_HORIZON:
        chosen.pop(shared_name(method, "normalize_horizon"), None)  # it was for another normaliser
    return chosen


def default_options(
    method: type[Method], options: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The defaults of a method's own options, and its choices for the shared ones.

    Where `options` name a variant, its values take their place.
    """
    own = {name: x.default for name, x in parameters_of(method).items() if x.default is not x.empty}
    return own | dict(method.defaults) | variant_options(method, options or {})


def with_agent_discount(
    name: str | type[Method], options: Mapping[str, Any], discount: float | None
) -> dict[str, Any]:
    """`options` for `make_reward`, with the discount that the agent gives bonuses.

    Shaping and "return_std" are only right with it. It never replaces a stated `gamma`, nor a
    method's own option of that name. A combination hands it to its members by the same rule.
    """
    _, method = find_method(name)
    chosen = {**method.defaults, **variant_options(method, options)}
    is_shaped = {**chosen, **options}.get("shaping") not in (None, "none")
    if not discount or ("gamma" in chosen and not is_shaped):
        return dict(options)
    return {shared_name(method, "gamma"): discount, **options}


def shared_name(method: type[Method], option: str) -> str:
    """What a shared option is called for `method`, which may have its own of that name."""
    return SHARED + option if option in parameters_of(method) else option
