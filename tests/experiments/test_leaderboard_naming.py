"""A leaderboard for a paper: the user's labels, order and colours, and nothing hidden."""

import base64
import re

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex

from support.command_line import read_rows, wanderlust
from wanderlust.experiments.config.from_python import build_config
from wanderlust.experiments.report.board import Options, build_board
from wanderlust.experiments.report.build import leaderboard, read_paths
from wanderlust.experiments.report.figures import _figures, method_colours
from wanderlust.experiments.report.naming import Naming
from wanderlust.experiments.run.folder import RunFolder

LABEL = r"=<b>R&D</b> $\oops{$ 5%"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """All score 0, but they explore differently."""
    root = tmp_path_factory.mktemp("runs")
    base = build_config("MiniGrid-DoorKey-8x8-v0", "ppo", "none", {"total_steps": 1000})
    for reward, states in {"none": 10, "icm": 30, "rnd": 20}.items():
        folder = RunFolder(root / reward)
        folder.path.mkdir()
        folder.save_config(base | {"reward": {"name": reward}})
        for share in (0.5, 1):
            logged = {"return": 0, "env/distinct_states": share * states}
            folder.log({"env_steps": 1000 * share, "train_seconds": share, **logged})
        ending = {"env_steps": 1000, "train_seconds": 1, "final_return": 0}
        folder.save_result({**ending, "env_metrics": {"distinct_states": states}})
    return root


def board_of(runs, metric="return", **naming):
    options = Options("", metric, "none", (), (), 10, None, Naming(**naming))
    return build_board(*read_paths(runs), options)


def test_labels_order_and_colours_reach_every_file_as_text(runs, tmp_path):
    flags = ["--label", "rnd", LABEL, "--order", "none", "--order", LABEL, "--color", "rnd", "teal"]
    flags += ["--metric", "env/distinct_states"]
    assert wanderlust("leaderboard", runs, "--out", tmp_path, *flags) == 0
    ranking = [(x["method"], x["rank"], x["iqm"]) for x in read_rows(tmp_path / "ranking.csv")]
    assert ranking == [("none", "3", "10.0"), (f"'{LABEL}", "2", "20.0"), ("icm", "1", "30.0")]
    assert LABEL in (tmp_path / "flags.csv").read_text()

    page, escaped = (tmp_path / "index.html").read_text(), "=&lt;b&gt;R&amp;D&lt;/b&gt;"
    assert f'background: #008080"></i>{escaped}' in page and "<b>R&D" not in page
    images = [base64.b64decode(image).decode() for image in re.findall('base64,([^"]+)', page)]
    assert all(escaped in image for image in images)
    assert sum("#008080" in image for image in images) == 4  # all but the table of improvement

    whole = (tmp_path / "leaderboard.tex").read_text()
    apart = {path.stem: path.read_text() for path in tmp_path.glob("table_*.tex")}
    assert apart.keys() == {"table_ranking", "table_scores", "table_improvement"}
    for text in apart.values():
        assert text.count(r"\begin{table}") == 1 and text.partition("\n\n")[2] in whole
        typeset = re.sub(r"(?m)^%.*", "", text)
        assert r"R\&D" in typeset and r"\oops" not in typeset
    assert "Median of tasks" in whole and "over the tasks' mean scores" in whole


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": {"rdn": "RND"}}, "Did you mean 'rnd'"),
        ({"label": {"rnd": "icm"}}, "Several methods would be called 'icm'"),
        ({"label": {"rnd": " \n"}}, "must be some text"),
        ({"label": ["RND"]}, "must be a mapping"),
        ({"order": "ride"}, "method to order"),
        ({"color": {"ride": "red"}}, "method to colour"),
        ({"color": {"rnd": 'red"><script>'}}, "is no colour"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(options, message, runs, tmp_path):
    with pytest.raises(ValueError, match=message):
        leaderboard(runs, tmp_path, **options)
    assert not any(tmp_path.iterdir())


def test_a_tie_points_to_exploration_and_coinciding_curves_all_show(runs):
    def dots(board, name):
        (axes,) = dict(_figures(board))[name].axes
        marks = [x for x in axes.collections if isinstance(x, PathCollection) and x.zorder > 3]
        return [(x.get_offsets(), set(map(to_hex, x.get_facecolors()))) for x in marks]

    tied, parted = board_of(runs), board_of(runs, "distinct_states")
    assert "All tied" in {x.kind for x in tied.flags} - {x.kind for x in parted.flags}
    ((places, colours),) = dots(tied, "curves_steps")
    assert colours == set(method_colours(tied).values()) and len(colours) == 3
    assert (places[:, 1] == 0).all() and np.diff(places[:, 0]).min() > 500 / 20
    assert dots(tied, "profiles")[0][1] == colours and not dots(parted, "curves_steps")
