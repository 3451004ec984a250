"""EAGER (Carta et al., 2022): pay when the episode first answers a question about its mission.

    b_t = the summed confidence of the open questions that step t answers rightly; they then close
    b_N = b_N - sum_{t <= N} gamma^(t - N) b_t,  if the episode succeeds at step N

A question is the mission with one word hidden. It is answered from the latest captions alone.
"""

import functools
import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..parts import EnvState, Horizon, Memo, Method, Spec, Transitions, register_reward
from .parts import (
    DEFAULT_READER,
    MISSION,
    CacheFile,
    CaptionMethod,
    SpanReader,
    Transcripts,
    read_captions,
    text_key,
)

COLOURS = ("red", "green", "blue", "purple", "yellow", "grey")
THINGS = ("key", "ball", "box", "door", "goal")
MAX_TEXT = 300  # characters of a mission or a caption, which is cut there when it is read
MAX_DEBT = 1e6  # the interest has no bound in a long episode
COLOURLESS_AFTER = 200  # events
_WORD = re.compile(r"\w+")


class Question(NamedTuple):
    text: str
    answer: str


class _Chance(NamedTuple):
    """A question, by its `number` in the mission, whose answer stands in the `passage`."""

    number: int
    question: Question
    passage: str


@functools.lru_cache(maxsize=1 << 16)
def make_questions(mission: str, words: frozenset[str]) -> tuple[Question, ...]:
    """One for each place where the mission has one of `words`."""
    mission = mission.rstrip(".!? ")
    return tuple(
        Question(f"{mission[: word.start()]}what{mission[word.end() :]}?", word[0].lower())
        for word in _WORD.finditer(mission)
        if word[0].lower() in words
    )


@functools.lru_cache(maxsize=1 << 16)
def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


class _Ledger(EnvState):
    """Of each episode: its mission's key [N], its closed questions [N, Q], and its debt [N]."""

    mission: Tensor
    closed: Tensor
    debt: Tensor

    def __init__(self, num_envs: int) -> None:
        super().__init__()
        self.register_buffer("mission", torch.zeros(num_envs, dtype=torch.int64))
        self.register_buffer("closed", torch.zeros(num_envs, MAX_TEXT // 2, dtype=torch.bool))
        self.register_buffer("debt", torch.zeros(num_envs, dtype=torch.float64))

    def reset(self, mask: Tensor) -> None:
        self.mission.masked_fill_(mask, 0)
        self.closed.masked_fill_(mask[:, None], False)
        self.debt.masked_fill_(mask, 0)


@register_reward("eager")
class EAGER(CaptionMethod):
    """Questions made from the mission, which the episode's captions come to answer.

    Args:
        mission: For a task that states none. By default each step's own is read.
        words: Those that a question may hide.
        events: Only captions that start with one of these count. By default all do.
        memory: How many of the latest captions the reader sees.
        reader: A model for extractive question answering. None matches words instead.
        repay: Take an episode's bonuses back, with interest, when it succeeds.
    """

    defaults = {"weight": 0.12, "normalize": "none"}

    def __init__(
        self,
        spec: Spec,
        mission: str | None = None,
        words: Sequence[str] = (*COLOURS, *THINGS),
        events: Sequence[str] | None = None,
        memory: Horizon = 1,
        reader: str | None = DEFAULT_READER,
        repay: bool = True,
        cache: CacheFile = None,
    ) -> None:
        super().__init__()
        self.words = frozenset(word.lower() for word in _checked_texts("words", words))
        if wrong := sorted(word for word in self.words if not _WORD.fullmatch(word)):
            raise ValueError(f"words takes single words, not {wrong[0]!r}.")
        if mission is not None and not (isinstance(mission, str) and len(mission) <= MAX_TEXT):
            raise ValueError(f"mission must be text of up to {MAX_TEXT} characters.")
        if mission is not None and not make_questions(mission, self.words):
            raise ValueError(f"The mission has none of words={sorted(self.words)} to ask about.")
        self.mission, self.memory, self.repay = mission, memory, repay
        self.needs_last_steps = repay
        self.events = ("",) if events is None else _checked_texts("events", events)
        self.gamma: float = spec.inherited.get("gamma", 0.99)
        self.reader = None if reader is None else SpanReader(reader, cache)
        self.transcripts = Transcripts(spec.num_envs, memory * (4 * MAX_TEXT + 1))
        self.ledger = _Ledger(spec.num_envs)
        self._asked_words: set[str] = set()
        self._told_words: set[str] = set()
        self._events_seen = 0

    def questions(self, mission: str) -> tuple[Question, ...]:
        return make_questions(mission, self.words)

    def observe(self, batch: Transitions) -> Memo:
        captions, missions = read_captions(batch), self._missions(batch)
        done = (batch.done & batch.valid).cpu().numpy()
        counts = np.array([bool(text) and text.startswith(self.events) for text in captions.texts])
        is_event = counts[captions.rows]
        rows = np.argwhere(is_event | done).tolist()

        latest = self.transcripts.read(sorted({env for _, env in rows}))
        chances: dict[tuple[int, int], list[_Chance]] = {}
        for step, env in rows:
            if is_event[step, env]:
                latest[env] = [*latest[env], captions.texts[captions.rows[step, env]]]
                latest[env] = latest[env][-self.memory :]
                chances[step, env] = self._chances(missions[step, env], latest[env])
            if done[step, env]:
                latest[env] = []
        # All at once, and before any state changes, since the model may fail to load.
        confidence = self._confidences([x for each in chances.values() for x in each])
        self.transcripts.write(latest)

        earned = np.zeros(batch.shape)
        keys, closed = self.ledger.mission.cpu().numpy(), self.ledger.closed.cpu().numpy()
        for step, env in rows:
            if keys[env] != (key := text_key(missions[step, env])):
                keys[env], closed[env] = key, False
            for chance in chances.get((step, env), ()):
                if confidence[chance] > 0 and not closed[env, chance.number]:
                    earned[step, env] += confidence[chance]
                    closed[env, chance.number] = True
            if done[step, env]:
                keys[env], closed[env] = 0, False
        self.ledger.mission.copy_(torch.from_numpy(keys))
        self.ledger.closed.copy_(torch.from_numpy(closed))
        bonus = torch.from_numpy(earned).to(batch.valid.device)
        return {"earned": (bonus - self._repayments(bonus, batch) if self.repay else bonus).float()}

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        return self.reader.metrics(batch.valid) if self.reader else {}

    def stand_in_for(self, original: Method) -> None:
        assert isinstance(original, EAGER)
        self.reader = original.reader

    def _missions(self, batch: Transitions) -> np.ndarray:
        """[T, N] texts."""
        if self.mission is not None:
            return np.full(batch.shape, self.mission, object)
        try:
            missions = read_captions(batch, MISSION)
        except ValueError as error:
            raise ValueError(
                "eager needs a mission, and these steps have none. BabyAI states one in each "
                "observation. For another task, give the option mission=TEXT."
            ) from error
        return np.array(missions.texts, object)[missions.rows]

    def _chances(self, mission: str, events: list[str]) -> list[_Chance]:
        """An answer is a part of the passage, so no model need be asked about other words."""
        passage = " ".join(f"{event.rstrip('.')}." for event in events)
        questions, told = self.questions(mission), words_in(passage)
        if self._events_seen < COLOURLESS_AFTER:
            self._check_colours({question.answer for question in questions}, told)
        return [_Chance(i, x, passage) for i, x in enumerate(questions) if x.answer in told]

    def _confidences(self, chances: list[_Chance]) -> dict[_Chance, float]:
        """The reader's confidence where its answer holds the hidden word, and else 0."""
        if self.reader is None:
            return dict.fromkeys(chances, 1.0)
        spans = self.reader([(chance.question.text, chance.passage) for chance in chances])
        return {
            chance: span.confidence * (chance.question.answer in words_in(span.text))
            for chance, span in zip(chances, spans, strict=True)
        }

    def _repayments(self, bonus: Tensor, batch: Transitions) -> Tensor:
        """[T, N]. An episode succeeds by terminating with a reward above 0."""
        succeeds, repaid = batch.terminated & (batch.reward > 0) & batch.valid, []
        debt = self.ledger.debt
        for earned, wins, done, valid in zip(bonus, succeeds, batch.done, batch.valid, strict=True):
            owed = debt + earned
            repaid.append(owed * wins)
            debt = torch.where(valid, (owed * ~done / self.gamma).clamp(max=MAX_DEBT), debt)
        self.ledger.debt.copy_(debt)
        return torch.stack(repaid)

    def _check_colours(self, asked: set[str], told: frozenset[str]) -> None:
        self._asked_words |= asked
        self._told_words |= told
        self._events_seen += 1
        is_blind = self._asked_words & set(COLOURS) and not self._told_words & set(COLOURS)
        if self._events_seen == COLOURLESS_AFTER and is_blind:
            warnings.warn(
                f"The missions name colours, but none of the first {COLOURLESS_AFTER} captions "
                "does, so eager cannot pay for them. On BabyAI, choose captions='colours'.",
                stacklevel=2,
            )


def _checked_texts(option: str, texts: Sequence[str]) -> tuple[str, ...]:
    is_list = isinstance(texts, Sequence) and not isinstance(texts, str)
    if not (is_list and texts and all(isinstance(text, str) and text for text in texts)):
        raise ValueError(f"{option} must be a list of texts, not {texts!r}.")
    return tuple(texts)
