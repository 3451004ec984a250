"""DreamerV3's world model (Hafner et al., 2025).

    h_t = GRU(h_{t-1}, z_{t-1}, a_{t-1})    prior p(z_t | h_t)    posterior q(z_t | h_t, o_t)

z is a set of categorical variables. A state is h and the one-hot z, side by side, and heads read
the observation, the reward and whether the episode goes on from it.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.nets.layers import gru_cell
from ...core.tree import Tree, flatten_steps
from ...intrinsic import Spec
from ..agent import Figures
from .decoder import Decoder
from .layers import TwoHot, dense, head
from .settings import DreamerSettings

UNIFORM_SHARE = 0.01  # so that no KL can be infinite
FREE_NATS, REPRESENTATION_WEIGHT = 1.0, 0.1


class Sequences(NamedTuple):
    """B sequences of L observations, as [L, B, ...], each with the step that led to it.

    Attributes:
        action: [L, B, actions], coded as floats.
        is_first: The observation opens an episode. The step's fields are then 0.
        memo: The reward's, if the agent has one.
    """

    obs: Tree
    action: Tensor
    reward: Tensor
    terminated: Tensor
    is_first: Tensor
    memo: dict[str, Tensor]


class Beliefs(NamedTuple):
    """The states [L, B, width] of sequences, and their posteriors [L, B, variables, classes]."""

    states: Tensor
    posteriors: Tensor


def kl_loss(posterior: Tensor, prior: Tensor) -> Tensor:
    """Probabilities [..., variables, classes] to [...]. The prior does most of the moving."""

    def floored(q: Tensor, p: Tensor) -> Tensor:
        return (q * (q.log() - p.log())).sum((-2, -1)).clamp(min=FREE_NATS)

    dynamics = floored(posterior.detach(), prior)
    return dynamics + REPRESENTATION_WEIGHT * floored(posterior, prior.detach())


class WorldModel(nn.Module):
    """Follows real steps with `observe`, and dreams with `imagine`.

    Attributes:
        width: Of a state.
    """

    def __init__(self, spec: Spec, actions: int, settings: DreamerSettings) -> None:
        super().__init__()
        s, hidden = settings, spec.hidden
        self.settings, self.hidden = settings, hidden
        self.recurrent_width, self.latent_width = (
            s.recurrent_width or hidden,
            s.variables * s.classes,
        )
        self.width = self.recurrent_width + self.latent_width
        self.encoder = spec.encoder(hidden, layer_norm=True)
        self.entry = dense(self.latent_width + actions, hidden)
        self.cell = gru_cell(hidden, self.recurrent_width)
        self.prior = head(self.recurrent_width, hidden, 1, self.latent_width)
        self.posterior = head(self.recurrent_width + hidden, hidden, 1, self.latent_width)
        self.decoder = Decoder(spec, self.width, s.layers)
        self.bins = TwoHot(s.bins, s.bin_limit)
        self.reward = self.make_reward_head()
        self.continuation = head(self.width, hidden, 1, 1)

    def make_reward_head(self) -> nn.Module:
        """States to logits over the bins. It starts by predicting 0."""
        return head(self.width, self.hidden, 1, self.settings.bins, gain=0.0)

    def observe(self, state: Tensor, action: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """The state [B, width] after `action`, given the encoder's `features`, and its q."""
        recurrent = self._advance(state, action)
        posterior = self._probabilities(self.posterior(torch.cat([recurrent, features], -1)))
        return torch.cat([recurrent, _draw(posterior)], -1), posterior

    def imagine(self, state: Tensor, action: Tensor, temperature: float = 1.0) -> Tensor:
        """[B, width] and [B, actions] to a next state, drawn from the prior.

        A `temperature` below 1 makes its unlikely states rarer still.
        """
        recurrent = self._advance(state, action)
        probabilities = self._probabilities(self.prior(recurrent))
        if temperature != 1:
            probabilities = (probabilities.log() / temperature).softmax(-1)
        return torch.cat([recurrent, _draw(probabilities)], -1)

    def follow(self, sequences: Sequences) -> Beliefs:
        """Each sequence, and each episode within it, starts from a state of zeros."""
        keeps = ~sequences.is_first[..., None]
        state, seen = sequences.action.new_zeros(keeps.shape[1], self.width), []
        inputs = (keeps, sequences.action, self.encoder(sequences.obs))
        for keep, action, features in zip(*inputs, strict=True):
            state, posterior = self.observe(state * keep, action, features)
            seen.append((state, posterior))
        return Beliefs(*map(torch.stack, zip(*seen, strict=True)))

    def losses(self, sequences: Sequences, beliefs: Beliefs) -> Figures:
        """Means over all steps."""
        states = beliefs.states
        prior = self._probabilities(self.prior(states[..., : self.recurrent_width]))
        errors = self.decoder.loss(states.flatten(0, 1), flatten_steps(sequences.obs))
        goes_on = self.continuation(states)[..., 0], (~sequences.terminated).float()
        return {
            "reconstruction_loss": self.settings.reconstruction_weight * errors.mean(),
            "reward_loss": self.bins.loss(self.reward(states), sequences.reward).mean(),
            "continuation_loss": F.binary_cross_entropy_with_logits(*goes_on),
            "kl_loss": kl_loss(beliefs.posteriors, prior).mean(),
        }

    def _advance(self, state: Tensor, action: Tensor) -> Tensor:
        recurrent, latent = state.split([self.recurrent_width, self.latent_width], -1)
        return self.cell(self.entry(torch.cat([latent, action], -1)), recurrent)

    def _probabilities(self, logits: Tensor) -> Tensor:
        classes = self.settings.classes
        shares = logits.unflatten(-1, (-1, classes)).softmax(-1)
        return (1 - UNIFORM_SHARE) * shares + UNIFORM_SHARE / classes


def _draw(probabilities: Tensor) -> Tensor:
    """[B, variables, classes] to flat one-hot draws, with the probabilities' gradients."""
    fixed = probabilities.detach()
    marks = torch.rand_like(fixed[..., :1])
    chosen = (fixed.cumsum(-1)[..., :-1] < marks).sum(-1, keepdim=True)
    one_hot = torch.zeros_like(fixed).scatter_(-1, chosen, 1.0)
    if probabilities.requires_grad:
        one_hot = one_hot + (probabilities - fixed)
    return one_hot.flatten(1)
