import math

import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import TransformReward
from torch import distributions

from support.agents import build
from support.language import NUMERIC_REWARDS
from support.recorder import Recorder
from support.space_zoo import OBSERVATIONS
from support.streams import Apply, close, same_state
from support.toy_envs import MetaEnvs, Noise, counters
from wanderlust.agents import DQN, SAC
from wanderlust.agents.continuous_nets import SquashedActor
from wanderlust.agents.information import InformationGain
from wanderlust.core.stand_in import StrictMeta
from wanderlust.envs import make_envs

SMALL = {"hidden": 16, "batch_size": 16, "learning_starts": 8, "buffer_size": 400}
COLLECT_ONLY = {"learning_starts": 10**6, "batch_size": 64, "buffer_size": 400}
TASKS = {DQN: "MiniGrid-Empty-5x5-v0", SAC: "PointMaze-v0"}
ACTIONS = {DQN: spaces.Discrete(3, start=-1), SAC: spaces.Box(2, 5, (2, 1))}


def by_state(minibatch, field):
    return dict(zip(minibatch.obs[:, 0].tolist(), field.tolist(), strict=True))


@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
@pytest.mark.parametrize("truncate", [False, True])
def test_n_step_returns_stop_at_episode_ends(mode, truncate):
    envs = counters(3, mode=mode, truncate=truncate)
    settings = {"n_step": 2, "gamma": 0.5, "extrinsic_weight": 2.0, **COLLECT_ONLY}
    agent = build(DQN, envs, Recorder, {"weight": 1.0}, **settings)
    agent.advance(12)
    sample = agent.sample()
    assert by_state(sample, sample.returns) == pytest.approx({0: 2 + 13 / 2, 1: 13 + 24 / 2, 2: 24})
    assert by_state(sample, sample.last_obs[:, 0]) == {0: 2, 1: 3, 2: 3}
    assert by_state(sample, sample.discounts) == {0: 0.25, 1: 0.25 * truncate, 2: 0.5 * truncate}


@pytest.mark.parametrize(
    ("episodic", "rescore", "expected"),
    [(False, True, {0.5}), (False, False, {1, 2**-0.5, 3**-0.5, 0.5}), (True, True, {1})],
)
def test_lifelong_bonuses_are_fresh_and_episodic_ones_as_collected(episodic, rescore, expected):
    options = {"weight": 1.0, "normalize": "none", "episodic": episodic}
    settings = {"n_step": 1, "extrinsic_weight": 0.0, "rescore": rescore, **COLLECT_ONLY}
    agent = build(DQN, counters(2), "counts", options, **settings)
    agent.advance(8)
    close(agent.sample().returns.unique(), sorted(expected))


@pytest.mark.parametrize(("double", "later"), [(True, 10), (False, 30)])
def test_double_dqn_values_the_online_networks_choice(double, later):
    agent = DQN(counters(9), double=double, gamma=0.5, n_step=1, **COLLECT_ONLY)
    agent.advance(4)
    agent.policy.online = Apply(lambda obs: obs * torch.tensor([3.0, 2.0, 1.0]))
    agent.policy.target = Apply(lambda obs: obs * torch.tensor([10.0, 20.0, 30.0]))
    sample = agent.sample()
    close(agent.targets(sample), 0.5 + 0.5 * later * (sample.obs[:, 0] + 1))


def test_dueling_values_average_to_the_state_value():
    network = DQN(counters(3)).policy.online
    network.head = Apply(lambda features: torch.tensor([[5.0, 1.0, 2.0, 6.0]]))
    close(network(torch.zeros(1, 1)), [[3, 4, 8]])


def test_a_round_trains_on_whole_minibatches_that_differ():
    agent, seen = DQN(counters(50), **SMALL, train_every=40, gradient_steps=5), []
    agent._learn = lambda minibatch: seen.append(minibatch) or {"loss": torch.zeros(())}
    agent.advance(40)
    assert len({tuple(minibatch.obs.flatten().tolist()) for minibatch in seen}) == 5
    close(torch.stack([minibatch.weights for minibatch in seen]), np.full((5, 16), 1 / 16))


def test_targets_trail_by_the_rate():
    agent = DQN(counters(3), **SMALL, target_every=2, target_rate=0.25)
    first = agent.policy.target.head.bias.clone()
    agent.advance(9)
    assert agent.gradient_steps == 1 and torch.equal(agent.policy.target.head.bias, first)
    agent.advance(1)
    close(agent.policy.target.head.bias, first.lerp(agent.policy.online.head.bias, 0.25))


def test_the_squashed_density_equals_torchs():
    torch.manual_seed(0)
    actor, features = SquashedActor(4, 8, 3), torch.randn(50, 4)
    action, log_density = actor(features)
    mean, log_std = actor.network(features)[0].double().chunk(2, 1)
    normal = distributions.Normal(mean, log_std.exp())
    squashed = distributions.TransformedDistribution(normal, distributions.TanhTransform())
    close(log_density, squashed.log_prob(action.double()).sum(1), atol=1e-2)


@pytest.mark.parametrize("max_info", [False, True])
def test_sacs_target_by_hand(max_info):
    envs = make_envs("PointMaze-v0", 2)
    agent = SAC(envs, gamma=0.5, temperature=0.1, max_info=max_info, **COLLECT_ONLY)
    agent.advance(4)
    policy = agent.policy
    policy.actor = Apply(lambda x: (torch.full((64, 2), 0.25), torch.full((64,), -3.0)))
    policy.slow_critic.values = Apply(lambda x: torch.stack([8 * x[:, -1:], 4 * x[:, -1:]]))
    if max_info:
        policy.information = Apply(lambda obs, action: 8 * action[:, 0])
        policy.log_information_weight.data.fill_(math.log(3))
    close(agent.targets(agent.sample()), 0.5 * (1 + 0.1 * 3 + max_info * 3 * 2))


@pytest.mark.parametrize(("target_entropy", "rises"), [(50.0, True), (-50.0, False)])
def test_the_temperature_chases_the_target_entropy(target_entropy, rises):
    agent = SAC(make_envs("PointMaze-v0", 2), target_entropy=target_entropy, **SMALL)
    agent.advance(8)
    assert (agent.policy.log_temperature > 0) == rises


def test_information_gain_by_hand():
    spread = torch.tensor([[0.001, 0.002, 0.003]])
    gain = InformationGain.raw(7 + torch.stack([spread, -spread]).double())
    close(gain, [((math.log(2) + math.log(5)) / 2 + math.log(10)) / 2])
    assert InformationGain.raw(torch.ones(4, 1, 3)) == 0


@pytest.mark.parametrize(("slow_action", "rises"), [(1.0, True), (-1.0, False)])
def test_the_information_weight_rises_when_the_actor_gains_less(slow_action, rises):
    agent = SAC(make_envs("PointMaze-v0", 2), max_info=True, temperature=1e-6, **SMALL)
    policy = agent.policy
    policy.information.forward = lambda obs, action: 100 * action[:, 0]
    policy.slow_actor = Apply(lambda x: (torch.full((len(x), 2), slow_action), None))
    before = policy.actor.network.layers[-1].bias[0, 0, 0].item()
    agent.advance(8)
    assert (policy.log_information_weight > 0) == rises
    assert policy.actor.network.layers[-1].bias[0, 0, 0] > before  # the gain's gradient reaches it


@pytest.mark.parametrize("kind", TASKS)
def test_a_bonus_changes_the_update_unless_its_weight_is_zero(kind):
    def trained(name, **options):
        agent = build(kind, make_envs(TASKS[kind], 2), name, options, **SMALL)
        agent.advance(12)
        return dict(agent.policy.state_dict())

    plain = trained(None)
    assert same_state(trained("rnd", weight=0.0), plain)
    assert not same_state(trained("rnd"), plain)


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
@pytest.mark.parametrize("kind", TASKS)
def test_every_reward_trains(kind, name):
    envs = make_envs(TASKS[kind], 3, max_steps=5)
    agent = build(kind, envs, name, {"hidden": 16}, train_every=4, n_step=2, **SMALL)
    for _ in range(2):
        _, bonus, metrics = agent.advance(8)
        assert metrics and np.isfinite(list(metrics.values())).all()
    assert bonus.shape == (8, 3) and agent.gradient_steps == 4


@pytest.mark.parametrize("space", OBSERVATIONS)
@pytest.mark.parametrize(("kind", "settings"), [(DQN, {}), (SAC, {"max_info": True})])
def test_every_observation_space_trains(kind, settings, space):
    envs = SyncVectorEnv([lambda: Noise(OBSERVATIONS[space], ACTIONS[kind])] * 2)
    metrics = kind(envs, train_every=4, **SMALL, **settings).advance(12).metrics
    assert metrics and np.isfinite(list(metrics.values())).all()


def test_entries_that_nobody_reads_are_not_stored():
    vector = spaces.Box(-1, 1, (2,))
    space = spaces.Dict(own=vector, novel=vector, huge=spaces.Discrete(10**6))
    envs = SyncVectorEnv([lambda: Noise(space, ACTIONS[DQN])])
    agent = build(DQN, envs, "irrl", {"keys": ["novel"]}, keys="own", **SMALL)
    agent.advance(12)
    assert agent.sample().obs["observation"].keys() == {"own", "novel"}


def test_reward_free_max_info_never_sees_the_tasks_reward():
    def trained(scale):
        envs = TransformReward(make_envs("Pendulum-v1", 2), lambda reward: scale * reward)
        agent = SAC(envs, max_info=True, extrinsic_weight=0.0, **SMALL)
        agent.advance(12)
        return dict(agent.policy.state_dict())

    assert same_state(trained(1), trained(0))


@pytest.mark.parametrize(("kind", "best"), [(DQN, 1), (SAC, 4)])
def test_the_best_action_is_learnt_in_the_spaces_own_units(kind, best):
    class Target(Noise):
        def step(self, action):
            miss = float(np.abs(action - best).mean())
            return self._obs(self.observation_space), -miss, True, False, {}

    envs = SyncVectorEnv([lambda: Target(spaces.Box(0, 1, (1,)), ACTIONS[kind])] * 8)
    cool = {"temperature": 0.01} if kind is SAC else {}
    agent = kind(envs, lr=0.01, **SMALL | {"batch_size": 64, "learning_starts": 200}, **cool)
    agent.advance(250)
    actions, _ = agent.policy.act(torch.rand(200, 1), torch.empty(0))
    assert abs(actions.float().mean() - best) < 0.3


@pytest.mark.parametrize(("kind", "settings"), [(DQN, {}), (SAC, {"max_info": True})])
def test_training_stays_on_the_stand_in_device(kind, settings):
    envs = MetaEnvs()
    envs.single_action_space = ACTIONS[kind]
    agent = build(kind, envs, "noveld", device="meta", **SMALL, **settings)
    with StrictMeta():
        assert agent.advance(5).bonus.is_meta
    assert agent.gradient_steps == 1


@pytest.mark.gpu
@pytest.mark.parametrize("kind", TASKS)
def test_training_runs_on_cuda(kind):
    envs = make_envs(TASKS[kind], 8, device="cuda", as_tensors=True)
    _, bonus, metrics = build(kind, envs, "noveld", device="cuda", **SMALL).advance(64)
    assert bonus.is_cuda and np.isfinite(list(metrics.values())).all()


@pytest.mark.parametrize(
    ("kind", "space"),
    [(DQN, ACTIONS[SAC]), (SAC, ACTIONS[DQN]), (SAC, spaces.Box(-np.inf, np.inf, (1,)))],
)
def test_actions_that_do_not_fit_are_refused(kind, space):
    with pytest.raises(ValueError, match="PPO takes any"):
        kind(SyncVectorEnv([lambda: Noise(spaces.Discrete(2), space)]))


def test_n_step_returns_stop_where_the_skill_changes():
    options = {"skill_steps": 2, "weight": 0.0}
    agent = build(DQN, counters(4), "metra", options, n_step=3, gamma=0.5, **COLLECT_ONLY)
    agent.advance(12)
    sample = agent.sample()
    pairs = zip(
        *(x["observation"][:, 0].tolist() for x in (sample.obs, sample.last_obs)), strict=True
    )
    assert set(pairs) == {(0, 2), (1, 2), (2, 4), (3, 4)}


def test_a_relabelled_step_shows_and_earns_its_new_skill():
    def skills_by_state(relabel):
        options = {"width": 1, "weight": 1.0, "epochs": 1}
        settings = {"n_step": 1, "extrinsic_weight": 0.0, "relabel": relabel, **COLLECT_ONLY}
        agent = build(DQN, counters(99), "metra", options | {"skill_steps": 1}, **settings)
        agent.reward.method.encoder = Apply(lambda obs: 3 * obs)
        agent.advance(12)
        sample = agent.sample(4)
        close(sample.returns, 3 * sample.obs["context"][:, 0])
        return torch.cat([sample.obs["observation"], sample.obs["context"]], 1).unique(dim=0)

    assert len(skills_by_state(0.0)) == 12 and len(skills_by_state(0.5)) > 20
    with pytest.raises(ValueError, match="a reward with skills"):
        build(DQN, counters(3), "rnd", relabel=0.5)
