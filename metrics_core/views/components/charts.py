"""A few SVG marks on shared scales. They need no script, so they render at build time too."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from itertools import count, groupby
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.views.components.axes import Axis
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

XY = tuple[float, float]
# What the pointer reads near a place on the chart.
PointerReading = tuple[float, float, str]

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 12, 10, 40
_LEGEND_LEFT, _LEGEND_LINE = 4, 16
# Readings closer together than this, in the chart's own pixels, cannot be pointed at separately.
_READING_GAP = 3


class Chart(NamedTuple):
    """Marks take values in the axes' units, and a `style` that names classes in the stylesheet.

    `headroom` is the part of the height that is kept for a `legend`.
    """

    x: Axis
    y: Axis
    width: int = 290
    height: int = 270
    headroom: int = 0

    def left(self, value: float) -> float:
        return self._lefts([value])[0]

    def top(self, value: float) -> float:
        return self._tops([value])[0]

    def line(self, points: Iterable[XY | None], style: str = "curve") -> Markup:
        """None leaves a gap, where a value is undefined."""
        runs = (list(filter(None, run)) for _, run in groupby(points, key=bool))
        return _mark("path", style, d="".join(self._path(run) for run in runs if run))

    def area(self, points: Sequence[XY], style: str = "area") -> Markup:
        """Between the line and the foot of the chart."""
        foot = [(points[-1][0], self.y.low), (points[0][0], self.y.low)]
        return _mark("path", style, d=self._path([*points, *foot]) + "Z")

    def dots(self, points: Iterable[XY], style: str = "dots") -> Markup:
        """Many dots as one path: the stylesheet's round caps give them their size."""
        places = (f"M{x:g} {y:g}h0" for x, y in dict.fromkeys(self._places(points)))
        return _mark("path", style, d="".join(places))

    def dot(self, point: XY, style: str = "marker", radius: float = 5) -> Markup:
        return _mark("circle", style, cx=self.left(point[0]), cy=self.top(point[1]), r=radius)

    def boxes(self, corners: Iterable[tuple[XY, XY]], style: str = "bars") -> Markup:
        """Rectangles between opposite corners: bars, or shaded bands."""
        outlines = (
            f"M{self.left(x0):g} {self.top(y0):g}H{self.left(x1):g}V{self.top(y1):g}"
            f"H{self.left(x0):g}Z"
            for (x0, y0), (x1, y1) in corners
        )
        return _mark("path", style, d="".join(outlines))

    def horizontal(self, y: float, style: str = "reference") -> Markup:
        return self.line([(self.x.low, y), (self.x.high, y)], style)

    def vertical(self, x: float, style: str = "reference") -> Markup:
        return self.line([(x, self.y.low), (x, self.y.high)], style)

    def label(self, point: XY, text: str, anchor: str = "start", dy: float = -5) -> Markup:
        dx = {"start": 5, "middle": 0, "end": -5}[anchor]
        return Markup('<text class="note" x="{:g}" y="{:g}" text-anchor="{}">{}</text>').format(
            self.left(point[0]) + dx, self.top(point[1]) + dy, anchor, text
        )

    def with_legend_room(self, lines: int) -> Chart:
        room = _LEGEND_LINE * lines
        return self._replace(height=self.height + room, headroom=room)

    def legend(self, entries: Iterable[tuple[str, str]]) -> Markup:
        """Each line's style and name, above the plot, where it hides no curve."""
        entry = Markup(
            '<path class="{}" d="M{} {}h26"/><text class="title" x="{}" y="{}">{}</text>'
        )
        return Markup().join(
            entry.format(style, _LEGEND_LEFT, y, _LEGEND_LEFT + 32, y + 4, text)
            for y, (style, text) in zip(count(_TOP - 1, _LEGEND_LINE), entries, strict=False)
        )

    def draw(
        self,
        t: Translator,
        description: str,
        marks: Iterable[Markup],
        readings: Iterable[PointerReading] = (),
    ) -> Markup:
        """`description` is the text alternative."""
        apart = {}
        for x, y, text in readings:
            left, top = self.left(x), self.top(y)
            apart[left // _READING_GAP, top // _READING_GAP] = [left, top, text]
        listed = json.dumps(list(apart.values()), ensure_ascii=False, separators=(",", ":"))
        return fragment(
            "chart", t, chart=self, description=description, marks=marks, readings=listed
        )

    def overlay(self, marks: Iterable[Markup]) -> Markup:
        """What moves with the slider lies over the chart, so the chart is not drawn again."""
        opening = (
            f'<svg class="overlay" viewBox="0 0 {self.width} {self.height}" aria-hidden="true">'
        )
        return Markup(f"{opening}{''.join(marks)}</svg>")

    def _lefts(self, values: Iterable[float]) -> list[float]:
        room = 10 * (self.width - _LEFT - _RIGHT)
        return [(10 * _LEFT + int(share * room + 0.5)) / 10 for share in self.x.shares(values)]

    def _tops(self, values: Iterable[float]) -> list[float]:
        top = _TOP + self.headroom
        room = 10 * (self.height - top - _BOTTOM)
        return [(10 * top + int((1 - share) * room + 0.5)) / 10 for share in self.y.shares(values)]

    def _places(self, points: Iterable[XY]) -> Iterable[XY]:
        """In the chart's own pixels, to a tenth."""
        listed = list(points)
        lefts, tops = self._lefts(x for x, _ in listed), self._tops(y for _, y in listed)
        return zip(lefts, tops, strict=True)

    def _path(self, points: Iterable[XY]) -> str:
        return "M" + "L".join([f"{x:g} {y:g}" for (x, y), _ in groupby(self._places(points))])


def _mark(element: str, style: str, **attributes: str | float) -> Markup:
    listed = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return Markup(f'<{element} class="{style}"{listed}/>')
