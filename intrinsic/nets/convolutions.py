"""A paper's own convolutional network, described layer by layer."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from torch import Tensor, nn

from ...core.compiled import compiles
from ...core.leaves import Leaf
from ...core.nets.encoders import Encoder
from ...core.nets.images import convolution, convolved_side, image_shape
from ...core.nets.layers import RELU_GAIN, mlp
from ...core.spec import Spec
from ...core.tree import Tree

Networks = Literal["small", "paper"]
"""The built-in networks, or the published ones wherever they fit the observation."""

ACTIVATIONS = {"relu": nn.ReLU, "leaky_relu": partial(nn.LeakyReLU, 0.2), "elu": nn.ELU}
COLOURS = 3


@dataclass(frozen=True)
class Convolutions:
    """Convolutions for an observation that is one image, or one MiniGrid view.

    Attributes:
        layers: The filters, kernel size, stride and padding of each.
        activation: What follows each.
        grid_scale: If set, they read a view's cell codes times this number, in place of images.
        newest_frame: Read only the last frame of a stack.
        clip: The limit on the size of an input, after whitening.
    """

    layers: tuple[tuple[int, int, int, int], ...]
    activation: Literal["relu", "leaky_relu", "elu"] = "relu"
    grid_scale: float | None = None
    newest_frame: bool = False
    clip: float | None = None

    def fits(self, spec: Spec) -> bool:
        """Whether they can read the observation, and the user has brought no network."""
        leaf, *others = spec.observations.leaves
        if others or spec.has_user_encoder:
            return False
        is_view = leaf.kind == "grid" and len(leaf.shape) == 3
        is_readable = leaf.is_image if self.grid_scale is None else is_view
        return is_readable and all(self.output_side(side) > 0 for side in _image_shape(leaf)[1:])

    def encoder(self, spec: Spec, *widths: int, frozen: bool = False) -> Encoder:
        """A new network: these layers, then linear ones of `widths` with ReLUs between."""
        return ConvEncoder(spec, self, widths).requires_grad_(not frozen)

    def output_side(self, side: int) -> int:
        """The last feature map's height for an input of this height, or likewise its width.

        :meta private:
        """
        for _, kernel, stride, padding in self.layers:
            side = convolved_side(side, kernel, stride, padding)
        return side


class ConvEncoder(Encoder):
    """What `Convolutions.encoder` builds."""

    def __init__(self, spec: Spec, design: Convolutions, widths: tuple[int, ...]) -> None:
        super().__init__(spec.observations)
        (leaf,) = self.layout.leaves
        self.design = design
        self.whiten = spec.whitener.forward  # not a submodule: its statistics are saved once
        self.shape = channels, height, width = _image_shape(leaf)
        if design.newest_frame:
            channels = COLOURS if channels % COLOURS == 0 else 1
        self.channels = channels
        self.network = nn.Sequential()
        for filters, kernel, stride, padding in design.layers:
            layer = convolution(channels, filters, kernel, stride, padding)
            self.network.extend([layer, ACTIVATIONS[design.activation]()])
            channels = filters
        self.network.append(nn.Flatten())
        self.width = channels * design.output_side(height) * design.output_side(width)
        if widths:
            self.network.append(mlp(self.width, *widths, gain=RELU_GAIN))
            self.width = widths[-1]

    def forward(self, obs: Tree) -> Tensor:
        return self.once_each(super().forward, obs)

    def compares_rows(self, obs: Tree) -> bool:
        (leaf,) = self.layout.leaves
        return leaf.is_symbolic and compiles(leaf.read(obs))

    def encode(self, arrays: list[Tensor]) -> Tensor:
        (images,) = self.whiten(arrays)
        if _has_channels_last(self.layout.leaves[0]):
            images = images.movedim(-1, -3)
        images = images.reshape(len(images), *self.shape)[:, -self.channels :]
        if self.design.grid_scale is not None:
            images = images.float() * self.design.grid_scale
        if self.design.clip is not None:
            images = images.clamp(-self.design.clip, self.design.clip)
        return self.network(images)


def _has_channels_last(leaf: Leaf) -> bool:
    if leaf.kind == "grid":
        return leaf.shape[-1] == COLOURS or leaf.shape[0] == leaf.shape[1]
    return leaf.kind == "channels_last"


def _image_shape(leaf: Leaf) -> tuple[int, int, int]:
    return image_shape(leaf.shape, _has_channels_last(leaf))


ATARI_LAYERS = ((32, 8, 4, 0), (64, 4, 2, 0), (64, 3, 1, 0))
"""The DQN's (Mnih et al., 2015)."""
