"""PPO's acting and gradients on the CPU, written out. `ActorCritic` is their reference."""

from typing import TYPE_CHECKING

from torch import nn

from ...core.compiled import compiles, has_hooks
from ...core.nets.encoders import SpaceEncoder
from ..actor_critic import ActorCritic
from ..distributions import Categorical

if TYPE_CHECKING:
    from .actor_critic import CompiledActorCritic

_RELU = nn.ReLU()


def compiled_form(policy: ActorCritic) -> "CompiledActorCritic | None":
    """Only a CPU policy with one small trunk and Discrete actions has one."""
    encoder, *others = policy.encoders
    distribution, heads = policy.distribution, (policy.policy_head, policy.value_head)
    is_plain = type(policy) is ActorCritic and all(type(head) is nn.Linear for head in heads)
    is_discrete = type(distribution) is Categorical and len(distribution.coder.splits) == 1
    if others or not (is_plain and is_discrete and isinstance(encoder, SpaceEncoder)):
        return None
    if has_hooks(policy) or not all(x.is_contiguous() for x in policy.parameters()):
        return None
    if any(head.bias is None for head in heads):
        return None
    if not compiles(policy.policy_head.weight) or (trunk := encoder.stack(_RELU)) is None:
        return None
    from .actor_critic import CompiledActorCritic  # here, so that importing agents loads no Numba

    return CompiledActorCritic(policy, encoder, trunk)
