"""Charts: lines, dots and boxes on a shared pair of axes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from metrics_core.views.components.axes import Axis
from metrics_core.views.components.figure import Drawing, Mark, path_mark, pointer_json, text_mark
from metrics_core.views.text_width import em_width

XY = tuple[float, float]
# What the pointer reads near a place on the chart.
PointerReading = tuple[float, float, str]

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 12, 10, 40
# Readings closer together than this, in the chart's own pixels, cannot be pointed at separately.
_READING_GAP = 3
_TITLE_EM = 10.5


class Chart(NamedTuple):
    """Two axes and a size. Its methods turn values in the axes' units into marks."""

    x: Axis
    y: Axis
    width: int = 290
    height: int = 270

    def left(self, value: float) -> float:
        return self._lefts([value])[0]

    def top(self, value: float) -> float:
        return self._tops([value])[0]

    def line(self, points: Iterable[XY | None], style: str = "curve") -> Mark:
        """A line through the points, with a gap at each None."""
        runs = (list(filter(None, run)) for _, run in groupby(points, key=bool))
        return path_mark("".join(self._path(run) for run in runs if run), style)

    def area(self, points: Sequence[XY], style: str = "area") -> Mark:
        """The area between a line and the foot of the chart."""
        foot = [(points[-1][0], self.y.low), (points[0][0], self.y.low)]
        return path_mark(self._path([*points, *foot]) + "Z", style)

    def dots(self, points: Iterable[XY], style: str = "dots") -> Mark:
        """Many dots as one path: the stylesheet's round caps give them their size."""
        places = (f"M{x:g} {y:g}h0" for x, y in dict.fromkeys(self._places(points)))
        return path_mark("".join(places), style)

    def dot(self, point: XY, style: str = "marker", radius: float = 5) -> Mark:
        return Mark(
            "circle", style, {"cx": self.left(point[0]), "cy": self.top(point[1]), "r": radius}
        )

    def boxes(self, corners: Iterable[tuple[XY, XY]], style: str = "bars") -> Mark:
        """Rectangles between opposite corners: bars, or shaded bands."""
        outlines = (
            f"M{self.left(x0):g} {self.top(y0):g}H{self.left(x1):g}V{self.top(y1):g}"
            f"H{self.left(x0):g}Z"
            for (x0, y0), (x1, y1) in corners
        )
        return path_mark("".join(outlines), style)

    def horizontal(self, y: float, style: str = "reference") -> Mark:
        return self.line([(self.x.low, y), (self.x.high, y)], style)

    def vertical(self, x: float, style: str = "reference") -> Mark:
        return self.line([(x, self.y.low), (x, self.y.high)], style)

    def label(
        self, point: XY, text: str, anchor: str = "start", dy: float = -5, style: str = "note"
    ) -> Mark:
        x = self.left(point[0]) + {"start": 5, "middle": 0, "end": -5}[anchor]
        return text_mark(round(x, 1), round(self.top(point[1]) + dy, 1), text, style, anchor)

    def draw(
        self, description: str, marks: Iterable[Mark], readings: Iterable[PointerReading] = ()
    ) -> Drawing:
        """The marks over the grid and the axes. `description` is the text alternative."""
        by_pixel = {}
        for x, y, text in readings:
            left, top = self.left(x), self.top(y)
            by_pixel[left // _READING_GAP, top // _READING_GAP] = [left, top, text]
        every, pointed = [*self.frame(), *marks], pointer_json(by_pixel.values())
        return Drawing(every, self.width, self.height, "chart", description, pointed, source=self)

    def overlay(self, marks: Iterable[Mark]) -> Drawing:
        """A layer for marks that move with the slider, so the chart is not drawn again."""
        return Drawing(list(marks), self.width, self.height, "overlay")

    def marker(self, points: Iterable[XY]) -> Drawing:
        return self.overlay(map(self.dot, points))

    @property
    def plot_box(self) -> tuple[float, float, float, float]:
        """The left, top, right and foot of the area between the axes."""
        return _LEFT, _TOP, self.width - _RIGHT, self.height - _BOTTOM

    def frame(self) -> Iterator[Mark]:
        """The grid, and the axes with their ticks and titles."""
        left, top, right, foot = self.plot_box
        for value, text in self.x.ticks:
            yield path_mark(f"M{self.left(value):g} {top}V{foot}", "grid")
            yield text_mark(self.left(value), foot + 15, text, anchor="middle")
        for value, text in self.y.ticks:
            yield path_mark(f"M{left} {self.top(value):g}H{right}", "grid")
            yield text_mark(left - 6, round(self.top(value) + 4, 1), text, anchor="end")
        yield path_mark(f"M{left} {top}V{foot}H{right}", "axis")
        middle = (left + right) / 2
        yield _title(self.x.title, {"x": middle, "y": self.height - 6}, 2 * (self.width - middle))
        rotated = {"transform": f"translate(12 {(top + foot) / 2}) rotate(-90)"}
        yield _title(self.y.title, rotated, top + foot)

    def _lefts(self, values: Iterable[float]) -> list[float]:
        room = 10 * (self.width - _LEFT - _RIGHT)
        return [(10 * _LEFT + int(share * room + 0.5)) / 10 for share in self.x.shares(values)]

    def _tops(self, values: Iterable[float]) -> list[float]:
        room = 10 * (self.height - _TOP - _BOTTOM)
        return [(10 * _TOP + int((1 - share) * room + 0.5)) / 10 for share in self.y.shares(values)]

    def _places(self, points: Iterable[XY]) -> Iterable[XY]:
        """The points in the chart's pixels, to a tenth."""
        listed = list(points)
        lefts, tops = self._lefts(x for x, _ in listed), self._tops(y for _, y in listed)
        return zip(lefts, tops, strict=True)

    def _path(self, points: Iterable[XY]) -> str:
        return "M" + "L".join([f"{x:g} {y:g}" for (x, y), _ in groupby(self._places(points))])


def _title(text: str, place: Mapping[str, object], room: float) -> Mark:
    """An axis's title, which is narrowed if it would leave the chart."""
    attributes = {**place, "text-anchor": "middle"}
    if em_width(text) * _TITLE_EM > room:
        attributes |= {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    return Mark("text", "title", attributes, text)
