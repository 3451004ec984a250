import pytest

from wanderlust.experiments.tables.columns import Row
from wanderlust.experiments.tables.decimals import parse_number, read_numbers
from wanderlust.experiments.tables.spreadsheets import read_table
from wanderlust.experiments.tables.writing import write_table

REQUIRED = {"method": ["algorithm"], "score": ["final score", "result"]}
PLAIN = "method,score\nCafé,1\nRND,2\n"


@pytest.fixture
def read(tmp_path):
    def read(content, required=REQUIRED, optional=None, name="t.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, required, optional or {})

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.replace(",", separator) for separator in ",;\t|"),
        *(PLAIN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", ",,\n", "\n,\n")),
        *(PLAIN.encode(x) for x in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        "sep=:\n" + PLAIN.replace(",", ":"),
        'Our "best; method, so far\n\n' + PLAIN,
        ' Final_Score ;"ALGORITHM";note\n1;Café;a, b\n2; "RND" \n',
        ",method,score,result\n0,Café,1,x\n1,RND,2,y",
        "method,score\nCafé,1\n# a comment\n\ufeffmethod,score\nRND,2\n",
        "| method | score |\n|---|---:|\n| Café | 1 |\n| RND | 2 |\n",
    ],
)
@pytest.mark.filterwarnings("ignore:.*read as windows-1252")
def test_every_way_of_saving_gives_the_same_cells(read, content):
    expected = [{"method": "Café", "score": "1"}, {"method": "RND", "score": "2"}]
    assert [row.cells for row in read(content)] == expected


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.filterwarnings("error")
def test_short_and_symbolic_unicode_is_never_taken_for_another_encoding(read, encoding, mark):
    for name in ("\u22122", "\u00d72", "½", "中文", "😀", "#$%^&*"):
        (row,) = read(f"{mark}method,score\n{name},1\n".encode(encoding))
        assert row.cells["method"] == name


def test_text_that_is_not_utf_8_is_never_read_silently(read):
    with pytest.warns(UserWarning, match="t.csv is not valid UTF-8.*windows-1252"):
        assert read("method,score\n“€ ²”,1".encode("cp1252"))[0].cells["method"] == "“€ ²”"
    with pytest.warns(UserWarning, match="t.csv is not valid UTF-8"):
        read(PLAIN.encode() + b"\xe9,3")


def test_lines_count_titles_and_breaks_inside_cells(read):
    rows = read('Title\nmethod,score,seed\n"a\r\nb",1,7\n\nc,2\n', optional={"seed": [], "x": []})
    assert [(row.line, row.cells) for row in rows] == [
        (3, {"method": "a\nb", "score": "1", "seed": "7"}),
        (6, {"method": "c", "score": "2", "seed": ""}),
    ]


def test_a_single_column_keeps_commas_and_quotes(read):
    text = 'Caption\nYou see a key, a door; a "box"\n"one, ""two""\n\nthree"\n"Hi", he says\n"x"\n'
    assert [(row.line, row.cells["caption"]) for row in read(text, {"caption": []})] == [
        (2, 'You see a key, a door; a "box"'),
        (3, 'one, "two"\n\nthree'),
        (6, '"Hi", he says'),
        (7, "x"),
    ]


def test_guarded_text_comes_back_as_it_was(tmp_path):
    names = ["=1+1", "-x", "@a", "'=b", "'quoted'", "a,b"]
    write_table([{"method": name, "score": -1.0} for name in names], tmp_path / "t.csv")
    assert "\n'=1+1,-1\n" in (tmp_path / "t.csv").read_text()
    assert [row.cells["method"] for row in read_table(tmp_path / "t.csv", REQUIRED)] == names


def test_json_lines(read):
    text = '{"Algorithm": " a\u2028b ", "score": 1.5}\n\n{"method": "c", "Score": null, "seed": 2}'
    rows = read(text, optional={"seed": []}, name="t.JSONL")
    assert [(row.line, row.cells) for row in rows] == [
        (1, {"method": "a\u2028b", "score": "1.5", "seed": ""}),
        (3, {"method": "c", "score": "", "seed": "2"}),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", " \n", "is empty"),
        ("t.csv", "Title\nmethod;points\na;1", "line 2: there is no column 'score'.*'points'"),
        ("t.csv", "method,result,final score\n", "line 1: 'result' and 'final score' could each"),
        ("t.csv", "method,score\na,1\nb,0,5\n", "line 3: .* 2 cells, but this row has 3"),
        ("t.csv", "method,score\na\n", "line 2: .* but this row has 1"),
        ("t.csv", 'method,score\n"a,1\nb,2\n', "line 2: a quote"),
        ("t.csv", b"PK\x03\x04abc", "workbook"),
        ("t.csv", b"abc\0", "not a text file"),
        ("t.jsonl", '{"method": "a", "score": 1}\n{"method"', "line 2: this is not JSON"),
        ("t.jsonl", "[1]", "line 1: each line must hold one JSON object"),
        ("t.jsonl", '{"method": "a"}', "line 1: there is no column 'score'"),
        ("t.jsonl", '{"method": "a", "score": 1, "score": 2}', "could each be the score"),
        ("t.jsonl", '{"method": {}, "score": 1}', "the method must be text or a number"),
    ],
)
def test_broken_files_name_the_line_and_cause(read, name, content, message):
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        read(content, name=name)


def test_size_limit(read, monkeypatch):
    monkeypatch.setattr("wanderlust.experiments.tables.text.MAX_MEGABYTES", 1)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read(PLAIN + "\n" * 2**20)


def numbers(texts, separator=";", decimal=None):
    rows = [Row(line, {"score": text}, separator) for line, text in enumerate(texts, 2)]
    return read_numbers("t.csv", rows, "score", decimal)


def test_a_column_shows_its_decimal_mark():
    assert numbers(["1,234", "0,5", "1.000,5", "\u22122", "50 %"]) == [1.234, 0.5, 1000.5, -2, 0.5]
    assert numbers(["1,234", ".5", "1e3", "2\u00a0500"]) == [1234, 0.5, 1000, 2500]
    assert numbers(["1.234"], separator=",") == [1.234]
    assert numbers(["1.234"], decimal=",") == [1234]


@pytest.mark.parametrize("text", ["1,200", "1.200"])
def test_a_count_shows_its_separator_of_thousands(text):
    assert read_numbers("t.csv", [Row(2, {"count": text}, ";")], "count", whole=True) == [1200]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["7", "1,234"], "line 3: the score '1,234' may mean 1234 or 1.234"),
        (["1.234"], "line 2: the score '1.234' may mean 1.234 or 1234"),
        (["0,5", "0.5"], "line 3: .* does not fit the decimal comma that line 2 has"),
        (["1", "n/a"], "line 3: the score 'n/a' is not a finite number"),
    ],
)
def test_unclear_numbers_are_refused(texts, message):
    with pytest.raises(ValueError, match=message):
        numbers(texts)


@pytest.mark.parametrize("text", ["", ".", "-", "nan", "inf", "1e999", "1_0", "1,23", "1.2.3"])
def test_what_is_no_number(text):
    assert parse_number(text) is None
