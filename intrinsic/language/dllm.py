"""DLLM (Liu et al., 2025): a language model's goals, paid in a world model's imagination.

    b = sum over goals g of cos(E(caption), E(g)) * weight(g), where the cosine is above T

The weight falls as a goal is suggested again and again. This file numbers the captions and the
goals of real steps, and keeps the table of what they pay. Dreamer looks imagined steps up in it.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor, nn

from ..parts import Memo, Range, Spec, Transitions, register_reward
from .ellm import ELLM
from .parts import NEXT_STATE_CAPTION, Embedder, read_captions


class Vocabulary(nn.Module):
    """Numbers texts from 1 as they come. When it is full, a new one counts as the most similar."""

    def __init__(self, embed: Embedder, size: int) -> None:
        super().__init__()
        self.embed, self.size = embed, size
        self.numbers: dict[str, int] = {}

    def number(self, text: str) -> int:
        """0 is for no text."""
        if (
            text
            and text not in self.numbers
            and self.training
            and len(self.numbers) < self.size - 1
        ):
            self.numbers[text] = len(self.numbers) + 1
        if text in self.numbers or not (text and self.numbers):
            return self.numbers.get(text, 0)
        return 1 + int((self.embed(list(self.numbers)) @ self.embed([text])[0]).argmax())

    def get_extra_state(self) -> list[str]:
        return list(self.numbers)

    def set_extra_state(self, state: Sequence[str]) -> None:
        self.numbers = {text: number for number, text in enumerate(state, 1)}


@register_reward("dllm")
class DLLM(ELLM):
    """ELLM's goals with their decay, which Dreamer pays in imagination and others on real steps.

    Args:
        vocabulary: How many captions, and how many goals, are told apart.
        **options: Those of `ellm`.

    Attributes:
        payments: [vocabulary, vocabulary], what each caption earns towards each goal.
    """

    variants = {"paper": {"weight": 1.0, "threshold": 0.5, "lr": 3e-4}}
    payments: Tensor

    def __init__(
        self,
        spec: Spec,
        decay: bool = True,
        vocabulary: Annotated[int, Range(2, 4096)] = 256,
        **options: Any,
    ) -> None:
        super().__init__(spec, decay=decay, **options)
        self.captions, self.goals = (Vocabulary(self.embed, vocabulary) for _ in range(2))
        source = self.suggest
        is_unranked = source.suggest == "all" or source.situation == "facts"
        self.most_goals = max(source.count, len(source.candidates) * is_unranked)
        self.register_buffer("payments", torch.zeros(vocabulary, vocabulary))

    def observe(self, batch: Transitions) -> Memo:
        captions, reached = read_captions(batch), read_captions(batch, NEXT_STATE_CAPTION)
        steps = np.nonzero(batch.valid.cpu().numpy())
        suggested = self.suggest([reached.texts[row] for row in reached.rows[steps]])
        memo = super().observe(batch)
        caption, goals = np.zeros(batch.shape, int), np.zeros((*batch.shape, self.most_goals), int)
        for time, env, own in zip(*steps, suggested, strict=True):
            caption[time, env] = self.captions.number(captions.texts[captions.rows[time, env]])
            numbers = list(dict.fromkeys(map(self.goals.number, own)))[: self.most_goals]
            goals[time, env, : len(numbers)] = numbers
        numbered = {"caption": caption, "goals": goals}
        return memo | {
            name: torch.tensor(x, device=batch.valid.device) for name, x in numbered.items()
        }

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        figures = super().adapt(batch, memo, task_value)
        captions, goals = list(self.captions.numbers), list(self.goals.numbers)
        if captions and goals:
            cosines = self.embed(captions) @ self.embed(goals).T
            weights = self.decay.weights(goals) if self.decay else [1.0] * len(goals)
            earned = cosines * (cosines > self.threshold) * np.array(weights, np.float32)
            self.payments[1 : len(captions) + 1, 1 : len(goals) + 1] = torch.from_numpy(earned)
        return figures
