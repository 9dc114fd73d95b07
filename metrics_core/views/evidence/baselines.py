"""The first model beside predictions that need no model."""

from metrics_core.inference import questions
from metrics_core.study import Study, derived
from metrics_core.views import background
from metrics_core.views.evidence import scope
from metrics_core.views.evidence.cells import Cell, Writer
from metrics_core.views.evidence.comparisons import difference_columns, remarks_on_tests
from metrics_core.views.formats.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

# What a baseline is hardest to beat on, and so is always shown on.
_TELLING = ("accuracy", "brier", "log_loss")


@derived
def baselines_table(study: Study, task: str, t: Translator) -> str:
    write, offered = Writer(study, t), scope.offered(study, task)
    wanted = (scope.shown_key(study, task), *_TELLING)
    keys = tuple(dict.fromkeys(key for key in wanted if key in offered))
    work = questions.baselines(study, task, keys, scope.with_intervals(study)).begin()
    entries = background.results(study, work)
    pairs = [
        (entry, comparison.differences[key])
        for entry in entries
        for comparison in entry.summary.comparisons
        for key in keys
        if key in comparison.differences
    ]
    if not pairs:
        return ""
    found = [one for _, one in pairs]
    names = [
        Cell(
            entry.title if isinstance(entry.title, str) else t(f"compare.baseline.{entry.name}"),
            t("compare.from_evaluated") if entry.source == "evaluated" else "",
        )
        for entry, _ in pairs
    ]
    model = write.name(questions.rivals(study, task)[0].title)
    columns = [
        [Cell(t("part.baselines")), *names],
        [
            Cell(t("evidence.metric"), style="words"),
            *(Cell(metric_name(one.metric, t), style="words") for one in found),
        ],
        [Cell(model), *(Cell(value_text(one.first, t)) for one in found)],
        [Cell(t("compare.its_value")), *(Cell(value_text(one.second, t)) for one in found)],
        *difference_columns(write, found),
    ]
    head, *rows = zip(*columns, strict=True)
    notes = [note for entry in entries for note in entry.summary.notes]
    notes += [note for entry in entries for one in entry.summary.comparisons for note in one.notes]
    intervals = [(metric_name(one.metric, t), None, one.interval) for one in found]
    remarks = [*map(t.say, notes), *remarks_on_tests(found, t)]
    remarks += write.remarks(intervals, methods=True)
    return write.table(t("compare.baselines", name=model), head, rows, remarks)
