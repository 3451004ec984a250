"""A language model as proxy reward (Kwon et al., 2023): one verdict on each finished episode.

b = [the model says that the episode met the objective], on the episode's last step
"""

import warnings
from typing import Annotated

import numpy as np
import torch
from torch import Tensor

from ..parts import Memo, Range, Spec, Transitions, register_reward
from .parts import (
    DEFAULT_MODEL,
    DEFAULT_OBJECTIVE,
    MAX_QUERIES,
    CacheFile,
    LanguageModelMethod,
    ModelChoice,
    ModelClient,
    PromptTemplate,
    Transcripts,
    read_captions,
)

# Asked plainly whether the objective was achieved, a small model says yes to nearly anything.
PROMPT = """\
Premise: All that the player did was: "{episode}"
Hypothesis: The player did this: {objective}
Does the premise entail the hypothesis? Answer yes or no."""

NO_VERDICT = 0.5  # neither a yes nor a no
SUSPECT_AFTER = 50  # verdicts that are all yes. All no is how a hard task begins.
GAP = "..."


@register_reward("llm_judge")
class Judge(LanguageModelMethod):
    """A language model's verdict on each finished episode, against a written objective.

    Args:
        threshold: The log-odds above which a verdict is yes.
        repeats: Tell an event each time that it happens, instead of only the first time.
        max_bytes: Of an episode's text. A longer one loses events from its middle.
    """

    defaults = {"weight": 1.0, "normalize": "none"}
    needs_last_steps = True
    verdicts: Tensor

    def __init__(
        self,
        spec: Spec,
        objective: str = DEFAULT_OBJECTIVE,
        threshold: float = 0.0,
        repeats: bool = False,
        max_bytes: Annotated[int, Range(1300, 1 << 20)] = 1500,
        model: ModelChoice = DEFAULT_MODEL,
        prompt: str | None = None,
        cache: CacheFile = None,
        max_queries: int = MAX_QUERIES,
    ) -> None:
        super().__init__()
        self.client = ModelClient(model, cache, max_queries)
        self.template = PromptTemplate(prompt or PROMPT, objective, "episode")
        self.threshold, self.repeats, self.max_bytes = threshold, repeats, max_bytes
        self.transcripts = Transcripts(spec.num_envs, max_bytes)
        self.register_buffer("verdicts", torch.zeros(2, dtype=torch.int64))  # yes, and all

    def observe(self, batch: Transitions) -> Memo:
        captions, done = read_captions(batch), (batch.done & batch.valid).cpu().numpy()
        matters = (captions.rows > 0) | done
        events, prompts = self.transcripts.read(np.flatnonzero(matters.any(0)).tolist()), []
        for step, env in np.argwhere(matters).tolist():
            caption = captions.texts[captions.rows[step, env]]
            if caption and (self.repeats or caption not in events[env]):
                self._append(events[env], caption)
            if done[step, env]:
                prompts.append(self.template.fill(episode="; ".join(events[env]) or "nothing"))
                events[env] = []
        earned = np.zeros(batch.shape, np.float32)
        verdicts = self.client.log_odds(prompts)  # before any change, in case the server is dead
        earned[done] = [NO_VERDICT if x is None else x > self.threshold for x in verdicts]
        self.transcripts.write(events)
        if self.training:
            self._count([x > self.threshold for x in verdicts if x is not None])
        return {"earned": torch.from_numpy(earned).to(batch.valid.device)}

    def adapt(self, batch: Transitions, memo: Memo, task_value: float | None) -> dict[str, Tensor]:
        yes, total = self.verdicts
        return {"yes_share": yes / total.clamp(min=1), **super().adapt(batch, memo, task_value)}

    def _count(self, verdicts: list[bool]) -> None:
        before = int(self.verdicts[1])
        self.verdicts += self.verdicts.new_tensor([sum(verdicts), len(verdicts)])
        yes, total = self.verdicts.tolist()
        if before < SUSPECT_AFTER <= total == yes:
            warnings.warn(
                f"The judge has passed all of the first {total} episodes, so it tells none apart. "
                "Name one event in the objective, raise `threshold`, or use a larger model.",
                stacklevel=2,
            )

    def _append(self, events: list[str], caption: str) -> None:
        """Keep the episode's start and its latest events."""
        events.append(caption)
        while len("\n".join(events).encode()) > self.max_bytes:
            if GAP not in events:
                events[(len(events) - 1) // 2] = GAP
            else:
                gap = events.index(GAP)
                del events[gap + 1 if gap < len(events) - 2 else gap - 1]
