"""A program that was written for a release finds everything that it relied on."""

import pytest
import yaml

from promises.compare import broken_promises
from promises.record import RELEASES
from promises.signatures import describe, without_undocumented
from promises.surface import SECTIONS
from support.suites import require_package
from wanderlust.envs import GridEnvs
from wanderlust.intrinsic import Spec

SURFACES = {
    path.parent.name: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in sorted(RELEASES.glob("*/surface.yaml"))
}
ENTRIES = sorted(
    {(section, entry) for x in SURFACES.values() for section in x for entry in x[section]}
)
EXTRAS = {
    "wanderlust.intrinsic.wrappers.sb3": ("stable_baselines3", "sb3"),
    "wanderlust.intrinsic.wrappers.jax": ("jax", "jax"),
    "wanderlust.intrinsic.wrappers.torchrl": ("torchrl", "torchrl"),
    "wanderlust.intrinsic.wrappers.pettingzoo": ("pettingzoo", "pettingzoo"),
    "wanderlust train sweep=tune": ("optuna", "sweep"),
    "wanderlust train sweep=autorl": ("optuna", "sweep"),
}


def test_the_first_release_is_recorded_in_every_section():
    assert {section for section, entries in SURFACES["0.1.0"].items() if entries} == set(SECTIONS)


def test_only_documented_members_are_recorded():
    grid, spec = (without_undocumented(describe(cls)) for cls in (GridEnvs, Spec))
    assert {"from_minigrid", "state_dict"} <= grid["methods"].keys()
    assert "step_into" in describe(GridEnvs)["members"] and "step_into" not in grid["members"]
    assert {"encoder", "num_envs"} <= set(spec["members"]) and "whitener" not in spec["members"]


@pytest.mark.parametrize(("section", "entry"), ENTRIES)
def test_what_was_released_is_still_there(section, entry):
    if entry in EXTRAS:
        require_package(*EXTRAS[entry])
    _, describe_entry = SECTIONS[section]
    today = describe_entry(entry)
    for release, surface in SURFACES.items():
        if entry in surface[section]:
            broken = list(broken_promises(surface[section][entry], today, [entry]))
            assert not broken, "\n".join([f"Programs written for {release} would break:", *broken])
