"""Motif's stages after collection, with their progress and their report."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rich.progress import Progress

from ...core.extras import is_installed
from ...core.options import pick_options
from ...intrinsic.language.annotator import Annotator
from ...intrinsic.language.models.client import ModelClient
from ...intrinsic.language.models.local import LocalModel
from ...intrinsic.language.motif import Motif
from ...intrinsic.language.motif_fit import (
    MotifFit,
    Preference,
    annotate,
    count_captions,
    draw_pairs,
    fit_preferences,
)
from ...intrinsic.registry import default_options
from .files import read_captions_file, read_preferences_file
from .settings import StageSettings

SHOWN = 10  # at each end of the report


def make_annotator(stages: StageSettings) -> Annotator:
    client = ModelClient(stages.model, stages.cache, stages.max_queries)
    return Annotator(client, stages.objective, stages.prompt, stages.compare)


def require_model(stages: StageSettings) -> None:
    """Name a missing extra now, and not after the collection."""
    client = make_annotator(stages).client
    # Weights are loaded only for a question that the cache cannot answer.
    is_ready = isinstance(client.model, LocalModel) and is_installed("transformers")
    if is_ready or not client.max_queries:
        return
    try:
        client.model.load()
    except ModuleNotFoundError as error:
        if not client.cache.path.exists():
            raise
        warnings.warn(f"{error}. Until then, only cached answers will do.", stacklevel=2)


def annotate_captions(counts: Counter[str], stages: StageSettings, seed: int) -> list[Preference]:
    annotator = make_annotator(stages)
    pairs = draw_pairs(counts, stages.pairs, stages.sampling, seed)
    with Progress(transient=True) as progress:
        task = progress.add_task("Annotating", total=len(pairs))
        try:
            preferences = annotate(pairs, annotator, lambda done: progress.advance(task, done))
        except (ConnectionError, KeyboardInterrupt) as error:
            error.add_note("The answers so far are in the cache. The same command goes on.")
            raise
    books = "{queries:,} queries, {cached:,} from the cache, {unparsed:,} unparsed, {over_budget:,}"
    print(f"Annotated {len(preferences):,} of {len(pairs):,} pairs:", end=" ")
    print(books.format(**annotator.client.counts), "over budget.")
    return preferences


def brought_data(stages: StageSettings) -> tuple[Counter[str] | None, list[Preference] | None]:
    """The user's own captions and preferences."""
    counts = preferences = None
    if stages.preferences is not None:
        preferences = read_preferences_file(Path(str(stages.preferences)))
    if stages.captions is not None:
        counts = read_captions_file(Path(str(stages.captions)))
    return counts, preferences


def captions_of(preferences: Sequence[Preference]) -> Counter[str]:
    return count_captions([text for first, second, _ in preferences for text in (first, second)])


def fit_model(preferences: Sequence[Preference], counts: Counter[str], seed: int) -> MotifFit:
    fit = fit_preferences(preferences, counts, seed)
    checked = f" It orders {fit.accuracy:.0%} of held-out pairs right." if fit.accuracy >= 0 else ""
    print(f"Fitted the reward model to {len(preferences):,} pairs.{checked}")
    return fit


def report(fit: MotifFit, counts: Counter[str], options: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Print the captions that earn most and least. Returns a row for each of all, best first."""
    quantile = (default_options(Motif) | pick_options(Motif, options))["quantile"]
    texts = list(counts)
    columns = zip(texts, fit.bonus(texts, quantile).tolist(), fit(texts).tolist(), strict=True)
    rows = [{"caption": t, "bonus": bonus, "z": z, "count": counts[t]} for t, bonus, z in columns]
    rows.sort(key=lambda row: -row["z"])
    lines = ["{bonus:7.2f}{z:7.2f}{count:>10,}  {caption}".format(**row) for row in rows]
    if len(lines) > 2 * SHOWN:
        lines[SHOWN:-SHOWN] = [f"{'':26}({len(lines) - 2 * SHOWN:,} more)"]
    print(f"{'bonus':>7}{'z':>7}{'count':>10}  caption", *lines, sep="\n")
    return rows
