"""Records a release in releases/VERSION: its surface, its examples and its stored files' checksums.

    PYTHONPATH=tests python -m promises.record

It records the Wanderlust that Python imports, which must be a checkout with every extra.
"""

import hashlib
import shutil
import tomllib
from pathlib import Path

import yaml

from promises.internals import ROOT
from promises.signatures import without_undocumented
from promises.surface import SECTIONS

RELEASES = Path(__file__).parent / "releases"
CHECKOUT = Path(__file__).parents[2]
STORED_FILES = ("tests/data/**/*", "tests/envs/*state_format_*")
HEADER = "# What programs may rely on in this release. record.py wrote it; never edit it.\n"


def checksum(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def checksum_lines(root, paths):
    """As `sha256sum` prints them."""
    files = sorted(path for path in paths if path.is_file())
    return "".join(f"{checksum(path)}  {path.relative_to(root).as_posix()}\n" for path in files)


def imported_version():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return settings["project"]["version"]


def surface():
    return {
        section: {entry: without_undocumented(describe(entry)) for entry in entries()}
        for section, (entries, describe) in SECTIONS.items()
    }


def main():
    folder = RELEASES / imported_version()
    if folder.exists():
        raise SystemExit(f"{folder} is recorded already. Raise the version in pyproject.toml.")
    text = yaml.safe_dump(surface(), sort_keys=False, default_flow_style=None, width=100)

    shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("__*"))
    (folder / "surface.yaml").write_text(HEADER + text, encoding="utf-8")
    stored = checksum_lines(ROOT, (x for pattern in STORED_FILES for x in ROOT.glob(pattern)))
    examples = checksum_lines(CHECKOUT, folder.glob("examples/*"))
    (folder / "files.sha256").write_text(stored + examples, encoding="utf-8")


if __name__ == "__main__":
    main()
