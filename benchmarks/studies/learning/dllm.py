"""Dreamer on DoorKey-5x5 with DLLM's goals, beside shuffled goals.

A script answers in place of a language model, so this tests the payments and no model's knowledge.
The study `dreamer` has the same runs with no goals.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ....intrinsic import Spec, register_reward
from ....intrinsic.language import LanguageModel, Reply
from ....intrinsic.language.dllm import DLLM
from ..commands import Row, trial
from .dreamer import DOOR_KEY, SEEDS


def sensible(state: str, goal: str) -> float:
    """Log-odds that are highest for the next two stages of the task."""
    if "carry nothing" in state and "open door" not in state:
        stages = ("pick up the key", "unlock the door")
    elif "locked door" in state:
        stages = ("unlock the door", "walk through the door")
    else:
        stages = ("walk through the door", "reach the goal")
    return 1.0 if goal in stages else -1.0


def shuffled(state: str, goal: str) -> float:
    """Fixed random log-odds, which give each state two arbitrary goals."""
    return zlib.crc32(f"{state} {goal}".encode()) / 2**32


class Script(LanguageModel):
    """Answers ELLM's question from the state and the goal that it quotes."""

    def __init__(self, answer: Callable[[str, str], float]) -> None:
        self.answer = answer

    @property
    def identity(self) -> Mapping[str, Any]:
        return {"script": self.answer.__name__}

    def reply(self, prompts: Sequence[str], yes_no: bool) -> Iterator[tuple[int, Reply]]:
        for position, prompt in enumerate(prompts):
            yield position, Reply("", self.answer(*re.findall('"(.*)"', prompt)))


class ScriptedDLLM(DLLM):
    """DLLM with one of the two scripts as its model."""

    def __init__(self, spec: Spec, shuffle: bool = False, **options: Any) -> None:
        options["model"] = Script(shuffled if shuffle else sensible)
        super().__init__(spec, **options)


def study(folder: Path) -> Iterator[Row]:
    register_reward("dllm_scripted", ScriptedDLLM)
    for seed in SEEDS:
        for goals, shuffle in (("scripted", "false"), ("shuffled", "true")):
            reward = f"reward=dllm_scripted reward.goals=2 reward.shuffle={shuffle}"
            row = trial(f"{DOOR_KEY} agent=dreamer {reward} seed={seed}", folder)
            yield {"goals": goals, "seed": seed, **row}
