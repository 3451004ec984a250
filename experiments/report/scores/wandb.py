"""The CSV that Weights & Biases exports from a chart: a step, and "RUN - METRIC" for each line."""

import csv
from collections import Counter

from ....core.options import unknown
from ...tables.columns import Columns, Row
from ...tables.spreadsheets import SEPARATORS, rows_in
from ..records import OutsideScore
from .source import Source
from .table import Curve, final_scores

BANDS = ("__MIN", "__MAX")


def chart_headers(first_line: str) -> list[str] | None:
    """The headers, if this line begins a chart's export."""
    if " - " not in first_line:
        return None
    try:
        headers = max((next(csv.reader([first_line], delimiter=x)) for x in SEPARATORS), key=len)
    except csv.Error:
        return None  # the reader of plain tables says what is wrong
    is_chart = len(headers) > 1 and all(" - " in header for header in headers[1:])
    has_marks = headers[0].strip() == "Step" or any(x.strip().endswith(BANDS) for x in headers)
    return [header.strip() for header in headers] if is_chart and has_marks else None


def chart_scores(source: Source, lines: list[str], headers: list[str]) -> list[OutsideScore]:
    """Each line's last value. Unless an option names the method, the line's name does."""
    runs = _runs(source, headers)
    chosen = {"step": 0} | {str(position): position for position in runs}
    rows = rows_in(source.path, lines, Columns({"step": ()}, chosen=chosen))
    points: dict[int, list[Row]] = {position: [] for position in runs}
    for row in rows:
        for position, curve in points.items():
            if (score := row.cells[str(position)]) or not curve:
                curve.append(
                    Row(row.line, {"step": row.cells["step"], "score": score}, row.separator)
                )
    uses = Counter(runs.values())
    curves: list[Curve] = []
    for position, name in runs.items():
        seed = name if uses[name] == 1 else f"{name}, column {position + 1}"
        if points[position]:
            curves.append(({"method": name, "seed": seed} | source.names(name), points[position]))
    return final_scores(source, curves)


def _runs(source: Source, headers: list[str]) -> dict[int, str]:
    """The name of the run in each column that holds the wanted metric."""
    by_metric: dict[str, dict[int, str]] = {}
    for position, header in enumerate(headers[1:], 1):
        run, _, metric = header.rpartition(" - ")
        if not metric.endswith(BANDS) and metric != "_step":
            by_metric.setdefault(metric, {})[position] = run
    if (wanted := source.options.columns.get("score")) is not None:
        if wanted not in by_metric:
            raise unknown(f"metric in {source.path}:", wanted, by_metric)
        return by_metric[wanted]
    if len(by_metric) != 1:
        raise ValueError(
            f"{source.path} holds {len(by_metric)} metrics: {', '.join(map(repr, by_metric))}. "
            "Choose one with --column score=METRIC."
        )
    return next(iter(by_metric.values()))
