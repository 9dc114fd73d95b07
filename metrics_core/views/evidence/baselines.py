"""The first model beside predictions that need no model."""

from metrics_core.inference.baselines import evaluated_baselines
from metrics_core.inference.models import models
from metrics_core.study import Study
from metrics_core.views.components import Cell, Content
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.comparisons import difference_columns, remarks_on_tests
from metrics_core.views.evidence.setup import Evidence, offered, shown_key, shows_intervals
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

# What a baseline is hardest to beat on, and so is always shown on.
_TELLING = ("accuracy", "brier", "log_loss")


def baselines_table(study: Study, evidence: Evidence, t: Translator) -> Content:
    write, metrics = CellWriter(study, t), offered(study, evidence.evaluator)
    wanted = (shown_key(study, evidence.evaluator), *_TELLING)
    keys = tuple(dict.fromkeys(key for key in wanted if key in metrics))
    baselines = evaluated_baselines(study, evidence.evaluator, keys, shows_intervals(study))
    pairs = [
        (baseline, comparison.differences[key])
        for baseline in baselines
        for comparison in baseline.summary.comparisons
        for key in keys
        if key in comparison.differences
    ]
    if not pairs:
        return ""
    differences = [one for _, one in pairs]
    names = [
        Cell(
            baseline.title
            if isinstance(baseline.title, str)
            else t(f"compare.baseline.{baseline.name}"),
            t("compare.from_evaluated") if baseline.summary.facts["source"] == "evaluated" else "",
        )
        for baseline, _ in pairs
    ]
    model = write.t.name(models(study, evidence.evaluator)[0].title)
    columns = [
        [Cell(t("part.baselines")), *names],
        [
            Cell(t("evidence.metric"), style="words"),
            *(Cell(metric_name(one.metric, t), style="words") for one in differences),
        ],
        [Cell(model), *(Cell(value_text(one.first, t)) for one in differences)],
        [Cell(t("compare.its_value")), *(Cell(value_text(one.second, t)) for one in differences)],
        *difference_columns(write, differences),
    ]
    head, *rows = zip(*columns, strict=True)
    notes = [note for baseline in baselines for note in baseline.summary.notes]
    notes += [
        note for baseline in baselines for one in baseline.summary.comparisons for note in one.notes
    ]
    intervals = [(metric_name(one.metric, t), None, one.interval) for one in differences]
    remarks = [*map(t.say, notes), *remarks_on_tests(differences, t)]
    remarks += write.remarks(intervals, methods=True)
    return write.table(t("compare.baselines", name=model), head, rows, remarks)
