"""The ROC and PR charts, and the marks on them for one threshold."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from markupsafe import Markup

from metrics_core.formula import Result, Undefined
from metrics_core.formula.numbers import result_text
from metrics_core.metrics.binary import curves
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.curves import Point
from metrics_core.views.components.axes import log_axis, unit_axis
from metrics_core.views.components.charts import XY, Chart, PointerReading
from metrics_core.views.components.fields import Field
from metrics_core.views.formats.result_text import rule_of, value_text
from metrics_core.views.templating import fragment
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


def roc_svg(chart: Chart, curve: list[Point], auc: Result, t: Translator) -> Markup:
    points = curves.roc(curve)
    chance = chart.line(_straight(chart, [(0, 0), (1, 1)]), "reference")
    marks = [chance, chart.label((0.62, 0.56), t("roc.chance"), dy=8)]
    if chart.x.logarithmic:
        marks = [chance]
    if points:
        line = _straight(chart, points)
        marks = [chart.area(line), *marks, chart.line(line)]
    readings = pointer_readings(curve, points, "roc.reading", t)
    return chart.draw(t, t("roc.description", auc=value_text(auc, t)), marks, readings)


def pr_svg(chart: Chart, curve: list[Point], ap: Result, t: Translator) -> Markup:
    points = curves.precision_recall(curve)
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
    return chart.draw(t, t("pr.description", ap=value_text(ap, t)), marks, readings)


def figure(
    t: Translator, name: str, area: Result, svg: Markup, option: Field | None = None
) -> Markup:
    """A curve under its title and area, or the reason why there is none."""
    return fragment(
        "curve",
        t,
        name=name,
        key=area.metric.key,
        value=value_text(area, t),
        reason=t.say(area.value.cause) if isinstance(area.value, Undefined) else "",
        rule=rule_of(area),
        svg=svg,
        option=option,
    )


def roc_marker(chart: Chart, counts: Confusion) -> Markup:
    tp, fp, fn, tn = counts
    defined = tp + fn and fp + tn
    return chart.overlay([chart.dot((fp / (fp + tn), tp / (tp + fn)))] if defined else [])


def pr_marker(chart: Chart, counts: Confusion) -> Markup:
    tp, fp, fn, _ = counts
    defined = tp + fn and tp + fp
    return chart.overlay([chart.dot((tp / (tp + fn), tp / (tp + fp)))] if defined else [])


def pr_steps(points: Sequence[XY]) -> list[XY]:
    """Each precision holds back to the recall before it, so the area under the steps is AP."""
    steps, recall_before = [], 0.0
    for recall, precision in points:
        steps += [(recall_before, precision), (recall, precision)]
        recall_before = recall
    return steps


def _straight(chart: Chart, points: Sequence[XY]) -> list[XY]:
    """A tie's straight diagonal bends on a logarithmic axis, so it needs points along it."""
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
