"""The binary task's part in the Compare and Groups tabs."""

from metrics_core.inference.models import models
from metrics_core.inference.options import BASELINE_PREVALENCE
from metrics_core.metrics.binary.areas import AP, AUC
from metrics_core.metrics.binary.curves import precision_recall, roc
from metrics_core.reading import Column
from metrics_core.study import Study, attempt, derived
from metrics_core.study.facets import of_model
from metrics_core.tasks.binary import counts_evaluator, other_tools, results
from metrics_core.tasks.binary.evaluator import EVALUATOR
from metrics_core.tasks.binary.options import CHOOSE, KEPT_THRESHOLDS, OWN_THRESHOLDS
from metrics_core.tasks.binary.page import table_notes
from metrics_core.tasks.binary.page.kept_thresholds import BY_PLACE
from metrics_core.tasks.binary.results import typed_counts
from metrics_core.tasks.binary.sample import has_scores, roles
from metrics_core.tasks.binary.threshold import threshold_text
from metrics_core.views.components import Chart, Content, Field, curves, field, unit_axis
from metrics_core.views.components.fields import direction_check
from metrics_core.views.components.figure import Figure, Key, series_style
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.overlays import ModelCurve, model_chart, overlaid
from metrics_core.views.evidence.setup import Evidence, shown_models
from metrics_core.views.evidence.table_columns import P_CHANCE, P_FIRST, ROWS, SETTING
from metrics_core.views.formats.evidence_text import bounds_text
from metrics_core.views.result_text import column_title, value_text
from metrics_core.views.translator import Translator

_COLUMNS = (
    *(ROWS, "auc", P_CHANCE, P_FIRST, SETTING),
    *("recall", "specificity", "precision", "npv", "youden"),
)


def _curves(study: Study, t: Translator) -> Content:
    return [model_curves(study, name, t) for name in ("roc", "pr")] if has_scores(study) else ""


def model_curves(study: Study, name: str, t: Translator) -> Figure:
    """The models' ROC or PR curves, each with a dot at its own threshold."""
    area, point = (AUC, curves.roc_point) if name == "roc" else (AP, curves.pr_point)
    evaluated = shown_models(study, EVIDENCE)
    intervals = [model.summary.intervals.get(area.key) for model in evaluated]
    bounds = [f" {bounds_text(one, area, t)}" if one and one.bounds else "" for one in intervals]
    chart, figure = _overlaid(study, name, tuple(bounds), t)
    marks, legend = [], list(figure.legend)
    for place, model in enumerate(evaluated):
        style = f"in-force {series_style(place)}"
        marks += [chart.dot(xy, style, 4.5) for xy in point(results.counts(model.study))]
        legend.append(Key(style, f"{model.name} {table_notes.rule_text(model.study)}", "dot"))
    caption = CellWriter(study, t).caption(figure.title)
    return figure._replace(caption=caption, legend=legend, overlay=chart.overlay(marks))


@derived
def _overlaid(
    study: Study, name: str, bounds: tuple[str, ...], t: Translator
) -> tuple[Chart, Figure]:
    lines, is_roc = [], name == "roc"
    for model, interval in zip(models(study, EVALUATOR), bounds, strict=True):
        curve, area = results.curve(model.study), results.areas(model.study)[not is_roc]
        points = roc(curve) if is_roc else precision_recall(curve)
        readings = curves.pointer_readings(curve[not is_roc :], points, f"{name}.reading", t)
        value = f"{area.metric.key.upper()} {value_text(area, t)}{interval}"
        lines.append(
            ModelCurve(model.name, points if is_roc else curves.pr_steps(points), readings, value)
        )
    chart = model_chart(unit_axis(t(f"{name}.x")), unit_axis(t(f"{name}.y")))
    chance = [chart.line([(0, 0), (1, 1)], "reference")] if is_roc else []
    return chart, overlaid(t(f"{name}.title"), chart, lines, t, chance)


def _model_fields(study: Study, t: Translator, column: Column, place: int) -> list[Field]:
    """A model's threshold and direction. The first model's threshold is the slider's."""
    model, name, fields = of_model(study, str(column.index)), column_title(column, t), []
    if attempt(has_scores, model) is False:
        return []
    if place < len(OWN_THRESHOLDS):
        cut = field(study, t, OWN_THRESHOLDS[place], shown=attempt(threshold_text, model))
        fields.append(cut._replace(label=t("compare.threshold_of", name=name)))
    return [*fields, direction_check(study, t, column)]


def _choose(study: Study, t: Translator) -> list[Field]:
    if not attempt(has_scores, study):
        return []
    cleared = " ".join([*(setting.name for setting in BY_PLACE), KEPT_THRESHOLDS.name])
    aim = field(study, t, CHOOSE, blank="compare.by_hand")
    # The other aims need the costs and limits of the Threshold tab.
    kept = [option for option in aim.options if option[0] in ("", "youden", "f1", aim.value)]
    return [aim._replace(label=t("compare.choose"), options=kept, clears=cleared)]


COUNTS_EVIDENCE = Evidence(
    counts_evaluator.EVALUATOR,
    roles,
    lambda study: other_tools.of_counts(study, typed_counts(study)),
    counts_evaluator.HEADLINE,
    _COLUMNS,
    [BASELINE_PREVALENCE],
)
EVIDENCE = Evidence(
    EVALUATOR,
    roles,
    other_tools.of_table,
    on_one_axis=("auc", "ap", *counts_evaluator.HEADLINE, "brier"),
    table_columns=_COLUMNS,
    baseline_settings=[BASELINE_PREVALENCE],
    suits_model=lambda study, column, truth: (
        column.holds_labels_like(truth) if roles(study).predicted else column.is_numeric
    ),
    suits_baseline=lambda _, column, truth: column.is_numeric or column.holds_labels_like(truth),
    curves=_curves,
    sizes=("rows", "positives"),
    size_note=table_notes.size_note,
    setting_name="evidence.threshold",
    has_setting=has_scores,
    setting_text=lambda study, t: table_notes.rule_text(study) if has_scores(study) else "",
    table_notes=table_notes.about_thresholds,
    model_fields=_model_fields,
    shared_fields=_choose,
    by_place=BY_PLACE,
)
