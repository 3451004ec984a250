"""Annealing, return normalisation, target_kl, value clipping and raw advantages."""

import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import TransformReward

from support.agents import build
from support.recorded_graph import use_stand_in
from support.streams import close, same_state
from support.toy_envs import counters
from wanderlust.agents import PPO
from wanderlust.agents.compiled import compiled_form
from wanderlust.agents.return_scale import ReturnScale
from wanderlust.core.compiled import plain_torch
from wanderlust.core.distributed import Ranks
from wanderlust.envs import make_envs

ALL_OPTIONS = {
    "anneal_lr": True,
    "normalize_returns": True,
    "normalize_advantages": False,
    "value_clip": 0.001,
    "target_kl": 0.5,
}


class WithSGD(PPO):
    def build_optimizers(self):
        return [torch.optim.SGD(self.policy.parameters(), lr=0.1)]


def on_grid(device="cpu", **settings):
    envs = make_envs("MiniGrid-Empty-Random-5x5-v0", 8, 0, device, as_tensors=True, max_steps=12)
    return build(PPO, envs, device=device, hidden=16, batch_size=32, **settings)


def train(agent, updates, total=10):
    metrics = []
    for update in updates:
        agent.set_budget(update, total)
        metrics.append(agent.advance(8).metrics)
    return metrics


def weights(agent):
    return torch.cat([x.detach().flatten() for x in agent.policy.parameters()])


@pytest.mark.parametrize("normalize_advantages", [True, False])
@pytest.mark.parametrize("value_clip", [None, 0.3])
def test_the_loss_equals_its_formula_on_both_paths(value_clip, normalize_advantages):
    settings = {"value_clip": value_clip, "normalize_advantages": normalize_advantages}
    agent = build(PPO, counters(3, 4, 5), hidden=16, intrinsic_head=True, **settings)
    rollout = agent.collect(20)
    noise = torch.randn(3, 60, 2, generator=torch.Generator().manual_seed(0))
    values = rollout.values.flatten(0, 1)
    experience = agent._experience(rollout)._replace(
        values=values + 0.5 * noise[0],
        targets=values + 0.5 * noise[1],
        log_probs=rollout.log_probs.flatten() + 0.3 * noise[2, :, 0],
    )
    errors = (values - experience.targets).numpy() ** 2
    if value_clip:
        held = experience.values.numpy() + np.clip(-0.5 * noise[0].numpy(), -0.3, 0.3)
        held_errors = (held - experience.targets.numpy()) ** 2
        assert (held_errors > errors + 0.01).any() and (held_errors < errors - 0.01).any()
        errors = np.maximum(errors, held_errors)
    advantages, ratio = experience.advantages.numpy(), np.exp(-0.3 * noise[2, :, 0].numpy())
    if normalize_advantages:
        advantages = (advantages - advantages.mean()) / advantages.std(ddof=1)
    objective = np.minimum(ratio * advantages, ratio.clip(0.8, 1.2) * advantages)

    everything = (torch.arange(60)[None], torch.ones(1, 60, dtype=torch.bool))
    loss_weights = agent.settings.loss_weights
    differentiate = compiled_form(agent.policy).differentiator(experience, loss_weights)
    gradients, compiled_terms = differentiate(*everything)
    with plain_torch():
        plain_terms = agent.policy.backpropagate(experience.take(*everything), loss_weights)
    for terms in (compiled_terms, plain_terms):
        close(terms.value_loss, errors.sum(1).mean())
        close(terms.policy_loss, -objective.mean(), atol=1e-5)
    for parameter in agent.policy.parameters():
        close(gradients[parameter], parameter.grad, rtol=1e-3, atol=1e-6)


def test_returns_restart_with_episodes_and_step_over_resets():
    rng = np.random.default_rng(0)
    rewards, done, valid = rng.normal(3, 5, (40, 3)), *(rng.random((2, 40, 3)) < [[[0.1]], [[0.8]]])
    returns = []
    for env in range(3):
        running = 0.0
        for t in np.flatnonzero(valid[:, env]):
            returns.append(running := 0.9 * running + rewards[t, env])
            running *= not done[t, env]
    scale = ReturnScale(3, 0.9, Ranks())
    for part in (slice(0, 1), slice(1, 17), slice(17, 40)):
        scale.advance(*(torch.tensor(x[part]) for x in (rewards, done, valid)))
    close(scale(torch.tensor([2.0, -1e4])), [2 / np.std(returns), -10])


def test_normalised_rewards_reach_the_advantages_before_their_weight():
    settings = {"gamma": 0.5, "gae_lambda": 0.0, "extrinsic_weight": 3.0, "hidden": 16}
    envs = counters(2, 2, mode=AutoresetMode.NEXT_STEP)
    agent = build(PPO, envs, normalize_returns=True, **settings)
    rollout = agent.collect(12)
    agent.learn(rollout)
    # The returns are 0.5 and 0.75 in turn, and nothing follows an episode's second step.
    close(agent.advantages(rollout)[1][1, :, 0], 3 * 0.5 / 0.125)
    assert rollout.batch.reward.max() == 0.5


@pytest.mark.parametrize("weight", ["auto", 0.1])
def test_only_an_automatic_bonus_is_normalised_with_the_task(weight):
    settings = {"extrinsic_weight": 3.0, "intrinsic_head": True, "intrinsic_episodic": True}
    options = {"weight": weight, "normalize": "none"}
    agent = build(PPO, counters(1, 1), "counts", options, normalize_returns=True, **settings)
    rollout = agent.collect(12)
    rewards = torch.arange(24.0).view(12, 2)
    rollout = rollout._replace(batch=replace(rollout.batch, reward=rewards))
    agent.learn(rollout)
    # Every episode is one step, whose targets are its two rewards.
    task, bonus = agent.advantages(rollout)[1].unbind(-1)
    deviation = (3 * rewards + rollout.bonus if weight == "auto" else rewards).std(correction=0)
    close(task, 3 * rewards / deviation, atol=1e-5)
    close(bonus, rollout.bonus / (deviation if weight == "auto" else 1))


@pytest.mark.parametrize(("clip_rewards", "factor"), [(False, 30), (True, 6)])
def test_an_automatic_weight_is_sized_from_the_rewards_that_the_agent_learns_from(
    clip_rewards, factor
):
    def weight(times, **settings):
        envs = TransformReward(counters(50), lambda reward: times * reward)
        agent = build(PPO, envs, "counts", {"weight": "auto"}, hidden=16, **settings)
        agent.collect(4)
        return agent.reward.weight

    close(weight(10, extrinsic_weight=3.0, clip_rewards=clip_rewards), factor * weight(1))


@pytest.mark.parametrize("kind", [PPO, WithSGD])
def test_a_step_shrinks_with_the_budget(kind):
    def step(spent):
        agent = build(kind, counters(3, 4), hidden=16, epochs=1, anneal_lr=True)
        before = weights(agent)
        (metrics,) = train(agent, [spent], total=100)
        return weights(agent) - before, metrics["lr"]

    (whole, first_lr), (quarter, later_lr) = step(0), step(75)
    assert later_lr == first_lr / 4 == (0.1 if kind is WithSGD else 0.001) / 4
    assert whole.abs().max() > 5e-4
    close(quarter, whole / 4, atol=2e-7)


@pytest.mark.parametrize("kind", [PPO, WithSGD])
def test_an_extended_run_follows_its_new_line(kind):
    agent, twin = (build(kind, counters(3, 4), hidden=16, anneal_lr=True) for _ in range(2))
    first, last = (metrics["lr"] for metrics in train(agent, [0, 9]))
    twin.load_state_dict(agent.state_dict())
    close([last, train(twin, [10], total=20)[0]["lr"]], [first / 10, first / 2])


def test_annealing_asks_for_the_budget():
    agent = build(PPO, counters(3), hidden=16, anneal_lr=True)
    with pytest.raises(RuntimeError, match="set_budget"):
        agent.advance(4)
    with pytest.raises(ValueError, match="total > 0"):
        agent.set_budget(0, 0)


def test_target_kl_ends_the_update_after_the_first_minibatch_beyond_it():
    def trained(**settings):
        agent = build(PPO, counters(3, 4), hidden=16, lr=0.01, **settings)
        rollout = agent.collect(16)
        metrics = agent.learn(rollout)
        return agent, metrics

    # An epoch is one minibatch here, so the logged means give away each minibatch's divergence.
    sums = [epochs * trained(epochs=epochs)[1]["approx_kl"] for epochs in (1, 2, 3)]
    _, second, third = np.diff([0, *sums])
    assert 0 < second < third
    stopped, metrics = trained(epochs=20, target_kl=(second + third) / 2)
    assert metrics["minibatches"] == 3
    assert torch.equal(weights(stopped), weights(trained(epochs=3)[0]))


def test_all_options_resume_exactly():
    agent, twin = on_grid(**ALL_OPTIONS), on_grid(**ALL_OPTIONS)
    train(agent, range(3))
    assert agent._return_scale.moments.sums[1] > 0
    twin.load_state_dict(copy.deepcopy(agent.state_dict()))
    assert train(twin, range(3, 6)) == train(agent, range(3, 6))
    assert same_state(dict(twin.policy.state_dict()), dict(agent.policy.state_dict()))


def test_the_options_may_be_turned_on_for_a_state_saved_without_them():
    old, agent = on_grid(), on_grid(**ALL_OPTIONS)
    old.advance(8)
    agent.load_state_dict(old.state_dict())
    assert train(agent, [5])[0]["lr"] == 0.0005


def test_all_options_give_the_same_update_compiled_and_plain():
    compiled, plain = on_grid(**ALL_OPTIONS), on_grid(**ALL_OPTIONS)
    for update in range(3):
        rollout = compiled.collect(8)
        compiled.set_budget(update, 4)
        plain.set_budget(update, 4)
        metrics = compiled.learn(rollout)
        with plain_torch():
            assert plain.learn(rollout) == pytest.approx(metrics, rel=1e-3, abs=1e-6)
    close(weights(compiled), weights(plain), atol=2e-5)


@pytest.mark.filterwarnings("error:.*could not be captured")
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_one_graph_follows_the_falling_rate(device, monkeypatch):
    if device == "cpu":
        use_stand_in(monkeypatch)
    agent, eager = on_grid(device, **ALL_OPTIONS), on_grid(device, **ALL_OPTIONS)
    train(agent, range(3), total=3)
    with plain_torch():
        train(eager, range(3), total=3)
    slack = 1e-3 if device == "cuda" else 0
    torch.testing.assert_close(weights(agent), weights(eager), rtol=slack, atol=slack)
    assert agent._captured_update.replays == 10  # all but the two calls before the capture
