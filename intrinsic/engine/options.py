"""Works out a method's options from its defaults, its variant and what the user gave."""

import inspect
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from ...core.normalizers import NormalizerName
from ...core.options import SHARED, PositiveFraction, Range, parameters_of, pick_options, unknown
from ...core.spec import Spec
from ..method import Method
from ..registry import shared_name, variant_key, variant_options
from .learner import Learner
from .schedules import WeightSchedule
from .shaping import Adjustment


@dataclass(frozen=True)
class Normalization:
    """How the raw bonus is scaled.

    Attributes:
        normalize_horizon: About how many of the latest transitions the statistics reflect.
        gamma: The agent's discount, for "return_std" and for shaping.
    """

    normalize: NormalizerName = "std"
    normalize_horizon: Annotated[float, Range(2)] | None = None
    gamma: PositiveFraction = 0.99


def with_defaults(
    name: str,
    method: type[Method],
    given: Mapping[str, Any],
    owners: tuple[Callable[..., Any], ...],
) -> dict[str, Any]:
    """`given` over the variant that it names, over the defaults. Unknown names are refused.

    Where the method has an option named like a shared one, the latter becomes `shared_NAME`.
    """
    own = parameters_of(method)
    shared = _parameters(Spec, Normalization, Learner, *owners)
    clashes = [option for option in shared if option in own]
    known = {*own, *shared, *(SHARED + option for option in clashes), variant_key(method)}
    if wrong := [option for option in given if option not in known]:
        raise unknown(f"{name} option", wrong[0], known)
    # A member of a combination has no schedule or shaping, but its defaults may speak of them.
    known |= {shared_name(method, option) for option in _parameters(WeightSchedule, Adjustment)}
    if wrong := [option for option in method.defaults if option not in known]:
        raise unknown(f"option in {method.__name__}.defaults:", wrong[0], known)
    variant = variant_options(method, given)
    if wrong := [option for option in variant if option not in known]:
        where = f"{method.__name__}.variants[{given[variant_key(method)]!r}]"
        raise unknown(f"option in {where}:", wrong[0], known)

    options = {**method.defaults, **variant, **given}
    for option in clashes:
        value = method.defaults.get(option, shared[option].default)
        # These shape the networks, so saved state fits only if they reach the Spec as well.
        if option in given and option in parameters_of(Spec) and SHARED + option not in options:
            value = given[option]
            warnings.warn(
                f"{option}= sets both {name}'s own option and the shared one of that name. "
                f"Pass {SHARED}{option}= to set the shared one apart.",
                stacklevel=2,
            )
        options.setdefault(SHARED + option, value)
    return options


def own_options(name: str, method: type[Method], options: Mapping[str, Any]) -> dict[str, Any]:
    """The checked arguments of the method's constructor."""
    parameters, declared = parameters_of(method), inspect.signature(method).parameters
    own = pick_options(method, {key: options[key] for key in parameters if key in options})
    for option, parameter in parameters.items():
        if option in declared:
            if parameter.default is parameter.empty and option not in own:
                raise ValueError(f"The reward {name!r} needs the option {option}=.")
        # A run's settings repeat every default, also of a parent's option that the class fixes.
        elif option in own and _is_default(own[option], parameter):
            del own[option]
    return own


def inherited_options(
    method: type[Method], given: Mapping[str, Any], options: Mapping[str, Any]
) -> dict[str, Any]:
    """The stated shared options, which the members of a combination take over."""
    shared = _parameters(Spec, Learner) | {"gamma": parameters_of(Normalization)["gamma"]}
    inherited = {}
    for option, parameter in shared.items():
        key = shared_name(method, option)
        is_stated = option in given if key == option else options[key] != parameter.default
        if is_stated:
            inherited[option] = options[key]
    return inherited


def _is_default(value: Any, parameter: inspect.Parameter) -> bool:
    value = tuple(value) if isinstance(value, list) else value  # as it comes back from a file
    return type(value) is type(parameter.default) and value == parameter.default


def _parameters(*owners: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    return {name: x for owner in owners for name, x in parameters_of(owner).items()}
