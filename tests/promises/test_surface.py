"""A program that was written for a release finds everything that it relied on."""

import pytest
import yaml

from promises.compare import broken_promises
from promises.record import RELEASES
from promises.surface import SECTIONS
from support.suites import require_package

SURFACES = {
    path.parent.name: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in sorted(RELEASES.glob("*/surface.yaml"))
}
ENTRIES = [
    (release, section, entry)
    for release, surface in SURFACES.items()
    for section, entries in surface.items()
    for entry in entries
]
EXTRAS = {
    "wanderlust.intrinsic.wrappers.sb3": ("stable_baselines3", "sb3"),
    "wanderlust train sweep=tune": ("optuna", "sweep"),
}


def test_the_first_release_is_recorded_in_every_section():
    assert {section for section, entries in SURFACES["0.1.0"].items() if entries} == set(SECTIONS)


@pytest.mark.parametrize(("release", "section", "entry"), ENTRIES)
def test_what_was_released_is_still_there(release, section, entry):
    if entry in EXTRAS:
        require_package(*EXTRAS[entry])
    _, describe = SECTIONS[section]
    broken = list(broken_promises(SURFACES[release][section][entry], describe(entry), [entry]))
    assert not broken, "\n".join([f"Programs written for {release} would break:", *broken])
