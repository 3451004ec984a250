"""A user's encoder is trained, and otherwise left as it was found."""

import copy

import pytest
import torch
from torch import nn

from support.streams import THREE, VECTOR, close, same_state, stream
from wanderlust.intrinsic import make_reward


def network():
    with torch.random.fork_rng():
        torch.manual_seed(0)
        return nn.Sequential(nn.Linear(4, 6), nn.BatchNorm1d(6), nn.Dropout(0.5), nn.Linear(6, 5))


def live(name, encoder):
    """A reward after one update, and the bonuses that it then pays."""
    reward, batch = make_reward(name, VECTOR, THREE, num_envs=3, encoder=encoder), stream(8)
    reward.compute(batch)
    reward.update(batch)
    return reward, reward.compute(batch)


@pytest.mark.parametrize("name", ["icm", "rnd", "re3", "byol_explore"])
@pytest.mark.parametrize("through_a_function", [False, True])
def test_modes_gradients_and_trainability_stay(name, through_a_function):
    shared = network()
    shared[1].eval().bias.requires_grad_(False)
    shared[0].weight.grad = torch.ones(6, 4)
    before = copy.deepcopy(shared)

    reward, _ = live(name, (lambda: shared) if through_a_function else shared)
    reward.eval().frozen_copy()

    assert [module.training for module in shared.modules()] == [True, True, False, True, True]
    assert [p.requires_grad for p in shared.parameters()] == [True, True, True, False, True, True]
    assert [p.grad is None for p in shared.parameters()] == [False] + [True] * 5
    close(shared[0].weight.grad, torch.ones(6, 4))
    assert torch.equal(shared[0].weight, before[0].weight) == (name == "re3")


def test_the_users_gradients_and_mode_change_no_bonus():
    shared = network().eval()
    shared[0].weight.grad = torch.ones(6, 4)
    assert torch.equal(live("icm", shared)[1], live("icm", network())[1])


def test_a_function_that_returns_one_network_gives_a_target_of_its_own():
    shared = network()
    assert torch.equal(live("rnd", lambda: shared)[1], live("rnd", network())[1])


WRAPPERS = {
    "compiled": lambda net: torch.compile(net, backend="eager"),
    "parallel": nn.DataParallel,
    "inside": lambda net: nn.Sequential(nn.DataParallel(net[0]), *net[1:]),
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_wrapping_changes_no_saved_state(wrapper):
    plain, _ = live("rnd", network())
    with torch.compiler.set_stance("force_eager"):
        wrapped, _ = live("rnd", WRAPPERS[wrapper](network()))
        assert same_state(wrapped.state_dict(), plain.state_dict())
        plain.update(stream(8))
        wrapped.load_state_dict(plain.state_dict())
        assert torch.equal(wrapped.compute(stream(8)), plain.compute(stream(8)))


def test_an_encoder_may_be_float64_lazy_or_made_in_inference_mode():
    expected = live("icm", network()[:1])[1]
    close(live("icm", network()[:1].double())[1], expected, rtol=1e-3)
    with torch.inference_mode():
        untrainable = network()[:1]
    assert torch.equal(live("icm", untrainable)[1], expected)
    assert live("rnd", nn.LazyLinear(5))[1].any()
