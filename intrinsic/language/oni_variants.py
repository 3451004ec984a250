"""ONI's three ways from a model's answers to the worth of a caption."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.options import Fraction, checked
from .annotator import Annotator, Pair
from .caption_net import CaptionNet
from .models.replies import CERTAIN

BATCH = 256
POOL = 10_000  # latest captions, with their repeats
PAIRS_PER_UPDATE = 100
MAX_PREFERENCES = 100_000


class OnlineRewardModel(nn.Module):
    """Captions are known by their place in `texts`, a list that ONI owns and only extends."""

    def __init__(self, texts: list[str]) -> None:
        super().__init__()
        self.texts = texts

    def questions(self, seen: list[int]) -> Sequence[Any]:
        """What to ask, given the captions since the last update, oldest first."""
        raise NotImplementedError

    def ask(self, annotator: Annotator, questions: Sequence[Any]) -> list[float | None]:
        """May run on another thread."""
        raise NotImplementedError

    def learn(self, answered: Sequence[tuple[Any, float | None]]) -> None:
        raise NotImplementedError

    def worth(self, captions: Sequence[str]) -> Tensor:
        """[len(captions)]."""
        raise NotImplementedError

    def loss(self) -> Tensor:
        """On a random sample of the labels."""
        raise NotImplementedError

    @property
    def labels(self) -> int:
        raise NotImplementedError


class Retrieval(OnlineRewardModel):
    """1 for a caption that the model called helpful."""

    def __init__(self, texts: list[str], quantile: float | None) -> None:
        super().__init__(texts)
        self.quantile = quantile
        self.set_extra_state([])

    @property
    def labels(self) -> int:
        return len(self._labelled)

    def questions(self, seen: list[int]) -> list[str]:
        texts = (self.texts[number] for number in dict.fromkeys(seen))
        return [text for text in texts if text not in self._asked]

    def ask(self, annotator: Annotator, questions: Sequence[str]) -> list[float | None]:
        return annotator.scores(questions)

    def learn(self, answered: Sequence[tuple[str, float | None]]) -> None:
        if not answered:
            return
        self._asked.update(answered)
        scores = {text: score for text, score in self._asked.items() if score is not None}
        bar = 0.0
        if scores and self.quantile is not None:
            # A small model's ranking holds under rewording, and its zero point does not. A plain
            # yes or no stays what it is.
            bar = np.clip(np.quantile([*scores.values()], self.quantile), 1 - CERTAIN, CERTAIN - 1)
        self._helpful = {text: float(score > bar) for text, score in scores.items()}
        self._labelled = list(self._helpful.items())

    def worth(self, captions: Sequence[str]) -> Tensor:
        return torch.tensor([self._helpful.get(text, 0.0) for text in captions])

    def get_extra_state(self) -> list[Any]:
        return [[text, score] for text, score in self._asked.items() if score is not None]

    def set_extra_state(self, state: list[Any]) -> None:
        self._asked: dict[str, float | None] = {}
        self._helpful: dict[str, float] = {}
        self._labelled: list[tuple[str, float]] = []
        self.learn([(text, score) for text, score in state])


class Classification(Retrieval):
    """Until a caption has a label, 1 if a network fitted to the labels calls it helpful."""

    is_trained: Tensor

    def __init__(self, texts: list[str], quantile: float | None, threshold: float) -> None:
        super().__init__(texts, quantile)
        self.threshold = checked("threshold", threshold, Fraction)
        self.network = CaptionNet()
        self.register_buffer("is_trained", torch.tensor(False))

    def worth(self, captions: Sequence[str]) -> Tensor:
        guesses = (self.network(captions).sigmoid() > self.threshold) & self.is_trained
        pairs = zip(captions, guesses.tolist(), strict=True)
        return torch.tensor([self._helpful.get(text, float(guess)) for text, guess in pairs])

    def loss(self) -> Tensor:
        self.is_trained.fill_(True)
        texts, labels = zip(*_sample(self._labelled), strict=True)
        logits = self.network(texts)
        return F.binary_cross_entropy_with_logits(logits, logits.new_tensor(labels))


class Ranking(OnlineRewardModel):
    """z of a network that is fitted to preferences, where z is above `threshold`."""

    moments: Tensor

    def __init__(self, texts: list[str], threshold: float) -> None:
        super().__init__(texts)
        self.threshold = threshold
        self.network = CaptionNet()
        self.register_buffer("moments", torch.tensor([0.0, torch.inf]))  # z is 0 until it learns
        self.set_extra_state([[], []])

    @property
    def labels(self) -> int:
        return len(self._preferences)

    def questions(self, seen: list[int]) -> list[Pair]:
        self._pool = (self._pool + seen)[-POOL:]
        # Drawn from the distinct captions: by visits, a rare event would hardly ever be judged.
        drawn = torch.randint(1, len(self.texts), (PAIRS_PER_UPDATE, 2)).tolist() if seen else []
        return [
            (self.texts[first], self.texts[second]) for first, second in drawn if first != second
        ]

    def ask(self, annotator: Annotator, questions: Sequence[Pair]) -> list[float | None]:
        return annotator.preferences(questions)

    def learn(self, answered: Sequence[tuple[Pair, float | None]]) -> None:
        if self._preferences:  # which the network has just been trained on
            values = self.network([self.texts[number] for number in self._pool])
            self.moments.copy_(
                torch.stack([values.mean(), values.std(correction=0).clamp(min=0.01)])
            )
        self._preferences += [(*pair, label) for pair, label in answered if label is not None]
        del self._preferences[:-MAX_PREFERENCES]

    def worth(self, captions: Sequence[str]) -> Tensor:
        z = (self.network(captions) - self.moments[0]) / self.moments[1]
        return torch.where(z > self.threshold, z, 0)

    def loss(self) -> Tensor:
        return self.network.preference_loss(_sample(self._preferences))

    def get_extra_state(self) -> list[Any]:
        return [list(self._pool), list(self._preferences)]

    def set_extra_state(self, state: list[Any]) -> None:
        self._pool: list[int] = list(state[0])
        self._preferences: list[tuple[str, str, float]] = [tuple(each) for each in state[1]]


def _sample(labelled: Sequence[Any]) -> list[Any]:
    return [labelled[i] for i in torch.randint(len(labelled), (BATCH,)).tolist()]
