"""Extractive question answering, through transformers and the cache."""

import functools
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ....core.extras import import_extra
from ....core.torch_state import own_torch_state
from .cache import AnswerCache
from .client import MAX_REMEMBERED, CacheFile
from .lookup import Lookup, count_metrics
from .model import model_source

DEFAULT_READER = "distilbert/distilbert-base-cased-distilled-squad"
MAX_SPAN_TOKENS = 4
BATCH_SIZE = 32


class Span(NamedTuple):
    """The part of a passage that answers a question, and the model's probability of it."""

    text: str
    confidence: float


def best_span(start_logits: Tensor, end_logits: Tensor) -> tuple[int, int, float]:
    """From a passage's logits [L], the likeliest short span's first and last token, and chance."""
    chances = torch.outer(start_logits.softmax(0), end_logits.softmax(0))
    chances = chances.triu().tril(MAX_SPAN_TOKENS - 1)
    first, last = divmod(int(chances.argmax()), len(chances))
    return first, last, float(chances[first, last])


class SpanReader:
    """Finds answers in passages. The network loads only for a question that is not in the cache.

    Attributes:
        counts: Of distinct questions in this process: "queries" put to the model, and "cached".
    """

    def __init__(self, name: str = DEFAULT_READER, cache: CacheFile = None) -> None:
        if not isinstance(name, str) or not name:
            raise ValueError(f"reader must be a model's name or folder, not {name!r}.")
        self.name, self.cache = model_source(name), AnswerCache(cache)
        self.counts = {"queries": 0, "cached": 0}
        model = {"reader": self.name, "max_span_tokens": MAX_SPAN_TOKENS}
        self._lookup = Lookup(self.cache, model, Span._make, self.counts, MAX_REMEMBERED)

    def __call__(self, asked: Sequence[tuple[str, str]]) -> list[Span]:
        """The answer to each pair of a question and a passage."""
        return self._lookup([json.dumps(pair) for pair in asked], asked, self._read, BATCH_SIZE)

    def metrics(self, like: Tensor) -> dict[str, Tensor]:
        """The counts, as scalars to log."""
        return count_metrics(self.counts, like)

    @own_torch_state(gradients=False)
    def _read(self, asked: list[tuple[str, str]]) -> list[Span]:
        tokenizer, network = _pretrained(self.name)
        questions, passages = map(list, zip(*asked, strict=True))
        inputs = tokenizer(
            questions, passages, padding=True, return_offsets_mapping=True, return_tensors="pt"
        )
        offsets = inputs.pop("offset_mapping")
        if (length := offsets.shape[1]) > tokenizer.model_max_length:
            raise ValueError(
                f"A question and its passage have {length:,} tokens, and {self.name} reads "
                f"{tokenizer.model_max_length:,}. Lower `memory`."
            )
        outputs, spans = network(**inputs), []
        for row, passage in enumerate(passages):
            inside = torch.tensor([part == 1 for part in inputs.sequence_ids(row)])
            logits = (outputs.start_logits[row, inside], outputs.end_logits[row, inside])
            first, last, confidence = best_span(*logits)
            places = offsets[row, inside]  # [L, 2], the characters of each token
            spans.append(Span(passage[places[first, 0] : places[last, 1]], confidence))
        return spans


@functools.lru_cache(maxsize=2)
def _pretrained(name: str) -> tuple[Any, Any]:
    """The tokenizer and the network, shared by all rewards of this process."""
    transformers = import_extra("transformers", "language", "Answering questions")
    with torch.random.fork_rng(devices=[]):
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        network, report = transformers.AutoModelForQuestionAnswering.from_pretrained(
            name, dtype=torch.float32, output_loading_info=True
        )
    if report["missing_keys"]:  # transformers would go on with random weights
        raise ValueError(f"{name} is not trained for extractive question answering.")
    return tokenizer, network.eval()
