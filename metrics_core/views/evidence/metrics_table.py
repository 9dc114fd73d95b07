"""The table with a row for each metric: one model's intervals, or several models side by side."""

from itertools import product

from metrics_core.formula import Metric
from metrics_core.inference.models import Evaluated
from metrics_core.inference.models import models as models_of
from metrics_core.study import Study
from metrics_core.views.components import Cell, Content
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

# A model's sizes and settings, by their headings.
_Facts = dict[str, Cell]


def shows_every_interval(study: Study, evidence: Evidence) -> bool:
    """Whether the Compare tab has this table. For several models it must be asked for."""
    return study[setup.ALL_METRICS] or not models_of(study, evidence.evaluator)[1:]


def metrics_table(study: Study, evidence: Evidence, t: Translator) -> Content:
    write = CellWriter(study, t)
    models = setup.shown_models(study, evidence)
    by_key = setup.offered(study, evidence)
    metrics = [by_key[key] for key in setup.table_keys(study, evidence) if key in by_key]
    estimates = []
    for metric, model in product(metrics, models):
        name, summary = metric_name(metric, t), model.summary
        subject = t("compare.of_model", metric=name, name=model.title) if models[1:] else name
        estimates.append((subject, summary.result(metric.key), summary.intervals.get(metric.key)))
    drawn = ((name, one) for name, _, one in estimates if one and one.method == "bootstrap")
    remarks = [*write.methods(drawn)[-1:], *write.warnings(estimates)]
    remarks += [
        t("evidence.named_note", name=model.title, note=note)
        for model in models
        for note in model.summary.notes
    ]
    facts = [_facts(write, evidence, model) for model in models]
    if models[1:]:
        return _of_several(write, models, facts, metrics, remarks)
    return _of_one(write, models[0], facts[0], metrics, remarks)


def _facts(write: CellWriter, evidence: Evidence, model: Evaluated) -> _Facts:
    text = evidence.setting_text(model.study, write.t)
    own = {write.t(evidence.setting_name): Cell(text)} if text else {}
    return write.sizes(model.summary) | own


def _of_one(
    write: CellWriter, model: Evaluated, own: _Facts, metrics: list[Metric], remarks: list[str]
) -> Content:
    t, rows = write.t, []
    for metric in metrics:
        if result := model.summary.result(metric.key):
            interval = model.summary.intervals.get(metric.key)
            bounds = write.interval(interval, metric), write.method(interval)
            rows.append([write.metric(metric), Cell(value_text(result, t)), *bounds])
    head = [
        *map(Cell, (t("evidence.metric"), t("compare.value"), write.interval_title)),
        Cell(t("compare.method"), style="words"),
    ]
    facts = [t("evidence.named_note", name=name, note=cell.text) for name, cell in own.items()]
    title = t("compare.one_model", name=model.title)
    if all(interval.reason for interval in model.summary.intervals.values()):
        # A remark says why there are none, which columns of dashes would not.
        head, *rows = (row[:2] for row in (head, *rows))
        title = t("compare.one_model_alone", name=model.title)
    return write.table(title, head, rows, [*filter(None, [" · ".join(facts)]), *remarks])


def _of_several(
    write: CellWriter,
    models: list[Evaluated],
    facts: list[_Facts],
    metrics: list[Metric],
    remarks: list[str],
) -> Content:
    t, bounded = write.t, setup.shows_intervals(write.study)
    rows = [[Cell(name), *(own.get(name, Cell("—")) for own in facts), Cell()] for name in facts[0]]
    for metric in metrics:
        intervals = (model.summary.intervals.get(metric.key) for model in models)
        method = write.method(next((one for one in intervals if one and one.method), None))
        estimates = (write.estimate(model.summary, metric.key) for model in models)
        rows.append([write.metric(metric), *estimates, method])
    head = [
        Cell(t("evidence.metric")),
        *(Cell(write.t.name(model.title), write.interval_title * bounded) for model in models),
        Cell(t("compare.method"), style="words"),
    ]
    head, *rows = (row if bounded else row[:-1] for row in (head, *rows))
    return write.table(t("compare.every_metric"), head, rows, remarks)
