"""The ranking task's part in the Compare and Groups tabs."""

from metrics_core.formula.numbers import count_text
from metrics_core.inference.models import models
from metrics_core.inference.summary import Summary
from metrics_core.metrics.ranking.definitions import QUERY_METRICS
from metrics_core.problems import Message
from metrics_core.reading import Column
from metrics_core.study import Study, derived
from metrics_core.study.columns import chosen_column
from metrics_core.tasks.ranking import columns, other_tools, results
from metrics_core.tasks.ranking.cutoff import at_default_k, cutoff
from metrics_core.tasks.ranking.evaluator import EVALUATOR
from metrics_core.tasks.ranking.page.k_chart import k_axis, reach
from metrics_core.tasks.ranking.sample import sample
from metrics_core.views.components import Field, Figure, unit_axis
from metrics_core.views.components.fields import direction_check
from metrics_core.views.evidence.overlays import ModelCurve, model_chart, overlaid
from metrics_core.views.evidence.setup import SHOWN_METRIC, Evidence
from metrics_core.views.evidence.table_columns import SETTING
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator


@derived
def _against_k(study: Study, t: Translator, most: int) -> Figure:
    """The chosen metric of each model. It does not read K, so the slider leaves it alone."""
    by_key = {metric.key: metric for metric in QUERY_METRICS}
    metric, lines = by_key.get(study[SHOWN_METRIC] or "") or by_key[results.HEADLINE[0]], []
    for model in models(study, EVALUATOR):
        readings = [
            (k, result.number, f"K = {k:,} · {value_text(result, t)}")
            for k, (result,) in results.against_k(model.study, most, metric).items()
            if result.number is not None
        ]
        lines.append(ModelCurve(model.name, [reading[:2] for reading in readings], readings))
    name = metric_name(metric.mean if len(sample(study).names) > 1 else metric.of_query, t)
    chart = model_chart(k_axis("K", min(most, sample(study).longest)), unit_axis(name))
    return overlaid(t("compare.against_k", metric=name), chart, lines, t)


def _direction(study: Study, t: Translator, column: Column, place: int) -> list[Field]:
    return [direction_check(study, t, column, "ranking.lower_first")]


def _size_note(study: Study, summary: Summary) -> Message:
    data = sample(study)
    sizes = {"count": len(data.lists.rows), "rows": data.rows.tally.used}
    return Message("model_table.queries", **sizes, k=cutoff(study))


EVIDENCE = Evidence(
    EVALUATOR,
    columns.roles,
    other_tools.of_table,
    on_one_axis=results.HEADLINE,
    table_columns=("query_count", SETTING, *results.HEADLINE),
    reserved=lambda study: (
        columns.query_column(study),
        chosen_column(study, columns.TOTAL_RELEVANT),
    ),
    curves=lambda study, t: _against_k(study, t, reach(study)),
    sizes=("rows", "query_count", "positives"),
    size_note=_size_note,
    setting_name="model_table.k",
    has_setting=lambda _: True,
    setting_text=lambda study, t: count_text(cutoff(study)),
    model_fields=_direction,
    steady=at_default_k,
)
