"""IW's novelty test, against sets of atoms that are kept in plain Python."""

from dataclasses import replace

import numpy as np
import pytest
from gymnasium import spaces
from torch import nn

from support.streams import LINE, close, episodes, raw_reward

VIEW = spaces.Box(0, 255, (7, 7, 3), np.uint8)


def novel_steps(runs, variables_of):
    flags = []
    for first, *later in runs:
        seen = set(enumerate(variables_of(first)))
        for state in later:
            atoms = set(enumerate(variables_of(state)))
            flags.append(float(not atoms <= seen))
            seen |= atoms
    return flags


def views(seed, count):
    """Empty views but for three cells, each of which holds one of eight things."""
    frames = np.zeros((count, 7, 7, 3), np.uint8)
    frames[:, [0, 3, 6], [2, 5, 1]] = np.random.default_rng(seed).integers(1, 3, (count, 3, 3))
    return frames


@pytest.mark.parametrize("channels_first", [False, True])
def test_a_grid_cell_is_one_variable(channels_first):
    runs = [views(0, 40), views(1, 30)]
    expected = novel_steps(runs, lambda view: map(tuple, view.reshape(-1, 3)))
    assert expected != novel_steps(runs, np.ravel) and 0 < sum(expected) < len(expected)
    space = spaces.Box(0, 255, (3, 7, 7), np.uint8) if channels_first else VIEW
    shown = [list(np.moveaxis(run, -1, 1) if channels_first else run) for run in runs]
    flat, shape = episodes(*shown), (-1, 1, *space.shape)
    batch = replace(flat, obs=flat.obs.view(shape), next_obs=flat.next_obs.view(shape))
    close(raw_reward("iw", space).compute(batch)[:, 0], expected)


def test_a_new_arrangement_of_familiar_values_earns_nothing():
    walk = [np.array(state) for state in ([0, 0], [1, 0], [0, 1], [1, 1], [2, 1], [1, 2], [2, 2])]
    bonus = raw_reward("iw", spaces.MultiDiscrete([3, 3])).compute(episodes(walk, walk[:2]))
    close(bonus[:, 0], [1, 1, 0, 1, 1, 0, 1])


def test_features_are_cut_into_bins():
    reward = raw_reward("iw", LINE, encoder=nn.Identity(), bin_width=0.5)
    close(reward.compute(episodes([0, 0.2, 0.3, 0.7, -0.3, 0.8]))[:, 0], [0, 1, 0, 1, 1])
