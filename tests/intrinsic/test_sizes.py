"""What is too large is refused before it is allocated."""

from functools import reduce

import numpy as np
import pytest
import torch
from gymnasium import spaces
from torch import nn

from support.streams import THREE, VECTOR, same_state, stream
from wanderlust.core.nets import budget
from wanderlust.core.observations import ObservationLayout
from wanderlust.intrinsic import Method, make_reward
from wanderlust.intrinsic.parts import ObservationBuffer, mlp


@pytest.fixture
def allocated(monkeypatch):
    """The number of weights in each layer that is really initialised."""
    sizes = []
    monkeypatch.setattr(nn.init, "orthogonal_", lambda weight, gain: sizes.append(weight.numel()))
    return sizes


@pytest.mark.parametrize(
    ("name", "space", "options"),
    [
        ("drnd", VECTOR, {"targets": 1024, "hidden": 8192, "width": 8192}),
        ("hire", VECTOR, {"members": [{"name": "icm", "width": 8192}] * 32, "hidden": 8192}),
        ("rnd", spaces.Box(0, 1, (200_000,)), {"hidden": 8192}),
        ("rnd", spaces.Discrete(200_000), {"hidden": 8192}),
    ],
    ids=["many layers", "many members", "long vector", "many categories"],
)
def test_huge_networks(name, space, options, allocated):
    with pytest.raises(ValueError, match="limit of 16 GiB"):
        make_reward(name, space, THREE, **options)
    assert sum(allocated) <= budget.SMALL_WEIGHTS


def test_too_many_layers(monkeypatch):
    monkeypatch.setattr(budget, "MAX_LAYERS", 10)
    with pytest.raises(ValueError, match="more than 10 layers"):
        make_reward("disagreement", VECTOR, THREE)


class Calibrated(Method):
    """Its constructor reads values, which a dry run does not have."""

    def __init__(self, spec):
        super().__init__()
        self.layer = mlp(4, 8, 8)
        self.scale = float(self.layer(torch.randn(4)).norm())


@pytest.mark.parametrize("name", ["byol_explore", "drnd", "noveld", Calibrated])
def test_a_dry_run_changes_nothing(name, monkeypatch):
    space = spaces.Dict(cell=THREE, glyphs=spaces.Box(0, 99, (2, 2), np.int16), speed=VECTOR)
    direct = make_reward(name, space, THREE)
    monkeypatch.setattr(budget, "SMALL_LAYERS", 1)
    assert same_state(make_reward(name, space, THREE).state_dict(), direct.state_dict())


def nested(wrap, innermost, depth):
    return reduce(lambda inner, _: wrap(inner), range(depth), innermost)


HUGE_SPACES = {
    "nested more than 32": lambda: nested(lambda x: spaces.Dict(a=x), THREE, 500),
    "more than 16,384 entries": lambda: nested(lambda x: spaces.Tuple([x, x]), THREE, 30),
    "1,000,000,000,000 elements": lambda: spaces.MultiBinary((10**6, 10**6)),
    "20,000,000 elements": lambda: spaces.Tuple([spaces.MultiBinary(10**7)] * 2),
    "categories, where the limit": lambda: spaces.MultiDiscrete([2**62] * 4),
}


@pytest.mark.parametrize("message", HUGE_SPACES)
def test_huge_spaces(message):
    space = HUGE_SPACES[message]()
    for pair in ((space, THREE), (VECTOR, space)):
        with pytest.raises(ValueError, match=message):
            make_reward("icm", *pair)


def test_symbols_of_the_widest_range():
    space = spaces.Box(np.iinfo(np.int64).min, np.iinfo(np.int64).max, (2, 2), np.int64)
    with pytest.raises(ValueError, match="up to 262,144"):
        make_reward("rnd", space, THREE, layout="symbols")


@pytest.mark.parametrize(
    ("breadth", "depth", "message"), [(1, 500, "more than 16 deep"), (32, 8, "more than 256")]
)
def test_members_within_members(breadth, depth, message):
    members = nested(lambda x: [{"name": "hire", "members": x}] * breadth, ["rnd"], depth)
    with pytest.raises(ValueError, match=message):
        make_reward("hire", VECTOR, THREE, members=members)


@pytest.mark.parametrize("repeat", [np.broadcast_to, torch.broadcast_to])
def test_huge_batches(repeat):
    reward, step = make_reward("rnd", VECTOR, THREE, num_envs=3), stream(1)
    with pytest.raises(ValueError, match=r"A batch of shape .* the limit is 16 GiB"):
        reward.compute(step.map(lambda x: repeat(x, (10**11, *x.shape[1:]))))


def test_a_default_queue_has_as_many_slots_for_float64_as_saved_states_do():
    layout = ObservationLayout(spaces.Box(-1, 1, (4096,), np.float64))
    with torch.device("meta"):
        assert ObservationBuffer(layout, None, 20_000, False).capacity == (128 << 20) // (4 * 4096)
