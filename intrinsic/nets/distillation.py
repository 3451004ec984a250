"""A predictor that learns to copy a frozen random network: the core of RND and its relatives."""

import numpy as np
import torch
from torch import Tensor, nn

from ...core.compiled import is_watched, loop
from ...core.nets.encoders import Encoder, SpaceEncoder
from ...core.nets.layers import mlp
from ...core.registered import Registered
from ...core.spec import Spec
from ...core.transitions import Transitions
from ...core.tree import Tree
from .convolutions import ATARI_LAYERS, Convolutions, Networks

# Those of Burda et al. (2019), whose predictor has two more linear layers than the target.
PAPER_CONVOLUTIONS = Convolutions(ATARI_LAYERS, "leaky_relu", newest_frame=True, clip=5.0)
PAPER_HIDDEN = (512, 512)


def make_predictor(spec: Spec, outputs: int, gain: float = 1.0, frozen: bool = False) -> nn.Module:
    """Observations [..., *obs] to [..., outputs], one layer deeper than the target it copies.

    Args:
        gain: Scales the last layer.
        frozen: Leave the network out of training.
    """
    encoder = spec.encoder(spec.hidden, frozen=frozen)
    head = mlp(encoder.width, outputs, gain=gain).requires_grad_(not frozen)
    return nn.Sequential(encoder, nn.ReLU(), head)


def default_target_width(spec: Spec) -> int:
    """Outputs of a random target."""
    return 512 if spec.has_images else 64


class Distillation(nn.Module):
    """The error is high on observations unlike those that the predictor was trained on.

    Args:
        width: Outputs of the target.
        networks: "paper" takes RND's published ones, if the observation is an image that they fit.
    """

    target = Registered[Encoder]()
    predictor = Registered[nn.Module]()

    def __init__(self, spec: Spec, width: int | None = None, networks: Networks = "small") -> None:
        super().__init__()
        width = width or default_target_width(spec)
        if networks == "paper" and PAPER_CONVOLUTIONS.fits(spec):
            self.target = PAPER_CONVOLUTIONS.encoder(spec, width, frozen=True)
            self.predictor = PAPER_CONVOLUTIONS.encoder(spec, *PAPER_HIDDEN, width)
        else:
            self.target = spec.encoder(width, frozen=True)
            self.predictor = make_predictor(spec, self.target.width)

    def forward(self, obs: Tree) -> Tensor:
        """[..., *obs] to the predictor's output minus the target's, [..., width]."""
        return self.predictor(obs) - self.target(obs)

    def mean_squared_error(self, obs: Tree) -> Tensor:
        """[..., *obs] to [...]."""
        if (errors := self._errors_if_few(obs, as_distance=False)) is not None:
            return errors
        return self.target.once_each(lambda rows: self(rows).square().mean(-1), obs)

    def distance(self, obs: Tree) -> Tensor:
        """[..., *obs] to the Euclidean error, [...]."""
        if (errors := self._errors_if_few(obs, as_distance=True)) is not None:
            return errors
        return self.target.once_each(lambda rows: self(rows).norm(dim=-1), obs)

    def distances(self, batch: Transitions) -> tuple[Tensor, Tensor]:
        """The `distance` of `obs` and of `next_obs`, each [T, B]."""
        return self.target.on_both(self.distance, batch)

    def _errors_if_few(self, obs: Tree, as_distance: bool) -> Tensor | None:
        """[...], for a few observations on the CPU: whitened once, and without torch."""
        target, predictor = self.target, self.predictor
        if type(self) is not Distillation:  # a subclass may have another `forward`
            return None
        if type(target) is not SpaceEncoder or type(predictor) is not nn.Sequential:
            return None
        encoder, *layers = predictor
        if type(encoder) is not SpaceEncoder or (leading := target.axes_if_few(obs)) is None:
            return None
        if any(map(is_watched, (self, target, predictor, encoder))):
            return None
        fixed, learnt = target.for_few_rows(), encoder.for_few_rows(*layers)
        if fixed is None or learnt is None:
            return None
        inputs = target.stack_inputs(obs)
        errors = np.empty(len(inputs), np.float32)
        _row_sizes(learnt(inputs) - fixed(inputs), as_distance, errors)
        return torch.from_numpy(errors.reshape(leading))


@loop
def _row_sizes(rows: np.ndarray, as_distance: bool, sizes: np.ndarray) -> None:
    """The Euclidean norm of each row, or else its mean square."""
    for i in range(len(rows)):
        total = np.float32(0)
        for j in range(rows.shape[1]):
            total += rows[i, j] * rows[i, j]
        sizes[i] = np.sqrt(total) if as_distance else total / rows.shape[1]
