"""The manual's Python blocks run as a reader would run them, and its reference is complete."""

import ast
import re
import shutil
from contextlib import chdir
from unittest import mock

import pytest

from promises.surface import PUBLIC_MODULES
from support.command_line import CHECKOUT, train
from support.suites import require_package
from wanderlust.envs.kernels import registry

BLOCK = re.compile(r"^(<!-- sketch -->\n)?```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page.relative_to(CHECKOUT).as_posix()
    for page in (CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md")))
    if BLOCK.search(page.read_text(encoding="utf-8"))
]
# The package and the extra that a page needs, beyond those that `make test` installs.
EXTRAS = {
    "docs/language.md": ("sentence_transformers", "language"),
    "docs/methods/eager.md": ("transformers", "language"),
    "docs/methods/vision.md": ("sentencepiece", "vision"),
}
# Short versions of the runs that the pages have the reader make in a shell.
BRIEF = ["env.num_envs=4", "total_steps=1024", "eval.episodes=2"]
RUNS = {
    "rooms/none": ["reward=none", "env.kwargs.max_steps=20"],
    "rooms/e3b": ["reward=e3b", "env.kwargs.max_steps=20"],
    "car": ["reward=none", "env.id=MountainCar-v0"],
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    for name, job in RUNS.items():
        train(folder / name, *job, *BRIEF)
    return folder


@pytest.mark.usefixtures("private_registries")
@pytest.mark.parametrize("page", PAGES)
def test_a_pages_python_runs(page, tmp_path, request):
    if page in EXTRAS:
        require_package(*EXTRAS[page])
    text = (CHECKOUT / page).read_text(encoding="utf-8")
    blocks = list(BLOCK.finditer(text))
    if any(re.search('"runs/(rooms|car)', block[2]) for block in blocks):
        shutil.copytree(request.getfixturevalue("runs"), tmp_path / "runs")
    names = {"__name__": "reader"}
    with (
        chdir(tmp_path),
        mock.patch.dict(registry.USER_TASKS),
        mock.patch.object(registry, "_register_with_gymnasium"),
    ):
        for block in blocks:
            lines_before = "\n" * text.count("\n", 0, block.start(2))
            tree = ast.parse(lines_before + block[2], CHECKOUT / page)
            if not block[1]:
                exec(compile(tree, CHECKOUT / page, "exec"), names)


def test_the_reference_has_every_public_module():
    pages = "".join(page.read_text() for page in CHECKOUT.glob("docs/api/*.rst"))
    only_old_names = {"wanderlust.benchmarks.api"}
    assert set(PUBLIC_MODULES) - only_old_names <= set(re.findall(r"automodule:: (\S+)", pages))
