"""A forest plot: estimates with their intervals, one under another on a shared axis."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics_core.views.components.axes import Axis, Tick, finite_range, linear_axis
from metrics_core.views.components.figure import (
    Drawing,
    Mark,
    line_marks,
    path_mark,
    pointer_json,
    text_mark,
)
from metrics_core.views.text_width import em_width, wrapped

_LABELS, _PLOT, _MARGIN = 182, 200, 18
_DIGIT = 5.7
_LINE, _TOP = 13, 6
# The sizes of the type, with an allowance for bold.
_LABEL_EM = 11.5
_MOST_TICK_LETTERS = 26


class Estimate(NamedTuple):
    """One row of the plot. It is `hollow` if not shown to differ."""

    label: str
    text: str
    value: float | None
    bounds: tuple[float, float] | None
    hollow: bool = False


class Forest(NamedTuple):
    """What a forest plot shows. The `reference` is a line, such as that of no difference."""

    rows: Sequence[Estimate]
    axis: Axis
    reference: float | None

    def left(self, value: float, start: float, width: float) -> float:
        """Where a value lies in a plot that starts here and is this wide."""
        share = value > 0 if math.isinf(value) else self.axis.share(value)
        return round(start + share * width, 1)

    def marks(self, row: Estimate, start: float, width: float, y: float) -> Iterator[Mark]:
        """A row's interval and its estimate, at this height."""
        if bounds := row.bounds:
            low, high = (self.left(end, start, width) for end in bounds)
            # An open end is an arrow at the plot's edge.
            first = f"M{low + 5:g} {y - 4:g}l-5 4l5 4m-5 -4" if math.isinf(bounds[0]) else ""
            last = "m-5 -4l5 4l-5 4" if math.isinf(bounds[1]) else "m0 -4v8"
            first = first or f"M{low:g} {y - 4:g}v8m0 -4"
            yield path_mark(f"{first}H{high:g}{last}", "span")
        if row.value is not None:
            place = {"cx": self.left(row.value, start, width), "cy": y, "r": 4}
            yield Mark("circle", "estimate hollow" if row.hollow else "estimate", place)

    def ticks(self, letters: float) -> Sequence[Tick]:
        """As many ticks as this many letters have room for. Zero is always among them."""
        ticks = self.axis.ticks
        every = math.ceil(sum(len(text) + 1 for _, text in ticks) / letters)
        zero = next((index for index, (value, _) in enumerate(ticks) if not value), 0)
        return ticks[zero % every :: every]


def forest(
    rows: Sequence[Estimate], title: str, reference: float | None, description: str
) -> Drawing:
    """`title` is the axis's. A name that is too long for its line takes further lines."""
    ends = (end for row in rows for end in (row.value, *(row.bounds or ())))
    plot = Forest(rows, linear_axis(title, *finite_range([reference, *ends])), reference)
    start = max(_LABELS, *(round(_MARGIN + _DIGIT * len(row.text)) for row in rows))
    width = start + _PLOT + _MARGIN
    marks, readings, y = [], [], _TOP
    for row in rows:
        lines = wrapped(row.label, (start - 10) / _LABEL_EM)
        marks += line_marks(4, y + _LINE, lines, _LINE, "title")
        marks.append(text_mark(4, y + _LINE * (len(lines) + 1), row.text))
        height = 7 + _LINE * (max(len(lines), 1) + 1)
        middle = y + height // 2 - 1
        marks += plot.marks(row, start, _PLOT, middle)
        if row.value is not None:
            readings.append(
                [plot.left(row.value, start, _PLOT), middle, f"{row.label}\n{row.text}"]
            )
        y += height
    frame = []
    for value, text in plot.ticks(_MOST_TICK_LETTERS):
        left = plot.left(value, start, _PLOT)
        frame.append(path_mark(f"M{left} {_TOP}V{y}", "grid"))
        frame.append(text_mark(left, y + 15, text, anchor="middle"))
    is_long = em_width(title) * _LABEL_EM > _PLOT
    x, anchor = (start + _PLOT, "end") if is_long else (start + _PLOT / 2, "middle")
    lines = wrapped(title, (start + _PLOT - 4) / _LABEL_EM)
    frame.append(path_mark(f"M{start} {y}h{_PLOT}", "axis"))
    frame += line_marks(x, y + 33, lines, _LINE, "title", anchor)
    if reference is not None:
        frame.append(path_mark(f"M{plot.left(reference, start, _PLOT)} {_TOP}V{y}", "reference"))
    foot, pointed = y + 27 + _LINE * max(len(lines), 1), pointer_json(readings)
    return Drawing(frame + marks, width, foot, "chart forest", description, pointed, source=plot)
