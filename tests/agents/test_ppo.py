from functools import partial

import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from torch import distributions

from support.agents import build
from support.language import NUMERIC_REWARDS
from support.recorder import Recorder
from support.space_zoo import PAIRS
from support.streams import Apply, close, same_state
from support.toy_envs import MetaEnvs, Noise, counters
from wanderlust.agents import PPO
from wanderlust.agents.advantages import estimate_advantages
from wanderlust.agents.distributions import make_distribution
from wanderlust.core.stand_in import StrictMeta
from wanderlust.envs import make_envs

MODES = [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP]


agent_for = partial(build, PPO)


def with_known_values(agent, *slopes):
    """V_k(s) = slopes[k] * s, on `Counter`."""
    agent.policy.encoders[0] = Apply(lambda obs: obs.expand(*obs.shape[:-1], agent.policy.width))
    agent.policy.value_head = Apply(lambda features: features[..., :1] * torch.tensor(slopes))
    return agent


def test_advantages_equal_the_definition():
    rng = np.random.default_rng(0)
    rewards, values, end_values = rng.normal(size=(3, 70, 3))
    last, ends, valid = rng.normal(size=3), rng.random((70, 3)) < 0.1, rng.random((70, 3)) < 0.8
    expected = np.zeros((70, 3))
    for env in range(3):
        later_value, later_advantage = last[env], 0.0
        for t in np.flatnonzero(valid[:, env])[::-1]:
            if ends[t, env]:
                later_value, later_advantage = end_values[t, env], 0.0
            error = rewards[t, env] + 0.9 * later_value - values[t, env]
            expected[t, env] = later_advantage = error + 0.9 * 0.8 * later_advantage
            later_value = values[t, env]
    floats = [torch.tensor(x).float() for x in (rewards, values, last, end_values)]
    flags = [torch.tensor(x) for x in (ends, valid)]
    actual = estimate_advantages(*floats[:3], flags[0], floats[3], flags[1], 0.9, 0.8)
    close(actual, expected, atol=1e-5)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("truncate", "last_target"), [(False, 0.5), (True, 0.5 + 0.5 * 300)])
def test_only_truncation_bootstraps_and_from_the_final_observation(mode, truncate, last_target):
    agent = agent_for(counters(3, mode=mode, truncate=truncate), gamma=0.5, gae_lambda=1.0)
    _, targets = agent.advantages(with_known_values(agent, 100.0).collect(6))
    close(targets[:3, 0, 0], [0.75 + last_target / 4, 0.5 + last_target / 2, last_target])


def test_the_bonus_is_added_before_the_advantages():
    agent = agent_for(counters(3), Recorder, {"weight": 1.0}, gamma=0.5, gae_lambda=1.0)
    rollout = with_known_values(agent, 0.0).collect(3)
    close(rollout.bonus[:, 0], [1, 12, 23])
    close(agent.advantages(rollout)[0][:, 0], [1.5 + 12.5 / 2 + 23.5 / 4, 12.5 + 23.5 / 2, 23.5])


@pytest.mark.parametrize(("episodic", "beyond"), [(True, 0), (False, 0.1 * (1 + 0.1 * 7))])
def test_the_second_head_has_its_own_discount_and_may_cross_episode_ends(episodic, beyond):
    head = {"intrinsic_head": True, "intrinsic_gamma": 0.1, "intrinsic_episodic": episodic}
    agent = agent_for(counters(2), Recorder, {"weight": 1.0}, gamma=0.5, gae_lambda=1.0, **head)
    advantages, targets = agent.advantages(with_known_values(agent, 0.0, 7.0).collect(3))
    close(targets[:2, 0, 0], [0.75, 0.5])
    close(targets[:2, 0, 1], [1 + 0.1 * (12 + beyond), 12 + beyond])
    close(advantages[:2, 0], targets[:2, 0].sum(-1) - torch.tensor([0, 7]))


def test_airs_is_told_the_value_of_the_task_alone():
    options = {"members": [{"name": Recorder}], "weight": 1.0}
    agent = agent_for(counters(2), "airs", options, gamma=0.5, gae_lambda=1.0)
    rollout = with_known_values(agent, 0.0, 0.0).collect(2)
    advantages, targets = agent.advantages(rollout)
    assert rollout.bonus.any()
    close(targets[:, 0, 0], [0.75, 0.5])
    close(advantages[1], 0.5 + rollout.bonus[1])


def test_a_bonus_changes_the_update_unless_its_weight_is_zero():
    def trained(name, **options):
        agent = agent_for(make_envs("MiniGrid-Empty-5x5-v0", 4), name, options)
        for _ in range(2):
            agent.learn(agent.collect(32))
        return dict(agent.policy.state_dict())

    plain = trained(None)
    assert same_state(trained("rnd", weight=0.0), plain)
    assert not same_state(trained("rnd"), plain)


@pytest.mark.parametrize("pair", PAIRS)
def test_every_space_trains(pair):
    agent = agent_for(SyncVectorEnv([lambda: Noise(*PAIRS[pair])] * 2), "icm", hidden=16)
    before = agent.policy.policy_head.weight.clone()
    assert np.isfinite(list(agent.learn(agent.collect(8)).values())).all()
    assert not torch.equal(agent.policy.policy_head.weight, before)


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
def test_every_reward_trains(name):
    agent = agent_for(make_envs("MiniGrid-Empty-5x5-v0", 3, max_steps=7), name)
    for _ in range(2):
        rollout = agent.collect(16)
        assert np.isfinite(list(agent.learn(rollout).values())).all()
    assert rollout.bonus.shape == (16, 3) and rollout.bonus.isfinite().all()


def test_distributions_equal_torchs():
    torch.manual_seed(0)
    outputs = torch.randn(6, 5)
    parts = [distributions.Categorical(logits=part) for part in outputs.split([2, 3], -1)]
    ours = make_distribution(spaces.MultiDiscrete([2, 3]))
    sample = ours.sample(outputs)
    log_prob, entropy = ours.evaluate(outputs, sample)
    close(log_prob, parts[0].log_prob(sample[:, 0]) + parts[1].log_prob(sample[:, 1]))
    close(entropy, parts[0].entropy() + parts[1].entropy())
    draws = ours.sample(outputs[:1].expand(20_000, -1))[:, 1]
    close(draws.bincount() / 20_000, parts[1].probs[0], atol=0.015)

    gaussian = make_distribution(spaces.Box(-1, 1, (5,)))
    gaussian.log_std.data.normal_()
    for ours, theirs in [
        (make_distribution(spaces.MultiBinary(5)), distributions.Bernoulli(logits=outputs)),
        (gaussian, distributions.Normal(outputs, gaussian.log_std.exp())),
    ]:
        sample = ours.sample(outputs)
        log_prob, entropy = ours.evaluate(outputs, sample)
        close(log_prob, theirs.log_prob(sample).sum(-1))
        close(entropy, theirs.entropy().sum(-1))


def test_continuous_actions_are_learnt_in_the_spaces_own_units():
    class Target(Noise):
        def step(self, action):
            return self._obs(self.observation_space), -abs(float(action[0]) - 17), True, False, {}

    both = (spaces.Discrete(1), spaces.Box(10, 20, (1,)))
    envs = SyncVectorEnv([lambda: Target(*both)] * 8, autoreset_mode=AutoresetMode.SAME_STEP)
    agent = agent_for(envs, lr=0.01, hidden=16, epochs=4, entropy_weight=0.0)
    for _ in range(40):
        rollout = agent.collect(16)
        agent.learn(rollout)
    assert abs(rollout.batch.action.mean() - 17) < 0.5


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("shared_encoder", [True, False])
def test_memory_clears_per_environment_and_training_rebuilds_it(mode, shared_encoder):
    settings = {"shared_encoder": shared_encoder, "sequence_steps": 4, "epochs": 1, "lr": 1e-12}
    agent = agent_for(counters(3, 5, mode=mode, truncate=True), recurrent=True, **settings)
    agent.policy.policy_head.weight.data *= 300
    agent.collect(2)
    rollout = agent.collect(15)
    valid, is_first = rollout.batch.valid, rollout.batch.obs[..., 0] == 0
    assert torch.equal(~rollout.memories.any(-1)[valid], is_first[valid])

    memory = torch.zeros(1, agent.policy.memory_width)
    for state in range(4):
        _, value, memory = agent.policy(torch.tensor([[float(state)]]), memory)
    close(rollout.end_values[0, 0], value[0])
    assert agent.learn(rollout)["approx_kl"] < 1e-7


@pytest.mark.parametrize("recurrent", [True, False])
def test_only_a_recurrent_policy_recalls_a_cue(recurrent):
    class Recall(Noise):
        def reset(self, *, seed=None, options=None):
            super().reset(seed=seed)
            self.cue = int(self.np_random.integers(2))
            return self.cue, {}

        def step(self, action):
            self.steps += 1
            return 2, float(self.steps == 3 and action == self.cue), self.steps == 3, False, {}

    envs = SyncVectorEnv([lambda: Recall(spaces.Discrete(3), spaces.Discrete(2))] * 8)
    envs.reset(seed=0)
    agent = agent_for(envs, recurrent=recurrent, lr=0.01, hidden=16, epochs=4, sequence_steps=8)
    for _ in range(25):
        batch = agent.advance(32).batch
    assert (batch.reward.sum() / batch.done.sum() > 0.85) == recurrent


@pytest.mark.parametrize("recurrent", [False, True])
def test_a_rollout_stays_on_the_stand_in_device(recurrent):
    agent = agent_for(MetaEnvs(), "e3b", device="meta", intrinsic_head=True, recurrent=recurrent)
    with StrictMeta():
        rollout = agent.collect(4)
        agent.learn(rollout)
    assert rollout.bonus.is_meta and agent.updates == 1


@pytest.mark.gpu
def test_a_task_is_learnt_on_cuda():
    envs = make_envs("MiniGrid-Empty-5x5-v0", 128, device="cuda", as_tensors=True)
    agent = agent_for(envs, "e3b", device="cuda")
    for _ in range(15):
        rollout = agent.collect()
        agent.learn(rollout)
    assert rollout.bonus.is_cuda
    assert (rollout.batch.reward > 0).sum() > 0.9 * rollout.batch.done.sum()


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"gama": 0.9}, "gamma"), ({"gamma": 2}, "gamma"), ({"rollout_steps": 10**9}, "rollout")],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        PPO(counters(3, 3), **settings)
