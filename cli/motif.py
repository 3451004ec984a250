"""`wanderlust motif`: Motif's stages one by one, each leaving a file for the next."""

from collections import Counter
from pathlib import Path

import torch

from ..core.options import refuse_unknown, unknown
from ..experiments.config.overrides import load_config
from ..experiments.config.settings import RunSettings
from ..experiments.motif import files
from ..experiments.motif.collection import collect_captions
from ..experiments.motif.settings import StageSettings, split_options
from ..experiments.motif.stages import (
    annotate_captions,
    brought_data,
    captions_of,
    fit_model,
    make_annotator,
    report,
)
from ..experiments.run.machine import default_threads
from ..experiments.tables.writing import write_table
from ..intrinsic.language.motif import Motif
from ..intrinsic.language.motif_fit import MotifFit

STAGES = ("collect", "annotate", "fit", "report")
USAGE = """\
Usage: wanderlust motif STAGE FOLDER [KEY=VALUE ...]

  collect    Plays the environment, and writes captions.csv
  annotate   Asks the model about pairs of them, and writes preferences.csv
  fit        Fits the reward model, and writes motif.pt
  report     Lists the captions that earn most and least, and writes report.csv
  all        All four

The keys are those of `wanderlust train reward=motif`, such as env.id, reward.objective,
reward.captions=FILE and reward.preferences=FILE. Then train with reward.fitted=FOLDER."""


def main(arguments: list[str], started: float) -> None:
    """Run one stage, or all."""
    if {"-h", "--help"} & set(arguments):
        print(USAGE)
        return
    if len(arguments) < 2 or "=" in arguments[0] + arguments[1]:
        raise ValueError(f"Which stage, and which folder?\n{USAGE}")
    stage, folder, *overrides = arguments
    if stage not in (*STAGES, "all"):
        raise unknown("stage", stage, (*STAGES, "all"))
    settings = RunSettings.from_config(load_config("train", [*overrides, "reward=motif"]))
    torch.set_num_threads(settings.threads or default_threads())
    work = _Work(Path(folder).expanduser(), settings)
    if stage in ("annotate", "fit", "all"):
        work.keep_own_files()
    for name in work.needed() if stage == "all" else [stage]:
        getattr(work, name)()


class _Work:
    """Each stage reads the user's own file if there is one, and else the folder's."""

    def __init__(self, folder: Path, settings: RunSettings) -> None:
        self.folder, self.settings = folder, settings
        self.stages, self.options = split_options(settings.reward)
        # The nethack preset sets `keys` for every reward.
        refuse_unknown(
            "Motif setting", self.options.keys() - {"name", "keys"}, StageSettings, Motif
        )
        make_annotator(self.stages)  # so that a wrong setting shows before the collection
        self.own_counts, self.own_preferences = brought_data(self.stages)

    def needed(self) -> tuple[str, ...]:
        return STAGES[2 if self.own_preferences else 1 if self.own_counts else 0 :]

    def keep_own_files(self) -> None:
        """Copy them into the folder, so that a later stage goes on from the same data."""
        for own, name, read, write in (
            (self.own_counts, "captions.csv", files.read_captions_file, files.write_captions),
            (
                self.own_preferences,
                "preferences.csv",
                files.read_preferences_file,
                files.write_preferences,
            ),
        ):
            if own and not ((self.folder / name).exists() and read(self.folder / name) == own):
                write(own, self._output(name))  # pyright: ignore[reportArgumentType]

    def collect(self) -> None:
        counts = collect_captions(self.settings, self.stages)
        files.write_captions(counts, self._output("captions.csv"))

    def annotate(self) -> None:
        preferences = annotate_captions(self._counts(), self.stages, self.settings.seed)
        if not preferences:
            raise ValueError("No pair got an answer. Check the model and the prompt.")
        files.write_preferences(preferences, self._output("preferences.csv"))

    def fit(self) -> None:
        preferences = self.own_preferences
        preferences = preferences or files.read_preferences_file(self._input("preferences.csv"))
        fit = fit_model(preferences, self._counts(), self.settings.seed)
        files.keep_earlier(path := self._output("motif.pt"))
        fit.save(path)

    def report(self) -> None:
        fit = MotifFit.load(self.stages.fitted or self._input("motif.pt"))
        write_table(report(fit, self._counts(), self.options), self._output("report.csv"))

    def _counts(self) -> Counter[str]:
        if self.own_counts:
            return self.own_counts
        pairs = self.folder / "preferences.csv"
        if (self.own_preferences or pairs.exists()) and not (self.folder / "captions.csv").exists():
            return captions_of(self.own_preferences or files.read_preferences_file(pairs))
        return files.read_captions_file(self._input("captions.csv"))

    def _input(self, name: str) -> Path:
        if not (path := self.folder / name).exists():
            raise ValueError(f"There is no {path}. Run the stage that writes it.\n{USAGE}")
        return path

    def _output(self, name: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / name
