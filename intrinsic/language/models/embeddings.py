"""Sentence embeddings, through sentence-transformers and the cache."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ....core.extras import import_extra
from .cache import AnswerCache
from .client import CacheFile
from .lookup import Lookup
from .model import model_source

DEFAULT_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MAX_REMEMBERED = 1 << 16


class Embedder:
    """Texts to unit vectors. The network loads only for a text that is not in the cache."""

    def __init__(self, name: str = DEFAULT_EMBEDDER, cache: CacheFile = None) -> None:
        if not isinstance(name, str) or not name:
            raise ValueError(f"embedder must be a model's name or folder, not {name!r}.")
        self.name, self.cache = model_source(name), AnswerCache(cache)
        model, counts = {"embedder": self.name}, {"queries": 0, "cached": 0}
        self._lookup = Lookup(self.cache, model, _as_vector, counts, MAX_REMEMBERED)

    @functools.cached_property
    def width(self) -> int:
        return self(["goal"]).shape[1]

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """float32 [len(texts), width]."""
        return np.stack(self._lookup(texts, texts, self._embed))

    def _embed(self, texts: list[str]) -> list[list[float]]:
        return _pretrained(self.name).encode(texts, normalize_embeddings=True).tolist()


def _as_vector(numbers: list[float]) -> np.ndarray:
    return np.array(numbers, np.float32)


@functools.lru_cache(maxsize=2)
def _pretrained(name: str) -> Any:
    package = import_extra("sentence_transformers", "language", "Embedding text")
    with torch.random.fork_rng(devices=[]):
        return package.SentenceTransformer(name, device="cpu")
