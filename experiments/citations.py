"""The papers behind a reward, an agent or a run, as BibTeX."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..core.options import unknown
from .config.rewards import with_members
from .run.folder import RunFolder

TOOLKIT = "wanderlust"
ANY_VALUE = "*"


def entries_by_use() -> dict[str, list[str]]:
    """The entries of papers.bib, under each name or option that they are cited for."""
    bibliography = files("wanderlust.experiments").joinpath("papers.bib").read_text("utf-8")
    found: dict[str, list[str]] = {}
    for block in bibliography.strip().split("\n\n")[1:]:
        uses, _, entry = block.partition("\n")
        for use in uses.removeprefix("%").split():
            found.setdefault(use, []).append(entry)
    return found


def cite(subject: str) -> list[str]:
    """The entries for a name, or for all that the run in a folder used. A name comes first."""
    known = entries_by_use()
    if entries := known.get(subject) or known.get(f"{subject}={ANY_VALUE}"):
        return entries
    if not Path(subject).is_dir():
        raise unknown("name or run folder", subject, [use for use in known if "=" not in use])
    folder = RunFolder(subject)
    folder.require_run()
    config = folder.load_config()
    parts = [*with_members(config["reward"]), config["agent"]]
    entries = []
    for part in (part for part in parts if part["name"] != "none"):
        entries += known.get(part["name"], [f"% No paper is on record for {part['name']!r}."])
        entries += [entry for use in _set_options(part) for entry in known.get(use, [])]
    return [*entries, *known[TOOLKIT]]


def _set_options(options: Mapping[str, Any]) -> Iterator[str]:
    """Each way in which papers.bib may state one of them. None is ever a reward's name."""
    for key, value in options.items():
        if value:
            yield f"{key}={ANY_VALUE}"
            yield f"{key}={value}"
            yield f"{options['name']}.{key}={ANY_VALUE}"
