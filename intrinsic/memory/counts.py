"""Visit counts in fixed-size hash tables, batched on any device.

A table is split into buckets of 32 keys. Counts are exact until a bucket is full, which begins
when about half the capacity is used. A full bucket counts only the latest further key, in a
spare slot, and forgets its least visited half in the next update. So a state can look newer
than it is, but never more familiar.
"""

import warnings
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...core.clock import EpisodeClock
from ...core.compiled import compiles, loop
from ...core.distributed import RankAware
from ...core.env_state import EnvState
from ...core.options import check_size
from ...core.randomness import mix
from ...core.spec import Spec
from ...core.transitions import Transitions
from ...core.tree import expand_mask, replace_rows, true_positions
from .hashing import StateKeys

WAYS = 32
SLOTS = WAYS + 1  # the last slot of a bucket is the spare one


def occurrences(labels: Tensor) -> tuple[Tensor, Tensor]:
    """For each of [M] labels: how many equal ones came before it, and where the first stands."""
    ordered, order = labels.sort(stable=True)
    positions = torch.arange(len(labels), device=labels.device)
    first = (positions * (ordered != ordered.roll(1))).cummax(0).values
    rank = torch.empty_like(order).scatter_(0, order, positions - first)
    return rank, torch.empty_like(order).scatter_(0, order, order[first])


def count_runs(cells: Tensor, keys: Tensor, stored: Tensor) -> tuple[Tensor, Tensor]:
    """Count [M] visits in order, where a cell starts again from 0 whenever its key changes.

    Args:
        stored: What each visit's cell had counted of its key before these visits.

    Returns:
        Each visit's count, itself included, and whether it is the last in its cell.
    """
    cells, order = cells.sort(stable=True)
    keys, positions = keys[order], torch.arange(len(cells), device=cells.device)
    opens_cell = (cells != cells.roll(1)) | (positions == 0)
    run_start = (positions * (opens_cell | (keys != keys.roll(1)))).cummax(0).values
    counts = positions - run_start + 1 + stored[order] * opens_cell[run_start]
    is_last = opens_cell.roll(-1)
    return counts.scatter(0, order, counts), is_last.scatter(0, order, is_last)


class CountTable(nn.Module):
    """`tables` separate tables of `capacity` keys.

    Each visit names a generation. A bucket holds the counts of one generation, and is empty for
    any other, so starting a new generation clears a table at no cost.

    Args:
        evicts: The reward calls `make_room` in each update, logs the `fill`, and warns when full.
    """

    WAYS, SLOTS = WAYS, SLOTS
    keys: Tensor
    counts: Tensor
    generations: Tensor

    def __init__(self, capacity: int, tables: int = 1, evicts: bool = True) -> None:
        super().__init__()
        self.capacity = capacity
        self.evicts = evicts
        self.has_warned = False
        self.buckets = -(-capacity // WAYS)
        rows = tables * self.buckets + 1  # writes that must not happen go to the last row
        check_size(f"A count table of capacity {capacity:,}", rows * SLOTS * 16)
        self.register_buffer("keys", torch.zeros(rows, SLOTS, dtype=torch.int64))
        self.register_buffer("counts", torch.zeros(rows, SLOTS, dtype=torch.int64))
        self.register_buffer("generations", torch.zeros(rows, dtype=torch.int64))

    def locate(self, keys: Tensor) -> Tensor:
        """The cells of [M] keys in the first table. An absent key's is its bucket's spare one."""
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
        unused = len(self.keys) - 1
        bucket = torch.where(active, table * self.buckets + keys % self.buckets, unused)
        counts, found, slot = self._find(keys, bucket, generation)
        group = generation * len(self.keys) + bucket

        # New keys take their bucket's free slots in the order of their first visits.
        repeats, first_visit = occurrences(keys + mix(group))
        is_new = active & ~found & (repeats == 0)
        arrival, _ = occurrences(torch.where(is_new, group, -1))
        free_so_far = (counts[:, :WAYS] == 0).cumsum(1)
        free_slot = torch.searchsorted(free_so_far, arrival[first_visit, None] + 1)[:, 0]
        slot = torch.where(found, slot, free_slot)  # WAYS, the spare slot, if none is free

        holds_key = self.keys[bucket, slot] == keys
        stored = counts.gather(1, slot[:, None])[:, 0] * holds_key
        result, is_last = count_runs(group * SLOTS + slot, keys, stored)

        target = torch.where(active & keep, bucket, unused)
        outdated = torch.where(self.generations[target] != generation, target, unused)
        self.counts.index_fill_(0, outdated, 0)
        self.generations.scatter_(0, target, generation)
        cell = target * SLOTS + slot
        written = torch.where(is_last, cell, unused * SLOTS)
        self.keys.view(-1).scatter_(0, written, keys)
        self.counts.view(-1).scatter_(0, written, result)
        for tensor in (self.keys, self.counts, self.generations):
            tensor[unused].zero_()
        # Any other device finds out in `make_room`, since looking now would make it wait.
        if keys.is_cpu and (active & (slot == WAYS)).any():
            self._warn_once()
        return result, cell

    def count(
        self, keys: Tensor, active: Tensor, table: Tensor, generation: Tensor, keep: Tensor
    ) -> Tensor:
        """The counts of `add`, if a table's generations only rise and `keep` marks its latest.

        :meta private:
        """
        if not keys.shape == active.shape == table.shape == generation.shape:
            raise ValueError(f"Each of {len(keys)} keys needs one flag, table and generation.")
        if not compiles(keys):
            return self.add(keys, active, table, generation, keep)[0]
        visits = (x.contiguous().numpy() for x in (keys, active, table, generation))
        state = (x.numpy() for x in (self.keys, self.counts, self.generations))
        counts, has_overflowed = _count_in_turn(*visits, self.buckets, *state)
        if has_overflowed:
            self._warn_once()
        return torch.from_numpy(counts)

    def fill(self) -> Tensor:
        """The share of slots in use, in the fullest table.

        :meta private:
        """
        generations = self.generations[:-1].view(-1, self.buckets)
        if compiles(generations):
            used = _most_slots_in_use(self.counts.numpy(), generations.numpy())
            return torch.tensor(used) / (self.buckets * WAYS)
        used = self.counts[:-1, :WAYS].count_nonzero(1).view_as(generations)
        is_latest = generations == generations.amax(1, keepdim=True)
        return (used * is_latest).sum(1).max() / (self.buckets * WAYS)

    def make_room(self) -> None:
        """Forget the least visited half of each bucket that has overflowed.

        :meta private:
        """
        full = true_positions(self.counts[:, WAYS] > 0)
        counts = self.counts[full]
        rarest = counts[:, :WAYS].argsort(dim=1, stable=True)[:, : WAYS // 2]
        counts.scatter_(1, rarest, 0)
        counts[:, WAYS].zero_()
        self.counts[full] = counts
        if len(full) and not full.is_meta:
            self._warn_once()

    def clear(self) -> None:
        """Forget every key."""
        self.counts.zero_()

    def _find(self, keys: Tensor, bucket: Tensor, generation: Tensor) -> tuple[Tensor, ...]:
        """The counts of each key's bucket [M, SLOTS], whether it holds the key, and where."""
        current = self.generations[bucket] == generation
        counts = self.counts.index_select(0, bucket) * current[:, None]
        matches = (self.keys.index_select(0, bucket) == keys[:, None]) & (counts > 0)
        found, slot = matches[:, :WAYS].max(1)
        return counts, found, slot

    def _warn_once(self) -> None:
        if self.evicts and not self.has_warned:
            self.has_warned = True
            warnings.warn(
                f"A count table of capacity={self.capacity} is full, so it forgets rarely visited "
                "states, which then count as new again. Raise capacity=, or count fewer distinct "
                "states. The metric table_fill shows the share in use.",
                stacklevel=2,
            )


@loop
def _count_in_turn(
    keys: np.ndarray,
    active: np.ndarray,
    table: np.ndarray,
    generation: np.ndarray,
    buckets: int,
    stored_keys: np.ndarray,
    stored_counts: np.ndarray,
    generations: np.ndarray,
) -> tuple[np.ndarray, bool]:
    """Each visit's count, and whether any went to a spare slot."""
    counts, has_overflowed = np.ones(len(keys), np.int64), False
    for visit in range(len(keys)):
        if not active[visit]:
            continue
        key = keys[visit]
        bucket = table[visit] * buckets + key % buckets
        if not 0 <= bucket < len(generations) - 1:
            raise IndexError("A visit names a count table that does not exist.")
        if generations[bucket] != generation[visit]:
            generations[bucket] = generation[visit]
            for way in range(SLOTS):
                stored_counts[bucket, way] = 0
        slot = WAYS
        for way in range(WAYS):
            if stored_counts[bucket, way] == 0:
                slot = min(slot, way)
            elif stored_keys[bucket, way] == key:
                slot = way
                break
        if stored_keys[bucket, slot] == key:
            counts[visit] += stored_counts[bucket, slot]
        stored_keys[bucket, slot], stored_counts[bucket, slot] = key, counts[visit]
        has_overflowed |= slot == WAYS
    return counts, has_overflowed


@loop
def _most_slots_in_use(counts: np.ndarray, generations: np.ndarray) -> int:
    """`generations` is [tables, buckets]. Only the buckets of a table's latest one are read."""
    most, (tables, buckets) = 0, generations.shape
    for table in range(tables):
        used, latest = 0, 0
        for bucket in range(buckets):
            latest = max(latest, generations[table, bucket])
        for bucket in range(buckets):
            if generations[table, bucket] == latest:
                for way in range(WAYS):
                    used += counts[table * buckets + bucket, way] != 0
        most = max(most, used)
    return most


class TablePerEnv(CountTable, EnvState):
    """A `CountTable` with one table for each environment."""


class EpisodicCounts(nn.Module):
    """How often each environment has been in a state during this episode.

    Args:
        keys: From observations [..., *obs] to int64 keys [...], or to several each, [..., K].
    """

    def __init__(self, spec: Spec, capacity: int = 4096, keys: nn.Module | None = None) -> None:
        super().__init__()
        self.key = keys or StateKeys(spec)
        self.clock = EpisodeClock(spec.num_envs)
        self.table = TablePerEnv(capacity, spec.num_envs)

    def add(self, batch: Transitions) -> Tensor:
        """[T, N] or [T, N, K] counts of the keys reached, this visit and the first state too."""
        time = self.clock.advance(batch)
        reached = self.key(batch.next_obs)
        first = replace_rows(torch.zeros_like(reached), time.start, self.key, batch.obs)

        def interleave(before: Tensor, after: Tensor) -> Tensor:
            for_each_key = (expand_mask(x, reached).expand_as(reached) for x in (before, after))
            return torch.stack([*for_each_key], 1).flatten()

        envs = torch.arange(batch.shape[1], device=time.step.device).expand(batch.shape)
        ongoing = time.episode == self.clock.episode
        counts = self.table.count(
            keys=interleave(first, reached),
            active=interleave(time.start, batch.valid),
            table=interleave(envs, envs),
            generation=interleave(time.episode, time.episode),
            keep=interleave(ongoing, ongoing),
        )
        return counts.view(len(reached), 2, *reached.shape[1:])[:, 1].contiguous()


class LifelongCounts(RankAware):
    """How often all environments together have seen a key. Within a step they count in order.

    Ranks add each other's visits at every update.
    """

    shared: Tensor | None

    def __init__(self, capacity: int = 1 << 19) -> None:
        super().__init__()
        self.table = CountTable(capacity)
        # The part of the table's counts that the other ranks know of. None stands for zeros.
        self.register_buffer("shared", None, persistent=False)
        self.register_load_state_dict_post_hook(LifelongCounts._mark_as_shared)

    def add(self, keys: Tensor, valid: Tensor) -> Tensor:
        """[T, N] counts, this visit included. In evaluation the visit is not stored."""
        if not self.training:
            return self(keys) + 1
        flat, active = keys.flatten(), valid.flatten()
        zeros = torch.zeros_like(flat)
        return self.table.count(flat, active, zeros, zeros, active).view(keys.shape)

    def forward(self, keys: Tensor) -> Tensor:
        """The present counts of keys of any shape."""
        cells = self.table.locate(keys.flatten()).view(keys.shape)
        return self.table.counts.view(-1)[cells] * (self.table.keys.view(-1)[cells] == keys)

    def clear(self) -> None:
        """Forget every key."""
        self.table.clear()
        self.shared = None

    def merge_ranks(self) -> None:
        table = self.table
        new_visits = table.counts if self.shared is None else table.counts - self.shared
        is_new = new_visits > 0
        news = torch.stack([table.keys[is_new], new_visits[is_new]])  # [2, keys]
        for rank, (keys, visits) in enumerate(self.ranks.gather(news)):
            if rank != self.ranks.rank and len(keys):
                keys = keys.repeat_interleave(visits)
                self.add(keys, torch.ones_like(keys, dtype=torch.bool))
        table.make_room()  # now, so that every slot keeps its key until the next merge
        self._mark_as_shared()

    def _mark_as_shared(self, *_: Any) -> None:
        if self.shared is not None:
            self.shared.copy_(self.table.counts)  # in place, which keeps captured graphs valid
        elif not self.ranks.alone:
            self.shared = self.table.counts.clone()
