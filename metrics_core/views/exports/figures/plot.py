"""A chart laid out for print: a frame with ticks and no grid, and room for every word."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from metrics_core.views.components import Axis, Chart, Drawing, Mark
from metrics_core.views.components.axes import Tick
from metrics_core.views.components.figure import line_marks, path_mark
from metrics_core.views.exports.figures.geometry import Rectangle, moved
from metrics_core.views.exports.options import Texts
from metrics_core.views.text_width import em_width, wrapped

TYPE, LINE, TICK = 11, 14, 4
TITLE_TYPE = 11.5
_PLAIN_NUMBER = re.compile(r"−?\d+(?:\.(\d+))?")
# What the page draws to guide the eye, and a journal leaves out.
_FOR_THE_PAGE = ("area", "note guide")


class Panel(NamedTuple):
    """A drawing's place in the file. `box` is its plot, if a legend may stand inside that."""

    frame: Sequence[Mark]
    marks: Sequence[Mark]
    foot: float
    box: Rectangle | None = None


def printed_chart(chart: Chart, texts: Texts) -> Chart:
    return chart._replace(
        x=printed_axis(chart.x, texts("x", chart.x.title), texts),
        y=printed_axis(chart.y, texts("y", chart.y.title), texts),
    )


def printed_axis(axis: Axis, title: str, texts: Texts) -> Axis:
    """The axis with equally many decimals at each tick, or with the names of its categories."""
    numbers = [_PLAIN_NUMBER.fullmatch(text) for _, text in axis.ticks]
    if all(numbers) and not axis.logarithmic and all(map(_is_own_value, axis.ticks)):
        decimals = max((len(number[1] or "") for number in numbers if number), default=0)
        ticks = [(at, f"{at + 0:.{decimals}f}".replace("-", "−")) for at, _ in axis.ticks]
    else:
        ticks = [(at, texts("name", text) if _is_name(text) else text) for at, text in axis.ticks]
    return axis._replace(title=title, ticks=ticks)


def margins(charts: Sequence[Chart], width: float) -> tuple[float, float]:
    """The left and the right of the plots, which line up."""
    ticks = max(
        (em_width(line) for chart in charts for _, line in _side_ticks(chart, width)), default=0
    )
    ends = [
        min(em_width(text) * TYPE / 2, width / 8)
        for chart in charts
        for value, text in chart.x.ticks
        if chart.x.share(value) > 0.9
    ]
    right, lines = width - max([4, *ends]), 0
    # A title that takes another line narrows the plot, and so has less room again.
    while True:
        left = LINE * lines + 6 + ticks * TYPE + TICK + 3
        needed = max(
            len(wrapped(chart.y.title, _height(chart, right - left, place) / TITLE_TYPE))
            for place, chart in enumerate(charts)
        )
        if needed <= lines or left > width / 2:
            return left, right
        lines += 1


def plot_panel(
    layers: Sequence[Drawing], chart: Chart, box: Rectangle, width: float, texts: Texts
) -> Panel:
    """The marks of a drawing and its overlay in this box. `chart` has the printed axes."""
    source = layers[0].source
    assert isinstance(source, Chart)
    old, page_frame = Rectangle(*source.plot_box), list(source.frame())
    marks = [
        _reworded(moved(mark, old, box), texts)
        for layer in layers
        for mark in layer.marks
        if mark.style not in _FOR_THE_PAGE and mark not in page_frame
    ]
    left, top, right, foot = box
    outline = path_mark(f"M{left:g} {top:g}H{right:g}V{foot:g}H{left:g}Z", "axis")
    under, bottom = foot_axis(chart.x, box, width)
    return Panel([outline, *_side_axis(chart, box, width), *under], marks, bottom, box)


def headroom(drawing: Drawing) -> float:
    """The room above the plot for labels that stand on its upper edge."""
    assert isinstance(drawing.source, Chart)
    top = Rectangle(*drawing.source.plot_box).top
    heights = (mark.attributes.get("y") for mark in drawing.marks if mark.tag == "text")
    return 8 * any(isinstance(y, float) and y < top for y in heights)


def plot_box(chart: Chart, sides: tuple[float, float], top: float, place: int) -> Rectangle:
    left, right = (round(side, 1) for side in sides)
    return Rectangle(left, top, right, round(top + _height(chart, right - left, place), 1))


def foot_axis(axis: Axis, box: Rectangle, width: float) -> tuple[list[Mark], float]:
    """The ticks and the title under a plot, and where they end."""
    places = [round(box.left + axis.share(value) * box.width, 2) for value, _ in axis.ticks]
    slot = min((abs(b - a) for a, b in pairwise(places)), default=box.width)
    numbers = [em_width(text) * TYPE + 2 for _, text in axis.ticks if not _is_name(text)]
    marks, most, last = [], 0, -width
    for x, (_, text) in sorted(zip(places, axis.ticks, strict=True)):
        marks.append(path_mark(f"M{x:g} {box.foot:g}v{TICK}", "axis"))
        if _is_name(text):
            room = min(max(slot - 4, 4 * TYPE), 2 * (width - x), 2 * x)
            lines = wrapped(text, room / TYPE)
        elif x - last < max(numbers):
            continue  # A number that would touch its neighbour goes without saying.
        else:
            lines = [text]
        marks += line_marks(x, box.foot + TICK + TYPE + 1, lines, LINE, "file-text", "middle")
        most, last = max(most, len(lines)), x
    middle, y = (box.left + box.right) / 2, box.foot + TICK + most * LINE
    lines = wrapped(axis.title, 2 * min(middle, width - middle) / TITLE_TYPE)
    marks += line_marks(middle, y + LINE + 1, lines, LINE, "title", "middle")
    return marks, y + len(lines) * LINE + 5


def _side_axis(chart: Chart, box: Rectangle, width: float) -> Iterator[Mark]:
    for value, text in chart.y.ticks:
        y, lines = round(box.foot - chart.y.share(value) * box.height, 2), _side_lines(text, width)
        yield path_mark(f"M{box.left:g} {y:g}h-{TICK}", "axis")
        first = y + 4 - (len(lines) - 1) * LINE / 2
        yield from line_marks(box.left - TICK - 3, first, lines, LINE, "file-text", "end")
    lines = wrapped(chart.y.title, box.height / TITLE_TYPE)
    turned = {"transform": f"translate(0 {(box.top + box.foot) / 2:g}) rotate(-90)"}
    yield Mark("g", "", turned, "", line_marks(0, TYPE, lines, LINE, "title", "middle"))


def _side_ticks(chart: Chart, width: float) -> list[Tick]:
    return [(at, line) for at, text in chart.y.ticks for line in _side_lines(text, width)]


def _side_lines(text: str, width: float) -> list[str]:
    return wrapped(text, width / 4 / TYPE) if _is_name(text) else [text]


def _height(chart: Chart, width: float, place: int) -> float:
    """The first plot is square. One under it, such as a histogram, keeps its shape."""
    page = Rectangle(*chart.plot_box)
    return width * page.height / page.width if place else width


def _reworded(mark: Mark, texts: Texts) -> Mark:
    return mark._replace(text=texts("label", mark.text)) if _is_name(mark.text) else mark


def _is_name(text: str) -> bool:
    return bool(text) and not re.fullmatch(r"[-−+\d.,]+(e-?\d+|[%kMG])?", text)


def _is_own_value(tick: Tick) -> bool:
    """Whether a tick shows its own place, and no offset or rank."""
    return float(tick[1].replace("−", "-")) == tick[0]
