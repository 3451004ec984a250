"""YAML files and overrides as people write them: the right value, or an error with the cause."""

from pathlib import Path
from unittest import mock

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from support.command_line import wanderlust, working_in, write
from wanderlust.experiments import train
from wanderlust.experiments.config.grammar import DATASET_KEYS, as_override
from wanderlust.experiments.config.overrides import (
    expand_sweeps,
    load_config,
    plain_values,
    search_path,
)
from wanderlust.experiments.config.settings import RunSettings

HEADER = "# @package _global_\n"
ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25))
MERGE_BOMB = ALIAS_BOMB.replace("[x]", "{x: 1}").replace("[*", "{<<: [*").replace("]\n", "]}\n")
NINE_KEYS = "".join(f"    k{n + 1}: '" + f"${{.k{n}}}" * 9 + "'\n" for n in range(12))


@pytest.fixture(autouse=True)
def workplace(tmp_path):
    """A run ends once its settings are checked."""
    checking = mock.patch("wanderlust.cli.train.train", lambda x, _: RunSettings.from_config(x))
    with working_in(tmp_path), checking:
        yield


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mine.yaml", f"---\n{HEADER}seed: 3\n...\n"),
        ("mine.yaml", f"%YAML 1.1\n--- {HEADER}seed: 3"),
        ("mine.yaml", f"# {'A long note. ' * 50}\n\n{HEADER}seed: 3"),
        ("mine.yaml", f"\ufeff{HEADER}seed: 3".replace("\n", "\r\n")),
        ("mine.yml", f"{HEADER}threads: &three 3\nseed: *three"),
    ],
)
def test_a_recipe_is_read_however_it_was_saved(name, text):
    write(f"conf/recipe/{name}", text)
    assert load_config("train", [search_path("conf"), "recipe=mine"])["seed"] == 3


BAD_FILES = {
    "mine.yaml, line 3: YAML does not take a tab": f"{HEADER}agent:\n\tlr: 0.001",
    "mine.yaml, line 3: while constructing a mapping, found duplicate": f"{HEADER}seed: 1\nseed: 2",
    "mine.yaml, line 2: mapping values are not allowed": f"{HEADER}run_dir: a: b",
    "mine.yaml, line 3: while scanning a simple key": f"{HEADER}gif: false\nseed:3\n\nthreads: 1",
    "Expected lines of KEY: VALUE, not 'seed=3'": f"{HEADER}seed=3",
    "must begin with `# @package _global_`": "seed: 3",
    "saved as UTF-8": f"{HEADER}seed: 3".encode("utf-16"),
    "in a circle": f"{HEADER}defaults: [other]",
    "mine.yaml is nested too deeply": f"{HEADER}seed: {'[' * 500}{']' * 500}",
    "nested at most 32": f"{HEADER}seed: &own [*own]",
    "at most 100,000 values": HEADER + ALIAS_BOMB,
    "with its aliases filled in": HEADER + MERGE_BOMB,
    "interpolations": f"{HEADER}env:\n  kwargs:\n    k0: x\n{NINE_KEYS}",
    "at most 256,000 bytes": f"{HEADER}imports: [{'a,' * 200_000}]",
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_mistake_in_a_file_is_named(message, capsys):
    write("conf/recipe/other.yaml", f"{HEADER}defaults: [mine]")
    text = BAD_FILES[message]
    Path("conf/recipe/mine.yaml").write_bytes(text.encode() if isinstance(text, str) else text)
    assert wanderlust("train", "-cd", "conf", "recipe=mine") == 2
    assert message in capsys.readouterr().err


BAD_ARGUMENTS = {
    "reward.keys must be nested at most 32": [f"reward.keys={'[' * 500}{']' * 500}"],
    "seed must be nested": [f"seed={'${' * 500}a{'}' * 500}"],
    "must be nested at most 32": [f"reward{'.a' * 500}=1"],
    "at most 10,000 values on the command line": [f"reward.keys=[{'1,' * 20_000}1]"],
    "256,000 characters": [f"reward.prompt={'word ' * 100_000}"],
    "must have at most 10,000 values": ["-m", "seed=shuffle(range(1000000000000))"],
    "reward=hire": ["reward=[rnd,e3b]"],
    "--hydra-help": ["--multi-run"],
}


@pytest.mark.parametrize("message", BAD_ARGUMENTS)
def test_a_huge_or_mistaken_override_is_refused(message, capsys):
    assert wanderlust("train", *BAD_ARGUMENTS[message]) == 2
    assert message in capsys.readouterr().err


def test_endless_settings_from_python_are_refused():
    members = []
    members.append({"name": "hire", "members": members})
    with pytest.raises(ValueError, match="32 deep"):
        train(reward=members[0])


TEXT = st.text(st.sampled_from("aé1e.-_ ,:[]'\"\\=(){}$#\n\t"))
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXT
KEYS = st.text(st.sampled_from("a_ :,[")).map("k{}k".format)
VALUES = st.recursive(
    SCALARS, lambda x: st.lists(x, max_size=3) | st.dictionaries(KEYS, x), max_leaves=6
)


@settings(max_examples=50)
@given(VALUES.filter(lambda value: "${" not in repr(value)))
def test_a_value_that_is_written_as_an_override_is_read_back(value):
    line = f"key={as_override(value, keep_floats=True)}"
    assert plain_values([line]) == {"key": value} and expand_sweeps([line]) == [[line]]


@settings(max_examples=50)
@given(TEXT)
def test_a_path_needs_no_quotes(text):
    path = f"runs/{text}"
    assert plain_values([f"run_dir={path}"]) == {"run_dir": path}


@given(st.lists(st.lists(st.integers(), min_size=2, max_size=3), min_size=2, max_size=2))
def test_a_sweep_is_every_combination(values):
    lines = [f"{key}={','.join(map(str, x))}" for key, x in zip("ab", values, strict=True)]
    assert expand_sweeps(lines) == [[f"a={a}", f"b={b}"] for a in values[0] for b in values[1]]


PREFIXES = st.sampled_from(["", "", "", "+", "++", "~"])
SETTINGS = """env env.id env.kwargs env.kwargs.a agent agent.name reward reward.name reward.members
    reward.members.5 reward.model recipe preset logger logger.wandb imports seed eval run_dir
    env@agent hydra hydra.searchpath hydra.mode hydra/launcher"""
WORDS = """null 1 -1.5 nan true gym rnd [] {} [1] [[a]] [gym,rnd] {a:1} {1:2} {name:[a]} ${seed}
    ${nothing} ${ ??? '' . .. a/b é [ a,b range(2) glob(*) int(a)"""
LINES = st.builds(
    "{}{}={}".format, PREFIXES, st.sampled_from(SETTINGS.split()), st.sampled_from(WORDS.split())
)


@given(st.lists(LINES, min_size=1, max_size=2))
@example(["imports=.."])
@example(["agent=[[a]]"])
def test_any_override_is_taken_or_refused_without_a_traceback(lines):
    assert wanderlust("train", *lines) in (0, 2)


def test_list_has_a_help(capsys):
    assert wanderlust("list", "--help") == 0
    assert capsys.readouterr().out.startswith("Usage: wanderlust list")


def test_motif_takes_a_folder_of_configs():
    write("conf/recipe/mine.yaml", f"{HEADER}seed: 3")
    with mock.patch("wanderlust.cli.motif.MotifFolder") as folder:
        assert wanderlust("motif", "fit", "m", "--config-dir", "conf", "recipe=mine") == 0
    assert folder.call_args.args[1].seed == 3


@pytest.mark.parametrize("key", [*DATASET_KEYS, "collect_from", "baseline"])
def test_a_dataset_or_a_command_takes_any_path(key):
    assert plain_values([f"{key}=données/run (1)"]) == {key: "données/run (1)"}


def test_datasets_are_still_listed_and_swept():
    for text, value in {"[a,b]": ["a", "b"], "{source:a}": {"source": "a"}}.items():
        assert plain_values([f"agent.dataset={text}"]) == {"agent.dataset": value}
    assert expand_sweeps(["agent.dataset=a,b"]) == [["agent.dataset=a"], ["agent.dataset=b"]]
