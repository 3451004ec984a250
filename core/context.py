"""How a policy sees a reward's context, such as a skill, beside the observation."""

from typing import Any

from gymnasium import spaces

from .tree import Tree


def with_context(observation_space: spaces.Space, context_space: spaces.Box | None) -> spaces.Space:
    """The space that the policy sees."""
    if context_space is None:
        return observation_space
    return spaces.Dict(observation=observation_space, context=context_space)


def as_seen(obs: Tree, context: Any) -> Tree:
    """An observation as a policy gets it. A successor keeps the context of its transition."""
    return obs if context is None else {"observation": obs, "context": context}


def beside_context(obs: Tree, context: Any) -> Tree:
    """`as_seen` for trainers that take no nested Dict: the context joins a Dict's own entries."""
    if context is None or not isinstance(obs, dict):
        return as_seen(obs, context)
    return {**obs, "context": context}
