"""The fixed-size memories against plain Python, also past their capacity."""

from collections import Counter

import numpy as np
import pytest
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

RELEASED_KEY = 5323376298898915509  # of [0.1, -3.0], as saved tables hold it


@pytest.mark.filterwarnings("ignore:A count table")
@given(st.lists(st.integers(0, 39), min_size=1, max_size=200), st.integers(1, 50))
def test_a_full_bucket_keeps_its_keys_and_counts_the_latest_other(keys, call_size):
    keys = [*range(0, 60, 2), *keys, 101, 101, 103, 103, 105, 105, 105, 107, 105]
    table, admitted, latest, expected = LifelongCounts(capacity=32), Counter(), Counter(), []
    for key in keys:
        if key in admitted or len(admitted) < 32:
            admitted[key] += 1
        else:
            latest = Counter({key: latest[key] + 1})
        expected.append(admitted[key] or latest[key])
    calls = torch.tensor(keys)[:, None].split(call_size)
    counts = [table.add(call, torch.ones_like(call, dtype=torch.bool)) for call in calls]
    assert torch.cat(counts)[:, 0].tolist() == expected
    assert table(torch.arange(110)).tolist() == [admitted[k] or latest[k] for k in range(110)]


@pytest.mark.filterwarnings("ignore:A count table")
def test_a_bucket_that_overflowed_forgets_its_least_visited_half():
    def add(keys):
        keys = torch.tensor(keys)[:, None]
        return table.add(keys, torch.ones_like(keys, dtype=torch.bool))[:, 0].tolist()

    table = LifelongCounts(capacity=32)
    add([*range(32), *range(1, 32, 2)])
    table.table.make_room()
    assert table.table.fill() == 1
    add([99])
    table.table.make_room()
    assert table.table.fill() == 0.5
    assert add([*range(100, 116)] * 2) == [1] * 16 + [2] * 16
    assert table(torch.arange(32)).tolist() == [0, 2] * 16


def test_counts_are_exact_up_to_a_third_of_the_capacity():
    keys = mix(torch.arange(20_000))[:, None]
    table, valid = LifelongCounts(capacity=65_536), torch.ones(20_000, 1, dtype=torch.bool)
    assert (table.add(keys, valid) == 1).all() and (table.add(keys, valid) == 2).all()


def test_hashes_tell_permutations_apart_and_zeros_alike():
    rows = torch.cartesian_prod(*[torch.arange(4)] * 8)
    for dtype in (torch.uint8, torch.int64, torch.float32):
        assert hash_rows(rows.to(dtype)).unique().numel() == len(rows)
    assert hash_rows(torch.tensor([[0.0], [-0.0]])).unique().numel() == 1


def test_hashes_keep_the_precision_of_doubles_and_the_keys_of_floats():
    values = [1.0, 1 + 2**-52, 1 + 2**-51, 1e300, 2e300, 1e-300, 2e-300, 0.0, -0.0]
    assert hash_rows(torch.tensor(values, dtype=torch.float64)[:, None]).unique().numel() == 8
    floats = torch.tensor([[0.1, -3.0]])
    assert hash_rows(floats).item() == hash_rows(floats.double()).item() == RELEASED_KEY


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
