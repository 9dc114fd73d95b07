"""A forest plot: estimates with their intervals, one under another on a shared axis."""

import json
import math
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.views.components.axes import Axis, linear_axis
from metrics_core.views.evidence.names import breadth, fitted
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_LABELS, _PLOT, _MARGIN = 182, 200, 18
_DIGIT = 5.7
_ROW, _HEADING, _TOP, _FOOT = 33, 22, 6, 40
_LABEL_LETTERS, _HEADING_LETTERS = 27, 58
_MOST_TICK_LETTERS = 26


class Row(NamedTuple):
    """A `heading` stands above the row. `hollow` marks an estimate not shown to differ."""

    label: str
    text: str
    value: float | None
    bounds: tuple[float, float] | None
    heading: str = ""
    hollow: bool = False


def forest(
    rows: Sequence[Row], t: Translator, *, title: str, reference: float | None, description: str
) -> Markup:
    """`title` is the axis's. The `reference` is a line, such as that of no difference."""
    axis = _axis(rows, title, reference)
    start = max(_LABELS, *(round(_MARGIN + _DIGIT * len(row.text)) for row in rows))

    def left(value: float) -> float:
        return round(start + axis.share(value) * _PLOT, 1)

    placed, readings, y = [], [], _TOP
    for row in rows:
        y += _HEADING * bool(row.heading)
        x = None if row.value is None else left(row.value)
        ends = row.bounds and tuple(map(left, row.bounds))
        label, heading = fitted(row.label, _LABEL_LETTERS), fitted(row.heading, _HEADING_LETTERS)
        placed.append((y, heading, label, row.text, x, ends, row.hollow))
        if x is not None:
            readings.append([x, y + 15, f"{row.label}\n{row.text}"])
        y += _ROW
    every = math.ceil(sum(len(text) + 1 for _, text in axis.ticks) / _MOST_TICK_LETTERS)
    zero = next((index for index, (value, _) in enumerate(axis.ticks) if not value), 0)
    return fragment(
        "evidence/forest",
        t,
        size=(start + _PLOT + _MARGIN, y + _FOOT),
        frame=(start, start + _PLOT, _TOP, y),
        ticks=[(left(value), text) for value, text in axis.ticks[zero % every :: every]],
        title=fitted(title, _HEADING_LETTERS),
        is_long=breadth(title) > _LABEL_LETTERS,
        reference=None if reference is None else left(reference),
        rows=placed,
        description=description,
        readings=json.dumps(readings, ensure_ascii=False),
    )


def _axis(rows: Sequence[Row], title: str, reference: float | None) -> Axis:
    shown = [reference, *(end for row in rows for end in (row.value, *(row.bounds or ())))]
    finite = [value for value in shown if value is not None and math.isfinite(value)] or [0.0]
    return linear_axis(title, float(min(finite)), float(max(finite)))
