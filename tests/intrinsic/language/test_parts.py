"""The language rewards can be copied, subclassed and imitated outside the package."""

import ast
import importlib
import inspect
import re
import sys
import types
from pathlib import Path

import pytest
import torch

from support.language import (
    TEXT_REWARDS,
    Scripted,
    WordCounts,
    options_of,
    short_life,
    text_reward,
    told,
)
from support.streams import close
from wanderlust.intrinsic import check_reward
from wanderlust.intrinsic.language import parts
from wanderlust.intrinsic.registry import find_method

pytestmark = pytest.mark.usefixtures("word_count_embeddings")

PUBLIC = {
    ".parts": "wanderlust.intrinsic.language.parts",
    "..parts": "wanderlust.intrinsic.parts",
    ".ellm": "wanderlust.intrinsic.methods",
}
GUIDE = Path(__file__).parents[3] / "docs" / "language.md"
LEARNING = [("ellm", {"decay": True}), ("oni", {}), ("oni", {"variant": "ranking"})]


def copy_outside(method, monkeypatch):
    """The class, from its file's source run as a module that belongs to no package."""
    tree = ast.parse(inspect.getsource(inspect.getmodule(method)))
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            node.module, node.level = PUBLIC["." * node.level + node.module], 0
            exported = importlib.import_module(node.module).__all__
            assert {alias.name for alias in node.names} <= set(exported)
        elif isinstance(node, ast.ClassDef):
            node.decorator_list = []  # the shipped method keeps its name
    module = types.ModuleType("my_copy")
    monkeypatch.setitem(sys.modules, "my_copy", module)
    exec(compile(tree, "my_copy.py", "exec"), vars(module))
    return getattr(module, method.__name__)


def bonuses_while_learning(reward):
    bonuses = []
    for seed in range(3):
        bonuses.append(reward.compute(batch := short_life(seed)))
        reward.update(batch)
    return torch.cat(bonuses)


@pytest.mark.parametrize("name", TEXT_REWARDS)
def test_a_copy_made_of_public_names_pays_the_same(name, monkeypatch):
    copied = copy_outside(find_method(name)[1], monkeypatch)
    expected = bonuses_while_learning(text_reward(name, **options_of(name)))
    assert expected.any()
    close(bonuses_while_learning(text_reward(copied, **options_of(name))), expected)


@pytest.mark.parametrize(("name", "changes"), [("motif", {}), ("llm_judge", {}), *LEARNING])
def test_overriding_score_changes_the_bonus_and_not_what_is_learnt(name, changes):
    class Tripled(find_method(name)[1]):
        def score(self, batch, memo):
            return 3 * super().score(batch, memo)

    parent, child = (text_reward(x, **options_of(name, changes)) for x in (name, Tripled))
    expected = bonuses_while_learning(parent)
    assert expected.any()
    close(bonuses_while_learning(child), 3 * expected)
    for own, parents in zip(child.method.parameters(), parent.method.parameters(), strict=True):
        assert torch.equal(own, parents)


def test_the_guide_names_every_part_and_its_method_works():
    section = GUIDE.read_text().partition("## Writing your own")[2]
    assert [name for name in parts.__all__ if f"`{name}`" not in section] == []
    namespace = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], namespace)
    model = Scripted(lambda caption: 2.0 if "key" in caption else -2.0)
    reward = text_reward(namespace["Surprising"], model=model)
    close(reward.compute(told(["a key", "", "a wall", "a key"]))[:, 0], [1, 0, 0, 0.5])
    check_reward(namespace["Surprising"], model=Scripted(len, name="lengths"))


def test_an_embedder_takes_the_path_of_its_cache_or_the_shared_one(tmp_path, monkeypatch):
    texts, caches = ["red key", "door", "red key"], (tmp_path / "own.sqlite", None)
    expected = WordCounts().encode(texts, normalize_embeddings=True)
    for cache in caches:
        close(torch.from_numpy(parts.Embedder("words", cache)(texts)), expected)
    monkeypatch.delattr("wanderlust.intrinsic.language.models.embeddings._pretrained")
    for cache in caches:
        close(torch.from_numpy(parts.Embedder("words", cache)(texts)), expected)
    assert caches[0].is_file()
