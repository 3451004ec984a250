"""A leaderboard's files harm neither their readers nor their neighbours."""

import base64
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from support.command_line import CHECKOUT, read_rows
from wanderlust.experiments.report.build import leaderboard, read_paths
from wanderlust.experiments.report.output import write_files

NAMES = [
    "=cmd|' /C calc'!A0",
    "<script>x</script>",
    r"_$\oops{$ 5% & #^~",
    "[/b] *a* `b` --\x1b[2J",
]


class Texts(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.texts, self.tags = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_names_stay_text(tmp_path, capsys):
    rows = "".join(f"{name},{NAMES[2]},{seed},{seed}\n" for name in NAMES for seed in (0, 1))
    (tmp_path / "scores.csv").write_text(f"method,task,seed,score\n{rows}")
    leaderboard([tmp_path / "scores.csv"], out := tmp_path / "out")
    names = {name.replace("\x1b", " ") for name in NAMES}
    terminal = capsys.readouterr().out
    assert "\x1b[2J" not in terminal and all(name in terminal for name in names)

    page = (out / "index.html").read_text()
    assert names <= set(Texts(page).texts) and Texts(page).tags.count("script") == 1
    for image in re.findall('base64,([^"]+)', page):
        assert names <= set(ElementTree.fromstring(base64.b64decode(image)).itertext())
    assert f"'{NAMES[0]}" in {row["method"] for row in read_rows(out / "ranking.csv")}
    assert {score.method for score in read_paths([out / "scores.csv"])[1]} == names
    text = (out / "leaderboard.md").read_text()
    assert r"| =cmd\|' /C" in text and r"\<script\>" in text and r"\[/b\] \*a\* \`b\`" in text
    escaped = r"\_\$\textbackslash{}oops\{\$ 5\% \& \#\textasciicircum{}\textasciitilde{}"
    assert escaped in (out / "leaderboard.tex").read_text()
    if shutil.which("pdflatex"):
        paper = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
        (out / "paper.tex").write_text(paper + r"\input{leaderboard}\end{document}")
        subprocess.run(["pdflatex", "-halt-on-error", "paper"], cwd=out, check=True, input=b"")


def test_only_an_earlier_leaderboards_own_files_are_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write_files(tmp_path, {"a": b"1", "stale": b"1", "edited": b"1"})
    (tmp_path / "edited").write_text("mine")
    for name in ("notes.txt", "edited"):
        with pytest.raises(ValueError, match=f"holds {name}, which this command did not write"):
            write_files(tmp_path, {"a": b"2", name: b"2"})
    assert (tmp_path / "a").read_text() == "1"
    write_files(tmp_path, {"a": b"2"})
    left = {path.name: path.read_text() for path in tmp_path.glob("[!.]*")}
    assert left == {"a": "2", "edited": "mine", "notes.txt": "mine"}


def test_a_leaderboards_folder_of_version_1_is_still_known_as_ours(tmp_path):
    out = shutil.copytree(CHECKOUT / "tests/data/board_v1", tmp_path / "board")
    write_files(out, {"ranking.csv": b"new"})
    assert (out / "ranking.csv").read_bytes() == b"new" and not (out / "flags.csv").exists()
