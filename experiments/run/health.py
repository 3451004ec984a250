"""A reward's health as a run reports it: in each row of metrics.csv, and in its result."""

from typing import Any

from ...agents.agent import Agent
from ...intrinsic import IntrinsicReward
from ...intrinsic.registry import variant_key


def health_columns(agent: Agent) -> dict[str, float]:
    """What a row of metrics.csv says of the bonus's health."""
    health = agent.health()
    return health.metrics() if health else {}


def health_report(agent: Agent) -> dict[str, Any] | None:
    """For result.json."""
    health = agent.health()
    if health is None or agent.reward is None:
        return None
    suggestions = _suggestions(agent.reward)
    return {"figures": health.figures, "problems": health.problems, "suggestions": suggestions}


def _suggestions(reward: IntrinsicReward) -> list[str]:
    """Overrides that are worth trying, where they would change the run."""
    method, options = type(reward.method), reward.options
    if options.get("weight") == 0:  # it is there only for its context
        return []
    suggestions = [] if options.get("weight") == "auto" else ["reward.weight=auto"]
    key, tuned = variant_key(method), method.variants.get("tuned", {})
    if options.get(key) != "tuned" and any(options.get(name) != x for name, x in tuned.items()):
        suggestions.append(f"reward.{key}=tuned")
    return suggestions
