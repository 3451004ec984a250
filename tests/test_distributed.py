"""Two ranks on loopback, against one process on their joined batches. All tests share one pair."""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch

from support import rank_jobs as jobs
from support.agents import build
from support.language import FRAME_REWARDS, NUMERIC_REWARDS, TEXT_REWARDS
from support.rank_jobs import NUM_ENVS
from support.rank_pair import RankPair
from support.streams import LINE, THREE, VECTOR, close, same_state, scripted, stream
from support.toy_envs import counters
from support.vision import learn_as_rank
from wanderlust.agents import DQN, PPO, SAC, Agent
from wanderlust.intrinsic import make_reward


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    pair = RankPair(tmp_path_factory.mktemp("ranks"))
    yield pair
    pair.close()


def uneven(steps):
    """Valid rows of three batches: few on rank 0, then none there, then most on both."""
    shares = torch.tensor([[0.2] * 2 + [0.9] * 3, [0.0] * 2 + [0.7] * 3, [0.9] * 5])
    return (
        torch.rand(3, steps, NUM_ENVS, generator=torch.Generator().manual_seed(0)) < shares[:, None]
    )


def uneven_batches(steps=8, **options):
    whole = stream(3 * steps, NUM_ENVS, **options)
    return [
        replace(whole[i * steps : (i + 1) * steps], valid=x) for i, x in enumerate(uneven(steps))
    ]


def shared(state):
    """A reward's state without what `health()` has seen on this rank."""
    return {name: value for name, value in state.items() if not name.startswith("monitor.")}


def test_gradients_are_weighted_by_rows_and_a_figure_does_not_keep_them_alive(pair):
    for gradient, figure, stored_bytes in pair.run(jobs.averaged):
        assert torch.equal(gradient.flatten(), (1 + 3 * 5) / 4 * torch.arange(120.0))
        assert (figure, stored_bytes) == (6, 4)


EVERY_OPTION = {
    "anneal_lr": True,
    "normalize_returns": True,
    "normalize_advantages": False,
    "value_clip": 0.01,
    "target_kl": 1e-5,
    "intrinsic_head": True,
}


@pytest.mark.parametrize(
    ("task", "name", "is_uneven", "plain", "settings"),
    [
        ("grid", "rnd", False, False, {}),
        ("grid", "e3b", False, False, {}),
        ("vectors", "rnd", True, False, {"batch_size": 3}),  # so that a rank's part is often empty
        ("grid", "e3b", True, False, {"recurrent": True, "sequence_steps": 3}),
        ("vectors", "e3b", True, True, {}),
        ("grid", "rnd", True, True, EVERY_OPTION),
    ],
)
def test_ppo_takes_the_update_of_the_joined_batch(pair, task, name, is_uneven, plain, settings):
    # A normaliser sees the other rank's bonuses only at the update, and has a test of its own.
    options = {"normalize": "none", "weight": 0.1, "batch_size": 8, "train_fraction": 0.75}
    settings = {"batch_size": 16, "max_grad_norm": 0.1, **settings}
    actor = jobs.agent_on(None, PPO, task, **settings)
    rollouts = [actor.collect(8) for _ in range(3)]
    if is_uneven:
        batches = (
            replace(x.batch, valid=x.batch.valid & v)
            for x, v in zip(rollouts, uneven(8), strict=True)
        )
        rollouts = [x._replace(batch=batch) for x, batch in zip(rollouts, batches, strict=True)]

    job = (rollouts, plain, task, name, options)
    expected = jobs.learn_from(None, *job, **settings)
    first, second = pair.run(jobs.learn_from, *job, **settings)
    for result in (expected, first, second):
        result["reward"] = shared(result["reward"])
    assert same_state(first, second)
    # Adam's moments show a wrong scale of the gradients, which its steps would hide.
    torch.testing.assert_close(first, expected, rtol=1e-3, atol=1e-5)
    assert expected["optimizers"][0][0]["step"] >= 3
    if "target_kl" in settings:
        assert expected["metrics"][-1]["minibatches"] < 6


@pytest.mark.parametrize("name", NUMERIC_REWARDS)
def test_every_reward_keeps_equal_networks_and_statistics(pair, name):
    first, second = pair.run(jobs.live, uneven_batches(), name)
    assert same_state(first["parameters"], second["parameters"])
    # These are samples of a rank's own steps, or follow from them.
    own = {
        "apt": ("memory", "reference"),
        "cfn": ("replay", "squares"),
        "deir": ("queue",),
        "diayn": ("replay",),
        "metra": ("replay",),
        "empowerment": ("states", "outcomes", "channels", "capacities"),
        "hindsight": ("bank",),
        "tldr": ("memory", "references", "known", "method.scale"),
        "counts": ("table",),  # the same counts, in other slots
    }.get(name, ("memory",) if "re3" in name else ())
    for key, value in shared(first["state"]).items():
        assert any(part in key for part in own) or torch.equal(value, second["state"][key]), key
    assert first["state"]["steps"] == uneven(8).sum()
    assert all(bonus.isfinite().all() for bonus in first["bonuses"] + second["bonuses"])


def test_lare_learns_one_reward_from_the_episodes_of_all_ranks(pair):
    first, second = pair.run(jobs.live, uneven_batches(), "lare")
    assert same_state(shared(first["state"]), shared(second["state"]))
    assert first["bonuses"][-1].any() and second["bonuses"][-1].any()


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("normalize", ["std", "centered", "return_std", "minmax"])
def test_a_normaliser_holds_the_statistics_of_all_ranks(pair, normalize, plain):
    values = np.random.default_rng(0).normal(np.arange(NUM_ENVS), 1, (3, 8, NUM_ENVS))
    batches = [scripted(x, valid=valid.numpy()) for x, valid in zip(values, uneven(8), strict=True)]
    expected = jobs.statistics(None, batches, plain, normalize=normalize)["state"]
    for result in pair.run(jobs.statistics, batches, plain, normalize=normalize):
        torch.testing.assert_close(shared(result["state"]), shared(expected), rtol=1e-3, atol=0)
    if normalize == "std":
        seen = values[uneven(8)]
        close(expected["member.normalizer.moments.sums"], [len(seen), seen.sum(), seen @ seen])


def test_an_element_that_first_moves_on_one_rank_gets_one_scale(pair):
    values = np.zeros((3, 4, NUM_ENVS))
    values[1, 2:, 4] = 7.0
    first, second = pair.run(jobs.live, [scripted(x) for x in values], "rnd", LINE, whiten_steps=5)
    assert same_state(shared(first["state"]), shared(second["state"]))
    close(first["state"]["member.whitener.scales.0.scale"], [7 / 5])


def test_lifelong_counts_add_up_over_ranks_and_restarts(pair):
    batches = uneven_batches()
    seen = torch.cat([batch.next_obs[batch.valid] for batch in batches])
    visits = (batches[-1].next_obs[:, :, None] == seen).all(-1).sum(-1)
    expected = (visits + 1.0).rsqrt() * batches[-1].valid
    (frozen, first, steps), (_, second, _) = pair.run(jobs.counted, batches)
    close(torch.cat([first, second], 1), expected)
    close(frozen, expected)
    assert steps == len(seen)


def test_the_schedule_counts_the_steps_of_all_ranks(pair):
    options = {"weight": 1.0, "schedule": "linear", "decay_steps": 200}
    for result in pair.run(jobs.live, uneven_batches(), "rnd", **options):
        close(result["weight"], 1 - uneven(8).sum() / 200)


def test_an_automatic_weight_follows_a_reward_that_one_rank_was_paid(pair):
    rewards = np.zeros((2, 100, NUM_ENVS))
    rewards[1, 0, 4] = 300.0
    batches = [scripted(np.ones_like(x), reward=x) for x in rewards]
    expected = jobs.statistics(None, batches, False, weight="auto")["weight"]
    first, second = pair.run(jobs.statistics, batches, False, weight="auto")
    assert first["weight"] == second["weight"]
    assert first["weight"] == pytest.approx(expected, rel=0.01) and expected > 1


@pytest.mark.parametrize("options", [{}, {"judge": "progress", "hold": 2}])
def test_airs_chooses_one_arm_from_the_episodes_of_all_ranks(pair, options):
    batches = uneven_batches()
    expected = jobs.live(None, batches, "airs", **options)
    for result in pair.run(jobs.live, batches, "airs", **options):
        assert [x["arm"] for x in result["metrics"]] == [x["arm"] for x in expected["metrics"]]
        close(*(x["state"]["member.method.estimates"] for x in (result, expected)))
    assert expected["state"]["member.method.estimates"].any()


def test_each_rank_keeps_a_sample_of_its_own_states(pair):
    first, second = pair.run(jobs.live, uneven_batches(), "re3")
    kept = [(x["state"]["member.method.memory.ids"] >= 0).sum() for x in (first, second)]
    assert kept == [uneven(8)[..., :2].sum(), uneven(8)[..., 2:].sum()]


def test_a_users_encoder_keeps_equal_buffers(pair):
    whole = stream(16, NUM_ENVS)
    first, second = map(shared, pair.run(jobs.with_batch_norm, [whole[:8], whole[8:]]))
    assert same_state(first, second)
    assert any(name.endswith("running_mean") and x.any() for name, x in first.items())


@pytest.mark.parametrize(("name", "entry"), [("rdd", "ticket"), ("irrl", "skill")])
def test_ranks_draw_differently_even_from_one_checkpoint(pair, name, entry):
    first, second = pair.run(jobs.draws, name, entry)
    assert (first == second).float().mean() < 0.5


@pytest.mark.parametrize("name", TEXT_REWARDS)
def test_language_rewards_share_networks_but_not_captions(pair, name):
    (first, first_texts), (second, second_texts) = pair.run(jobs.read, name)
    assert same_state(first, second)
    if name == "oni":
        assert len(first_texts) > 1 and set(first_texts) & set(second_texts) == {""}


@pytest.mark.parametrize("name", FRAME_REWARDS)
def test_rewards_from_pictures_pay_alike_on_ranks_that_saw_other_frames(pair, name):
    first, second = pair.run(learn_as_rank, name)
    assert torch.equal(first, second) and first[0] != first[1]


def test_dqn_takes_the_step_of_the_joined_minibatch(pair):
    agent = jobs.agent_on(None, DQN, "vectors", batch_size=NUM_ENVS)
    agent.advance(8)
    fields = tuple(agent.sample()._replace(weights=torch.tensor([1.0, 0, 1, 1, 1])))
    for result in pair.run(jobs.q_step, fields):
        torch.testing.assert_close(result, jobs.q_step(None, fields), rtol=1e-3, atol=1e-7)


OFF_POLICY = {"batch_size": 8, "learning_starts": 20, "buffer_size": 200, "train_every": 2}


@pytest.mark.parametrize(
    ("kind", "task", "name", "settings"),
    [
        (PPO, "grid", "airs", {"batch_size": 8, "normalize_returns": True}),
        (DQN, "grid", "counts", OFF_POLICY),
        (SAC, "vectors", "rnd", {**OFF_POLICY, "max_info": True}),
    ],
)
def test_agents_stay_equal_and_resume_exactly(pair, kind, task, name, settings):
    first, second = pair.run(jobs.train_and_resume, kind, task, name, **settings)
    for key in ("policy", "optimizers", "reward optimizers"):
        assert same_state(first[0][key], second[0][key])
        assert same_state(first[1][key], second[1][key])
    assert first[0]["optimizers"][0][0]["step"] > 5
    assert not torch.equal(first[3], second[3][:, :2])
    if kind is not PPO:
        assert first[4] == second[4] == 4 * 6 * NUM_ENVS
    if task == "grid":  # which can be saved
        assert same_state(first[0], first[1]) and same_state(second[0], second[1])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("other options", "built different networks"),
        ("other networks", "networks differ between the ranks"),
        ("loaded by one", r"different numbers of updates on the ranks: \[1, 0\]"),
        ("an agent's own steps", "Unaveraged's networks differ"),
        ("a member", "not of a member"),
        ("a wrapped encoder", "without DistributedDataParallel"),
    ],
)
def test_a_mistake_stops_both_ranks_with_its_cause(pair, mistake, message):
    assert all(re.search(message, error) for error in pair.run(jobs.refusal, mistake))


def test_the_example_runs(pair):
    first, second = pair.run(jobs.example)
    assert re.match(r"update 3: \d+ of \d+ won", first) and not second


def test_what_cannot_be_distributed_is_refused():
    with pytest.raises(ValueError, match="init_process_group"):
        make_reward("rnd", VECTOR, THREE, distributed=True)
    with pytest.raises(ValueError, match="needs a reward with distributed=True"):
        build(PPO, counters(3), "rnd", distributed=True)
    with pytest.raises(ValueError, match="does not average its gradients"):
        Agent(counters(3), distributed=True)
