"""All that the language rewards are made of. These names are kept in every later release.

docs/language.md says what each is for.
"""

from ...core.captions import CAPTION, MISSION, NEXT_STATE_CAPTION, STATE_CAPTION
from .annotator import Annotator, Comparison
from .backlog import Backlog
from .base import CaptionMethod, LanguageModelMethod, RepeatDiscount
from .goal_decay import GoalDecay
from .goals import GoalSource, Question, Situation, Suggest
from .models.client import MAX_QUERIES, CacheFile, ModelChoice, ModelClient
from .models.embeddings import DEFAULT_EMBEDDER, Embedder
from .models.local import DEFAULT_MODEL
from .models.spans import DEFAULT_READER, SpanReader
from .motif_fit import MotifFit
from .oni_variants import Classification, OnlineRewardModel, Ranking, Retrieval
from .text import DEFAULT_OBJECTIVE, Captions, PromptTemplate, clean, read_captions, text_key
from .transcripts import Transcripts

__all__ = [
    "CAPTION",
    "DEFAULT_EMBEDDER",
    "DEFAULT_MODEL",
    "DEFAULT_OBJECTIVE",
    "DEFAULT_READER",
    "MAX_QUERIES",
    "MISSION",
    "NEXT_STATE_CAPTION",
    "STATE_CAPTION",
    "Annotator",
    "Backlog",
    "CacheFile",
    "CaptionMethod",
    "Captions",
    "Classification",
    "Comparison",
    "Embedder",
    "GoalDecay",
    "GoalSource",
    "LanguageModelMethod",
    "ModelChoice",
    "ModelClient",
    "MotifFit",
    "OnlineRewardModel",
    "PromptTemplate",
    "Question",
    "Ranking",
    "RepeatDiscount",
    "Retrieval",
    "Situation",
    "SpanReader",
    "Suggest",
    "Transcripts",
    "clean",
    "read_captions",
    "text_key",
]
