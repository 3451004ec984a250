"""A model in this process, through transformers."""

import functools
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import torch

from ....core.extras import import_extra
from ....core.options import Range, Width
from .model import LanguageModel, Reply, model_source
from .replies import log_odds_of

DEFAULT_MODEL = "google/flan-t5-base"
TOP_TOKENS = 50

MaxTokens = Annotated[int, Range(1, 1 << 17)]


class LocalModel(LanguageModel):
    """An encoder-decoder or a causal model, decoded greedily. It loads on first use.

    Args:
        name: On the Hugging Face hub, or a folder.
        max_tokens: Of a generated reply.
    """

    def __init__(
        self,
        name: str = DEFAULT_MODEL,
        device: str = "cpu",
        batch_size: Width = 16,
        max_tokens: MaxTokens = 128,
    ) -> None:
        self.name, self.device = model_source(name), device
        self.batch_size, self.max_tokens = batch_size, max_tokens

    @property
    def identity(self) -> dict[str, Any]:
        return {"local": self.name, "max_tokens": self.max_tokens}

    def load(self) -> None:
        _pretrained(self.name, self.device)

    def reply(self, prompts: Sequence[str], yes_no: bool) -> Iterator[tuple[int, Reply]]:
        order = sorted(range(len(prompts)), key=lambda i: len(prompts[i]))  # for less padding
        for start in range(0, len(order), self.batch_size):
            chosen = order[start : start + self.batch_size]
            yield from zip(chosen, self._replies([prompts[i] for i in chosen], yes_no), strict=True)

    @torch.no_grad()
    def _replies(self, prompts: list[str], yes_no: bool) -> list[Reply]:
        tokenizer, network = _pretrained(self.name, self.device)
        inputs = self._tokenize(tokenizer, network, prompts)
        output = network.generate(
            **inputs,
            max_new_tokens=1 if yes_no else self.max_tokens,
            do_sample=False,
            num_beams=1,
            pad_token_id=tokenizer.pad_token_id,
            output_logits=yes_no,
            return_dict_in_generate=True,
        )
        first = 1 if network.config.is_encoder_decoder else inputs["input_ids"].shape[1]
        tokens = output.sequences[:, first:]
        texts = tokenizer.batch_decode(tokens, skip_special_tokens=True)
        if not yes_no:
            ended = torch.isin(tokens, tokens.new_tensor(tokenizer.all_special_ids)).any(1)
            return [
                Reply(*reply)
                for reply in zip(texts, [None] * len(texts), ended.tolist(), strict=True)
            ]
        top = output.logits[0].float().log_softmax(-1).topk(TOP_TOKENS)
        replies = []
        for text, ids, values in zip(texts, top.indices.tolist(), top.values.tolist(), strict=True):
            likeliest = zip(tokenizer.convert_ids_to_tokens(ids), values, strict=True)
            replies.append(Reply(text, log_odds_of((t or "", v) for t, v in likeliest), False))
        return replies

    def _tokenize(self, tokenizer: Any, network: Any, prompts: list[str]) -> Any:
        if chats := tokenizer.chat_template is not None:
            prompts = tokenizer.apply_chat_template(
                [[{"role": "user", "content": prompt}] for prompt in prompts],
                tokenize=False,
                add_generation_prompt=True,
                enable_thinking=False,
            )
        inputs = tokenizer(
            prompts, padding=True, add_special_tokens=not chats, return_tensors="pt", verbose=False
        )
        length = inputs["input_ids"].shape[1]
        if length >= (limit := getattr(network.config, "max_position_embeddings", length + 1)):
            raise ValueError(f"A prompt has {length:,} tokens, and {self.name} reads {limit:,}.")
        return inputs.to(self.device)


@functools.lru_cache(maxsize=2)
def _pretrained(name: str, device: str) -> tuple[Any, Any]:
    """The tokenizer and the network, shared by all rewards of this process."""
    transformers = import_extra("transformers", "language", "A local language model")
    with torch.random.fork_rng(devices=[]):
        has_encoder = transformers.AutoConfig.from_pretrained(name).is_encoder_decoder
        side = "right" if has_encoder else "left"
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, padding_side=side)
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        kind = (
            transformers.AutoModelForSeq2SeqLM if has_encoder else transformers.AutoModelForCausalLM
        )
        network = kind.from_pretrained(name, dtype=torch.float32 if device == "cpu" else "auto")
    return tokenizer, network.to(device).eval()
