"""Agents by name."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

from ..core.registry import Registry
from .agent import Agent

AgentClass = TypeVar("AgentClass", bound=type[Agent])


class _Agents(Registry[Agent]):
    def check(self, new: Any) -> None:
        super().check(new)
        if "__dataclass_fields__" not in vars(new.settings_class):  # its fields would be ignored
            raise ValueError(f"{new.settings_class.__name__} needs @dataclass(frozen=True).")


AGENTS = _Agents("agent", Agent)


@overload
def register_agent(name: str) -> Callable[[AgentClass], AgentClass]: ...
@overload
def register_agent(name: str, agent: AgentClass) -> AgentClass: ...
def register_agent(name: str, agent: type[Agent] | None = None) -> object:
    """Make an `Agent` subclass available under `name`. Works as a decorator or as a call.

    It takes the place of a shipped agent of that name.
    """
    return AGENTS.register(name, agent)


def list_agents() -> list[str]:
    """The names that `agent=` takes."""
    return sorted(AGENTS)


def find_agent(name: object) -> type[Agent]:
    """The class that is registered under `name`."""
    return AGENTS.find(name)
