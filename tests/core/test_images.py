"""The CPU's fast path for images gives what the plain layers give."""

import copy

import numpy as np
import pytest
import torch
from gymnasium import spaces
from torch.nn import functional as F

from wanderlust.core.compiled import plain_torch
from wanderlust.core.nets.frames import mean_and_squares, standardize
from wanderlust.core.nets.images import conv_net
from wanderlust.core.spec import Spec


def random_bytes(*shape):
    return torch.randint(256, shape, dtype=torch.uint8, generator=torch.Generator().manual_seed(0))


def results(network, inputs):
    """The outputs, then each parameter's gradient."""
    network.zero_grad()
    outputs = network(inputs)
    outputs.sin().sum().backward()
    return [outputs, *(parameter.grad for parameter in network.parameters())]


def assert_equal_within_rounding(found, expected):
    for one, other in zip(found, expected, strict=True):
        assert one.shape == other.shape and other.norm() > 0
        assert (one - other).norm() < 1e-4 * other.norm()


def test_the_atari_network_is_its_saved_layers_in_turn():
    torch.manual_seed(0)
    network, frames = conv_net(4, 44, 52, 8), torch.rand(4, 4, 44, 52, requires_grad=True)
    saved = {name: x.double().requires_grad_() for name, x in network.state_dict().items()}
    x = exact_frames = frames.detach().double().requires_grad_()
    for layer, stride in ((0, 4), (2, 2), (4, 1)):
        x = F.conv2d(x, saved[f"{layer}.weight"], saved[f"{layer}.bias"], stride).relu()
    outputs = F.linear(x.flatten(1), saved["7.weight"], saved["7.bias"])
    outputs.sin().sum().backward()
    assert_equal_within_rounding(
        [*results(network, frames), frames.grad],
        [outputs, *(weight.grad for weight in saved.values()), exact_frames.grad],
    )
    # The optimiser reads both as flat arrays.
    assert all(x.is_contiguous() and x.grad.is_contiguous() for x in network.parameters())


@pytest.mark.parametrize("whiten", ["none", "all"])
@pytest.mark.parametrize(
    ("shape", "cnn"),
    [
        ((4, 37, 43), "dqn"),
        ((1, 40, 36), "dqn"),
        ((36, 41, 3), "dqn"),
        ((2, 18, 16, 3), "dqn"),
        ((20, 17), "dqn"),
        ((4, 17, 20), "impala"),
    ],
)
def test_an_encoder_gives_the_plain_features_and_gradients(shape, cnn, whiten):
    torch.manual_seed(1)  # leaves no ReLU's input within rounding of 0, where gradients jump
    layout = "channels_last" if shape[-1] == 3 else "channels_first"
    space = spaces.Box(0, 255, shape, np.uint8)
    spec = Spec(space, spaces.Discrete(2), 1, layout=layout, hidden=16, cnn=cnn, whiten=whiten)
    encoder, frames = spec.encoder(8), random_bytes(12, *shape)[::2]
    seen = random_bytes(1, 9, *shape).flip(1) // 4 + 100  # so narrow that many pixels are far out
    plain_spec, plain_encoder = copy.deepcopy((spec, encoder))
    spec.whitener.refresh(seen, torch.arange(1, 9))
    with plain_torch():
        plain_spec.whitener.refresh(seen, torch.arange(1, 9))
        expected = results(plain_encoder, frames)
    assert_equal_within_rounding(results(encoder, frames), expected)


def test_feature_maps_stay_in_channels_last_memory_unless_torch_is_plain():
    network, is_channels_last = conv_net(4, 44, 44, 8), []
    network[2].register_forward_hook(lambda _, __, x: is_channels_last.append(x.stride(1) == 1))
    network(torch.zeros(8, 4, 44, 44))
    with plain_torch():
        network(torch.zeros(8, 4, 44, 44))
    assert is_channels_last == [True, False]


@pytest.mark.parametrize("planes", [1, 4])
def test_standardized_frames_keep_their_shape_and_values(planes):
    torch.manual_seed(0)
    frames, center, scale = random_bytes(5, 4, 9, 7), 255 * torch.rand(4, 9, 7), torch.rand(4, 9, 7)
    found = standardize(frames, center, scale, planes)
    assert torch.equal(found, (frames - center) / scale)
    assert found.is_contiguous(memory_format=torch.channels_last) == (planes == 4)


def test_far_pixels_grow_by_a_logarithm_and_stay_finite():
    frames = torch.full((1, 1, 10, 13), 100, dtype=torch.uint8)
    center, scale = torch.full((1, 10, 13), 100.0), torch.full((1, 10, 13), 2.0)
    places, expected = [0, 1, 63, 128, 129], torch.zeros(130)
    frames.view(-1)[places] = torch.tensor([96, 110, 80, 255, 114], dtype=torch.uint8)
    scale.view(-1)[128] = 1e-37  # the quotient overflows
    excess = torch.tensor([5, torch.finfo().max, 2])
    expected[places] = torch.tensor([-2, 5, *(torch.tensor([-1, 1, 1]) * (5 + excess.log1p()))])
    torch.testing.assert_close(standardize(frames, center, scale, 1, 5.0).flatten(), expected)


def test_the_moments_of_bytes_are_numpys_and_a_still_pixel_has_no_spread():
    frames = random_bytes(301, 2, 3, 5)
    frames[:, 0, 0, 0] = 251
    mean, squares = mean_and_squares(frames)
    np.testing.assert_allclose(mean, frames.numpy().mean(0), rtol=1e-13)
    np.testing.assert_allclose(squares, 301 * frames.numpy().var(0), rtol=1e-13)
    assert (mean[0, 0, 0], squares[0, 0, 0]) == (251, 0)
