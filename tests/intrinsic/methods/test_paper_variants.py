"""The variants of the shipped methods, and the published networks against plain calculations."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium import spaces
from torch import nn
from torch.nn import functional as F

from support.streams import THREE, VECTOR, close, in_pieces, raw_reward, same_state, stream
from wanderlust.intrinsic import check_reward, make_reward
from wanderlust.intrinsic.registry import find_method

VIEW = spaces.Box(0, 255, (7, 7, 3), np.uint8)
FRAMES = spaces.Box(0, 255, (4, 36, 36), np.uint8)
NAMES = ("rnd", "rdd", "icm", "ride", "noveld", "pseudo_counts", "ngu")
VARIANTS = [(name, variant) for name in NAMES for variant in find_method(name)[1].variants]
# So that the checks' few steps are paid, and take little time.
BRIEF = {"warm_up_steps": 0, "epochs": 1, "hidden": 16, "width": 8, "batch_size": 256}


def paper(name, space, **options):
    return make_reward(name, space, THREE, num_envs=3, variant="paper", **options)


def layers_of(module, kind):
    return [layer for layer in module.modules() if isinstance(layer, kind)]


def by_hand(network, images, activation, strides, padding):
    """The network's weights on [T, N, C, H, W] images, in layers that are written out here."""
    x = images.flatten(0, 1)
    for layer, stride in zip(layers_of(network, nn.Conv2d), strides, strict=True):
        x = activation(F.conv2d(x, layer.weight, layer.bias, stride, padding))
    x = x.flatten(1)
    for number, layer in enumerate(layers_of(network, nn.Linear)):
        x = F.linear(x.relu() if number else x, layer.weight, layer.bias)
    return x.unflatten(0, images.shape[:2]).detach()


def sizes(network):
    return [len(layer.weight) for layer in layers_of(network, nn.Conv2d | nn.Linear)]


@pytest.mark.parametrize(("name", "variant"), VARIANTS)
def test_every_variant_keeps_the_contract(name, variant):
    check_reward(name, variant=variant, **BRIEF)


@pytest.mark.parametrize(
    ("name", "space", "options"),
    [
        ("icm", spaces.Box(0, 255, (16, 16, 3), np.uint8), {}),
        ("ride", VIEW, {}),
        ("rnd", VECTOR, {"warm_up_steps": 10}),
        ("rdd", VECTOR, {"replay_size": 16}),
    ],
)
def test_the_contract_with_convolutions_a_warm_up_and_replay(name, space, options):
    check_reward(name, space, variant="paper", **BRIEF | options)


@pytest.mark.parametrize("name", ["rnd", "rdd"])
def test_rnd_reads_the_newest_frame_whitened_and_clipped(name):
    reward = paper(name, FRAMES, warm_up_steps=6, normalize="none")
    seen, batch = (stream(2, seed=seed, states=99, observation_space=FRAMES) for seed in (0, 1))
    seen = replace(seen, next_obs=seen.next_obs // 8, valid=torch.ones(2, 3, dtype=torch.bool))
    reward.update(seen)
    pixels = seen.next_obs.flatten(0, 1).float()
    whitened = (batch.next_obs - pixels.mean(0)) / pixels.std(0, correction=0)
    assert (whitened > 6).any()
    target, predictor = reward.method.novelty.target, reward.method.novelty.predictor
    fixed, learnt = (
        by_hand(x, whitened[:, :, -1:].clamp(-5, 5), nn.LeakyReLU(0.2), (4, 2, 1), 0)
        for x in (target, predictor)
    )
    close(reward.compute(batch), (fixed - learnt).square().mean(-1))
    assert (sizes(target), sizes(predictor)) == ([32, 64, 64, 512], [32, 64, 64, 512, 512, 512])


def test_the_warm_up_pays_nothing_trains_nothing_and_leaves_the_normaliser_empty():
    reward = paper("rnd", VECTOR, warm_up_steps=40)
    first, second, third = (stream(10, seed=seed) for seed in range(3))
    weights = {key: value.clone() for key, value in reward.method.state_dict().items()}
    for batch in (first, second):  # of 30 steps each
        memo = reward.observe(batch)
        assert not memo["_bonus"].any() and reward.update(batch) == {}
    assert same_state(weights, dict(reward.method.state_dict()))

    raw = reward.method.score(third, {}).detach().double().numpy()
    returns = np.array([sum(0.99 ** (t - i) * raw[i] for i in range(t + 1)) for t in range(10)])
    close(in_pieces(reward, third)[-1], raw[-1] / returns.std())
    assert reward.update(third)["loss"] > 0


def test_a_warm_up_that_could_not_end_is_refused():
    with pytest.raises(ValueError, match="would never end: whiten_steps=100"):
        paper("rnd", VECTOR, whiten_steps=100)


def test_icm_pays_a_hundredth_of_its_error_in_288_convolved_features():
    space = spaces.Box(0, 255, (4, 42, 42), np.uint8)
    reward, batch = paper("icm", space), stream(3, observation_space=space)
    method = reward.method
    before, after = (
        by_hand(method.encoder, x / 255, F.elu, (2, 2, 2, 2), 1)
        for x in (batch.obs, batch.next_obs)
    )
    error = method.forward_model(before, batch.action).detach() - after
    close(reward.compute(batch), 0.01 * error.square().sum(-1) / 2)
    assert (sizes(method.encoder), sizes(method.forward_model)) == ([32] * 4, [256, 288])
    method.loss(batch, {})["forward_loss"].sum().backward()
    assert all(parameter.grad.any() for parameter in method.encoder.parameters())


@pytest.mark.parametrize("channels_first", [False, True])
def test_ride_convolves_a_views_codes_over_255(channels_first):
    space = spaces.Box(0, 255, (3, 7, 7), np.uint8) if channels_first else VIEW
    reward, batch = paper("ride", space), stream(8, observation_space=space)
    views = (x if channels_first else x.movedim(-1, 2) for x in (batch.obs, batch.next_obs))
    before, after = (by_hand(reward.method.encoder, x / 255, F.elu, (2, 2, 2), 1) for x in views)
    memo = reward.observe(batch)
    close(memo["_bonus"], 0.1 * (after - before).norm(dim=-1) / memo["count"].sqrt())
    assert sizes(reward.method.encoder) == [32, 32, 128]


def test_noveld_distils_on_one_frozen_embedding():
    reward, batch = paper("noveld", VIEW), stream(4, observation_space=VIEW)
    novelty = reward.method.novelty

    def error(views):
        codes = views.movedim(-1, 2).float()
        features = by_hand(novelty.embedding, codes, F.elu, (1, 2, 2), 1).relu()
        return (novelty.predictor(features) - novelty.target(features)).norm(dim=-1).detach()

    memo = reward.observe(batch)
    gain = (error(batch.next_obs) - 0.5 * error(batch.obs)).clamp(min=0)
    close(memo["_bonus"], 0.05 * gain * memo["pays"])
    trained = {name for name, x in novelty.named_parameters() if x.requires_grad}
    assert {name.partition(".")[0] for name in trained} == {"predictor"}
    assert sizes(novelty.embedding) == [32, 128, 512, 1024, 1024]


def test_ngu_embeds_the_newest_frame_with_the_dqns_convolutions():
    method, batch = paper("ngu", FRAMES).method, stream(2, observation_space=FRAMES)
    expected = by_hand(method.encoder, batch.obs[:, :, -1:] / 255, F.relu, (4, 2, 1), 0)
    close(method.encoder(batch.obs).detach(), expected, atol=1e-5)
    assert (sizes(method.encoder), method.novelty.target.width) == ([32, 64, 64, 32], 128)


@pytest.mark.parametrize("name", NAMES)
def test_a_users_encoder_wins_over_the_published_networks(name):
    encoder = nn.Sequential(nn.Flatten(), nn.Linear(4 * 36 * 36, 2))
    assert not layers_of(paper(name, FRAMES, encoder=encoder).method, nn.Conv2d)


def test_rdd_with_replay_fits_the_mean_of_all_past_draws():
    """With the latest visits alone, the bonus would be sigma^2 / 16, four times as much."""
    space, options = spaces.Discrete(2), {"sigma": 2.0, "hidden": 16, "epochs": 60, "lr": 0.01}
    reward = raw_reward("rdd", space, num_envs=32, replay_size=128, **options)
    batch = stream(1, 32, observation_space=space)
    batch = replace(batch, next_obs=torch.arange(32)[None] % 2)
    for _ in range(4):
        reward.compute(batch)
        reward.update(batch)
    close(reward.eval().compute(batch).mean(), 4 / 64, rtol=0.5)


def test_a_warm_up_without_whitening_is_warned_of_unless_it_is_the_variants():
    members = ["rnd", {"name": "expression", "code": "r = obs_0"}]
    with pytest.warns(UserWarning, match="warm_up_steps=9 has no effect on expression") as caught:
        make_reward("hire", VECTOR, THREE, members=members, warm_up_steps=9)
    assert len({str(warning.message) for warning in caught}) == 1
    with warnings.catch_warnings(action="error"):
        pinned = paper("rnd", VIEW, hidden=8).options  # as a run's settings hold them
        make_reward("rnd", VIEW, THREE, **pinned)


def test_a_warm_up_past_a_methods_own_whiten_steps_says_what_to_raise():
    with pytest.raises(ValueError, match=r"Raise whiten_steps.*at least 2000"):
        make_reward("counts", VECTOR, THREE, warm_up_steps=2000)


def test_a_variants_horizon_gives_way_to_a_normaliser_that_takes_none():
    def horizon(**options):
        reward = make_reward("rnd", VECTOR, THREE, variant="tuned", **options)
        return reward.options.get("normalize_horizon")

    assert [horizon(normalize=name) for name in ("std", "minmax", "none")] == [2048, None, None]
    with pytest.raises(ValueError, match="normalize_horizon has no meaning"):
        horizon(normalize="minmax", normalize_horizon=2048)
