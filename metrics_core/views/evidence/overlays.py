"""The models' curves, laid over one another."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import cycle
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.formula import Undefined
from metrics_core.formula.numbers import intermediate_text, percent_text
from metrics_core.inference import questions
from metrics_core.metrics.binary.curves import precision_recall, roc
from metrics_core.study import Study, derived
from metrics_core.tasks.binary import results as binary
from metrics_core.tasks.binary.threshold import has_scores
from metrics_core.tasks.ranking import results as ranking
from metrics_core.tasks.ranking.cutoff import cutoff, depth
from metrics_core.tasks.ranking.sample import sample as ranked_sample
from metrics_core.tasks.regression.sample import sample as regression_sample
from metrics_core.views.components import curves
from metrics_core.views.components.axes import linear_axis, unit_axis
from metrics_core.views.components.charts import XY, Chart, PointerReading
from metrics_core.views.evidence import scope
from metrics_core.views.evidence.cells import Writer, result_of
from metrics_core.views.evidence.models import entries, rule_text
from metrics_core.views.evidence.names import breadth, fitted
from metrics_core.views.formats.evidence_text import bounds_text
from metrics_core.views.formats.result_text import metric_name, value_text
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_STYLES = ("first", "second", "third", "fourth", "fifth", "sixth")
_WIDTH, _HEIGHT = 296, 288
_LEGEND_LETTERS = 43
_QUANTILES = 100


class _Line(NamedTuple):
    """`figure` stands after the model's name in the legend."""

    name: str
    points: Sequence[XY]
    readings: Iterable[PointerReading]
    figure: str = ""


def overlaid(study: Study, task: str, t: Translator) -> str:
    """Nothing with one model, whose curves are in view already."""
    if len(_models(study, task)) < 2:
        return ""
    if task == "binary" and has_scores(study):
        return Markup().join(_at_thresholds(study, name, t) for name in ("roc", "pr"))
    if task == "ranking":
        return _course(study, t, depth(min(cutoff(study), ranked_sample(study).longest)))
    return _errors(study, t) if task == "regression" else ""


def _models(study: Study, task: str) -> list[tuple[str, Study]]:
    return [(one.name, one.study) for one in questions.rivals(study, task)]


def _at_thresholds(study: Study, name: str, t: Translator) -> Markup:
    key = "auc" if name == "roc" else "ap"
    areas = [
        (result_of(one.summary, key), one.summary.intervals.get(key))
        for one in entries(study, "binary")
    ]
    bounds = tuple(
        f" {bounds_text(interval, area.metric, t)}" if area and interval and interval.bounds else ""
        for area, interval in areas
    )
    chart, drawn = _of_scores(study, name, bounds, t)
    marks, cuts = [], []
    for (title, model), style in zip(_models(study, "binary"), cycle(_STYLES), strict=False):
        tp, fp, fn, tn = binary.counts(model)
        cuts.append((f"in-force {style}", f"{fitted(title, _LEGEND_LETTERS)} {rule_text(model)}"))
        if name == "roc" and tp + fn and fp + tn:
            marks.append(chart.dot((fp / (fp + tn), tp / (tp + fn)), f"in-force {style}", 4.5))
        elif name == "pr" and tp + fn and tp + fp:
            marks.append(chart.dot((tp / (tp + fn), tp / (tp + fp)), f"in-force {style}", 4.5))
    drawn = Markup('<div class="layers">{}{}</div>').format(drawn, chart.overlay(marks))
    return fragment(
        "evidence/figure",
        t,
        title=t(f"{name}.title"),
        aside=Writer(study, t).interval_title if scope.with_intervals(study) else "",
        chart=drawn,
        key=cuts,
    )


@derived
def _of_scores(
    study: Study, name: str, bounds: tuple[str, ...], t: Translator
) -> tuple[Chart, Markup]:
    lines, is_roc = [], name == "roc"
    for (title, model), interval in zip(_models(study, "binary"), bounds, strict=True):
        curve, area = binary.curve(model), binary.areas(model)[not is_roc]
        points = roc(curve) if is_roc else precision_recall(curve)
        readings = curves.pointer_readings(curve[not is_roc :], points, f"{name}.reading", t)
        figure = f"{area.metric.key.upper()} {value_text(area, t)}{interval}"
        lines.append(_Line(title, points if is_roc else curves.pr_steps(points), readings, figure))
    chart = _chart(Chart(unit_axis(t(f"{name}.x")), unit_axis(t(f"{name}.y"))), lines)
    chance = [chart.line([(0, 0), (1, 1)], "reference")] if is_roc else []
    return chart, _drawn(chart, t(f"{name}.title"), lines, t, chance)


@derived
def _errors(study: Study, t: Translator) -> Markup:
    """The share of rows within each size of error: the higher curve is the better model."""
    lines = []
    for title, model in _models(study, "regression"):
        sizes, points = regression_sample(model).errors.ordered_sizes, []
        for step in range(1, _QUANTILES + 1):
            lower, upper, part, _ = sizes.quantile(Fraction(step, _QUANTILES))
            points.append((lower + (upper - lower) * float(part), step / _QUANTILES))
        readings = [
            (x, y, t("compare.errors.reading", size=intermediate_text(x), share=percent_text(y)))
            for x, y in points
        ]
        lines.append(_Line(title, [(sizes.values[0], 0.0), *points], readings))
    largest = max(line.points[-1][0] for line in lines)
    axes = linear_axis(t("compare.errors.x"), 0, largest or 1), unit_axis(t("compare.errors.y"))
    title = t("compare.errors.title")
    return _figure(title, _drawn(_chart(Chart(*axes), lines), title, lines, t), t)


@derived
def _course(study: Study, t: Translator, reach: int) -> Markup:
    lines, key = [], _ranking_key(study)
    for title, model in _models(study, "ranking"):
        points, readings = [], []
        for k, found in ranking.course(model, reach).items():
            result = next(one for one in found if one.metric.key == key)
            if not isinstance(result.value, Undefined):
                points.append((k, result.value))
                readings.append((k, result.value, f"K = {k:,} · {value_text(result, t)}"))
        lines.append(_Line(title, points, readings))
    name, last = metric_name(result.metric, t), min(reach, ranked_sample(study).longest)
    axis = linear_axis("K", 0, last)
    ticks = [(k, text) for k, text in axis.ticks if k == int(k) and k <= last]
    chart = _chart(Chart(axis._replace(high=last, ticks=ticks), unit_axis(name)), lines)
    title = t("compare.course", metric=name)
    return _figure(title, _drawn(chart, title, lines, t), t)


def _ranking_key(study: Study) -> str:
    """Without `scope.shown_key`, which reads K and would draw the curves again at each step."""
    keys = scope.headline(study, "ranking")
    return next(key for key in (study[scope.SHOWN_METRIC], *keys) if key and key in keys)


def _chart(axes: Chart, lines: Sequence[_Line]) -> Chart:
    return axes._replace(width=_WIDTH, height=_HEIGHT).with_legend_room(len(lines))


def _drawn(
    chart: Chart, title: str, lines: Sequence[_Line], t: Translator, under: Sequence[Markup] = ()
) -> Markup:
    styles = [f"curve {style}" for style, _ in zip(cycle(_STYLES), lines, strict=False)]
    names = [
        f"{fitted(line.name, _LEGEND_LETTERS - breadth(line.figure))} · {line.figure}".removesuffix(
            " · "
        )
        for line in lines
    ]
    marks = [chart.line(line.points, style) for line, style in zip(lines, styles, strict=True)]
    readings = [(x, y, f"{line.name}\n{text}") for line in lines for x, y, text in line.readings]
    legend = chart.legend(zip(styles, names, strict=True))
    description = t("compare.curves_description", title=title, models=names)
    return chart.draw(t, description, [*under, *marks, legend], readings)


def _figure(title: str, chart: Markup, t: Translator) -> Markup:
    return fragment("evidence/figure", t, title=title, aside="", chart=chart, key=())
