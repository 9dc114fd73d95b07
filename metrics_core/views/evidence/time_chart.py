"""A chart whose horizontal axis is time."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from metrics_core.study import Study
from metrics_core.study.dates import first_test_day
from metrics_core.views.components import Axis, Chart, Key, Mark
from metrics_core.views.components.axes import finite_range
from metrics_core.views.translator import Translator

WIDTH, HEIGHT = 400, 230
_MOST_TICKS = 4
# A label is centred on its tick, so one nearer the right end than this would leave the chart.
_LAST_TICK = 0.93
# More dots than this would hide the line.
_MOST_DOTS = 60


class Point(NamedTuple):
    """A value on a day, with its interval and what the pointer reads there."""

    day: date
    label: str
    value: float | None
    text: str
    bounds: tuple[float, float] | None = None
    is_incomplete: bool = False

    @property
    def x(self) -> int:
        return self.day.toordinal()


def time_chart(points: Sequence[Point], title: str, vertical: Axis) -> Chart:
    """The chart for these points. Days without one keep their room."""
    first, last = points[0].x, points[-1].x
    margin = max(last - first, 1) / max(2 * len(points) - 2, 2)
    axis = Axis(title, first - margin, last + margin, ())
    ticks: list[tuple[float, str]] = []
    for point in points:
        share = axis.share(point.x)
        if share <= _LAST_TICK and (
            not ticks or share - axis.share(ticks[-1][0]) >= 0.9 / _MOST_TICKS
        ):
            ticks.append((point.x, point.label))
    return Chart(axis._replace(ticks=ticks), vertical, WIDTH, HEIGHT)


def extent(points: Iterable[Point], *also: float | None) -> tuple[float, float]:
    """The least and the greatest finite value to be drawn."""
    values = [*also, *(end for one in points for end in (one.value, *(one.bounds or ())))]
    return finite_range(values)


def band(chart: Chart, points: Sequence[Point]) -> Iterator[Mark]:
    """The intervals as a band, which breaks where one is lacking. A lone one is a whisker."""
    for _, run in groupby(points, key=lambda point: point.bounds is not None):
        ends = [(point.x, point.bounds) for point in run if point.bounds]
        lows, highs = ([(x, bounds[side]) for x, bounds in ends] for side in (0, 1))
        if ends:
            yield chart.line([*lows, *reversed(highs)], "area wide" if ends[1:] else "whisker")


def series(chart: Chart, points: Sequence[Point]) -> Iterator[Mark]:
    """The line with its dots. It breaks at an undefined value, and an incomplete one is hollow."""
    places = [None if one.value is None else (one.x, one.value) for one in points]
    yield chart.line(places, "curve" if len(points) <= _MOST_DOTS else "curve thin")
    for at, (point, place) in enumerate(zip(points, places, strict=True)):
        is_alone = not any([*places[max(at - 1, 0) : at], *places[at + 1 : at + 2]])
        if place and point.is_incomplete:
            yield chart.dot(place, "estimate hollow", 3.5)
        elif place and (is_alone or len(points) <= _MOST_DOTS):
            yield chart.dot(place, "estimate", 2)


def readings(points: Iterable[Point]) -> list[tuple[float, float, str]]:
    return [(one.x, one.value, one.text) for one in points if one.value is not None]


def incomplete_key(points: Iterable[Point], t: Translator) -> list[Key]:
    is_drawn = any(one.is_incomplete and one.value is not None for one in points)
    return [Key("estimate hollow", t("periods.incomplete"), "dot")] * is_drawn


def split_line(study: Study, chart: Chart, t: Translator) -> tuple[list[Mark], list[Key]]:
    """The line at which the test rows of a split by date begin, and its key."""
    day = first_test_day(study)
    if day is None or not chart.x.low < day.toordinal() - 0.5 < chart.x.high:
        return [], []
    key = Key("cut", t("periods.test_from", day=str(day)), "upright")
    return [chart.vertical(day.toordinal() - 0.5, "cut")], [key]
