"""What a user is told when a simulator first drops the final observation of an episode."""

import warnings

from ..engine.reward import IntrinsicReward
from ..method import Method

_HOW_TO_KEEP_THEM = (
    "Have the simulator report it (Isaac Lab: compute_final_obs=True; mjlab and Craftax: "
    "auto_reset=False; RolloutBonus: final_obs=), as docs/simulators.md describes."
)


def report_loss(reward: IntrinsicReward) -> None:
    """Warn that last steps are left out, or refuse if `reward` would be wrong without them."""
    if reason := _need_for_last_steps(reward):
        raise ValueError(
            f"An episode ended without its final observation, so the bonus cannot see its last "
            f"step. But {reason}. {_HOW_TO_KEEP_THEM}"
        )
    warnings.warn(
        "An episode ended without its final observation. Such steps earn no bonus, and the reward "
        f"does not learn from them. {_HOW_TO_KEEP_THEM}",
        stacklevel=2,
    )


def _need_for_last_steps(reward: IntrinsicReward) -> str | None:
    if reward.options.get("shaping") not in (None, "none"):
        return "shaping= takes the episode's bonuses back on that step"
    for method in reward.method.modules():
        if isinstance(method, Method) and method.needs_last_steps:
            return f"{type(method).__name__} works out its bonus from that step"
    return None
