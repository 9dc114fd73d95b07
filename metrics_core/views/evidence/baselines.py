"""The table of the first model against the baselines, which need no model."""

from metrics_core.inference.models import Evaluated, models
from metrics_core.study import Study
from metrics_core.views.components import Cell, Content
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.comparisons import difference_columns, remarks_on_tests
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator


def baselines_table(study: Study, evidence: Evidence, t: Translator) -> Content:
    write, keys = CellWriter(study, t), setup.baseline_keys(study, evidence)
    baselines = setup.shown_baselines(study, evidence)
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
    names = [_baseline_name(baseline, t) for baseline, _ in pairs]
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
    intervals = [(metric_name(one.metric, t), one.interval) for one in differences]
    remarks = [*map(t.say, notes), *remarks_on_tests(differences, t)]
    remarks += write.remarks(intervals)
    return write.table(t("compare.baselines", name=model), head, rows, remarks)


def _baseline_name(baseline: Evaluated, t: Translator) -> Cell:
    title, is_optimistic = baseline.title, baseline.summary.facts["source"] == "evaluated"
    name = title if isinstance(title, str) else t(f"compare.baseline.{baseline.name}")
    return Cell(name, t("compare.from_evaluated") if is_optimistic else "")
