"""BYOL-Explore's latent world model, without the head that turns its states into predictions."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.nets.layers import gru_cell
from ...core.recurrence import Carry, unroll
from ...core.spec import Spec
from ...core.transitions import Transitions


class Forecasts(NamedTuple):
    """All that looks forward to each transition's successor.

    Attributes:
        states: [T, N, K, H]. Entry k is the open-loop state that set out k steps earlier.
        alive: [T, N, K], 1 where that was within the same episode, else 0.
        targets: [T, N, 1, D], the successor's features under the slow encoder, of unit length.
    """

    states: Tensor
    alive: Tensor
    targets: Tensor

    def mean(self, values: Tensor) -> Tensor:
        """[T, N, K] to the mean [T, N] over the forecasts that are alive."""
        return (values * self.alive).sum(-1) / self.alive.sum(-1)


class WorldModel(nn.Module):
    """A closed-loop GRU sums up the episode; an open-loop GRU rolls that on by actions alone."""

    def __init__(self, spec: Spec, width: int, horizon: int, target_decay: float) -> None:
        super().__init__()
        self.state_width = width
        self.target_decay = target_decay
        self.encoder = spec.encoder(width, layer_norm=True)
        self.target_encoder = spec.encoder(width, layer_norm=True, frozen=True)
        self.target_encoder.load_state_dict(self.encoder.state_dict())
        self.actions = spec.action_coder()
        self.closed_loop = gru_cell(self.encoder.width + self.actions.width, width)
        self.open_loop = gru_cell(self.actions.width, width)
        # Beside its state, the closed loop carries the last action, and a forecast its alive flag.
        self.belief = Carry(spec.num_envs, width + self.actions.width)
        self.pending = Carry(spec.num_envs, horizon, width + 1)

    def advance(self, batch: Transitions) -> tuple[Forecasts, Tensor]:
        """Follow new transitions. Also returns the belief before each, for `replay`."""
        before, beliefs = self.belief.advance(self._believe, self._inputs(batch), batch)
        _, pending = self.pending.advance(self._forecast, beliefs, batch)
        return self._with_targets(pending, batch), before

    def replay(self, batch: Transitions, before: Tensor | None) -> Forecasts:
        """Run over [L, B] sequences again, with gradients, from their stored first states."""
        runs = batch.shape[1]
        belief, pending = (
            carry.state.new_zeros(runs, *carry.state.shape[1:])
            for carry in (self.belief, self.pending)
        )
        belief = belief if before is None else before[0]
        _, beliefs, _ = unroll(self._believe, self._inputs(batch), belief, batch)
        return self._with_targets(unroll(self._forecast, beliefs, pending, batch)[1], batch)

    def move_target(self) -> None:
        """One step of the slow encoder's moving average."""
        for slow, fast in zip(
            self.target_encoder.parameters(), self.encoder.parameters(), strict=True
        ):
            slow.lerp_(fast, 1 - self.target_decay)
        for slow, fast in zip(self.target_encoder.buffers(), self.encoder.buffers(), strict=True):
            slow.copy_(fast)

    def _inputs(self, batch: Transitions) -> Tensor:
        return torch.cat([self.encoder(batch.obs), self.actions(batch.action)], -1)

    def _believe(self, row: Tensor, state: Tensor) -> Tensor:
        features, action = row.split([self.encoder.width, self.actions.width], -1)
        hidden, last_action = state.split([self.state_width, self.actions.width], -1)
        hidden = self.closed_loop(torch.cat([features, last_action], -1), hidden)
        return torch.cat([hidden, action], -1)

    def _forecast(self, belief: Tensor, pending: Tensor) -> Tensor:
        hidden, action = belief.split([self.state_width, self.actions.width], -1)
        pending = torch.cat([F.pad(hidden, (0, 1), value=1.0)[:, None], pending[:, :-1]], 1)
        actions = action[:, None].expand(-1, pending.shape[1], -1)
        rolled = self.open_loop(actions.flatten(0, 1), pending[..., :-1].flatten(0, 1))
        return torch.cat([rolled.unflatten(0, pending.shape[:2]), pending[..., -1:]], -1)

    def _with_targets(self, pending: Tensor, batch: Transitions) -> Forecasts:
        targets = F.normalize(self.target_encoder(batch.next_obs), dim=-1)
        return Forecasts(pending[..., :-1], pending[..., -1].detach(), targets[:, :, None])


def cosine_error(prediction: Tensor, unit_target: Tensor) -> Tensor:
    """|p / |p| - z|^2 = 2 - 2 cos(p, z), over the last axis."""
    return (F.normalize(prediction, dim=-1) - unit_target).square().sum(-1)
