"""A predictor that learns to copy a frozen random network: the core of RND and its relatives."""

from torch import Tensor, nn

from ...core.nets.layers import mlp
from ...core.spec import Spec
from ...core.tree import Tree


def make_predictor(spec: Spec, outputs: int) -> nn.Module:
    """Observations [..., *obs] to [..., outputs], one layer deeper than the target it copies."""
    encoder = spec.encoder(spec.hidden)
    return nn.Sequential(encoder, nn.ReLU(), mlp(encoder.width, outputs))


def default_target_width(spec: Spec) -> int:
    """Outputs of a random target."""
    return 512 if spec.has_images else 64


class Distillation(nn.Module):
    """The error is high on observations unlike those that the predictor was trained on."""

    def __init__(self, spec: Spec, width: int | None = None) -> None:
        super().__init__()
        self.target = spec.encoder(width or default_target_width(spec), frozen=True)
        self.predictor = make_predictor(spec, self.target.width)

    def forward(self, obs: Tree) -> Tensor:
        """[..., *obs] to the predictor's output minus the target's, [..., width]."""
        return self.predictor(obs) - self.target(obs)

    def mean_squared_error(self, obs: Tree) -> Tensor:
        """[..., *obs] to [...]."""
        return self.target.once_each(lambda rows: self(rows).square().mean(-1), obs)

    def distance(self, obs: Tree) -> Tensor:
        """[..., *obs] to the Euclidean error, [...]."""
        return self.target.once_each(lambda rows: self(rows).norm(dim=-1), obs)
