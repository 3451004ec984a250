"""DLLM's table of payments, and Dreamer's use of it."""

import math

import pytest
import torch

from support.agents import build
from support.language import Scripted, text_reward, told
from support.streams import Apply, close
from wanderlust.agents import Dreamer
from wanderlust.agents.dreamer.behaviour import Dream
from wanderlust.envs import make_envs

pytestmark = pytest.mark.usefixtures("word_count_embeddings")

GOALS = {"forest": "- chop tree\n- eat cow", "lake": "- drink water"}
STEPS = told(
    ["chop big tree", "", "drink water"],
    state_caption=["forest", "forest", "lake"],
    next_state_caption=["forest", "lake", "lake"],
)


def trained(**options):
    options = {"model": Scripted(GOALS.get), "suggest": "free", "goals": 2, **options}
    reward = text_reward("dllm", threshold=0.5, **options)
    memo = reward.observe(STEPS)
    reward.update(STEPS, memo)
    return reward, memo


def test_steps_are_numbered_by_their_caption_and_the_goals_of_the_state_reached():
    reward, memo = trained(decay=False)
    assert memo["caption"][:, 0].tolist() == [1, 0, 2]
    assert memo["goals"][:, 0].tolist() == [[1, 2], [3, 0], [3, 0]]
    expected = torch.zeros(256, 256)
    expected[1, 1], expected[2, 3] = 2 / math.sqrt(6), 1
    close(reward.method.payments, expected)


def test_payments_decay_with_their_goals():
    method = trained()[0].method
    chop, drink = method.decay.weights(["chop tree", "drink water"])
    close(method.payments[[1, 2], [1, 3]], [2 / math.sqrt(6) * chop, drink])
    assert chop != drink


def test_a_full_vocabulary_takes_the_most_similar_text():
    captions = trained(vocabulary=3)[0].method.captions
    assert [captions.number(text) for text in ("drink cold water", "chop wood", "")] == [2, 1, 0]


def test_a_dream_is_paid_from_the_table_and_asks_no_model():
    model = Scripted(lambda state, goal: 1.0 if "key" in goal else -1.0)
    options = {"model": model, "candidates": ["pick up the key", "fly"], "goals": 1}
    envs = make_envs("MiniGrid-DoorKey-5x5-v0", 4, captions=True)
    settings = {"hidden": 16, "batch_size": 4, "dreams": 4, "learning_starts": 0, "train_every": 16}
    agent = build(Dreamer, envs, "dllm", options | {"decay": False, "weight": 2.0}, **settings)
    assert math.isfinite(agent.advance(64).metrics["goals_loss"])
    assert not agent.sample().reward.gt(1).any()  # or the reward head would pay the goal again
    asked, bonus = len(model.asked), agent.policy.bonuses["goals"]
    key = agent.reward.method.captions.numbers["pick up the key"]
    bonus.captions = Apply(lambda states: torch.eye(256)[states])
    dream = Dream(torch.tensor([[key], [0], [key], [key]]), None, None, None)
    close(bonus(dream, {"goals": torch.tensor([[1]])})[:, 0], [0, 2, 0])
    assert len(model.asked) == asked
