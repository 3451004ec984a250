"""Whatever a model says, the parsers give the right answer or none."""

import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wanderlust.intrinsic.language import Reply
from wanderlust.intrinsic.language.models.replies import (
    CERTAIN,
    log_odds_of,
    parse_goals,
    parse_verdict,
)
from wanderlust.intrinsic.language.text import clean

often = settings(max_examples=100)
PIECES = ["yes", "No", "answer", "<think>", "</think>", "- ", "1. ", "\n", " ", "*", ":", "\ud800"]
replies = st.lists(
    st.sampled_from(PIECES) | st.text('aé中😀\0\t\u2028<"(-_', max_size=4), max_size=12
).map("".join)
reasoning = st.sampled_from(["", "<think>no, or yes\n- wait</think>\n", "No, wait.</think> "])
commands = st.lists(st.sampled_from(["chop", "the", "tree", "café", "x2"]), min_size=1, max_size=3)


@often
@given(replies, st.none() | st.floats(), st.booleans())
def test_any_reply_gives_a_bounded_verdict_and_clean_goals_or_none(text, log_odds, complete):
    verdict = parse_verdict(Reply(text, log_odds, complete))
    assert verdict is None or -CERTAIN <= verdict <= CERTAIN
    if verdict is not None and log_odds is None:
        assert complete and ("yes" if verdict > 0 else "no") in text.lower()
    goals = parse_goals(Reply(text, None, complete))
    assert goals is None or 0 < len(goals) == len(set(goals))
    assert all(goal and goal == clean(goal) for goal in goals or ())


@often
@given(
    reasoning,
    st.sampled_from(["{}", " {}.", "**{}**", "Answer: {}", '"{}"', "{}, it is so", "{}\nNo doubt"]),
    st.sampled_from(["yes", "Yes", "YES", "no", "No", "NO"]),
)
def test_a_verdict_is_found_however_it_is_dressed(thoughts, form, word):
    expected = CERTAIN if word.lower() == "yes" else -CERTAIN
    assert parse_verdict(Reply(thoughts + form.format(word))) == expected


@pytest.mark.parametrize("text", ["No/Yes", "Yes and no.", "No-one knows", "yes/no"])
def test_a_hedge_is_no_verdict(text):
    assert parse_verdict(Reply(text)) is None


@often
@given(
    reasoning,
    st.lists(commands.map(" ".join), min_size=1, max_size=5, unique=True),
    st.sampled_from(["- {}", "* {}.", " 12) {}", "1. **{}**: it helps", "• `{}` (now)"]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.data(),
)
def test_a_list_gives_its_whole_items_wherever_it_is_cut(thoughts, goals, form, ending, data):
    lines = [form.format(goal) + ending for goal in goals]
    assert parse_goals(Reply(thoughts + "".join(lines).rstrip())) == goals
    whole = data.draw(st.integers(0, len(goals)))
    rest = data.draw(st.sampled_from(["", "- ", "- chop th"]))
    cut = Reply(thoughts + "".join(lines[:whole]) + rest, complete=False)
    assert parse_goals(cut) == (goals[:whole] or None)


@often
@given(st.lists(st.floats(-8, 8), min_size=6, max_size=6))
def test_log_odds_equal_those_of_the_softmax(logits):
    tokens = ["Yes", "▁yes", " No", "Ġno", "yesterday", "not"]
    log_probabilities = np.array(logits) - np.logaddexp.reduce(logits)
    yes, no = (np.logaddexp(*log_probabilities[i : i + 2]) for i in (0, 2))
    expected = pytest.approx(yes - no, abs=1e-9) if math.exp(yes) + math.exp(no) >= 0.25 else None
    assert log_odds_of(zip(tokens, log_probabilities, strict=True)) == expected


@often
@given(st.lists(st.tuples(st.sampled_from(["yes", "no", "the", ""]), st.floats()), max_size=5))
@example([("yes", 1000.0)])
def test_any_numbers_give_finite_log_odds_or_none(tokens):
    log_odds = log_odds_of(tokens)
    assert log_odds is None or math.isfinite(log_odds)
