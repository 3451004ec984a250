"""EAGER's questions, payments and repayment, its reader, and missions on their way to it."""

import itertools
from dataclasses import replace

import gymnasium as gym
import numpy as np
import pytest
import torch

from support.agents import build
from support.command_line import CHECKOUT
from support.language import text_reward, told
from support.streams import close
from support.suites import require_package
from wanderlust.agents import PPO
from wanderlust.envs import make_envs
from wanderlust.envs.captions import MiniGridCaptioner
from wanderlust.envs.suites.missions import VOCABULARY
from wanderlust.intrinsic import check_reward
from wanderlust.intrinsic.language.eager import make_questions
from wanderlust.intrinsic.language.models.spans import Span, SpanReader, best_span
from wanderlust.intrinsic.wrappers import IntrinsicRewardVectorWrapper, IntrinsicRewardWrapper

MISSION = "pick up the red ball"


@pytest.fixture
def asked(monkeypatch):
    """What a scripted reader is asked. It answers with a passage's last word, half sure."""
    pairs = []

    def read(self, new):
        pairs.extend(new)
        return [Span(passage.split()[-1], 0.5) for _, passage in new]

    monkeypatch.setattr(SpanReader, "_read", read)
    return pairs


def paid(batch, name="eager", **options):
    return text_reward(name, **options).compute(batch)[:, 0]


def test_each_listed_word_is_hidden_once():
    assert make_questions("Put the red key by the Red keyboard.", frozenset(["red", "key"])) == (
        ("Put the what key by the Red keyboard?", "red"),
        ("Put the red what by the Red keyboard?", "key"),
        ("Put the red key by the what keyboard?", "red"),
    )


@pytest.mark.parametrize(
    ("reward", "terminated", "last"), [(0.3, True, -1.2244), (0, True, 0), (0.3, False, 0)]
)
def test_only_a_success_takes_the_bonus_back_with_interest(asked, reward, terminated, last):
    batch = told(["", "pick up the ball", "", "", ""])
    ends = torch.tensor([False, False, False, True, True])[:, None]
    flag = "terminated" if terminated else "truncated"
    batch = replace(batch, reward=reward * ends, **{flag: ends})
    close(paid(batch, mission=MISSION, weight=2.4), [0, 1.2, 0, last, 0], atol=1e-4)
    close(paid(batch, mission=MISSION, weight=2.4, repay=False), [0, 1.2, 0, 0, 0])


@pytest.mark.parametrize("in_hire", [False, True])
def test_the_discounted_bonuses_of_a_success_sum_to_zero_at_the_agent_s_discount(in_hire):
    batch = told(["find the red key", "", "no step", "", MISSION], [0] * 4 + [1], [1, 1, 0, 1, 1])
    batch, options = replace(batch, reward=batch.terminated), {"mission": MISSION, "reader": None}
    member = {"name": "hire", "members": [{"name": "eager", **options}], "normalize": "none"}
    bonus = paid(batch, gamma=0.5, **(member if in_hire else options))
    close(bonus, [1, 0, 0, 0, -8])


def test_a_question_is_paid_once_an_episode_and_asked_only_when_it_could_be_right(asked):
    captions = ["find the key", "find the red key", "find the ball", "find the ball"] * 2
    batch = told(captions, [0, 0, 0, 1] * 2)
    close(paid(batch, mission=MISSION), [0, 0, 0.5, 0] * 2)
    close(paid(batch, mission=MISSION, reader=None), [0, 1, 1, 0] * 2)
    assert asked == [
        ("pick up the what ball?", "find the red key."),
        ("pick up the red what?", "find the ball."),
    ]
    again = text_reward("eager", mission=MISSION)
    again.compute(batch)
    assert len(asked) == 2 and again.update(batch) == {"model/queries": 0, "model/cached": 2}


def test_the_passage_is_the_latest_chosen_events_of_this_episode(asked):
    captions = ["pick a ball", "find a ball", "drop a ball", "pick a box", "pick a ball"]
    paid(told(captions, [0, 0, 0, 1, 0]), mission="a ball", events=["pick", "drop"], memory=2)
    passages = ["pick a ball.", "pick a ball. drop a ball.", "drop a ball. pick a box."]
    assert [passage for _, passage in asked] == passages
    check_reward("eager", mission="a door, a key, a wall", words=["key", "wall"], memory=3)


def test_a_new_mission_opens_new_questions():
    batch = told(["the red key"] * 4, mission=["a red ball", "a red ball", "a red key", "a box"])
    close(paid(batch, reader=None), [1, 0, 2, 0])


def test_a_kept_state_remembers_its_closed_question_and_its_debt():
    kept = torch.load(CHECKOUT / "tests/data/ele_eager_v2.pt", weights_only=True)["eager"]
    reward = text_reward("eager", mission=MISSION, reader=None, gamma=0.5)
    reward.load_state_dict(kept["state"])  # saved after one step, "find the red key"
    batch = told(["find the red box", MISSION], [0, 1])
    close(reward.compute(replace(batch, reward=batch.terminated))[:, 0], [0, -4])


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="eager needs a mission"):
        paid(told(["find the key"]), reader=None)
    for options, message in [
        ({"mission": "bake a cake"}, "none of words="),
        ({"mission": "key " * 100}, "up to 300 characters"),
        ({"words": "key"}, "words must be a list"),
        ({"words": ["red key"]}, "single words"),
        ({"events": []}, "events must be a list"),
        ({"reader": 3}, "reader must be a model's name"),
    ]:
        with pytest.raises(ValueError, match=message):
            text_reward("eager", **options)
    with pytest.warns(UserWarning, match="captions='colours'"):
        paid(told(["find the ball"] * 200), mission=MISSION, reader=None)


def test_the_best_span_is_the_best_of_all_short_ones():
    starts, ends = torch.tensor([[3.0, 0, 1, 0, 0, 0, 2], [0, 1, 0, 0, 5, 0, 0]])
    chances = {
        (i, j): float(starts[i].exp() * ends[j].exp() / starts.exp().sum() / ends.exp().sum())
        for i, j in itertools.product(range(7), repeat=2)
        if 0 <= j - i < 4
    }
    best = max(chances, key=chances.get)
    assert best_span(starts, ends) == pytest.approx((*best, chances[best])) and best == (2, 4)


def test_the_real_reader_pays_for_the_thing_that_was_picked_up():
    require_package("transformers", "language")
    generator = torch.get_rng_state()
    captions = [MISSION, "pick up the blue key", "find the red ball. pick up the blue key"]
    right, other, only_seen = paid(told(captions, [1] * 3), mission=MISSION)
    assert 0.5 < right < 2 and other == only_seen == 0
    assert torch.equal(generator, torch.get_rng_state())


def test_babyai_s_missions_reach_the_reward_and_the_policy():
    require_package("minigrid", "minigrid")
    task, options = "BabyAI-PickupLoc-v0", {"reader": None, "weight": 1, "repay": False}
    with pytest.warns(UserWarning, match="Text is left out"):
        extras = MiniGridCaptioner(colours=True)
        env = IntrinsicRewardWrapper(
            gym.make(f"minigrid:{task}"), "eager", extras=extras, **options
        )
        envs = make_envs(task, 1, seed=3, captions="colours", mission_words=9)
        batch, bonus, _ = build(PPO, envs, "eager", options, hidden=8).advance(100)
    obs, bonuses = env.reset(seed=3)[0], []
    for action, codes in zip(batch.action[:, 0], batch.obs["mission_words"][:, 0], strict=True):
        assert " ".join(VOCABULARY[code - 2] for code in codes if code) == obs["mission"]
        obs, _, terminated, truncated, info = env.step(int(action))
        bonuses.append(info["intrinsic_reward"])
        obs = env.reset()[0] if terminated or truncated else obs
    assert batch.done.any() and any(bonuses) and np.array_equal(bonuses, bonus[:, 0])
    with pytest.raises(ValueError, match="Raise mission_words, which is 2"):
        make_envs(task, mission_words=2).reset()


class Errand(gym.Env):
    """Each episode is one step long. The first asks for the red ball, and later ones for a key."""

    action_space = gym.spaces.Discrete(2)
    observation_space = gym.spaces.Dict(x=gym.spaces.Discrete(2), mission=gym.spaces.Text(40))

    def __init__(self, in_info):
        self.in_info, self.missions = in_info, itertools.chain([MISSION], itertools.repeat("a key"))

    def reset(self, seed=None, options=None):
        self.mission = next(self.missions)
        self.obs = {"x": 0, "mission": "unknown" if self.in_info else self.mission}
        return self.obs, {}

    def step(self, action):
        stated = {"mission": self.mission} if self.in_info else {}
        return self.obs, 0.0, True, False, {"caption": "see the red ball", **stated}


@pytest.mark.filterwarnings("ignore:Text is left out")
@pytest.mark.parametrize("in_info", [False, True])
@pytest.mark.parametrize("extras", [None, lambda *step: step[-1]["caption"]])
def test_wrappers_find_the_steps_mission_in_the_observation_or_the_info(in_info, extras):
    options = {"reader": None, "weight": 1.0, "extras": extras}
    env = IntrinsicRewardWrapper(Errand(in_info), "eager", **options)
    env.reset()
    assert env.step(0)[1] == 2
    mode = gym.vector.AutoresetMode.SAME_STEP
    envs = gym.vector.SyncVectorEnv([lambda: Errand(in_info)] * 2, autoreset_mode=mode)
    envs = IntrinsicRewardVectorWrapper(envs, "eager", **options)
    envs.reset()
    assert [envs.step(np.zeros(2, int))[1].tolist() for _ in range(2)] == [[2, 2], [0, 0]]
