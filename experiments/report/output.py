"""Writes a leaderboard's files, over nothing but an earlier leaderboard's unchanged ones."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from ...core.files import check_version, write_atomically

FORMAT_VERSION = 1
MANIFEST = ".leaderboard.json"

Digests = dict[str, list[str]]


def write_files(out: Path, files: Mapping[str, bytes]) -> None:
    """Also removes what an earlier leaderboard wrote and this one lacks, since it would mislead."""
    earlier = _read_manifest(out / MANIFEST)
    digests = {name: [_digest(data)] for name, data in files.items()}
    allowed = {name: earlier.get(name, []) + digests.get(name, []) for name in earlier | digests}
    present = [path for path in sorted(out.glob("*")) if path.name in allowed]
    ours = [x for x in present if x.is_file() and _digest(x.read_bytes()) in allowed[x.name]]
    if foreign := [path.name for path in present if path not in ours and path.name in files]:
        raise ValueError(
            f"{out} holds {', '.join(foreign)}, which this command did not write or which changed "
            "since. Move it away, or choose another --out."
        )
    out.mkdir(parents=True, exist_ok=True)
    _write_manifest(out, allowed)  # if the writing is cut short, both old and new files are ours
    for name, data in files.items():
        write_atomically(out / name, data)
    for path in ours:
        if path.name not in files:
            path.unlink()
    _write_manifest(out, digests)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _write_manifest(out: Path, digests: Digests) -> None:
    text = json.dumps({"format_version": FORMAT_VERSION, "sha256": digests}, indent=1)
    write_atomically(out / MANIFEST, f"{text}\n".encode())


def _read_manifest(path: Path) -> Digests:
    if not path.is_file():
        return {}
    try:
        manifest = json.loads(path.read_bytes())
        check_version(manifest, FORMAT_VERSION, "list of files")
        return {name: list(digests) for name, digests in manifest["sha256"].items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} cannot be read ({error}). Choose another --out.") from error
