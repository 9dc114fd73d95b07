"""The ROC and PR charts, and the marks on them for one threshold."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from metrics_core.formula import Result, Undefined
from metrics_core.formula.numbers import result_text
from metrics_core.metrics.binary import curves
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.curves import Point
from metrics_core.views.components.axes import log_axis, unit_axis
from metrics_core.views.components.charts import XY, Chart, PointerReading
from metrics_core.views.components.content import Caption, Content, Remark
from metrics_core.views.components.figure import Drawing, Figure
from metrics_core.views.result_text import rule_of, value_text
from metrics_core.views.translator import Translator

_MOST_READINGS = 160
_BEND_STEPS = 40


def roc_chart(curve: list[Point], t: Translator, *, logarithmic: bool = False) -> Chart:
    rates = [fpr for fpr, _ in curves.roc(curve) if fpr > 0]
    if logarithmic and rates:
        # Halved, so that the lowest real rate stands clear of the edge, where 0 is drawn.
        return Chart(log_axis(t("roc.x_log"), rates[0] / 2, 1), unit_axis(t("roc.y")))
    return Chart(unit_axis(t("roc.x")), unit_axis(t("roc.y")))


@cache
def pr_chart(t: Translator) -> Chart:
    return Chart(unit_axis(t("pr.x")), unit_axis(t("pr.y")))


def roc_figure(
    chart: Chart, curve: list[Point], auc: Result, t: Translator, controls: Content = ""
) -> Figure:
    points = curves.roc(curve)
    chance = chart.line(_straight(chart, [(0, 0), (1, 1)]), "reference")
    marks = [chance, chart.label((0.62, 0.56), t("roc.chance"), dy=8, style="note guide")]
    if chart.x.logarithmic:
        marks = [chance]
    if points:
        line = _straight(chart, points)
        marks = [chart.area(line), *marks, chart.line(line)]
    readings = pointer_readings(curve, points, "roc.reading", t)
    drawing = chart.draw(t("roc.description", auc=value_text(auc, t)), marks, readings)
    return _figure(t("roc.title"), auc, drawing, t, controls)


def pr_figure(curve: list[Point], ap: Result, t: Translator) -> Figure:
    chart, points = pr_chart(t), curves.precision_recall(curve)
    marks = []
    if points:
        steps, prevalence = pr_steps(points), points[-1][1]
        caption = t("pr.prevalence", value=result_text(prevalence))
        marks = [
            chart.area(steps),
            chart.horizontal(prevalence),
            chart.line(steps),
            chart.label((0, prevalence), caption, dy=14 if prevalence > 0.15 else -5),
        ]
    readings = pointer_readings(curve[1:], points, "pr.reading", t)
    drawing = chart.draw(t("pr.description", ap=value_text(ap, t)), marks, readings)
    return _figure(t("pr.title"), ap, drawing, t)


def roc_point(counts: Confusion) -> list[XY]:
    """Where these counts lie on ROC, or nothing if that is undefined."""
    tp, fp, fn, tn = counts
    return [(fp / (fp + tn), tp / (tp + fn))] if tp + fn and fp + tn else []


def pr_point(counts: Confusion) -> list[XY]:
    tp, fp, fn, _ = counts
    return [(tp / (tp + fn), tp / (tp + fp))] if tp + fn and tp + fp else []


def pr_steps(points: Sequence[XY]) -> list[XY]:
    """The PR curve as steps, each reaching back to the previous recall, so their area is AP."""
    steps, recall_before = [], 0.0
    for recall, precision in points:
        steps += [(recall_before, precision), (recall, precision)]
        recall_before = recall
    return steps


def _figure(
    title: str, area: Result, drawing: Drawing, t: Translator, controls: Content = ""
) -> Figure:
    """A curve under its title and area, or the reason why there is none."""
    below: Content = ""
    if isinstance(area.value, Undefined):
        below = Remark(f"{t('curve.none')} {t.say(area.value.cause)}", "no-curve", rule_of(area))
    caption = Caption(title, area.metric.key.upper(), value_text(area, t))
    return Figure(caption, [drawing], below=below, options=controls)


def _straight(chart: Chart, points: Sequence[XY]) -> list[XY]:
    """Adds points along a tie's diagonal, which bends on a logarithmic axis."""
    line = [points[0]]
    for x, y in points[1:]:
        x0, y0 = line[-1]
        if chart.x.logarithmic and y != y0 and x > chart.x.low:
            start = max(x0, chart.x.low)
            steps = math.ceil(_BEND_STEPS * (chart.x.share(x) - chart.x.share(x0)))
            between = (start * (x / start) ** (step / steps) for step in range(steps))
            line += [(at, y0 + (y - y0) * (at - x0) / (x - x0)) for at in between]
        line.append((x, y))
    return line


def pointer_readings(
    curve: Sequence[Point], points: Sequence[XY], key: str, t: Translator
) -> Iterator[PointerReading]:
    every = 1 + len(points) // _MOST_READINGS
    for (threshold, _), (x, y) in zip(curve[::every], points[::every], strict=False):
        at = (
            t("curve.threshold", value=threshold)
            if math.isfinite(threshold)
            else t("curve.nothing")
        )
        yield x, y, t(key, at=at, x=result_text(x), y=result_text(y))
