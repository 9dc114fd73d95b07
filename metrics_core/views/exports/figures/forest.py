"""A forest plot laid out for print: names, then the plot, then each estimate in figures."""

from metrics_core.views.components import Mark
from metrics_core.views.components.figure import line_marks, path_mark, text_mark
from metrics_core.views.components.forest import Forest
from metrics_core.views.exports.figures.geometry import Rectangle
from metrics_core.views.exports.figures.plot import (
    LINE,
    TYPE,
    Panel,
    foot_axis,
    printed_axis,
)
from metrics_core.views.exports.options import Texts
from metrics_core.views.exports.typography import journal_numbers
from metrics_core.views.text_width import em_width, wrapped
from metrics_core.views.translator import Translator

_GAP, _BETWEEN_ROWS = 14, 7
_NARROWEST_PLOT = 120


def forest_panel(
    forest: Forest, heading: str, width: float, top: float, texts: Texts, t: Translator
) -> Panel:
    """`heading` stands over the figures, which go under their names where the file is narrow."""
    axis = printed_axis(forest.axis, texts("x", forest.axis.title), texts)
    names = [texts("name", row.label) for row in forest.rows]
    values = [journal_numbers(row.text, t) for row in forest.rows]
    names_room = min(TYPE * max(map(em_width, names)) + 1, 0.36 * width)
    values_room = min(TYPE * max(map(em_width, [heading, *values])) + 1, 0.6 * width)
    is_narrow = width - names_room - values_room - 2 * _GAP < _NARROWEST_PLOT
    if is_narrow:
        names_room = min(max(names_room, values_room), width / 2)
    left, right = round(names_room + _GAP), round(width - _GAP - values_room * (not is_narrow))
    x, anchor = (0.0, "start") if is_narrow else (width, "end")
    lines = wrapped(heading, (width if is_narrow else values_room) / TYPE)
    marks: list[Mark] = line_marks(x, top + TYPE, lines, LINE, "file-text", anchor)
    start = y = top + len(lines) * LINE + 2
    at = forest.left(forest.reference or 0, left, right - left)
    for row, name, value in zip(forest.rows, names, values, strict=True):
        lines = wrapped(name, names_room / TYPE) + wrapped(value, names_room / TYPE) * is_narrow
        height = max(len(lines), 1) * LINE + _BETWEEN_ROWS
        marks += line_marks(0, y + LINE, lines, LINE, "file-text")
        marks += forest.marks(row, left, right - left, y + height / 2)
        if not is_narrow:
            marks.append(text_mark(width, y + height / 2 + 4, value, "file-text", "end"))
        y += height
    frame, foot = foot_axis(axis, Rectangle(left, top, right, y), width)
    frame.append(path_mark(f"M{left} {y:g}H{right}", "axis"))
    if forest.reference is not None:
        marks.insert(0, path_mark(f"M{at:g} {start:g}V{y:g}", "reference"))
    return Panel(frame, marks, foot)
