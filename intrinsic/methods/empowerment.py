"""One-step empowerment (Klyubin et al., 2005): pay for states where actions make a difference.

    b = max over p(a) of I(A; S'' | s'), in bits

The channel from actions to successors is counted for each hashed state, and its capacity found
by the Blahut-Arimoto algorithm.
"""

import math

import torch
from torch import Tensor

from ..parts import (
    Count,
    CountTable,
    Memo,
    Method,
    Several,
    Spec,
    StateKeys,
    Transitions,
    Width,
    check_size,
    hash_rows,
    register_reward,
    true_positions,
)

WAYS, SLOTS = CountTable.WAYS, CountTable.SLOTS


def channel_capacity(counts: Tensor, iterations: int) -> Tensor:
    """Counts [S, actions, outcomes] to capacities [S] in bits. Untried actions take no part."""
    tries = counts.sum(-1, keepdim=True)
    channel = counts / tries.clamp(min=1)
    negative_entropy = torch.xlogy(channel, channel).sum(-1)
    weights = (tries[..., 0] > 0).float()
    information = torch.zeros_like(weights[:, 0])
    for _ in range(iterations):
        policy = weights / weights.sum(-1, keepdim=True).clamp(min=1e-30)
        log_outcomes = (policy[:, None] @ channel).clamp(min=1e-30).log()
        divergence = negative_entropy - (channel * log_outcomes).sum(-1)
        information = (policy * divergence).sum(-1)
        weights = policy * divergence.exp()
    return information.clamp(min=0) / math.log(2)


@register_reward("empowerment")
class Empowerment(Method):
    """Control over the next state, as of the last update. It does not seek novelty.

    Args:
        simhash_bits: Hash states by sign codes of this length: by default 16 if they hold floats
            or pixels, else exactly.
        max_actions: More joint actions than this share classes. A Box counts by its signs.
        capacity: Slots of the state table. When it is full, rarely visited states make room.
        iterations: Of Blahut-Arimoto.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all", "whiten_steps": 1000}
    channels: Tensor
    capacities: Tensor
    changed: Tensor
    place_values: Tensor

    def __init__(
        self,
        spec: Spec,
        simhash_bits: Width | None = None,
        max_actions: Several = 32,
        capacity: Count = 8192,
        iterations: Width = 64,
    ) -> None:
        super().__init__()
        self.iterations = iterations
        is_smooth = any("float" in leaf.dtype or leaf.is_image for leaf in spec.observations.leaves)
        bits = simhash_bits or (16 if is_smooth and not spec.has_user_encoder else None)
        self.key = StateKeys(spec, bits, use_encoder=True)
        self.actions = spec.action_coder()
        sizes = self.actions.bases
        self.classes = min(math.prod(sizes), max_actions)
        self.hashes_actions = math.prod(sizes) > max_actions
        places = [] if self.hashes_actions else [math.prod(sizes[:i]) for i in range(len(sizes))]
        self.register_buffer("place_values", torch.tensor(places, dtype=torch.int64), False)

        self.states = CountTable(capacity)
        cells = self.states.counts.numel()
        check_size(f"Channels for {capacity:,} states", cells * self.classes * SLOTS * 4)
        self.outcomes = CountTable(WAYS, tables=cells, evicts=False)
        self.register_buffer("channels", torch.zeros(cells, self.classes, SLOTS, dtype=torch.int32))
        self.register_buffer("capacities", torch.zeros(cells))
        self.register_buffer("changed", torch.zeros(cells, dtype=torch.bool))

    def observe(self, batch: Transitions) -> Memo:
        key = self.key(batch.next_obs)
        if self.training:
            self._count(batch, key)
        return {"key": key}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return self.capacities[self.states.locate(memo["key"].flatten())].view(batch.shape)

    def after_whitening(self, batch: Transitions, memo: Memo) -> None:
        if self.key.signs:
            self.states.clear()
            self._empty_forgotten_cells()
            self._count(batch, self.key(batch.next_obs))

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        self._empty_forgotten_cells()
        states = true_positions(self.changed)
        self.capacities[states] = channel_capacity(self.channels[states].float(), self.iterations)
        self.changed.zero_()
        return {"states": (self.states.counts[:, :WAYS] > 0).sum()}

    def _count(self, batch: Transitions, next_key: Tensor) -> None:
        """Add [T, N] transitions, whose successors have the keys `next_key`, to the channels."""
        valid, next_key = batch.valid.flatten(), next_key.flatten()
        zeros = torch.zeros_like(next_key)
        _, state = self.states.add(self.key(batch.obs).flatten(), valid, zeros, zeros, valid)
        has_slot = valid & (state % SLOTS < WAYS)
        _, outcome = self.outcomes.add(next_key, has_slot, state, zeros, has_slot)
        row = state * self.classes + self._action_class(batch)
        self.channels.view(-1).scatter_add_(0, row * SLOTS + outcome % SLOTS, has_slot.int())
        self.changed.index_fill_(0, torch.where(has_slot, state, WAYS), True)
        self.changed[WAYS].zero_()

    def _empty_forgotten_cells(self) -> None:
        """A state that takes over another's cell must not inherit its channel."""
        has_outcomes = self.outcomes.counts[:-1, 0] > 0
        cells = true_positions(has_outcomes & (self.states.counts.view(-1) == 0))
        for table in (self.outcomes.counts, self.channels, self.capacities):
            table.index_fill_(0, cells, 0)

    def _action_class(self, batch: Transitions) -> Tensor:
        """The class of each action, [T * N]."""
        digits = self.actions.digits(batch.action).flatten(0, 1)
        if self.hashes_actions:
            return hash_rows(digits) % self.classes
        return (digits * self.place_values).sum(-1)
