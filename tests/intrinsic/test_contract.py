"""Every registered method keeps the contract, and `check_reward` notices when one does not."""

import copy
import pickle
import re

import numpy as np
import pytest
import torch
from gymnasium import spaces
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn

from support.language import NUMERIC_REWARDS
from support.space_zoo import ACTIONS, OBSERVATIONS, PAIRS
from support.streams import THREE, VECTOR, Echo, close, stream
from wanderlust.intrinsic import EnvState, check_reward, make_reward, parts
from wanderlust.intrinsic.parts import EpisodeClock
from wanderlust.intrinsic.testing.checks import RULES

NAMES = NUMERIC_REWARDS
VARIANTS = [
    ("counts", {"episodic": True, "first_visit": True}),
    ("re3", {"episodic": True}),
    ("counts", {"simhash_bits": 8}),
    ("counts", {"capacity": 1}),
    ("rnd", {"normalize": "return_std", "schedule": "linear", "decay_steps": 50}),
    ("rnd", {"normalize": "minmax", "schedule": "exponential", "decay_rate": 0.01}),
    ("icm", {"shaping": "pbim", "shift": -0.1}),
    ("e3b", {"shaping": "grm", "shaping_delay": 2}),
    ("etd", {"capacity": 4}),
    ("re3", {"capacity": 8, "average": True}),
    ("deir", {"queue_size": 4}),
    ("hindsight", {"horizon": 2}),
    ("irrl", {"skill_steps": 1000, "every_step": False}),
    ("hire", {"fusion": "product"}),
    ("hire", {"fusion": "max", "members": ["rdd", "irrl", "counts"]}),
    ("hire", {"fusion": "cycle", "cycle_every": "update"}),
    ("hire", {"fusion": "cycle"}),
    ("airs", {"members": [{"name": "hire", "members": ["rnd", "rnd"]}, "ride"]}),
]


@pytest.mark.parametrize("name", NAMES)
def test_contract_with_defaults(name):
    check_reward(name)


@pytest.mark.filterwarnings("ignore:A count table")
@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=str)
def test_contract_with_options(name, options):
    check_reward(name, **options)


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=3)
@given(data=st.data())
def test_contract_on_drawn_spaces(name, data):
    # Hypothesis draws alike for each method, so the name turns the lists.
    turn = NAMES.index(name)
    observation, action = (
        list(zoo.values())[(data.draw(st.integers(0, len(zoo) - 1)) + turn) % len(zoo)]
        for zoo in (OBSERVATIONS, ACTIONS)
    )
    num_envs, seed = data.draw(st.integers(1, 4)), data.draw(st.integers(0, 1000))
    check_reward(name, observation, action, num_envs=num_envs, seed=seed, hidden=16)


@pytest.mark.parametrize("name", NAMES)
def test_every_space_runs(name):
    for observation, action in PAIRS.values():
        reward = make_reward(name, observation, action, num_envs=2, hidden=16)
        batch = stream(5, 2, observation_space=observation, action_space=action)
        batch = batch.map(lambda x: x.numpy())
        assert reward.compute(batch).isfinite().all()
        assert all(np.isfinite(value) for value in reward.update(batch).values())


@pytest.mark.parametrize("name", NAMES)
def test_all_trainable_networks_change_and_no_frozen_one(name):
    reward, batch = make_reward(name, VECTOR, THREE, num_envs=8), stream(32, 8)
    before = {key: value.clone() for key, value in reward.method.named_parameters()}
    reward.compute(batch)
    reward.update(batch)
    for key, value in reward.method.named_parameters():
        # A softmax cancels a constant, and distances a common offset; a slow target follows.
        cancelled = key.endswith(("potential.2.bias", "position.2.bias", "of_hindsight.2.bias"))
        if (
            not cancelled
            and "target_encoder" not in key
            and not (name in ("tldr", "metra") and key == "encoder.2.0.bias")
        ):
            assert torch.equal(value, before[key]) != value.requires_grad, key


@pytest.mark.parametrize("name", NAMES)
def test_one_step_and_a_constant_state_stay_finite(name):
    reward, batch = make_reward(name, VECTOR, THREE), stream(30, 1, states=1)
    for piece in (batch[:1], batch[1:2], batch[2:], batch):
        assert reward.compute(piece).abs().max() < 1000 * reward.weight
        reward.update(piece)


@pytest.mark.parametrize("name", NAMES)
def test_a_users_encoder_with_dropout_and_batch_norm(name):
    torch.manual_seed(0)
    encoder = nn.Sequential(nn.Linear(4, 6), nn.BatchNorm1d(6), nn.Dropout(0.2), nn.Tanh())
    first, second = (
        make_reward(name, VECTOR, THREE, num_envs=3, encoder=copy.deepcopy(encoder)) for _ in "ab"
    )
    batch = stream(10)
    rows = torch.cat([first.compute(batch[t : t + 1]) for t in range(10)])
    close(rows, second.compute(batch), rtol=1e-2, atol=1e-4)
    second.update(batch)


@pytest.mark.parametrize("name", NAMES)
def test_state_does_not_grow_in_an_endless_episode(name):
    def size(state):
        if isinstance(state, dict):
            return sum(map(size, state.values()))
        return state.nbytes if torch.is_tensor(state) else 0

    reward, sizes = make_reward(name, VECTOR, THREE, hidden=16), []
    for seed in range(3):
        batch = stream(400, 1, seed, states=10_000)
        batch.terminated[:] = batch.truncated[:] = False
        assert reward.compute(batch).isfinite().all()
        reward.update(batch[:16], {k: v[:16] for k, v in reward.state_dict()["last_memo"].items()})
        sizes.append(size(reward.state_dict()))
    assert len(set(sizes)) == 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_are_independent(duplicate):
    reward, batch = make_reward("hire", VECTOR, THREE, num_envs=3), stream()
    reward.compute(batch)
    reward.update(batch)
    twin = duplicate(reward)
    results = [(r.update(batch), r.compute(batch).tolist()) for r in (reward, twin)]
    assert results[0] == results[1]


@pytest.mark.gpu
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("space", ["vector", "nested"])
def test_cuda_agrees_with_the_cpu(name, space):
    observation = OBSERVATIONS[space]
    batch = stream(observation_space=observation)
    cpu, cuda = (
        make_reward(name, observation, THREE, num_envs=3, device=d) for d in ("cpu", "cuda")
    )
    close(cuda.compute(batch).cpu(), cpu.compute(batch), rtol=1e-2, atol=1e-4)
    cuda.update(batch)
    cpu.load_state_dict(cuda.state_dict())
    close(cuda.compute(batch).cpu(), cpu.compute(batch), rtol=1e-2, atol=1e-4)


class Stateful(Echo):
    def __init__(self, spec):
        super().__init__(spec)
        self.memory = EnvState()
        self.memory.register_buffer("total", torch.zeros(spec.num_envs))
        self.register_buffer("seen", torch.zeros(()))


class UsesTheBatchMean(Echo):
    def score(self, batch, memo):
        return batch.next_obs[..., 0] - batch.next_obs.mean()


class UsesGlobalRandomness(Echo):
    def observe(self, batch):
        return {"noise": torch.rand(batch.shape)}


class CountsWhileScoring(Stateful):
    def score(self, batch, memo):
        self.seen += 1
        return super().score(batch, memo)


class NeverForgets(Stateful):
    def observe(self, batch):
        totals = self.memory.total + (batch.next_obs[..., 0] * batch.valid).cumsum(0)
        self.memory.total.copy_(totals[-1])
        return {"total": totals}

    def score(self, batch, memo):
        return memo["total"]


class LearnsInEvaluation(Stateful):
    def observe(self, batch):
        self.seen += batch.valid.sum()
        return {}


class KeepsUnsavedState(Echo):
    def adapt(self, batch, memo, task_value):
        self.offset += 1
        return {}


class ReadsOnTheHost(Echo):
    def score(self, batch, memo):
        return batch.next_obs[..., 0] * float(batch.valid.sum() >= 0)


class MakesACpuTensor(Echo):
    def score(self, batch, memo):
        return batch.next_obs @ torch.ones(4)


class DividesByZero(Echo):
    def score(self, batch, memo):
        return batch.next_obs[..., 0] / 0


class Encoded(Echo):
    def __init__(self, spec):
        super().__init__(spec)
        self.encoder = spec.encoder(4, frozen=True)


class MixesInRawValues(Encoded):
    def score(self, batch, memo):
        return self.encoder(batch.next_obs)[..., 0] + batch.next_obs[..., 0]


class ClipsFarStates(Echo):
    def __init__(self, spec):
        super().__init__(spec)
        self.whiten = spec.whitener.forward

    def score(self, batch, memo):
        return self.whiten([batch.next_obs])[0].clamp(-5, 5).exp().sum(-1)


class StopsWhenFull(Echo):
    def __init__(self, spec, capacity: int = 1000):
        super().__init__(spec)
        self.capacity = capacity
        self.clock = EpisodeClock(spec.num_envs)

    def observe(self, batch):
        return {"has_room": self.clock.advance(batch).step < self.capacity}

    def score(self, batch, memo):
        return memo["has_room"].float()


@pytest.mark.parametrize(
    ("method", "rule"),
    [
        (UsesTheBatchMean, "same bonuses as one call"),
        (UsesGlobalRandomness, "global generator"),
        (CountsWhileScoring, "Scoring changes neither"),
        (NeverForgets, "clears that environment's memory"),
        (LearnsInEvaluation, "lifelong state stays"),
        (KeepsUnsavedState, "saved and loaded"),
        (ReadsOnTheHost, "another device"),
        (MakesACpuTensor, "another device"),
        (DividesByZero, "finite"),
        (UsesGlobalRandomness, "VisitSeeds"),
        (MixesInRawValues, "scale and offset"),
        (ClipsFarStates, "stays distinct"),
        (StopsWhenFull, "keep earning"),
    ],
)
def test_check_reward_names_the_broken_rule(method, rule):
    with pytest.raises(AssertionError, match=rule):
        check_reward(method, spaces.Box(-1, 1, (4,)))


class ReadsAPosition(MixesInRawValues):
    waived_rules = ("units",)


class PaysOnOneSide(Echo):
    def score(self, batch, memo):
        return (batch.next_obs[..., 0] > 0).float()


class IsCapped(Encoded):
    def score(self, batch, memo):
        return (0.1 * self.encoder(batch.next_obs).norm(dim=-1)).clamp(max=0.3)


class FadesInTheEpisode(StopsWhenFull):
    def observe(self, batch):
        return {"has_room": 1 / (1 + self.clock.advance(batch).step)}


@pytest.mark.parametrize(
    "method", [Echo, ReadsAPosition, PaysOnOneSide, IsCapped, FadesInTheEpisode]
)
def test_check_reward_passes_what_is_so_by_design(method):
    check_reward(method)


def test_the_advice_names_only_public_parts():
    named = set(re.findall(r"\b(?:[A-Z][a-z]+){2,}\b", " ".join(RULES.values())))
    assert len(named) > 5 and named <= set(parts.__all__)
