"""A forest plot: estimates with their intervals, one under another on a shared axis."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.views.components.axes import Axis, linear_axis
from metrics_core.views.components.figure import Drawing, Mark, path_mark, pointer_json, text_mark
from metrics_core.views.text_width import fitted, text_width

_LABELS, _PLOT, _MARGIN = 182, 200, 18
_DIGIT = 5.7
_ROW, _HEADING, _TOP, _FOOT = 33, 22, 6, 40
_LABEL_LETTERS, _HEADING_LETTERS = 29, 58
_MOST_TICK_LETTERS = 26


class Estimate(NamedTuple):
    """One row of the plot, under its `heading`. It is `hollow` if not shown to differ."""

    label: str
    text: str
    value: float | None
    bounds: tuple[float, float] | None
    heading: str = ""
    hollow: bool = False
    # Hollow only because its verdict is still being computed.
    pending: bool = False


def forest(
    rows: Sequence[Estimate], title: str, reference: float | None, description: str
) -> Drawing:
    """`title` is the axis's. The `reference` is a line, such as that of no difference."""
    axis = _axis(rows, title, reference)
    start = max(_LABELS, *(round(_MARGIN + _DIGIT * len(row.text)) for row in rows))
    width = start + _PLOT + _MARGIN

    def left(value: float) -> float:
        share = value > 0 if math.isinf(value) else axis.share(value)
        return round(start + share * _PLOT, 1)

    marks, readings, y = [], [], _TOP
    for label, text, value, bounds, heading, hollow, _ in rows:
        if heading:
            marks.append(Mark("rect", "band", {"y": y + 1, "width": width, "height": 19}))
            marks.append(text_mark(4, y + 15, fitted(heading, _HEADING_LETTERS), "title heading"))
            y += _HEADING
        marks += [
            text_mark(4, y + 13, fitted(label, _LABEL_LETTERS), "title"),
            text_mark(4, y + 26, text),
        ]
        if bounds:
            low, high = map(left, bounds)
            # An open end is an arrow at the plot's edge.
            first = f"M{low + 5} {y + 11}l-5 4l5 4m-5 -4" if math.isinf(bounds[0]) else ""
            last = "m-5 -4l5 4l-5 4" if math.isinf(bounds[1]) else "m0 -4v8"
            first = first or f"M{low} {y + 11}v8m0 -4"
            marks.append(path_mark(f"{first}H{high}{last}", "span"))
        if value is not None:
            place = {"cx": left(value), "cy": y + 15, "r": 4}
            marks.append(Mark("circle", "estimate hollow" if hollow else "estimate", place))
            readings.append([left(value), y + 15, f"{label}\n{text}"])
        y += _ROW
    every = math.ceil(sum(len(text) + 1 for _, text in axis.ticks) / _MOST_TICK_LETTERS)
    zero = next((index for index, (value, _) in enumerate(axis.ticks) if not value), 0)
    frame = []
    for value, text in axis.ticks[zero % every :: every]:
        frame.append(path_mark(f"M{left(value)} {_TOP}V{y}", "grid"))
        frame.append(text_mark(left(value), y + 15, text, anchor="middle"))
    is_long = text_width(title) > _LABEL_LETTERS
    x, anchor = (start + _PLOT - 12, "end") if is_long else (start + _PLOT / 2, "middle")
    frame.append(path_mark(f"M{start} {y}h{_PLOT}", "axis"))
    frame.append(text_mark(x, y + 33, fitted(title, _HEADING_LETTERS), "title", anchor))
    if reference is not None:
        frame.append(path_mark(f"M{left(reference)} {_TOP}V{y}", "reference"))
    return Drawing(
        frame + marks, width, y + _FOOT, "chart forest", description, pointer_json(readings)
    )


def _axis(rows: Sequence[Estimate], title: str, reference: float | None) -> Axis:
    shown = [reference, *(end for row in rows for end in (row.value, *(row.bounds or ())))]
    finite = [value for value in shown if value is not None and math.isfinite(value)] or [0.0]
    return linear_axis(title, float(min(finite)), float(max(finite)))
