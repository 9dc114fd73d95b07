"""Several models' ROC or PR curves in one figure, with a dot at each model's threshold."""

from functools import partial

from metrics_core.inference.intervals import intervals
from metrics_core.inference.models import models
from metrics_core.metrics.binary.curves import precision_recall, roc
from metrics_core.study import Study, derived
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.evaluator import EVALUATOR
from metrics_core.tasks.binary.sample import has_scores
from metrics_core.views.components import Chart, Content, Drawing, curves, unit_axis
from metrics_core.views.components.figure import Key, series_style
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.overlays import ModelCurve, model_chart, overlaid
from metrics_core.views.evidence.setup import shows_intervals
from metrics_core.views.formats.evidence_text import bounds_text
from metrics_core.views.page.layout import Layered
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator


def _figure(name: str, study: Study, t: Translator) -> Content:
    if not has_scores(study):
        return ""
    lines, is_roc, chart = [], name == "roc", _chart(study, name, t)
    for model in models(study, EVALUATOR):
        curve, area = results.curve(model.study), results.areas(model.study)[not is_roc]
        points = roc(curve) if is_roc else precision_recall(curve)
        readings = curves.pointer_readings(curve[not is_roc :], points, f"{name}.reading", t)
        key, groups = area.metric.key, EVALUATOR.metric_groups(model.study)
        value = f"{key.upper()} {value_text(area, t)}"
        if shows_intervals(study) and (one := intervals(model.study, groups, (key,))[key]).bounds:
            value += f" {bounds_text(one, area.metric, t)}"
        drawn = points if is_roc else curves.pr_steps(points)
        lines.append(ModelCurve(t.name(model.title), drawn, readings, value))
    chance = [chart.line([(0, 0), (1, 1)], "reference")] if is_roc else []
    figure = overlaid(t(f"{name}.title"), chart, lines, t, chance)
    dot = Key("marker", t("compare.at_thresholds"), "dot")
    caption = CellWriter(study, t).caption(figure.title)
    return figure._replace(caption=caption, legend=[*figure.legend, dot])


def _thresholds(name: str, study: Study, t: Translator) -> Drawing:
    chart, point = _chart(study, name, t), curves.roc_point if name == "roc" else curves.pr_point
    return chart.overlay(
        chart.dot(xy, f"in-force {series_style(place)}", 4.5)
        for place, model in enumerate(models(study, EVALUATOR))
        for xy in point(results.counts(model.study))
    )


@derived
def _chart(study: Study, name: str, t: Translator) -> Chart:
    return model_chart(unit_axis(t(f"{name}.x")), unit_axis(t(f"{name}.y")))


LAYERED = {
    name: Layered(partial(_figure, name), partial(_thresholds, name), lambda study, t: ())
    for name in ("roc", "pr")
}
