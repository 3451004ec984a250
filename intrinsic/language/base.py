"""What the language rewards share."""

import torch
from torch import Tensor, nn

from ...core.clock import EpisodeClock
from ...core.transitions import Memo, Transitions
from ..memory.counts import TablePerEnv
from ..method import Method
from .models.client import ModelClient
from .text import Captions, text_key


class CaptionMethod(Method):
    """Reads captions and never observations. By default its bonus is fixed on arrival."""

    whitens = False
    reads_captions = True

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return memo["earned"]


class LanguageModelMethod(CaptionMethod):
    """Asks a model while the agent trains, through the `client` that a subclass sets."""

    client: ModelClient

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        return self.client.metrics(batch.valid)

    def stand_in_for(self, original: Method) -> None:
        assert isinstance(original, LanguageModelMethod)
        self.client.counts = original.client.counts  # one budget, and one set of books


class RepeatDiscount(nn.Module):
    """Divides a bonus by N^exponent, where N counts its caption in this episode, this time too."""

    def __init__(self, num_envs: int, exponent: float, capacity: int) -> None:
        super().__init__()
        self.exponent = exponent
        self.clock = EpisodeClock(num_envs)
        self.table = TablePerEnv(capacity, num_envs)

    def share(self, batch: Transitions, captions: Captions) -> Tensor:
        """[T, N] factors, which are 0 where the caption is empty."""
        episode = self.clock.advance(batch).episode
        share = torch.zeros(batch.shape, device=episode.device)
        rows = torch.from_numpy(captions.rows).to(episode.device).nonzero(as_tuple=True)
        if len(envs := rows[1]):
            keys = captions.spread([text_key(text) for text in captions.texts], episode)[rows]
            ongoing = episode[rows] == self.clock.episode[envs]
            active = torch.ones_like(ongoing)
            counts, _ = self.table.add(keys, active, envs, episode[rows], ongoing)
            share[rows] = counts.float() ** -self.exponent
        return share
