"""Unit embeddings of frames and prompts: from memory, from the cache, or else from the model."""

import base64
import functools
import hashlib
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..language.models.cache import AnswerCache
from ..language.models.lookup import Lookup
from .image_text import ImageModelChoice, make_image_model

MAX_REMEMBERED = 1 << 14
MAX_STORED = 100_000  # by one reward, which is about 400 MB


def frame_key(frame: np.ndarray) -> str:
    """Equal for equal pictures, in every process."""
    digest = hashlib.sha256(repr(frame.shape).encode())
    digest.update(np.ascontiguousarray(frame).data)
    return digest.hexdigest()


class Embeddings:
    """The model loads only for something that is not in the cache.

    Attributes:
        counts: Of distinct frames and texts in this process: "queries" put to the model, and
            "cached" ones.
    """

    def __init__(self, model: ImageModelChoice, cache: str | os.PathLike[str] | None) -> None:
        self.model = make_image_model(model)
        self.cache = AnswerCache(cache)
        self.counts = {"queries": 0, "cached": 0}
        self._frames, self._texts = self._lookup("frame"), self._lookup("text")

    def of_frames(self, frames: Sequence[np.ndarray]) -> np.ndarray:
        """Frames, each uint8 [height, width, 3], to float32 [len(frames), features]."""
        keys = [frame_key(frame) for frame in frames]
        return self._embed(self._frames, keys, frames, self.model.embed_frames)

    def of_texts(self, texts: Sequence[str]) -> np.ndarray:
        """float32 [len(texts), features]."""
        return self._embed(self._texts, texts, texts, self.model.embed_texts)

    @functools.cached_property
    def temperature(self) -> float:
        """The model's own."""
        name, key = self._cache_name("setting"), "temperature"
        stored = self.cache.get(name, [key])
        return stored[key] if stored else self.cache.put(name, key, self.model.temperature())

    def _cache_name(self, kind: str) -> dict[str, Any]:
        return {**self.model.identity, "embeds": kind}

    def _lookup(self, kind: str) -> Lookup[np.ndarray]:
        name = self._cache_name(kind)
        return Lookup(self.cache, name, _decoded, self.counts, MAX_REMEMBERED, MAX_STORED)

    def _embed(
        self,
        lookup: Lookup[np.ndarray],
        keys: Sequence[str],
        items: Sequence[Any],
        embed: Callable[[Sequence[Any]], np.ndarray],
    ) -> np.ndarray:
        def compute(part: list[Any]) -> list[str]:
            return [_encoded(vector) for vector in self._unit(embed(part), len(part))]

        return np.stack(lookup(keys, items, compute, self.model.batch_size))

    def _unit(self, vectors: np.ndarray, count: int) -> np.ndarray:
        vectors, source = np.asarray(vectors, np.float32), type(self.model).__name__
        if vectors.ndim != 2 or len(vectors) != count:
            raise ValueError(f"{source} must give [{count}, features], not {vectors.shape}.")
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        if not (np.isfinite(lengths) & (lengths > 0)).all():
            raise ValueError(f"{source} gave an embedding that is zero, NaN or infinite.")
        return vectors / lengths


def _encoded(vector: np.ndarray) -> str:
    return base64.b64encode(vector.astype("<f4").tobytes()).decode()


def _decoded(text: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text), "<f4")
