"""A run shows its bonus's health."""

import io

import pytest
from PIL import Image

from support.command_line import read_rows, train
from support.streams import THREE, VECTOR
from wanderlust.experiments.run.display import health_figures, summary
from wanderlust.experiments.run.health import _suggestions
from wanderlust.experiments.run.pictures import draw_curve
from wanderlust.intrinsic import make_reward
from wanderlust.intrinsic.methods import RND


def test_an_unsolved_run_says_what_is_wrong_and_what_to_try(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(RND, "variants", {"tuned": {"lr": 0.003}})
    task = ["env.id=MountainCar-v0", "env.backend=kernel", "env.num_envs=32", "eval.episodes=1"]
    small = ["agent.epochs=1", "agent.hidden=8", "agent.batch_size=4096", "total_steps=6400"]
    result = train(tmp_path, *task, *small, "reward=rnd")
    (row,) = read_rows(tmp_path / "metrics.csv")
    ratio = float(row["health/bonus_to_task"])
    assert ratio == result["health"]["figures"]["bonus_to_task"] and 0.005 < ratio < 0.02

    printed = capsys.readouterr().out
    (progress,) = (line for line in printed.splitlines() if "steps/s  " in line)
    assert f"bonus/task {ratio:.2g}" in progress and progress.endswith("WARNING: bonus too weak")
    assert "Warning:    The bonus is too weak" in printed
    assert "To try:     reward.weight=auto reward.variant=tuned" in printed
    assert health_figures({"health/bonus_to_task": "234.5"}) == ["bonus/task 230"]
    assert "Warning" not in summary(result | {"solved_at_steps": 1}, tmp_path)

    # A run without a bonus has no such columns, nor has one of the first release.
    plain = {name: value for name, value in row.items() if not name.startswith("health/")}
    narrower = Image.open(io.BytesIO(draw_curve([plain], "")))
    with Image.open(tmp_path / "curve.png") as picture:
        assert 2 * picture.width == pytest.approx(3 * narrower.width, abs=2)


@pytest.mark.parametrize(
    ("options", "suggested"),
    [
        ({"weight": "auto"}, ["reward.variant=tuned"]),
        ({"variant": "tuned", "lr": 0.1}, ["reward.weight=auto"]),
        ({"lr": 0.003}, ["reward.weight=auto"]),  # the variant in all but name
    ],
)
def test_nothing_is_suggested_that_the_run_already_had(options, suggested, monkeypatch):
    monkeypatch.setattr(RND, "variants", {"tuned": {"lr": 0.003}})
    assert _suggestions(make_reward("rnd", VECTOR, THREE, **options)) == suggested
