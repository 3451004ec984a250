"""Tables and numbers give the right value or a clear error, whatever a file holds."""

import contextlib
import csv
import io
import json
import math
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wanderlust.experiments.motif.files import read_captions_file, read_preferences_file
from wanderlust.experiments.report.loading import read_paths
from wanderlust.experiments.report.scores.source import ScoreOptions
from wanderlust.experiments.tables.columns import Row
from wanderlust.experiments.tables.decimals import parse_number, read_numbers
from wanderlust.experiments.tables.spreadsheets import read_table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

often = settings(max_examples=100)
cells = st.text('ab é中😀,;\t|"\n#=', min_size=1, max_size=6).map(lambda text: f"x{text}x")
amounts = st.integers(-(10**9), 10**9).flatmap(
    lambda digits: st.integers(0, 4).map(lambda places: Decimal(digits).scaleb(-places))
)
WORDS = ["method", "task", "seed", "step", "score", "A", "0", "1", "mean", "results", "tasks", ""]
PIECES = [
    *WORDS,
    ",",
    ",",
    ";",
    "\n",
    "\n",
    "\r",
    '"',
    "1,5",
    "nan",
    "5k",
    "sep=",
    " - ",
    "\0",
    "é",
]
STARTS = [
    *("", "method,task,seed,step,score\n", "caption,count\n", "first,second,preferred\n"),
    *('#{"t_start": 1}\nr,l,t\n', "Step,A - x,A - x__MIN\n"),
]
json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from([*WORDS, 0, 10**400]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*WORDS, "columns", "data"]), inner, max_size=4)
    ),
    max_leaves=10,
)
options = st.sampled_from([{}, {"method": "M"}, {"tasks": ["T"]}, {"method": "M", "tasks": ["T"]}])


def written(amount, decimal, grouping):
    return f"{amount:,f}".translate({ord("."): decimal, ord(","): grouping})


def read_or_refuse(read, path):
    """A refusal must be ours, which name the file, and no library's."""
    try:
        return read(path)
    except ValueError as error:
        assert path.name in str(error)


def check_scores(path, options):
    found = read_or_refuse(lambda x: read_paths(x, ScoreOptions(**options))[1], path)
    for row in found or ():
        assert row.method and row.task and row.seed
        assert row.score is None or math.isfinite(row.score)


@often
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_float_comes_back_exactly(number):
    assert parse_number(repr(number)) == number
    assert parse_number(repr(number).replace(".", ","), ",") == number


@often
@given(st.text("0123456789.,eE+-% '_\u2212\u0663", max_size=8))
def test_any_text_is_a_finite_number_or_none_and_agrees_with_float(text):
    number = parse_number(text)
    assert number is None or math.isfinite(number)
    with contextlib.suppress(ValueError):
        assert number in (None, float(text))


@often
@given(
    st.lists(amounts, min_size=1, max_size=4), st.sampled_from([".,", ",.", ", ", ".'", ",", "."])
)
def test_a_column_is_read_right_or_called_ambiguous(column, marks):
    texts = [written(amount, marks[0], marks[1:]) for amount in column]
    rows = [Row(line, {"x": text}, ";") for line, text in enumerate(texts)]
    expected = [float(amount) for amount in column]
    assert read_numbers("t.csv", rows, "x", marks[0]) == expected
    try:
        assert read_numbers("t.csv", rows, "x") == expected
    except ValueError as error:
        assert "may mean" in str(error)


@often
@given(
    st.lists(st.tuples(cells, cells), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
)
def test_what_the_csv_module_writes_comes_back(
    tmp_path, rows, separator, ending, quoting, encoding
):
    writer = csv.writer(
        text := io.StringIO(), delimiter=separator, lineterminator=ending, quoting=quoting
    )
    writer.writerows([("first", "second"), *rows])
    (tmp_path / "t.csv").write_bytes(text.getvalue().encode(encoding))
    found = read_table(tmp_path / "t.csv", {"first": (), "second": ()})
    assert [tuple(row.cells.values()) for row in found] == rows


@often
@given(
    st.sampled_from(STARTS),
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.binary(max_size=2),
    options,
)
def test_any_table_is_read_or_refused(tmp_path, start, text, damage, options):
    (path := tmp_path / "t.csv").write_bytes((start + text).encode() + damage)
    check_scores(path, options)
    read_or_refuse(read_captions_file, path)
    read_or_refuse(read_preferences_file, path)


@often
@given(json_values, st.sampled_from(["t.json", "t.jsonl"]), options)
def test_any_json_is_read_or_refused(tmp_path, value, name, options):
    (tmp_path / name).write_text(json.dumps(value))
    check_scores(tmp_path / name, options)


@often
@given(st.sampled_from([np.save, np.savez, np.savez_compressed]), st.data())
def test_any_damage_to_arrays_is_read_or_refused(tmp_path, save, data):
    save(stream := io.BytesIO(), np.ones((2, 2)))
    content = bytearray(stream.getvalue())
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    (tmp_path / "t.npz").write_bytes(content)
    check_scores(tmp_path / "t.npz", {"method": "M"})
