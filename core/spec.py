"""What a method is built from: spaces, the number of environments, and networks that fit them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from gymnasium import spaces
from torch import nn

from .leaves import ActionLayout, Leaf
from .nets.actions import ActionCoder
from .nets.encoders import Encoder, SpaceEncoder
from .nets.images import CnnName
from .nets.layers import linear
from .nets.user_encoder import UserEncoder, UserNetworks
from .nets.whitening import Whitener, WhitenMode
from .observations import ObservationLayout
from .options import Range, Width


class Spec:
    """Hands a method its encoders and action coders, so that it never looks at a space.

    Args:
        observation_space: Of one environment.
        action_space: Of one environment.
        num_envs: N.
        keys: The entries of a Dict or Tuple observation to read.
        layout: How to read a Box: one of `LAYOUTS`, or a mapping from entry to one.
        encoder: The user's own network, or a function that builds one.
        hidden: The width of hidden layers: by default 256 with images, else 128.
        cnn: The built-in network for images.
        whiten: Which leaves the built-in encoders standardise by running statistics.
        whiten_steps: Those statistics stay fixed once they have seen this many observations.
        warm_up_steps: Until they have seen this many, the bonus is 0 and nothing is trained.
            If no leaf is whitened, there is no warm-up.

    Attributes:
        num_envs: N.
        hidden: The width of hidden layers.
        observations: The arrays of an observation that are read, as its `leaves`.
        has_user_encoder: Whether `encoder` gives the user's own network.
    """

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        num_envs: int,
        /,
        keys: Sequence[str | int] | str | None = None,
        layout: str | Mapping[str, str] | None = None,
        encoder: nn.Module | Callable[[], nn.Module] | None = None,
        hidden: Width | None = None,
        cnn: CnnName = "dqn",
        whiten: WhitenMode = "vectors",
        whiten_steps: Annotated[int, Range(1)] | None = None,
        warm_up_steps: Annotated[int, Range(0)] = 0,
    ) -> None:
        if whiten_steps is not None and whiten_steps < warm_up_steps:
            raise ValueError(
                f"The warm-up would never end: whiten_steps={whiten_steps} stops the statistics "
                f"before they reach warm_up_steps={warm_up_steps}. Raise whiten_steps, for which "
                f"some methods have a default, to at least {warm_up_steps}."
            )
        if encoder is not None and not callable(encoder):
            raise ValueError(f"encoder must be a torch module or build one, not {encoder!r}.")
        self.observation_space = observation_space
        self.action_space = action_space
        self.num_envs = num_envs
        self.observations = ObservationLayout(observation_space, keys, layout)
        self.actions = ActionLayout(action_space)
        self.has_images = any(leaf.is_image for leaf in self.observations.leaves)
        self.hidden = hidden or (256 if self.has_images else 128)
        leaves = [*self.observations.leaves, *self.actions.leaves]
        self.transition_bytes = sum(leaf.nbytes for leaf in leaves) + 4 * self.hidden
        """The least that a batch takes per transition: an observation, an action and features.

        :meta private:
        """
        self.cnn: CnnName = cnn
        self.has_user_encoder = encoder is not None
        self.whitener = Whitener(
            self.observations, "none" if self.has_user_encoder else whiten, whiten_steps
        )
        self.warm_up_steps = warm_up_steps
        self.inherited: dict[str, Any] = {}
        """The options that the members of a combination take over."""
        self._user_networks = None if encoder is None else UserNetworks(encoder)

    @property
    def action_leaf(self) -> Leaf:
        """The action space, if it is no Dict or Tuple. `actions.leaves` serves for any."""
        return self.actions.only_leaf

    def encoder(self, width: int, *, frozen: bool = False, layer_norm: bool = False) -> Encoder:
        """A new network from observations [..., *obs] to features [..., encoder.width].

        Args:
            width: The number of features. The user's own network keeps its width instead.
            frozen: Leave the network out of training.
            layer_norm: Give each feature vector of a built-in encoder mean 0 and variance 1.
        """
        if self._user_networks is not None:
            encoder: Encoder = UserEncoder(self.observations, self._user_networks.take(frozen))
        else:
            head = nn.Sequential(nn.ReLU(), linear(self.hidden, width))
            if layer_norm:
                head.append(nn.LayerNorm(width, elementwise_affine=False))
            inputs = (self.observations, self.whitener, self.hidden)
            encoder = SpaceEncoder(*inputs, head, width, self.cnn)
        return encoder.requires_grad_(False) if frozen else encoder

    def action_coder(self) -> ActionCoder:
        """A new module from actions, nested like the space, to floats [..., coder.width]."""
        return ActionCoder(self.action_space)

    def describe(self) -> dict[str, str]:
        """The spaces, in words that are equal exactly when saved state fits."""
        return {
            "observation space": self.observations.describe(),
            "action space": self.actions.describe(),
        }
