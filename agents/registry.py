"""Agents by name."""

import re
from collections.abc import Callable
from typing import TypeVar, overload

from ..core.options import unknown
from .agent import Agent

AgentClass = TypeVar("AgentClass", bound=type[Agent])

_AGENTS: dict[str, type[Agent]] = {}


@overload
def register_agent(name: str) -> Callable[[AgentClass], AgentClass]: ...
@overload
def register_agent(name: str, agent: AgentClass) -> AgentClass: ...
def register_agent(name: str, agent: type[Agent] | None = None) -> object:
    """Make an `Agent` subclass available under `name`. Works as a decorator or as a call.

    It takes the place of a shipped agent of that name.
    """
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][\w-]*", name):
        raise ValueError(f"An agent's name is letters, digits, '_' and '-'; got {name!r}.")

    def register(agent: AgentClass) -> AgentClass:
        if not (isinstance(agent, type) and issubclass(agent, Agent)):
            raise ValueError(f"Only a subclass of Agent can be registered, not {agent!r}.")
        if "__dataclass_fields__" not in vars(agent.settings_class):  # its fields would be ignored
            raise ValueError(f"{agent.settings_class.__name__} needs @dataclass(frozen=True).")
        earlier = _AGENTS.get(name, agent)
        # Running the same definition again, as a notebook does, replaces it.
        if not is_shipped(earlier) and _origin(earlier) != _origin(agent):
            raise ValueError(f"The name {name!r} is taken by {_origin(earlier)}.")
        _AGENTS[name] = agent
        return agent

    return register if agent is None else register(agent)


def list_agents() -> list[str]:
    """The names that `agent=` takes."""
    return sorted(_AGENTS)


def find_agent(name: object) -> type[Agent]:
    """The class that is registered under `name`."""
    if not isinstance(name, str) or name not in _AGENTS:
        raise unknown("agent", name, _AGENTS)
    return _AGENTS[name]


def is_shipped(agent: type[Agent]) -> bool:
    """Whether the class is one of this package's, and not a user's."""
    return agent.__module__.startswith(f"{__package__}.")


def _origin(agent: type[Agent]) -> str:
    return f"{agent.__module__}.{agent.__qualname__}"
