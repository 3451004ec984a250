import numpy as np
import pytest
import torch
from gymnasium import spaces
from scipy import stats

from support.streams import same_state
from support.suites import suite_envs
from wanderlust.agents import DQN
from wanderlust.agents.replay import Replay, _bytes_in
from wanderlust.core.dataset import Dataset
from wanderlust.intrinsic import Spec, Transitions

CPU = torch.device("cpu")
TWO = spaces.Discrete(2)


def numbered_steps(steps, num_envs, stack, seed=0):
    """Episodes of fresh random frames. Rewards number the steps; some ends have a reset row."""
    rng, rows = np.random.default_rng(seed), []

    def frames(count):
        return rng.integers(256, size=(count, 16, 16), dtype=np.uint8)

    for env in range(num_envs):
        obs, rests = {"image": frames(stack), "speed": rng.random(2, np.float32)}, False
        for t in range(steps):
            image = np.concatenate([obs["image"][1:], frames(1)])
            next_obs = {"image": image, "speed": rng.random(2, np.float32)}
            done = not rests and rng.random() < 0.2
            flags = (done and t % 2 == 0, done and t % 2 == 1, not rests)
            rows.append((obs, t % 2, next_obs, np.float32(t * num_envs + env), *flags))
            if done or rests:
                next_obs = {"image": frames(stack), "speed": rng.random(2, np.float32)}
            obs, rests = next_obs, done and env == 0
    batch = Transitions(*torch.utils.data.default_collate(rows))
    return batch.map(lambda x: x.unflatten(0, (num_envs, steps)).transpose(0, 1))


def filled(batch, capacity, stacked, run_steps=1, cuts=(1, 2, 30)):
    image = spaces.Box(0, 255, batch.obs["image"].shape[2:], np.uint8)
    spec = Spec(spaces.Dict(image=image, speed=spaces.Box(0, 1, (2,))), TWO, batch.shape[1])
    replay = Replay(spec, capacity, CPU, stacked, run_steps)
    for rows in np.split(np.arange(batch.shape[0]), cuts):
        part = batch[torch.tensor(rows)]
        replay.add(part, {"note": -part.reward}, None)
    return replay


@pytest.mark.parametrize("capacity", [90, 3000])
@pytest.mark.parametrize("stacked", [False, True])
def test_samples_are_true_runs_of_one_episode(stacked, capacity):
    torch.manual_seed(0)
    batch = numbered_steps(100, 3, stack=4)
    sample, memo, _ = filled(batch, capacity, stacked, run_steps=3).sample(500)
    assert sample.valid[0].all()
    for run in range(500):
        first, env = divmod(int(sample.reward[0, run]), 3)
        assert batch.valid[first, env] and first >= 100 - capacity // 3 - 10
        ends = [t for t in range(first, 100) if batch.done[t, env] or t == 99]
        length = min(3, ends[0] - first + 1)
        assert sample.valid[:, run].tolist() == [step < length for step in range(3)]
        got, expected = vars(sample[:length, run]), vars(batch[first : first + length, env])
        torch.testing.assert_close(got, expected, rtol=0, atol=0)
    assert torch.equal(memo["note"][0], -sample.reward[0])


def test_all_stored_transitions_are_equally_likely():
    torch.manual_seed(0)
    batch = numbered_steps(40, 3, stack=4)
    drawn = filled(batch, 3000, True).sample(10_000).batch.reward[0].long().bincount(minlength=120)
    assert not drawn[~batch.valid.flatten()].any()
    assert stats.chisquare(drawn[batch.valid.flatten()]).pvalue > 0.01


@pytest.mark.parametrize(("old", "new"), [(90, 3000), (90, 93), (93, 60), (3000, 90), (900, 3000)])
@pytest.mark.parametrize("stacked", [False, True])
def test_a_buffer_of_another_size_goes_on_with_the_latest_true_steps(stacked, old, new):
    torch.manual_seed(0)
    batch = numbered_steps(62, 3, stack=3)
    replay = filled(batch[:4], new, stacked, cuts=())
    replay.load_state_dict(filled(batch[:60], old, stacked).state_dict())

    def numbers(replay):
        steps = replay.sample(2000).batch[0]
        true = batch[steps.reward.long() // 3, steps.reward.long() % 3]
        assert same_state(vars(steps), vars(true))
        return set(steps.reward.tolist())

    assert numbers(replay) == numbers(filled(batch[:60], min(old, new), stacked))
    replay.add(batch[60:], {"note": -batch[60:].reward}, None)
    assert numbers(replay) >= set(batch[60:].reward[batch[60:].valid].tolist())


def test_frames_that_do_not_slide_are_refused():
    batch = numbered_steps(40, 2, stack=3)
    batch.next_obs["image"][5, 1, 0] += 1
    with pytest.raises(ValueError, match="stacked_frames=False"):
        filled(batch, 200, True)


@pytest.mark.parametrize("game", ["Breakout", "MontezumaRevenge"])
def test_100k_atari_transitions_fit_in_a_gigabyte(game):
    with suite_envs(f"ALE/{game}-v5", 2, num_workers=0, max_num_frames_per_episode=800) as envs:
        agent = DQN(envs, buffer_size=100_000, learning_starts=10**6, n_step=1)
        batch = agent.advance(220).batch
    size = _bytes_in((agent.replay._frames, agent.replay._fields))
    assert batch.done.any() and 0.7e9 < size < 0.75e9
    stored = {obs.numpy().tobytes() for obs in batch.next_obs.flatten(0, 1)}
    assert all(obs.numpy().tobytes() in stored for obs in agent.sample().next_obs)


def test_a_buffer_that_cannot_fit_is_refused_with_its_size():
    spec = Spec(spaces.Box(0, 255, (4, 84, 84), np.uint8), TWO, 8)
    with pytest.raises(ValueError, match=r"7,072\.0 GB"):
        Replay(spec, 10**9, CPU, stacked_frames=True)


@pytest.mark.parametrize("capacity", [90, 3000])
@pytest.mark.parametrize("stacked", [False, True])
def test_saved_episodes_are_the_latest_true_steps(stacked, capacity):
    batch = numbered_steps(70, 3, stack=3)
    state = filled(batch, capacity, stacked).state_dict()
    reader = filled(batch[:4], 600, stacked, cuts=())
    episodes = reader.episodes_in(state)
    dataset = Dataset.from_episodes(episodes, reader.layout.space, TWO)
    read = dataset.transitions(torch.arange(len(dataset)))
    times, envs = read.reward.long() // 3, read.reward.long() % 3
    true = batch[times, envs]
    assert same_state([read.obs, read.next_obs], [true.obs, true.next_obs])
    assert torch.equal(read.action, true.action) and torch.equal(read.terminated, true.terminated)
    assert torch.equal(read.done, true.done | (times == 69))
    for env in range(3):
        kept, played = times[envs == env], batch.valid[:, env].nonzero()[:, 0]
        assert len(kept) > 10 and torch.equal(kept, played[-len(kept) :])
        assert capacity == 90 or len(kept) == len(played)
    assert not list(reader.episodes_in(Replay(Spec(TWO, TWO, 1), 9, CPU).state_dict()))


@pytest.mark.parametrize("capacity", [90, 3000])
def test_sequences_are_true_observations_in_order_across_episodes(capacity):
    torch.manual_seed(0)
    batch = numbered_steps(100, 3, stack=2)
    drawn = filled(batch, capacity, stacked=False).sample_sequences(300, 6).batch
    for env in range(3):
        shown, opens = [], True  # each observation's speed, with the reward that led to it
        for t in batch.valid[:, env].nonzero()[:, 0].tolist():
            shown += [(batch.obs["speed"][t, env, 0].item(), None)] * opens
            shown.append((batch.next_obs["speed"][t, env, 0].item(), 3 * t + env))
            opens = bool(batch.done[t, env])
        kept = shown[-(capacity // 3) :]
        for run in ((drawn.reward % 3 == env) & drawn.valid).any(0).nonzero()[:, 0].tolist():
            fields = (drawn.next_obs["speed"][..., 0], drawn.reward, drawn.valid)
            steps = zip(*(x[:, run].tolist() for x in fields), strict=True)
            got = [(speed, reward if valid else None) for speed, reward, valid in steps]
            assert got == kept[kept.index(got[0]) :][:6]


@pytest.mark.parametrize("capacity", [90, 3000])
@pytest.mark.parametrize("stacked", [False, True])
@pytest.mark.parametrize("delay", [0, 2, 1000])
def test_a_later_observation_is_of_the_same_episode(delay, stacked, capacity):
    batch = numbered_steps(100, 3, stack=4)
    replay = filled(batch, capacity, stacked)
    steps, later = replay.sample_with_later(200, lambda left: torch.full_like(left, delay))
    for row, number in enumerate(steps.reward.long().tolist()):
        first, env = divmod(number, 3)
        end = next(t for t in range(first, 100) if batch.done[t, env] or t == 99)
        expected = batch[min(first + delay, end), env].next_obs
        assert all(torch.equal(later[key][row], expected[key]) for key in expected)


def test_plain_steps_are_those_that_come_with_a_later_observation():
    replay = filled(numbered_steps(40, 3, stack=2), 90, stacked=True)
    torch.manual_seed(0)
    expected, _ = replay.sample_with_later(50, torch.zeros_like)
    torch.manual_seed(0)
    assert same_state(vars(replay.sample_steps(50)), vars(expected))
