"""ELLM (Du et al., 2023): pay for doing what a language model suggests.

    b = m * [m > T],  m = max over g of cos(E(caption), E(g))

g ranges over the goals suggested for the state before the action, without those that this
episode has already achieved.
"""

import warnings
from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor

from ..parts import (
    EnvState,
    Fraction,
    Memo,
    Range,
    Spec,
    Transitions,
    Width,
    check_size,
    register_reward,
)
from .parts import (
    DEFAULT_EMBEDDER,
    DEFAULT_MODEL,
    DEFAULT_OBJECTIVE,
    MAX_QUERIES,
    NEXT_STATE_CAPTION,
    STATE_CAPTION,
    CacheFile,
    Captions,
    Embedder,
    GoalDecay,
    GoalSource,
    LanguageModelMethod,
    ModelChoice,
    ModelClient,
    Question,
    Situation,
    Suggest,
    clean,
    read_captions,
    text_key,
)

FULL = (
    "An episode has achieved more goals than ELLM's `capacity`. The oldest are forgotten, and so "
    "can be paid again. Raise `capacity`."
)
NO_GOALS = (
    "ELLM's model has suggested no goal so far, so nothing is paid. If it affirms no candidate, "
    "try question='related', a larger model or affirmed_only=False."
)
NO_FIRST_STATE = (
    "ELLM was not told the state that an episode begins in, so the policy sees no goals on an "
    "episode's first step. Give the captioner a `first_state(obs)` that returns the state's "
    "caption, or put 'first_state_caption' into the info of the environment's reset."
)

Match = tuple[int, float]  # a goal's key, and what achieving it pays


class _Episodes(EnvState):
    """The keys [N, capacity] of the goals achieved so far, zero-padded, and the context."""

    achieved: Tensor
    context: Tensor

    def __init__(self, num_envs: int, capacity: int, context_width: int) -> None:
        super().__init__()
        check_size("The achieved goals", 8 * num_envs * capacity)
        self.register_buffer("achieved", torch.zeros(num_envs, capacity, dtype=torch.int64))
        self.register_buffer("context", torch.zeros(num_envs, context_width))

    def reset(self, mask: Tensor) -> None:
        self.achieved.masked_fill_(mask[:, None], 0)
        self.context.masked_fill_(mask[:, None], 0)


@register_reward("ellm")
class ELLM(LanguageModelMethod):
    """Goals that a language model suggests for each state, each paid once per episode.

    Args:
        suggest: Take the best-scored of the `candidates`, or let a large model write "free" ones.
            "all" is the control that asks no model, and makes every candidate a goal.
        candidates: Goals, worded like the captions. Free suggestions are shown them as a guide.
        goals: How many each situation gets.
        threshold: T. Opposites embed closer than paraphrases, so keep it high.
        condition: Give the policy the embedding of the remaining goals as its context.
        decay: Weigh goals down as they are suggested again and again, after DLLM.
        capacity: Achieved goals that one episode remembers.
        affirmed_only: A candidate is a goal only if the model finds yes likelier than no.
        question: Ask whether a candidate "helps" with the objective, or is "related" to it.
            "helps_anywhere" is Motif's and ONI's question, which leaves the situation out.
        situation: Ask about the "whole" state caption, or about each of its "facts" alone and
            unite their goals. An open world has countless states, but few facts.
        calibrate: Take off what the model says of the same event with unrelated objectives.
    """

    defaults = {"weight": 0.1, "normalize": "none", "train_fraction": 0.1}
    variants = {
        "tuned": {"goals": 10, "affirmed_only": True, "question": "related"},
        "paper": {
            "weight": 1.0,
            "goals": 100,
            "affirmed_only": True,
            "condition": True,
            "embedder": "sentence-transformers/paraphrase-MiniLM-L3-v2",
        },
    }

    def __init__(
        self,
        spec: Spec,
        objective: str = DEFAULT_OBJECTIVE,
        suggest: Suggest = "candidates",
        candidates: Sequence[str] | None = None,
        goals: Annotated[int, Range(1, 100)] = 5,
        threshold: Fraction = 0.99,
        condition: bool = False,
        decay: bool = False,
        capacity: Width = 128,
        embedder: str = DEFAULT_EMBEDDER,
        model: ModelChoice = DEFAULT_MODEL,
        prompt: str | None = None,
        cache: CacheFile = None,
        max_queries: int = MAX_QUERIES,
        affirmed_only: bool = False,
        question: Question = "helps",
        situation: Situation = "whole",
        calibrate: bool = False,
    ) -> None:
        super().__init__()
        self.client = ModelClient(model, cache, max_queries)
        asking = (goals, affirmed_only, question, situation, calibrate)
        self.suggest = GoalSource(self.client, objective, prompt, suggest, candidates, *asking)
        self.embed = Embedder(embedder, cache)
        self.threshold = min(threshold, 1 - 1e-5)  # equal texts must match despite rounding
        self.decay = GoalDecay(self.embed) if decay else None
        if condition:
            self.context_space = spaces.Box(-1, 1, (self.embed.width,), np.float32)
        self.episodes = _Episodes(spec.num_envs, capacity, self.embed.width if condition else 0)
        self._has_begun = self._has_warned_of_no_goals = False

    def observe(self, batch: Transitions) -> Memo:
        captions, states = read_captions(batch), read_captions(batch, STATE_CAPTION)
        valid, done = batch.valid.cpu().numpy(), (batch.done & batch.valid).cpu().numpy()
        # All questions come before any change, so that a dead server leaves the state as it was.
        pairs = np.where(captions.rows > 0, states.rows * len(captions.texts) + captions.rows, 0)
        matches = self._matches(np.unique(pairs[pairs > 0]).tolist(), states, captions)
        suggested = self._suggestions(states, valid) if self.decay and self.training else {}
        achieved = self.episodes.achieved.cpu().numpy().copy()
        earned = _pay(matches, pairs, done, achieved)
        if self.context_space is not None:
            self._show_goals(read_captions(batch, NEXT_STATE_CAPTION), valid, done, achieved)
        self.episodes.achieved.copy_(torch.from_numpy(achieved))
        if self.decay:
            self.decay.suggested.update(suggested)
        return {"earned": torch.from_numpy(earned).to(batch.valid.device)}

    def begin_episodes(self, states: Sequence[str | None]) -> None:
        if self.context_space is None:
            return
        begun = {env: clean(state) for env, state in enumerate(states) if state is not None}
        if not begun and not self._has_begun:  # the first call follows a reset of all
            warnings.warn(NO_FIRST_STATE, stacklevel=2)
        self._has_begun = True
        if begun:
            goals = self.suggest(list(begun.values()))
            self._set_context(dict(zip(begun, goals, strict=True)))

    def context(self) -> Tensor:
        return self.episodes.context.clone()

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        assert self.decay is not None  # nothing else has parameters
        return self.decay.loss().expand(batch.shape)

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        if self.decay:
            self.decay.finish_update()
        if not self._has_warned_of_no_goals and self.suggest.has_only_refused:
            self._has_warned_of_no_goals = True
            warnings.warn(NO_GOALS, stacklevel=2)
        return super().adapt(batch, memo, task_value)

    def _matches(
        self, pairs: list[int], states: Captions, captions: Captions
    ) -> dict[int, list[Match]]:
        """The goals that each pair of a state and a caption achieves, the closest first."""
        size = len(captions.texts)
        suggestions = self.suggest([states.texts[pair // size] for pair in pairs])
        goals = list(dict.fromkeys(goal for each in suggestions for goal in each))
        if not goals:
            return {}
        cosines = (self.embed(captions.texts[1:]) @ self.embed(goals).T).tolist()
        weights = self.decay.weights(goals) if self.decay else [1.0] * len(goals)
        column, matches = {goal: number for number, goal in enumerate(goals)}, {}
        for pair, own in zip(pairs, suggestions, strict=True):
            row = cosines[pair % size - 1]
            close = [column[goal] for goal in own if row[column[goal]] > self.threshold]
            if close := sorted(close, key=row.__getitem__, reverse=True):
                matches[pair] = [(text_key(goals[g]), row[g] * weights[g]) for g in close]
        return matches

    def _suggestions(self, states: Captions, valid: np.ndarray) -> dict[str, int]:
        """How many of these steps each goal was suggested for."""
        numbers, visits = np.unique(states.rows[valid], return_counts=True)
        counts: dict[str, int] = {}
        for goals, count in zip(self._goals_of(states, numbers), visits.tolist(), strict=True):
            counts |= {goal: counts.get(goal, 0) + count for goal in goals}
        return counts

    def _show_goals(
        self, successors: Captions, valid: np.ndarray, done: np.ndarray, achieved: np.ndarray
    ) -> None:
        """Embed what remains for each environment. An ended episode has no goals."""
        last = len(valid) - 1 - valid[::-1].argmax(0), np.arange(valid.shape[1])
        going = np.flatnonzero(valid[last] & ~done[last])
        suggested = self._goals_of(successors, successors.rows[last][going])
        remaining: dict[int, Sequence[str]] = dict.fromkeys(np.flatnonzero(done[last]).tolist(), ())
        for env, goals in zip(going.tolist(), suggested, strict=True):
            reached = set(achieved[env][achieved[env] != 0].tolist())
            remaining[env] = [goal for goal in goals if text_key(goal) not in reached]
        self._set_context(remaining)

    def _set_context(self, goals: Mapping[int, Sequence[str]]) -> None:
        """Embed the goals of these environments, and leave the others' context alone."""
        context = self.episodes.context.cpu().numpy().copy()
        context[list(goals)] = 0
        if sentences := {env: ", ".join(own) for env, own in goals.items() if own}:
            context[list(sentences)] = self.embed(list(sentences.values()))
        self.episodes.context.copy_(torch.from_numpy(context))

    def _goals_of(self, states: Captions, numbers: np.ndarray) -> list[tuple[str, ...]]:
        return self.suggest([states.texts[number] for number in numbers.tolist()])


def _pay(
    matches: dict[int, list[Match]], pairs: np.ndarray, done: np.ndarray, achieved: np.ndarray
) -> np.ndarray:
    """The bonus [T, N] of each first achievement. Moves `achieved` [N, capacity] along."""
    earned = np.zeros(pairs.shape, np.float32)
    matters = np.isin(pairs, list(matches)) | done
    reached: dict[int, list[int]] = {}  # each environment's goals, oldest first
    for step, env in np.argwhere(matters).tolist():
        if env not in reached:
            reached[env] = achieved[env][achieved[env] != 0].tolist()
        keys = reached[env]
        if new := [match for match in matches.get(pairs[step, env], ()) if match[0] not in keys]:
            key, earned[step, env] = new[0]
            keys.append(key)
        if len(keys) > achieved.shape[1]:
            del keys[0]
            warnings.warn(FULL, stacklevel=2)
        if done[step, env]:
            keys.clear()
    for env, keys in reached.items():
        achieved[env] = 0
        achieved[env, : len(keys)] = keys
    return earned
