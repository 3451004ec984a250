"""Sentence embeddings, through sentence-transformers and the cache."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ....core.extras import import_extra
from .cache import AnswerCache
from .model import model_source

DEFAULT_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MAX_REMEMBERED = 1 << 16


class Embedder:
    """Texts to unit vectors. The network loads only for a text that is not in the cache."""

    def __init__(self, name: str, cache: AnswerCache) -> None:
        if not isinstance(name, str) or not name:
            raise ValueError(f"embedder must be a model's name or folder, not {name!r}.")
        self.name, self.cache = model_source(name), cache
        self._known: dict[str, np.ndarray] = {}

    @functools.cached_property
    def width(self) -> int:
        return self(["goal"]).shape[1]

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """float32 [len(texts), width]."""
        if len(self._known) > MAX_REMEMBERED:
            self._known.clear()
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            model = {"embedder": self.name}
            stored = self.cache.get(model, new)
            if missing := [text for text in new if text not in stored]:
                vectors = _pretrained(self.name).encode(missing, normalize_embeddings=True)
                for text, vector in zip(missing, vectors, strict=True):
                    stored[text] = self.cache.put(model, text, vector.tolist())
            self._known |= {text: np.array(x, np.float32) for text, x in stored.items()}
        return np.stack([self._known[text] for text in texts])


@functools.lru_cache(maxsize=2)
def _pretrained(name: str) -> Any:
    package = import_extra("sentence_transformers", "language", "Embedding text")
    with torch.random.fork_rng(devices=[]):
        return package.SentenceTransformer(name, device="cpu")
