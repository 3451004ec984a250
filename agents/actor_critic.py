"""PPO's networks."""

from torch import Tensor, nn

from ..intrinsic import Spec
from ..intrinsic.nets.layers import linear
from ..intrinsic.tree import Tree
from .distributions import make_distribution


class ActorCritic(nn.Module):
    """A policy and `heads` value functions, on one shared encoder or on one each."""

    def __init__(self, spec: Spec, heads: int, shared: bool) -> None:
        super().__init__()
        self.whitener = spec.whitener
        self.distribution = make_distribution(spec.action_space)
        self.encoder = spec.encoder(spec.hidden)
        self.value_encoder = None if shared else spec.encoder(spec.hidden)
        self.policy_head = linear(self.encoder.width, self.distribution.coder.width, gain=0.01)
        # Sparse rewards are small: values that start as noise would drown them.
        self.value_head = linear(self.encoder.width, heads, gain=0.01)

    def forward(self, obs: Tree) -> tuple[Tensor, Tensor]:
        """[..., *obs] to the distribution's inputs [..., width] and the values [..., heads]."""
        features = self.encoder(obs).relu()
        for_value = features if self.value_encoder is None else self.value_encoder(obs).relu()
        return self.policy_head(features), self.value_head(for_value)

    def act(self, obs: Tree) -> Tensor:
        """[N, *obs] to sampled actions [N, *action]."""
        outputs = self.policy_head(self.encoder(obs).relu())
        return self.distribution.to_env(self.distribution.sample(outputs))
