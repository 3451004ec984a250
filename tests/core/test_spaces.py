"""How spaces are read, and the layers that read them."""

import math
from dataclasses import replace

import gymnasium as gym
import minigrid  # noqa: F401
import numpy as np
import pytest
import torch
from gymnasium import spaces

from support.space_zoo import OBSERVATIONS
from support.streams import THREE, VECTOR, close, raw_reward, stream
from wanderlust.core.nets import one_hot
from wanderlust.core.nets.actions import ActionCoder
from wanderlust.core.nets.stack import Stack
from wanderlust.core.nets.symbols import ByteText
from wanderlust.core.observations import ObservationLayout
from wanderlust.intrinsic import Method


def pixels(*shape):
    return spaces.Box(0, 255, shape, np.uint8)


@pytest.mark.parametrize(
    ("space", "kind"),
    [
        (pixels(4, 84, 84), "channels_first"),
        (pixels(210, 160, 3), "channels_last"),
        (pixels(84, 84), "channels_first"),
        (pixels(4, 64, 64, 3), "channels_last"),
        (pixels(4, 3, 64, 64), "channels_first"),
        (pixels(84, 84, 16), "channels_last"),
        (pixels(16, 84, 84), "channels_first"),
        (pixels(7, 7, 3), "grid"),
        (pixels(3, 7, 7), "grid"),
        (pixels(128), "vector"),
        (spaces.Box(0, 9, (20, 20), np.int64), "categories"),
        (spaces.Box(-1, 1, (4, 17)), "vector"),
    ],
    ids=str,
)
def test_layouts_are_recognised_without_a_notice(space, kind):
    layout = ObservationLayout(space)
    assert (layout.leaves[0].kind, layout.notices) == (kind, [])


def test_an_ambiguous_image_gets_a_notice_unless_its_layout_is_stated():
    with pytest.warns(UserWarning, match="Pass layout="):
        raw_reward("rnd", pixels(16, 16, 16))
    layout = ObservationLayout(spaces.Dict(a=pixels(16, 16, 16)), layout={"a": "channels_last"})
    assert (layout.leaves[0].kind, layout.notices) == ("channels_last", [])


def test_channels_last_is_the_same_image():
    first, last = pixels(3, 16, 20), pixels(16, 20, 3)
    batch = stream(5, 1, observation_space=first)
    moved = replace(batch, obs=batch.obs.movedim(2, -1), next_obs=batch.next_obs.movedim(2, -1))
    close(raw_reward("rnd", last).compute(moved), raw_reward("rnd", first).compute(batch))


def test_the_mission_is_left_out_with_one_notice():
    space = gym.make("MiniGrid-Empty-5x5-v0").observation_space
    with pytest.warns(UserWarning) as notices:
        reward = raw_reward("hire", space)
        reward.frozen_copy()
    assert [str(n.message) for n in notices] == ["Text is left out of the observation: 'mission'."]
    assert [leaf.name for leaf in reward.spec.observations.leaves] == ["direction", "image"]


def test_keys_select_entries():
    space = OBSERVATIONS["nested"]
    batch = stream(6, 1, observation_space=space)
    speed = replace(
        batch, obs=batch.obs["body"][1]["speed"], next_obs=batch.next_obs["body"][1]["speed"]
    )
    alone = raw_reward("rnd", space["body"][1]["speed"]).compute(speed)
    close(raw_reward("rnd", space, keys=["body.1"]).compute(batch), alone)
    with pytest.raises(ValueError, match="Did you mean 'view'"):
        raw_reward("rnd", space, keys=["veiw"])


def test_pixels_in_minigrids_shape_get_a_warning():
    batch = stream(2, 1, observation_space=pixels(7, 7, 3))
    with pytest.warns(UserWarning, match="layout="):
        raw_reward("rnd", pixels(7, 7, 3)).compute(replace(batch, obs=batch.obs + 100))


def test_array_types_do_not_change_the_bonus():
    batch = stream(6, 1)
    reversed_twice = batch.map(lambda x: x.numpy()[::-1].copy()[::-1])
    for variant in (
        batch.map(lambda x: x.double().numpy()),
        batch.map(torch.Tensor.tolist),
        reversed_twice,
    ):
        close(
            raw_reward("ride", VECTOR).compute(variant), raw_reward("ride", VECTOR).compute(batch)
        )


@pytest.mark.parametrize("name", ["minigrid", "symbolic", "discrete", "multi_discrete"])
@pytest.mark.parametrize("path", ["numba", "dense", "bag"])
def test_one_hot_layer_equals_a_matrix_product(name, path, monkeypatch):
    leaf = ObservationLayout(OBSERVATIONS[name]).leaves[0]
    layer = one_hot.OneHotLinear(leaf, 5)
    codes = stream(20, 1, observation_space=OBSERVATIONS[name]).obs.reshape(20, -1)
    blocks = [
        np.eye(size)[codes[:, i].numpy() - low] * (np.arange(size) >= (name == "minigrid"))
        for i, (size, low) in enumerate(zip(leaf.sizes, leaf.low.ravel(), strict=True))
    ]
    matrix, upstream = np.concatenate(blocks, 1), torch.randn(20, 5)
    monkeypatch.setattr(one_hot, "MAX_DENSE_ROWS", 0 if path == "bag" else 10**6)
    monkeypatch.setattr(torch.Tensor, "is_cpu", path != "dense")
    output = Stack.of([layer])(codes) if path == "numba" else layer(codes)
    output.backward(upstream)
    close(output, matrix @ layer.weight.detach().numpy(), atol=1e-5)
    close(layer.weight.grad, matrix.T @ upstream.numpy(), atol=1e-5)


@pytest.mark.parametrize(
    ("space", "action", "coded", "loss_of_zeros"),
    [
        (THREE, 2, [0, 0, 1], math.log(3)),
        (spaces.MultiDiscrete([2, 3], start=[5, 0]), [6, 0], [0, 1, 1, 0, 0], math.log(6) / 2),
        (spaces.MultiBinary(2), [1, 0], [1, 0], math.log(2)),
        (spaces.Box(0, 4, (2,)), [3.0, 9.0], [0.5, 1], 0.625),
    ],
    ids=str,
)
def test_action_coding(space, action, coded, loss_of_zeros):
    coder, action = ActionCoder(space), torch.tensor([[action]])
    close(coder(action), [[coded]])
    close(coder.loss(torch.zeros(1, 1, coder.width), action), [[loss_of_zeros]])


def test_a_message_ends_at_its_first_zero():
    network = ByteText(8)
    texts = [b"a door\0\0\0\0", b"a door\0old", b"a wall\0\0\0\0", b"\0" * 10]
    door, door_with_leftovers, wall, silence = network(torch.tensor([list(t) for t in texts]))
    close(door, door_with_leftovers)
    close(silence, network.network.bias)
    assert not torch.allclose(door, wall)


@pytest.mark.parametrize(
    ("stack", "channel_axis"),
    [(np.stack, -1), (np.stack, 0), (np.concatenate, 0), (np.dstack, -1)],
    ids=["gymnasium", "gymnasium channels first", "sb3 channels first", "sb3"],
)
def test_stacked_grid_views_have_the_codes_of_one(stack, channel_axis):
    highest = np.moveaxis(np.tile([10, 5, 3], (7, 7, 1)), -1, channel_axis)
    expected = stack([highest] * 4)
    (leaf,) = ObservationLayout(pixels(*expected.shape), layout="grid").leaves
    assert leaf.kind == "grid" and np.array_equal(leaf.high, expected)
    assert len(one_hot.OneHotLinear(leaf, 2).weight) == 4 * 49 * 21


def test_a_network_goes_on_with_weights_for_256_codes_per_stacked_element():
    (leaf,) = ObservationLayout(pixels(2, 1, 1, 3), layout="grid").leaves
    layer, weight = one_hot.OneHotLinear(leaf, 2), torch.randn(6 * 256, 2)
    trained, codes = layer.weight, torch.tensor([[2, 0, 1, 10, 5, 0]], dtype=torch.uint8)
    layer.load_state_dict({"weight": weight})
    close(layer(codes), weight[256 * torch.arange(6) + codes].sum(1), atol=1e-5)
    assert layer.weight is trained


FAR_OFF = spaces.Box(1e9, 1e9 + 1, (2,), np.float64)


def test_float64_observations_reach_the_whitener_unrounded():
    reward, batch = raw_reward("rnd", FAR_OFF), stream(30, 1, observation_space=FAR_OFF)
    assert all(FAR_OFF.contains(obs) for obs in batch.obs[:, 0].numpy())
    seen = []
    reward.spec.whitener.scales[0].register_forward_pre_hook(lambda _, x: seen.append(x[0]))
    reward.compute(batch)
    assert torch.equal(seen[-1], batch.next_obs[:, 0]) and len(seen[-1].unique()) > 10


def test_a_users_method_gets_float32_for_its_own_layers():
    class Projection(Method):
        def __init__(self, spec):
            super().__init__()
            self.encoder = spec.encoder(2)
            self.register_buffer("direction", torch.tensor([1.0, -2.0]))

        def score(self, batch, memo):
            return batch.next_obs @ self.direction

    space = spaces.Box(-1, 1, (2,), np.float64)
    batch = stream(4, 1, observation_space=space)
    close(raw_reward(Projection, space).compute(batch), batch.next_obs.numpy() @ [1, -2])

    class Offset(Method):
        takes_float64 = True

        def score(self, batch, memo):
            return batch.next_obs[..., 0] - 1e9

    batch = stream(4, 1, observation_space=FAR_OFF)
    close(raw_reward(Offset, FAR_OFF).compute(batch), batch.next_obs.numpy()[..., 0] - 1e9)


def test_float64_values_that_no_network_could_take_are_refused():
    batch = stream(4, 1, observation_space=FAR_OFF)
    with pytest.raises(ValueError, match="next_obs holds NaN or infinity"):
        raw_reward("rnd", FAR_OFF).compute(replace(batch, next_obs=batch.next_obs * 1e200))
