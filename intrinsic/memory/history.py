"""The features of an episode's earlier states, for nearest-neighbour bonuses."""

from collections.abc import Callable

import torch
from torch import Tensor

from ...core.clock import EpisodeClock
from ...core.env_state import EnvState
from ...core.options import check_size
from ...core.transitions import Transitions

MAX_BLOCK = 32
MAX_PAIRS = 1 << 19  # compared at once; more would spill out of the cache

Comparison = Callable[[Tensor, Tensor, Tensor], Tensor]
"""Queries [n, t, Q], entries [n, M, D] and which each query may see, [n, t, M], to [n, t, ...]."""


def squared_distances(x: Tensor, y: Tensor) -> Tensor:
    """[..., A, D] and [..., B, D] to [..., A, B]."""
    # In float32 the expansion would leave about 1e-5 between equal points.
    x, y = x.double(), y.double()
    left = torch.cat([-2 * x, x.square().sum(-1, keepdim=True), torch.ones_like(x[..., :1])], -1)
    right = torch.cat([y, torch.ones_like(y[..., :1]), y.square().sum(-1, keepdim=True)], -1)
    return (left @ right.mT).float().clamp(min=0)


def chunk_size(pairs_each: int, like: Tensor) -> int:
    """How many items to compare at once on `like`'s device. A GPU prefers few large launches."""
    return max(1, MAX_PAIRS // pairs_each) * (1 if like.is_cpu else 64)


def k_nearest(distances: Tensor, visible: Tensor, k: int) -> Tensor:
    """The k smallest visible of [..., M] distances, ascending. Infinity fills in for too few."""
    distances = distances.masked_fill(~visible, torch.inf)
    found = distances.topk(min(k, distances.shape[-1]), largest=False).values
    return torch.nn.functional.pad(found, (0, k - found.shape[-1]), value=torch.inf)


def nearest_distances(
    queries: Tensor, entries: Tensor, visible: Tensor, k: int
) -> tuple[Tensor, Tensor]:
    """From each of the queries [A, D] to its k nearest entries [B, D] that are `visible`.

    Args:
        visible: [A, B], or [B] for all queries.

    Returns:
        The distances [A, k], which are 0 where there are too few, and which of them exist.
    """
    size = chunk_size(len(entries), queries)
    chunks = zip(queries.split(size), visible.expand(len(queries), -1).split(size), strict=True)
    distances = torch.cat([k_nearest(squared_distances(x, entries), y, k) for x, y in chunks])
    return distances.sqrt().nan_to_num(posinf=0), distances.isfinite()


class EpisodeHistory(EnvState):
    """One entry per step, for the latest `capacity` steps of each environment's episode."""

    ring: Tensor

    def __init__(self, num_envs: int, width: int, capacity: int) -> None:
        super().__init__()
        check_size(f"An episodic memory of capacity {capacity:,}", num_envs * capacity * width * 4)
        self.capacity = capacity
        self.clock = EpisodeClock(num_envs)
        # Writes that must not happen go to the extra last slot.
        self.register_buffer("ring", torch.zeros(num_envs, capacity + 1, width))

    def compare(
        self, batch: Transitions, entries: Tensor, queries: Tensor, comparison: Comparison
    ) -> Tensor:
        """Add `entries` [T, N, D], and compare each of `queries` [T, N, Q] with its episode's.

        The query of a step sees the entries up to and including that step's. Returns [T, N, ...].
        """
        size = min(MAX_BLOCK, self.capacity)
        blocks = [slice(start, start + size) for start in range(0, len(entries), size)]
        return torch.cat(
            [self._block(batch[b], entries[b], queries[b], comparison) for b in blocks]
        )

    def _block(
        self, batch: Transitions, entries: Tensor, queries: Tensor, comparison: Comparison
    ) -> Tensor:
        taken, carried = self.clock.step.clone()[:, None], self.clock.episode.clone()[:, None]
        time = self.clock.advance(batch)
        episode, step, valid = time.episode.T, time.step.T, batch.valid.T
        entries, queries = entries.transpose(0, 1), queries.transpose(0, 1)

        # Looking at how far the rings are filled is free only on the CPU.
        filled = min(int(taken.max()), self.capacity) if taken.is_cpu else self.capacity
        slots = torch.arange(filled, device=taken.device)
        ring_step = taken - 1 - (taken - 1 - slots) % self.capacity
        entry_step = torch.cat([ring_step, step], 1)
        in_ring = torch.where(ring_step >= 0, carried, -1)
        entry_episode = torch.cat([in_ring, torch.where(valid, episode, -1)], 1)

        results = []
        group = chunk_size(step.shape[1] * entry_step.shape[1], taken)
        for envs in (slice(first, first + group) for first in range(0, len(step), group)):
            age = step[envs, :, None] - entry_step[envs, None]
            visible = episode[envs, :, None] == entry_episode[envs, None]
            visible &= (age >= 0) & (age < self.capacity)
            known = torch.cat([self.ring[envs, :filled], entries[envs]], 1)
            results.append(comparison(queries[envs], known, visible))

        kept = valid & (episode == self.clock.episode[:, None])
        slot = torch.where(kept, step % self.capacity, self.capacity)
        self.ring.scatter_(1, slot[..., None].expand_as(entries), entries)
        self.ring[:, -1].zero_()
        return torch.cat(results).transpose(0, 1)
