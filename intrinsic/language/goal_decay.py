"""DLLM's decay of often-suggested goals (Liu et al., 2025), adapted to work without a world model.

    weight(g) = clip((e(g) - mean) / deviation, 0, 5)

e is RND's error on the goal's embedding, and its predictor trains on the goals as suggested.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ...core.nets.layers import mlp
from .models.embeddings import Embedder

WIDTH, BATCH = 128, 64
MAX_WEIGHT = 5.0  # once all else is learnt, a new goal would stand thousands of deviations out
MOMENTUM = 0.9


class GoalDecay(nn.Module):
    """Weights for goals, which are all 1 until the first update.

    Attributes:
        suggested: How often each goal was suggested since the last update.
        moments: Running means of 1, e and e^2 over suggestions.
    """

    moments: Tensor

    def __init__(self, embedder: Embedder) -> None:
        super().__init__()
        self.embedder = embedder
        self.target = mlp(embedder.width, WIDTH, WIDTH).requires_grad_(False)
        self.predictor = mlp(embedder.width, WIDTH, WIDTH, WIDTH)
        self.suggested: Counter[str] = Counter()
        self.register_buffer("moments", torch.zeros(3, dtype=torch.float64))

    def errors(self, goals: Sequence[str]) -> Tensor:
        """[len(goals)]."""
        inputs = torch.from_numpy(self.embedder(goals)).to(self.moments.device)
        inputs = inputs * self.embedder.width**0.5  # unit vectors, to elements of unit size
        return (self.predictor(inputs) - self.target(inputs)).square().mean(-1)

    def weights(self, goals: Sequence[str]) -> list[float]:
        mass, total, squares = self.moments.tolist()
        if not mass or not goals:
            return [1.0] * len(goals)
        mean = total / mass
        deviation = max(squares / mass - mean**2, 1e-12) ** 0.5
        return ((self.errors(goals) - mean) / deviation).clamp(0, MAX_WEIGHT).tolist()

    def loss(self) -> Tensor:
        """On goals drawn as often as they were suggested."""
        if not self.suggested:
            return 0 * next(self.predictor.parameters()).sum()
        goals, shares = self._shares()
        drawn = shares.multinomial(BATCH, replacement=True).tolist()
        return self.errors([goals[i] for i in drawn]).mean()

    def finish_update(self) -> None:
        if self.suggested:
            goals, shares = self._shares()
            errors = self.errors(goals).double().cpu()
            latest = torch.stack([shares.sum(), shares @ errors, shares @ errors.square()])
            self.moments.lerp_(latest.to(self.moments.device), 1 - MOMENTUM)
            self.suggested.clear()

    def get_extra_state(self) -> list[Any]:
        return [[goal, count] for goal, count in sorted(self.suggested.items())]

    def set_extra_state(self, state: list[Any]) -> None:
        self.suggested = Counter(dict(state))

    def _shares(self) -> tuple[list[str], Tensor]:
        goals = sorted(self.suggested)
        counts = torch.tensor([self.suggested[goal] for goal in goals], dtype=torch.float64)
        return goals, counts / counts.sum()
