"""The pixel rows give both sides equal work. No test here judges a speed."""

import itertools
from collections import Counter

import numpy as np
import pytest
from torch import nn
from torch.nn.modules.module import register_module_forward_hook

from support.suites import require_rlexplore
from wanderlust.benchmarks.speed import catalogue, pixels, rewards
from wanderlust.benchmarks.speed.timing import Timer

STEPS, NUM_ENVS = 3, 2


def test_stacks_follow_each_other_until_an_episode_ends():
    first, again = (list(itertools.islice(pixels.stacked_frames(40, 4), 2)) for _ in range(2))
    np.testing.assert_equal(first, again)
    obs, _, _, terminated, _, next_obs = map(np.concatenate, zip(*first, strict=True))
    assert obs[0, 0] in pixels.FRAMES and terminated[:-1].any()
    assert (next_obs[:, :, :-1] == obs[:, :, 1:]).all()
    assert ((next_obs[:-1] == obs[1:]).all((2, 3, 4)) == ~terminated[:-1]).all()


def trained_frames(measure, name):
    """How many frames each shape of convolution was trained on during a measurement."""
    frames = Counter()

    def count(layer, _, output):
        if isinstance(layer, nn.Conv2d) and output.requires_grad and output.ndim == 4:
            frames[layer.weight.shape, output.shape[1:]] += len(output)

    with register_module_forward_hook(count):
        figures = measure(Timer(seconds=0), name)
    assert figures["total"] > figures["scoring"] > 0 and figures["first_call"] > 0
    return frames


@pytest.mark.parametrize("name", catalogue.ON_PIXELS)
def test_both_sides_train_the_same_convolutions_on_as_many_frames(name, monkeypatch):
    monkeypatch.setattr(pixels, "STEPS", STEPS)
    monkeypatch.setattr(pixels, "NUM_ENVS", NUM_ENVS)
    transitions = (rewards.WARM_UP_ROLLOUTS + rewards.MIN_REPEATS) * STEPS * NUM_ENVS
    ours = trained_frames(pixels.ours, name)
    assert list(ours.values()) == 3 * [transitions if name == "rnd" else 2 * transitions]
    assert pixels.NOTES[name]
    require_rlexplore()
    assert trained_frames(pixels.rlexplore, name) == ours
