"""Runs all of Motif's stages at the start of a run, whose checkpoint then holds the result."""

from ...intrinsic import IntrinsicReward
from ...intrinsic.language.motif import Motif
from ...intrinsic.language.motif_fit import MotifFit
from ...intrinsic.language.motif_unseen import Annotation
from ..config.rewards import method_of, text_rewards
from ..config.settings import RunSettings
from .settings import Collector, StageSettings, split_options
from .stages import Stages, captions_of, fit_model, report


def fit_motifs(settings: RunSettings, reward: IntrinsicReward, collect: Collector) -> None:
    """Fill in the reward model of each Motif in `reward`, alone or within a combination."""
    motifs = [module for module in reward.method.modules() if isinstance(module, Motif)]
    described = [x for x in text_rewards(settings.reward) if issubclass(method_of(x), Motif)]
    for motif, given in zip(motifs, described, strict=True):
        stated, options = split_options(given)
        if stated.fitted is not None:
            _refuse_unused(stated)
            fit = MotifFit.load(str(stated.fitted))
        else:
            stages = Stages(stated, settings.seed)
            stages.require_model()
            counts, preferences = stages.own_counts, stages.own_preferences
            if counts is None:
                counts = captions_of(preferences) if preferences else collect(settings, stated)
            annotation = None if preferences else Annotation.of(stages.annotator)
            preferences = preferences or stages.annotate(counts)
            fit = fit_model(preferences, counts, settings.seed, annotation)
            report(fit, counts, options)
        motif.fit.load_state_dict(fit.state_dict())


def _refuse_unused(stages: StageSettings) -> None:
    for name in ("objective", "prompt", "captions", "preferences"):
        if getattr(stages, name) != getattr(StageSettings(), name):
            raise ValueError(f"reward.fitted is fitted already, so reward.{name} would do nothing.")
