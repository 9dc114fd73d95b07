"""The reliability diagram, the distribution of predictions under it, and the table of its bins."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from metrics_core.formula.numbers import count_text, full_text, result_text
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.probability import reliability
from metrics_core.metrics.probability.calibration_fit import FittedLine
from metrics_core.metrics.probability.reliability import Bin
from metrics_core.metrics.wilson import wilson
from metrics_core.views.components import Caption, Chart, Drawing, Figure, Key, Mark, Remark
from metrics_core.views.components.axes import Axis, linear_axis, tick_text
from metrics_core.views.components.rows_link import rows_link
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.translator import Translator

_WIDTH, _HEIGHT, _DISTRIBUTION_HEIGHT = 350, 330, 130
_BARS = 50
_CURVE_STEPS = 100
# The axes close in on small probabilities, but no further than this.
_LEAST_REACH = 1e-6
# In the chart's pixels: a dot's radius, and the width and height of a count's characters.
_DOT, _CHARACTER, _LINE = 4, 5.5, 9


class NamedBin(NamedTuple):
    """A bin under its name, with its interval if it has one."""

    name: str
    bin: Bin
    interval: tuple[float, float] | None

    @classmethod
    def of(cls, name: str, one: Bin, *, weighted: bool) -> "NamedBin":
        return cls(
            name, one, wilson(one.positives, one.size) if one.size and not weighted else None
        )

    @property
    def point(self) -> tuple[float, float]:
        return float(self.bin.mean_predicted), float(self.bin.observed)

    @property
    def top(self) -> float:
        return self.interval[1] if self.interval else self.point[1]

    def texts(self) -> dict[str, str]:
        """The bin's values as text, blank where an empty bin has none."""
        predicted, observed = map(result_text, self.point) if self.bin.size else ("", "")
        return {
            "name": self.name,
            "rows": count_text(self.bin.rows),
            "size": count_text(self.bin.size),
            "positives": count_text(self.bin.positives),
            "predicted": predicted,
            "observed": observed,
            "interval": " – ".join(map(result_text, self.interval or ())),
        }


def reliability_figure(
    rows: Sequence[NamedBin],
    fitted: FittedLine | None,
    ece: str,
    sweep: Sweep | None,
    t: Translator,
    *,
    weighted: bool,
) -> Figure:
    """The diagram, closer in if all bins lie near zero, above the distribution of the `sweep`."""
    reach = max(_LEAST_REACH, *(max(row.point[0], row.top) for row in rows if row.bin.size))
    x = linear_axis(t("reliability.x"), 0, 1 if reach > 0.5 else reach)
    chart = Chart(x, x._replace(title=t("reliability.y")), _WIDTH, _HEIGHT)
    drawings = [_diagram(chart, rows, fitted, ece, t)]
    legend = [
        Key("bin", t("reliability.key.weighted_bin"), "dot")
        if weighted
        else Key("bin", t("reliability.key.bin"), "whisker"),
        Key("reference", t("reliability.key.perfect")),
        *([Key("fitted", t("reliability.key.fitted"))] if fitted else []),
    ]
    if sweep is not None:
        drawings.append(_distribution(x, sweep, t))
        legend += [
            Key(one, t(f"reliability.key.{one}"), "box") for one in ("positives", "negatives")
        ]
    closer = Remark(t("reliability.closer", reach=x.high), "hint") if x.high < 1 else ""
    return Figure(Caption(t("reliability.title"), "ECE", ece, level=3), drawings, legend, closer)


def bin_table(rows: Sequence[NamedBin], t: Translator, *, weighted: bool, private: bool) -> Table:
    columns = ["rows", "size", "positives", "predicted", "observed", "interval"]
    columns.remove("interval" if weighted else "size")
    body = []
    for row in rows:
        texts = row.texts()
        if private and row.bin.rows == 1:
            texts["predicted"] = t("report.one_row")
        values = cells(*(texts[column] for column in columns))
        if row.interval:
            low, high = map(result_text, row.interval)
            values[-1] = values[-1]._replace(bounds=(low, high))
        if not row.bin.size:
            values[1:] = [Cell(t("reliability.empty"), style="hint", span=len(columns) - 1)]
        link = rows_link(row.name, "bin", row.name) if row.bin.size else ""
        body.append(
            [Cell(row.name, "", "long" if len(row.name) > 14 else "", content=link), *values]
        )
    head = cells(t("part.bins"), *(t(f"reliability.column.{column}") for column in columns))
    return Table(t("reliability.table"), [head], body)


def _diagram(
    chart: Chart, rows: Sequence[NamedBin], fitted: FittedLine | None, ece: str, t: Translator
) -> Drawing:
    filled, reach = [row for row in rows if row.bin.size], chart.x.high
    marks = [chart.line([(0, 0), (reach, reach)], "reference")]
    if fitted:
        steps = (reach * (step + 0.5) / _CURVE_STEPS for step in range(_CURVE_STEPS))
        curve = ((p, fitted.probability(p)) for p in steps)
        marks.append(chart.line(((p, y) if y <= reach else None for p, y in curve), "fitted"))
    for row in filled:
        if row.interval:
            marks.append(chart.line([(row.point[0], y) for y in row.interval], "whisker"))
    marks += _counts(chart, filled)
    marks += [chart.dot(row.point, "bin", _DOT) for row in filled]
    readings = [
        (*row.point, t(f"reliability.{'reading' if row.interval else 'weighted'}", **row.texts()))
        for row in filled
    ]
    description = t("reliability.description", count=len(filled), ece=ece)
    return chart.draw(description, marks, readings)


def _distribution(x: Axis, sweep: Sweep, t: Translator) -> Drawing:
    """Shares of all the rows, the positives at the foot of each bar.

    The last bar also holds what lies beyond an axis that stops short of 1.
    """
    edges = reliability.equal_width(sweep, _BARS, x.high)
    spans = pairwise([0.0, *(edge.p for edge in edges), x.high])
    everything = sweep.positives.total + sweep.negatives.total
    lower, upper, readings = [], [], []
    for (low, high), weights in zip(spans, reliability.histogram(sweep, edges), strict=True):
        if top := 100 * sum(weights) / everything:
            middle = 100 * weights[0] / everything
            lower.append(((low, 0.0), (high, middle)))
            upper.append(((low, middle), (high, top)))
            positives, negatives = map(count_text, weights)
            span = {"low": full_text(low), "high": full_text(1 if high == x.high else high)}
            text = t("distribution.reading", **span, positives=positives, negatives=negatives)
            readings.append(((low + high) / 2, top, text))
    _, tallest, fullest = max(readings, key=lambda reading: reading[1])
    ceiling = min(linear_axis("", 0, tallest).high, 100)
    y = Axis(
        t("distribution.y"), 0, ceiling, [(v, tick_text(v)) for v in (0, ceiling / 2, ceiling)]
    )
    chart = Chart(x, y, _WIDTH, _DISTRIBUTION_HEIGHT)
    marks = [chart.boxes(upper, "negatives"), chart.boxes(lower, "positives")]
    description = t("distribution.description", fullest=fullest.replace("\n", t("comma")))
    return chart.draw(description, marks, readings)


def _counts(chart: Chart, filled: Sequence[NamedBin]) -> Iterator[Mark]:
    """Each bin's rows over its interval, where that touches no dot and no other count."""
    # Boxes in the chart's pixels: the centre, then half the width.
    taken = [(chart.left(row.point[0]), chart.top(row.point[1]), float(_DOT)) for row in filled]
    for row in filled:
        text, (x, observed) = count_text(row.bin.rows), row.point
        half, top = len(text) * _CHARACTER / 2, chart.top(row.top)
        dy = min(-5, chart.top(observed) - top - 2 * _DOT)
        at_edge = chart.left(x) - half < chart.left(0)
        left, middle = chart.left(x) + (half + 5 if at_edge else 0), top + dy - _DOT
        if all(abs(left - u) > half + room or abs(middle - v) > _LINE for u, v, room in taken):
            taken.append((left, middle, half))
            yield chart.label(
                (x, row.top), text, "start" if at_edge else "middle", dy, "haloed count"
            )
