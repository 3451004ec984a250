"""Visit counts in fixed-size hash tables, batched on any device.

A table is split into buckets of 32 keys. Counts are exact until a bucket is full, which begins
when about half the capacity is used. Further keys of a full bucket share one counter: they
count as more familiar than they are, and never disturb the keys that were there first.
"""

import torch
from torch import Tensor, nn

from ...core.clock import EpisodeClock
from ...core.env_state import EnvState
from ...core.options import check_size
from ...core.randomness import mix
from ...core.spec import Spec
from ...core.transitions import Transitions
from ...core.tree import replace_rows
from .hashing import StateKeys

WAYS = 32
SLOTS = WAYS + 1  # the last slot of a bucket is the shared counter


def occurrences(labels: Tensor) -> tuple[Tensor, Tensor]:
    """For each of [M] labels: how many equal ones came before it, and where the first stands."""
    ordered, order = labels.sort(stable=True)
    positions = torch.arange(len(labels), device=labels.device)
    first = (positions * (ordered != ordered.roll(1))).cummax(0).values
    rank = torch.empty_like(order).scatter_(0, order, positions - first)
    return rank, torch.empty_like(order).scatter_(0, order, order[first])


class CountTable(nn.Module):
    """`tables` separate tables of `capacity` keys.

    Each visit names a generation. A bucket holds the counts of one generation, and is empty for
    any other, so starting a new generation clears a table at no cost.
    """

    WAYS, SLOTS = WAYS, SLOTS
    keys: Tensor
    counts: Tensor
    generations: Tensor

    def __init__(self, capacity: int, tables: int = 1) -> None:
        super().__init__()
        self.buckets = -(-capacity // WAYS)
        rows = tables * self.buckets + 1  # writes that must not happen go to the last row
        check_size(f"A count table of capacity {capacity:,}", rows * SLOTS * 16)
        self.register_buffer("keys", torch.zeros(rows, SLOTS, dtype=torch.int64))
        self.register_buffer("counts", torch.zeros(rows, SLOTS, dtype=torch.int64))
        self.register_buffer("generations", torch.zeros(rows, dtype=torch.int64))

    def locate(self, keys: Tensor) -> Tensor:
        """The cells of [M] keys in the first table. An absent key's is its bucket's shared one."""
        bucket = keys % self.buckets
        _, found, slot = self._find(keys, bucket, torch.zeros_like(keys))
        return bucket * SLOTS + torch.where(found, slot, WAYS)

    def add(
        self, keys: Tensor, active: Tensor, table: Tensor, generation: Tensor, keep: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Count [M] visits in order. Returns each key's count, this visit included, and its cell.

        Args:
            active: The visits that happen at all.
            table: Which table each visit belongs to.
            keep: The visits to store, which must be of one generation for each table.
        """
        spare = len(self.keys) - 1
        bucket = torch.where(active, table * self.buckets + keys % self.buckets, spare)
        counts, found, slot = self._find(keys, bucket, generation)
        group = generation * len(self.keys) + bucket

        # New keys take their bucket's free slots in the order of their first visits.
        repeats, first_visit = occurrences(keys + mix(group))
        is_new = active & ~found & (repeats == 0)
        arrival, _ = occurrences(torch.where(is_new, group, -1))
        used = (counts[:, :WAYS] > 0).sum(1)
        slot = torch.where(found, slot, (used + arrival[first_visit]).clamp(max=WAYS))
        earlier, _ = occurrences(group * SLOTS + slot)
        result = counts.gather(1, slot[:, None])[:, 0] + earlier + 1

        target = torch.where(active & keep, bucket, spare)
        outdated = torch.where(self.generations[target] != generation, target, spare)
        self.counts.index_fill_(0, outdated, 0)
        self.generations.scatter_(0, target, generation)
        cell = target * SLOTS + slot
        self.keys.view(-1).scatter_(0, cell, keys * (slot < WAYS))
        self.counts.view(-1).scatter_add_(0, cell, torch.ones_like(cell))
        for tensor in (self.keys, self.counts, self.generations):
            tensor[spare].zero_()
        return result, cell

    def _find(self, keys: Tensor, bucket: Tensor, generation: Tensor) -> tuple[Tensor, ...]:
        """The counts of each key's bucket [M, SLOTS], whether it holds the key, and where."""
        current = self.generations[bucket] == generation
        counts = self.counts.index_select(0, bucket) * current[:, None]
        matches = (self.keys.index_select(0, bucket) == keys[:, None]) & (counts > 0)
        found, slot = matches[:, :WAYS].max(1)
        return counts, found, slot


class TablePerEnv(CountTable, EnvState):
    """A `CountTable` with one table for each environment."""


class EpisodicCounts(nn.Module):
    """How often each environment has been in a state during this episode."""

    def __init__(self, spec: Spec, capacity: int = 4096, keys: StateKeys | None = None) -> None:
        super().__init__()
        self.key = keys or StateKeys(spec)
        self.clock = EpisodeClock(spec.num_envs)
        self.table = TablePerEnv(capacity, spec.num_envs)

    def add(self, batch: Transitions) -> Tensor:
        """[T, N] counts of the states reached. This visit and the first state count too."""
        time = self.clock.advance(batch)

        def interleave(before: Tensor, after: Tensor) -> Tensor:
            return torch.stack([before, after], 1).flatten()

        envs = torch.arange(batch.shape[1], device=time.step.device).expand(batch.shape)
        ongoing = time.episode == self.clock.episode
        first = replace_rows(torch.zeros_like(time.step), time.start, self.key, batch.obs)
        counts, _ = self.table.add(
            keys=interleave(first, self.key(batch.next_obs)),
            active=interleave(time.start, batch.valid),
            table=interleave(envs, envs),
            generation=interleave(time.episode, time.episode),
            keep=interleave(ongoing, ongoing),
        )
        return counts.view(batch.shape[0], 2, -1)[:, 1].contiguous()


class LifelongCounts(nn.Module):
    """How often all environments together have seen a key. Within a step they count in order."""

    def __init__(self, capacity: int = 1 << 19) -> None:
        super().__init__()
        self.table = CountTable(capacity)

    def add(self, keys: Tensor, valid: Tensor) -> Tensor:
        """[T, N] counts, this visit included. In evaluation the visit is not stored."""
        if not self.training:
            return self(keys) + 1
        flat, active = keys.flatten(), valid.flatten()
        zeros = torch.zeros_like(flat)
        return self.table.add(flat, active, zeros, zeros, active)[0].view(keys.shape)

    def forward(self, keys: Tensor) -> Tensor:
        """The present counts of keys of any shape."""
        return self.table.counts.view(-1)[self.table.locate(keys.flatten())].view(keys.shape)
