"""A design's folder: design.json holds every prompt and reply, and runs/ is a sweep's folder."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ...core.files import check_version
from ...intrinsic.language import Reply
from ..folders import LockedFolder, refuse_if_used

FORMAT_VERSION = 1
RECORD = "design.json"


class Round(NamedTuple):
    prompt: str
    replies: list[Reply]


class DesignFolder:
    """Replies are stored as text, and so are checked again whenever the design goes on.

    Args:
        defining: The settings that a design which goes on in this folder must have had as well.
    """

    def __init__(self, path: Path, defining: Mapping[str, Any]) -> None:
        self.path, self.runs, self._defining = path, path / "runs", dict(defining)
        self.rounds: list[Round] = []
        self._files = LockedFolder(path)
        if not (path / RECORD).exists():
            refuse_if_used(path)

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Keep other processes out, and read what is there."""
        self.path.mkdir(parents=True, exist_ok=True)
        with self._files.claim():
            if (self.path / RECORD).exists():
                self._load(self.path / RECORD)
            yield

    def save(self) -> None:
        """Call it after each reply, so that none is ever asked for twice."""
        rounds = [
            {"prompt": prompt, "replies": [{"text": x.text, "complete": x.complete} for x in said]}
            for prompt, said in self.rounds
        ]
        record = {"format_version": FORMAT_VERSION, "settings": self._defining, "rounds": rounds}
        self._files.save_file(RECORD, f"{json.dumps(record, indent=2)}\n".encode())

    def _load(self, file: Path) -> None:
        try:
            record = json.loads(file.read_bytes())
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{file} is damaged: {error}") from error
        check_version(record, FORMAT_VERSION, f"design ({file})")
        try:
            stored = dict(record["settings"])
            self.rounds = [_round(each) for each in record["rounds"]]
        except (ValueError, LookupError, TypeError) as error:
            raise ValueError(f"{file} is damaged: its settings or rounds are not whole.") from error
        for key in sorted(stored.keys() | self._defining.keys()):
            if (then := stored.get(key, "unset")) != (now := self._defining.get(key, "unset")):
                raise ValueError(
                    f"The design in {self.path} has {key}: {then}, and this command {now}. "
                    "Give the same settings to go on with it, or choose another folder."
                )


def _round(stored: Any) -> Round:
    replies = [Reply(x["text"], complete=bool(x["complete"])) for x in stored["replies"]]
    if not all(isinstance(text, str) for text in (stored["prompt"], *(x.text for x in replies))):
        raise TypeError("A prompt or a reply is no text.")
    return Round(stored["prompt"], replies)
