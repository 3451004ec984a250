"""A model with its cache, its budget and its books: what the language rewards talk to."""

import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from torch import Tensor

from ....core.options import Range, checked, pick_options, refuse_unknown
from .cache import AnswerCache
from .local import DEFAULT_MODEL, LocalModel
from .lookup import count_metrics
from .model import LanguageModel, Reply, model_settings
from .replies import has_log_odds, parse_choice, parse_goals, parse_text, parse_verdict
from .server import KEY_VARIABLE, ServedModel

MAX_QUERIES = 100_000
MAX_REMEMBERED = 1 << 18

ModelChoice = str | Mapping[str, Any] | LanguageModel
CacheFile = str | os.PathLike[str] | None
Budget = Annotated[int, Range(0)]
Parser = Callable[[Reply], Any]


def make_model(choice: ModelChoice) -> LanguageModel:
    """A local model's name, or a mapping of settings. With "url" they are a server's."""
    if isinstance(choice, LanguageModel):
        return choice
    options = model_settings(choice, "a LanguageModel")
    if options.keys() & {"key", "api_key", "token"}:
        raise ValueError(f"Settings are saved, so they may hold no key. Set {KEY_VARIABLE}.")
    kind = ServedModel if "url" in options else LocalModel
    refuse_unknown(f"setting of a {'served' if 'url' in options else 'local'} model", options, kind)
    name = options.get("name", None if "url" in options else DEFAULT_MODEL)
    if not isinstance(name, str) or not name:
        raise ValueError(f"The model's name must be text, not {name!r}.")
    return kind(**pick_options(kind, options))


class ModelClient:
    """Answers questions from memory, from the cache, or else from the model.

    An answer is None if the reply held none or the budget is spent. Both are counted, and warned
    of once. Neither reaches the cache, so a later run asks again.

    Attributes:
        counts: Of distinct questions in this process: "queries" put to the model, "cached" ones,
            "unparsed" replies, and those left "over_budget".
    """

    def __init__(
        self, model: ModelChoice, cache: CacheFile = None, max_queries: int = MAX_QUERIES
    ) -> None:
        self.model = make_model(model)
        self.cache = AnswerCache(cache)
        self.max_queries: int = checked("max_queries", max_queries, Budget)
        self.counts = {"queries": 0, "cached": 0, "unparsed": 0, "over_budget": 0}
        self._known: dict[Parser, dict[str, Any]] = defaultdict(dict)
        self._gives_log_odds: bool | None = None  # unknown until the model has been asked

    def log_odds(self, prompts: Sequence[str]) -> list[float | None]:
        """log P(yes) - log P(no) for each question."""
        return self._answers(prompts, parse_verdict)

    def goals(self, prompts: Sequence[str]) -> list[list[str] | None]:
        """The items of the list that each prompt asks for."""
        return self._answers(prompts, parse_goals)

    def texts(self, prompts: Sequence[str]) -> list[str | None]:
        """Each reply as it is. One that the token limit has cut short is no answer."""
        return self._answers(prompts, parse_text)

    def choices(self, prompts: Sequence[str]) -> list[float | None]:
        """0 where the reply is "first", 1 where it is "second", and 0.5 where it is "unsure"."""
        return self._answers(prompts, parse_choice)

    def metrics(self, like: Tensor) -> dict[str, Tensor]:
        """The counts, as scalars to log."""
        return count_metrics(self.counts, like)

    def _answers(self, prompts: Sequence[str], parse: Parser) -> list[Any]:
        known, yes_no = self._known[parse], parse is parse_verdict
        if len(known) > MAX_REMEMBERED:
            known.clear()
        if new := [prompt for prompt in dict.fromkeys(prompts) if prompt not in known]:
            stored = self._stored(new, yes_no)
            self._ask([prompt for prompt in new if prompt not in stored], parse)
            if yes_no and isinstance(self.model, ServedModel):
                self._replace_words([x for x in new if x in stored and not has_log_odds(stored[x])])
            # Where asking again brought no answer, the stored one stands.
            cached = {x: reply for x, reply in stored.items() if known.get(x) is None}
            known |= {prompt: parse(reply) for prompt, reply in cached.items()}
            self.counts["cached"] += len(cached)
        return [known[prompt] for prompt in prompts]

    def _stored(self, prompts: list[str], yes_no: bool) -> dict[str, Reply]:
        """The cache's replies. Log-odds go before words."""
        stored: dict[str, Reply] = {}
        # Without a kind, the key is that of lists, and of the verdicts that release 0.1 stored.
        for kind in ("log_odds", None, "words") if yes_no else (None,):
            if missing := [prompt for prompt in prompts if prompt not in stored]:
                found = self.cache.get(self._cache_name(yes_no, kind), missing)
                stored |= {prompt: Reply(*reply) for prompt, reply in found.items()}
        return stored

    def _cache_name(self, yes_no: bool, kind: str | None) -> dict[str, Any]:
        return {**self.model.identity, "yes_no": yes_no} | ({"read_from": kind} if kind else {})

    def _replace_words(self, prompts: list[str]) -> None:
        """Ask again what a server once answered in words, if it gives log-odds today."""
        prompts = prompts[: self._queries_left]
        try:
            if self._gives_log_odds is None:
                self._ask(prompts[:1], parse_verdict)
                prompts = prompts[1:]
            if self._gives_log_odds:
                self._ask(prompts, parse_verdict)
        except (ConnectionError, ValueError) as error:
            self._gives_log_odds = False
            warnings.warn(f"{error} The cache's answers in words are used.", stacklevel=2)

    @property
    def _queries_left(self) -> int:
        return max(self.max_queries - self.counts["queries"], 0)

    def _ask(self, prompts: list[str], parse: Parser) -> None:
        known, left, yes_no = self._known[parse], self._queries_left, parse is parse_verdict
        asked, refused = prompts[:left], prompts[left:]
        for position, reply in self.model.reply(asked, yes_no) if asked else ():
            self.counts["queries"] += 1
            kind = None
            if yes_no:
                kind = "log_odds" if has_log_odds(reply) else "words"
                self._gives_log_odds = self._gives_log_odds or has_log_odds(reply)
            if parse(reply) is None:
                self._note("unparsed", _why_unanswered(reply))
            else:
                name = self._cache_name(yes_no, kind)
                reply = Reply(*self.cache.put(name, asked[position], reply))
            known[asked[position]] = parse(reply)
        if skipped := sum(prompt not in known for prompt in asked):
            raise ValueError(f"{type(self.model).__name__}.reply left out {skipped} prompts.")
        for prompt in refused:
            self._note("over_budget", f"max_queries={self.max_queries:,} is spent.")
            known[prompt] = None

    def _note(self, count: str, message: str) -> None:
        self.counts[count] += 1
        if self.counts[count] == 1:
            consequence = f"Such questions stay unanswered; the metric model/{count} counts them."
            warnings.warn(f"{message} {consequence}", stacklevel=2)


def _why_unanswered(reply: Reply) -> str:
    cut = "" if reply.complete else " The model's max_tokens has cut it short."
    return f"The model's reply holds no answer: {reply.text[:200]!r}.{cut}"
