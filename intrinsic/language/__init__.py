"""Rewards from language models. The names exported here are kept in every later release."""

from . import parts as parts
from .models.model import LanguageModel, Reply
from .motif_fit import MotifFit, fit_motif

__all__ = ["LanguageModel", "MotifFit", "Reply", "fit_motif"]
