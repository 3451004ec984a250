"""A reward as settings state it, by a name or by options with "name": its members and label."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...agents.registry import find_agent, list_agents
from ...intrinsic.method import Method
from ...intrinsic.methods.e3b import E3B
from ...intrinsic.registry import (
    default_options,
    find_method,
    list_rewards,
    variant_key,
    with_agent_discount,
)
from .plain import plain_defaults

Options = dict[str, Any]


def options_of(reward: Any) -> Options:
    """A copy of the options that are stated, with "name"."""
    return dict(reward) if isinstance(reward, Mapping) else {"name": reward}


def method_of(options: Mapping[str, Any]) -> type[Method]:
    """The base class for an unknown name: a report reads runs without the code of their rewards."""
    name = options.get("name", "none")
    return find_method(name)[1] if name in list_rewards() else Method


def with_defaults(reward: Any) -> Options:
    """The stated options over those of the variant and the method. A wrong variant adds none."""
    options = options_of(reward)
    method, variant = method_of(options), reward_variant(options)
    if method is Method:
        return options
    is_offered = isinstance(variant, str) and variant in method.variants
    return default_options(method, options if is_offered else None) | options


def members_of(reward: Any) -> list[Any]:
    """The rewards that a combination holds: the stated ones, or else its default ones."""
    members = with_defaults(reward).get("members")
    return list(members) if isinstance(members, list | tuple) else []  # an ensemble's is a number


def with_members(reward: Any) -> Iterator[Options]:
    """The stated options of `reward`, and then those of each reward within it, at any depth."""
    yield options_of(reward)
    for member in members_of(reward):
        yield from with_members(member)


def map_rewards(change: Callable[[Options], Options], reward: Any) -> Any:
    """`reward`, with `change` applied to its options and to those of each reward within it.

    Where `change` returns its very argument, a name stays a name and defaults stay unstated.
    """
    options, members = options_of(reward), members_of(reward)
    mapped = [map_rewards(change, member) for member in members]
    is_same = all(map(operator.is_, mapped, members))
    changed = change(options if is_same else options | {"members": mapped})
    return reward if changed is options else changed


def text_rewards(reward: Any) -> list[Options]:
    """The options of each language reward that `reward` is or holds, in the order of members."""
    return [options for options in with_members(reward) if method_of(options).reads_captions]


def reward_variant(reward: Mapping[str, Any]) -> str | None:
    """The variant that a reward's settings name, if any."""
    is_known = reward.get("name") in list_rewards()
    return reward.get(variant_key(find_method(reward["name"])[1]) if is_known else "variant")


def reward_label(reward: Any) -> str:
    """A reward's name, with what must be known to read its results: "e3b (tuned, log)".

    That is its variant, whether E3B pays log(1 + b) or b, and the same for its members.
    """
    options = options_of(reward)
    name, variant = str(options.get("name")), reward_variant(options)
    notes = [] if variant is None or name == "none" else [str(variant)]
    if issubclass(method_of(options), E3B):
        notes.append("log" if with_defaults(options).get("log") else "no log")
    if name in list_rewards():
        notes += [label for label in map(reward_label, members_of(options)) if label.endswith(")")]
    return f"{name} ({', '.join(notes)})" if notes else name


def reward_options_from(agent: Mapping[str, Any]) -> dict[str, Any]:
    """Shaping and "return_std" are only right with the discount that the agent gives bonuses."""
    if agent.get("name") in list_agents():
        discount = find_agent(agent["name"]).read_settings(agent).bonus_gamma
    else:  # a report reads runs without the code of their agents
        discount = agent.get("gamma")
    return {"gamma": discount} if discount else {}


def with_discount(reward: Mapping[str, Any], agent: Mapping[str, Any]) -> dict[str, Any]:
    """A reward's settings, with the agent's discount wherever it has none of its own."""
    if reward.get("name") not in list_rewards():
        return dict(reward)
    return with_agent_discount(reward["name"], reward, reward_options_from(agent).get("gamma"))


def reward_with_new_defaults(reward: Mapping[str, Any]) -> dict[str, Any]:
    """A stored reward's settings, with the defaults of options that its method has gained since."""
    if reward.get("name") not in list_rewards():
        return dict(reward)
    return plain_defaults(method_of(reward)) | {**reward}
