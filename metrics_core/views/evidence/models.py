"""The table of one model's metrics with their intervals, or of several models side by side."""

from metrics_core.formula import Metric
from metrics_core.formula.numbers import full_text
from metrics_core.inference import questions
from metrics_core.inference.findings import Entry
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.model_thresholds import threshold_notes
from metrics_core.tasks.binary.sample import lower_is_positive
from metrics_core.tasks.binary.threshold import threshold
from metrics_core.views import background
from metrics_core.views.evidence import scope
from metrics_core.views.evidence.cells import Cell, Writer, result_of
from metrics_core.views.formats.result_text import metric_name, value_text
from metrics_core.views.translator import Translator


def entries(study: Study, task: str) -> list[Entry]:
    keys, intervals = scope.table_keys(study, task), scope.with_intervals(study)
    return background.results(study, questions.models(study, task, keys, intervals))


def threshold_text(study: Study) -> str:
    return full_text(threshold(study)).replace("inf", "∞")


def rule_text(study: Study) -> str:
    return f"{'≤' if lower_is_positive(study) else '≥'} {threshold_text(study)}"


@derived
def models_table(study: Study, task: str, t: Translator) -> str:
    write, found, offered = Writer(study, t), entries(study, task), scope.offered(study, task)
    metrics = [offered[key] for key in scope.table_keys(study, task) if key in offered]
    remarks = write.remarks(
        (
            (
                _subject(metric, entry, t) if found[1:] else metric_name(metric, t),
                result_of(entry.summary, metric.key),
                entry.summary.intervals.get(metric.key),
            )
            for metric in metrics
            for entry in found
        ),
        methods=False,
    )
    if task == "binary":
        remarks += [
            t("evidence.named_note", name=entry.title, note=note)
            for entry in found
            for note in threshold_notes(entry.study)
        ]
    if found[1:]:
        return _of_several(write, found, metrics, remarks)
    return _of_one(write, found[0], metrics, remarks)


def _of_one(write: Writer, entry: Entry, metrics: list[Metric], remarks: list[str]) -> str:
    t, rows = write.t, []
    for metric in metrics:
        if result := result_of(entry.summary, metric.key):
            interval = entry.summary.intervals.get(metric.key)
            bounds = write.interval(interval, metric), write.method(interval)
            rows.append([write.metric(metric), Cell(value_text(result, t)), *bounds])
    head = [
        *map(Cell, (t("evidence.metric"), t("compare.value"), write.interval_title)),
        Cell(t("compare.method"), style="words"),
    ]
    facts = [
        t("evidence.named_note", name=name, note=cell.text)
        for name, cell in _facts(write, entry).items()
    ]
    title = t("compare.one_model", name=write.name(entry.title))
    return write.table(title, head, rows, [*filter(None, [" · ".join(facts)]), *remarks])


def _of_several(
    write: Writer, found: list[Entry], metrics: list[Metric], remarks: list[str]
) -> str:
    t, facts = write.t, [_facts(write, entry) for entry in found]
    bounded = scope.with_intervals(write.study)
    rows = [[Cell(name), *(own.get(name, Cell("—")) for own in facts), Cell()] for name in facts[0]]
    for metric in metrics:
        intervals = (entry.summary.intervals.get(metric.key) for entry in found)
        method = write.method(next((one for one in intervals if one and one.method), None))
        estimates = (write.estimate(entry.summary, metric.key) for entry in found)
        rows.append([write.metric(metric), *estimates, method])
    head = [
        Cell(t("evidence.metric")),
        *(Cell(write.name(entry.title), write.interval_title * bounded) for entry in found),
        Cell(t("compare.method"), style="words"),
    ]
    head, *rows = (row if bounded else row[:-1] for row in (head, *rows))
    return write.table(t("compare.models"), head, rows, remarks)


def _facts(write: Writer, entry: Entry) -> dict[str, Cell]:
    facts = write.sizes(entry.summary)
    if "threshold" in entry.summary.facts:
        facts[write.t("evidence.threshold")] = Cell(rule_text(entry.study))
    if "k" in entry.summary.facts:
        facts["K"] = Cell(str(entry.summary.facts["k"]))
    return facts


def _subject(metric: Metric, entry: Entry, t: Translator) -> str:
    return t("compare.of_model", metric=metric_name(metric, t), name=entry.title)
