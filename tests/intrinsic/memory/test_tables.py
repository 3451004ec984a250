"""The fixed-size memories against plain Python, also past their capacity."""

from collections import Counter

import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from support.streams import close, episode_prefixes, stream
from wanderlust.core.randomness import mix, normal_from
from wanderlust.intrinsic.memory.buffers import TensorBuffer
from wanderlust.intrinsic.memory.counts import LifelongCounts
from wanderlust.intrinsic.memory.hashing import hash_rows
from wanderlust.intrinsic.memory.history import EpisodeHistory


@given(st.lists(st.integers(0, 99), min_size=1, max_size=200), st.integers(1, 50))
def test_a_full_bucket_keeps_its_keys_and_pools_the_rest(keys, call_size):
    table, counter, admitted, expected = LifelongCounts(capacity=32), Counter(), set(), []
    for key in [*range(0, 60, 2), *keys]:
        if len(admitted) < 32:
            admitted.add(key)
        label = key if key in admitted else "shared"
        counter[label] += 1
        expected.append(counter[label])
    calls = torch.tensor([*range(0, 60, 2), *keys])[:, None].split(call_size)
    counts = [table.add(call, torch.ones_like(call, dtype=torch.bool)) for call in calls]
    assert torch.cat(counts)[:, 0].tolist() == expected


def test_counts_are_exact_up_to_a_third_of_the_capacity():
    keys = mix(torch.arange(20_000))[:, None]
    table, valid = LifelongCounts(capacity=65_536), torch.ones(20_000, 1, dtype=torch.bool)
    assert (table.add(keys, valid) == 1).all() and (table.add(keys, valid) == 2).all()


def test_hashes_tell_permutations_apart_and_zeros_alike():
    rows = torch.cartesian_prod(*[torch.arange(4)] * 8)
    for dtype in (torch.uint8, torch.int64, torch.float32):
        assert hash_rows(rows.to(dtype)).unique().numel() == len(rows)
    assert hash_rows(torch.tensor([[0.0], [-0.0]])).unique().numel() == 1


@given(st.integers(1, 12), st.integers(1, 40), st.integers(0, 100))
def test_history_shows_the_latest_steps_of_the_episode(capacity, call_size, seed):
    batch, history = stream(50, 2, seed), EpisodeHistory(2, 1, capacity)
    labels = torch.arange(1.0, 51)[:, None, None].repeat(1, 2, 1)

    def total(queries, entries, visible):
        return (entries.mT**2 * visible).sum(-1)

    calls = [slice(start, start + call_size) for start in range(0, 50, call_size)]
    seen = torch.cat([history.compare(batch[c], labels[c], labels[c], total) for c in calls])
    for t, env, times in episode_prefixes(batch):
        assert seen[t, env] == sum((time + 1) ** 2 for time in times[-capacity:])


def filled_store(reservoir, call_size):
    torch.manual_seed(0)
    store = TensorBuffer([torch.zeros(())], 500, reservoir)
    for items in torch.arange(20_000.0).split(call_size):
        store.add([items], items % 2 == 0)
    return store.parts[0]


def test_a_queue_keeps_the_latest_items():
    for call_size in (77, 20_000):
        assert sorted(filled_store(False, call_size).tolist()) == list(range(19_000, 20_000, 2))


def test_a_reservoir_is_uniform_however_it_is_fed():
    sample = filled_store(True, 77)
    close(filled_store(True, 20_000), sample)
    assert stats.kstest(sample / 20_000, "uniform").pvalue > 0.01


def test_ticket_noise_is_standard_normal_and_uncorrelated():
    noise = normal_from(torch.arange(5000), 4).numpy()
    assert stats.kstest(noise.ravel(), "norm").pvalue > 0.01
    assert np.abs(np.corrcoef(np.c_[noise[1:], noise[:-1]].T) - np.eye(8)).max() < 0.05
