"""A model's results: from memory, from the cache, or else from the model."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor

from .cache import AnswerCache

Item = TypeVar("Item")
Result = TypeVar("Result")


class Lookup(Generic[Result]):
    """Works each result out once, and gives what the cache holds, so that parallel jobs agree.

    Args:
        model: The cache's name for the model and its settings.
        decode: From a JSON value, as it is stored, to a result.
        counts: Where to count the "queries" put to the model, and the "cached" results.
        max_remembered: With more results than this, the memory starts afresh.
        max_stored: After so many queries, nothing more is written to the cache.
    """

    def __init__(
        self,
        cache: AnswerCache,
        model: Mapping[str, Any],
        decode: Callable[[Any], Result],
        counts: dict[str, int],
        max_remembered: int,
        max_stored: float = math.inf,
    ) -> None:
        self.cache, self.model, self.decode, self.counts = cache, model, decode, counts
        self.max_remembered, self.max_stored = max_remembered, max_stored
        self._known: dict[str, Result] = {}

    def __call__(
        self,
        keys: Sequence[str],
        items: Sequence[Item],
        compute: Callable[[list[Item]], Sequence[Any]],
        batch_size: int | None = None,
    ) -> list[Result]:
        """The result for each of `items`, which go by their `keys`.

        Args:
            compute: From up to `batch_size` items, by default all, to a JSON value for each.
        """
        known = self._known
        if len(known) > self.max_remembered:
            known.clear()
        if new := {key: item for key, item in zip(keys, items, strict=True) if key not in known}:
            stored = self.cache.get(self.model, list(new))
            self._remember(stored)
            self.counts["cached"] += len(stored)
            missing = [key for key in new if key not in stored]
            size = batch_size or len(new)
            for start in range(0, len(missing), size):
                part = missing[start : start + size]
                values = dict(zip(part, compute([new[key] for key in part]), strict=True))
                if self.counts["queries"] < self.max_stored:
                    values = self.cache.put_all(self.model, values)
                self._remember(values)
                self.counts["queries"] += len(part)
        return [known[key] for key in keys]

    def _remember(self, values: Mapping[str, Any]) -> None:
        self._known |= {key: self.decode(value) for key, value in values.items()}


def count_metrics(counts: Mapping[str, int], like: Tensor) -> dict[str, Tensor]:
    """A model's `counts` as scalars to log, on the device of `like`."""
    return {f"model/{name}": torch.tensor(x, device=like.device) for name, x in counts.items()}
