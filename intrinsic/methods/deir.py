"""DEIR (Wan et al., 2023): pay for new observations, but less if a different history explains them.

With e_i the features of the episode's i-th observation and h_i = GRU(h_{i-1}, e_i):

    b_t = min over i <= t of |e_i - e_{t+1}|^2 / (|h_{i-1} - h_t| + 1e-6)

Both networks learn through a discriminator that tells true successors from false ones.
"""

import torch
from torch import Tensor
from torch.nn import functional as F

from ..parts import (
    Carry,
    Count,
    EpisodeHistory,
    Memo,
    Method,
    ObservationBuffer,
    RunningMoments,
    Spec,
    StateKeys,
    Transitions,
    Width,
    gru_cell,
    mlp,
    register_reward,
    squared_distances,
)


@register_reward("deir")
class DEIR(Method):
    """Episodic novelty that the agent's own actions caused.

    Args:
        width: Features, and the GRU's state.
        capacity: The latest states of the episode that are remembered.
        queue_size: Novel observations kept as false successors: by default 20,000 or 128 MiB.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "train_fraction": 0.25}

    def __init__(
        self, spec: Spec, width: Width = 64, capacity: Count = 1024, queue_size: Count | None = None
    ) -> None:
        super().__init__()
        self.encoder = spec.encoder(width, layer_norm=True)
        self.gru = gru_cell(self.encoder.width, width)
        self.actions = spec.action_coder()
        self.discriminator = mlp(2 * width + self.actions.width, spec.hidden, spec.hidden, 1)
        self.carry = Carry(spec.num_envs, width)
        self.history = EpisodeHistory(spec.num_envs, self.encoder.width + width, capacity)
        self.queue = ObservationBuffer(spec.observations, queue_size, 20_000, reservoir=False)
        self.bonuses = RunningMoments(horizon=100_000)
        self.key = StateKeys(spec)

    def observe(self, batch: Transitions) -> Memo:
        features, next_features = self.encoder.before_and_after(batch)
        before, after = self.carry.advance(self.gru, features, batch)
        entries, queries = torch.cat([features, before], -1), torch.cat([next_features, after], -1)
        novelty = self.history.compare(batch, entries, queries, self._smallest_ratio)
        novelty = torch.where(batch.valid, novelty, 0)
        mean, _ = self.bonuses.advance(novelty, batch.valid)
        self.queue.add_observations(batch.next_obs, batch.valid & (novelty >= mean))
        return {"novelty": novelty, "hidden": before}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return memo["novelty"]

    def after_whitening(self, batch: Transitions, memo: Memo) -> None:
        self.bonuses.expire()

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        # Two draws, since a false successor that equals the true one teaches nothing.
        slots, truth = self.queue.random_slots(2, *batch.shape), self.key(batch.next_obs)
        differs = self.key(self.queue.observations(slots)) != truth
        false_obs = self.queue.observations(torch.where(differs[0], slots[0], slots[1]))

        features = self.encoder(batch.obs).flatten(0, 1)
        hidden = self.gru(features, memo["hidden"].flatten(0, 1) if "hidden" in memo else None)
        action = self.actions(batch.action).flatten(0, 1)

        def logit(successor: Tensor) -> Tensor:
            following = self.gru(self.encoder(successor).flatten(0, 1), hidden)
            return self.discriminator(torch.cat([hidden, following, action], -1)).view(batch.shape)

        on_false = F.softplus(logit(false_obs)) * (differs.any(0) & (self.queue.added > 0))
        return (F.softplus(-logit(batch.next_obs)) + on_false) / 2

    def _smallest_ratio(self, queries: Tensor, entries: Tensor, visible: Tensor) -> Tensor:
        width = self.encoder.width
        seen = squared_distances(queries[..., :width], entries[..., :width])
        lived = squared_distances(queries[..., width:], entries[..., width:]).sqrt()
        return (seen / (lived + 1e-6)).masked_fill(~visible, torch.inf).amin(-1)
