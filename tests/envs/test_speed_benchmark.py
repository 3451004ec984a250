import re

from wanderlust.benchmarks.speed import grid


def test_benchmark_prints_a_row_of_figures_per_task(capsys):
    grid.main(["MiniGrid-Empty-5x5-v0", "--num-envs", "8", "--seconds", "0"])
    rows = re.findall(r"(\S+) (steps|levels) +[\d,]+ \([\d,]+\) +[\d,]+", capsys.readouterr().out)
    assert rows == [("Empty-5x5-v0", "steps"), ("MultiRoom-N12-S10-v0", "levels")]
