"""The first model against the others: the verdict, the forest plot and the table."""

from collections.abc import Iterator

from markupsafe import Markup

from metrics_core.inference import questions
from metrics_core.inference.findings import Comparison, Difference
from metrics_core.study import Study, derived
from metrics_core.views import background
from metrics_core.views.evidence import scope
from metrics_core.views.evidence.cells import Cell, Writer, number
from metrics_core.views.evidence.forest import Row, forest
from metrics_core.views.formats.evidence_text import difference_text, paired_test_text
from metrics_core.views.formats.result_text import metric_name, value_text
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

# Only metrics on one scale can share the plot's axis.
_SCALES = (
    ("mae", "rmse", "bias"),
    (
        *("auc", "ap", "accuracy", "precision", "recall", "specificity", "npv", "f1", "mcc"),
        *("brier", "macro_f1", "weighted_f1", "kappa", "macro_auc"),
        *("ndcg_at_k", "precision_at_k", "recall_at_k"),
    ),
)


def compared(study: Study, task: str) -> list[Comparison]:
    keys, intervals = scope.table_keys(study, task), scope.with_intervals(study)
    return background.results(study, questions.comparisons(study, task, keys, intervals))


@derived
def verdicts(study: Study, task: str, t: Translator) -> str:
    write, chosen, said = Writer(study, t), scope.shown_key(study, task), []
    for comparison in compared(study, task):
        key = chosen if chosen in comparison.differences else _keys(study, task, comparison)[0]
        one, (first, second) = comparison.differences[key], comparison.titles
        values = {"a": value_text(one.first, t), "b": value_text(one.second, t)}
        grounds = [t("compare.values", first=first, second=second, **values)]
        if one.interval is None or one.interval.reason is not None:
            grounds.append(t("compare.gap", value=difference_text(one, t)))
        else:
            grounds.append(
                t(
                    "compare.bounded_gap",
                    value=difference_text(one, t),
                    interval=write.interval_title,
                    bounds=write.bounds(one.interval, one.metric),
                    method=one.interval.method_name,
                )
            )
        if one.test is not None and not one.test.pending:
            grounds.append(paired_test_text(one.test, t))
        sentence = t.say(comparison.sentence(key))
        if one.verdict == "pending" and study[background.PAUSED]:
            sentence = t("compare.no_verdict")
        grounds += [*map(t.say, comparison.notes)]
        said.append((one.verdict, sentence, t.optional("compare.between").join(grounds)))
    return fragment("evidence/verdicts", t, verdicts=said) if said else ""


@derived
def forest_figure(study: Study, task: str, t: Translator) -> str:
    write, comparisons = Writer(study, t), compared(study, task)
    chosen = scope.shown_key(study, task)
    scale = next((keys for keys in _SCALES if chosen in keys), (chosen,))
    rows = []
    for comparison in comparisons:
        keys = [key for key in _keys(study, task, comparison) if key in scale]
        for place, key in enumerate(keys):
            one = comparison.differences[key]
            heading = subtraction(write, comparison) if comparisons[1:] and not place else ""
            rows.append(difference_row(write, plotted_name(write, one), one, heading))
    if not rows:
        return ""
    title = t("evidence.difference") if comparisons[1:] else subtraction(write, comparisons[0])
    return difference_figure(write, t("compare.forest"), title, rows)


@derived
def difference_tables(study: Study, task: str, t: Translator) -> str:
    write = Writer(study, t)
    return Markup().join(_table(write, task, one) for one in compared(study, task))


def subtraction(write: Writer, comparison: Comparison) -> str:
    return " − ".join(map(write.name, comparison.titles))


def plotted_name(write: Writer, one: Difference) -> str:
    name = write.metric(one.metric).text
    return write.t("compare.lower_is_better", metric=name) if one.metric.better == "lower" else name


def difference_row(write: Writer, label: str, one: Difference, heading: str = "") -> Row:
    text = f"{difference_text(one, write.t)} {write.bounds(one.interval, one.metric)}"
    bounds = one.interval.bounds if one.interval else None
    hollow = one.verdict in ("not_shown", "untested", "pending")
    return Row(label, text, number(one.value), bounds, heading, hollow)


def difference_figure(write: Writer, title: str, axis: str, rows: list[Row]) -> Markup:
    t, listed = write.t, [f"{row.heading} {row.label} {row.text}".strip() for row in rows]
    description = t("compare.forest_description", axis=axis, rows=listed)
    return fragment(
        "evidence/figure",
        t,
        title=title,
        aside=write.interval_title if scope.with_intervals(write.study) else "",
        chart=forest(rows, t, title=axis, reference=0, description=description),
        key=[("estimate", t("compare.key.shown")), ("estimate hollow", t("compare.key.not_shown"))],
    )


def remarks_on_tests(found: list[Difference], t: Translator) -> Iterator[str]:
    tests = [(one.metric, one.test) for one in found if one.test is not None]
    named = {t(f"compare.test.{test.name}", metric=metric_name(of, t)): 0 for of, test in tests}
    yield from named
    if any(test.p != test.p_holm and test.p_holm is not None for _, test in tests):
        yield t("compare.holm")


def _keys(study: Study, task: str, comparison: Comparison) -> list[str]:
    return [key for key in scope.table_keys(study, task) if key in comparison.differences]


def _table(write: Writer, task: str, comparison: Comparison) -> Markup:
    t, (first, second) = write.t, comparison.titles
    found = [comparison.differences[key] for key in _keys(write.study, task, comparison)]
    columns = [
        [Cell(t("evidence.metric")), *(write.metric(one.metric) for one in found)],
        *value_columns(write, comparison, found),
        *difference_columns(write, found),
    ]
    head, *rows = zip(*columns, strict=True)
    intervals = [(metric_name(one.metric, t), None, one.interval) for one in found]
    remarks = [*map(t.say, comparison.notes), *remarks_on_tests(found, t)]
    remarks += [*write.remarks(intervals, methods=True), t("compare.many_metrics")]
    return write.table(t("evidence.against", first=first, second=second), head, rows, remarks)


def value_columns(
    write: Writer, comparison: Comparison, found: list[Difference]
) -> Iterator[list[Cell]]:
    """A phone leaves them out, to keep the difference and its interval in view."""
    for side, title in enumerate(comparison.titles):
        values = (value_text((one.first, one.second)[side], write.t) for one in found)
        yield [Cell(text, style="spare") for text in (write.name(title), *values)]


def difference_columns(write: Writer, found: list[Difference]) -> Iterator[list[Cell]]:
    """Each under its heading."""
    t = write.t
    yield [Cell(t("evidence.difference")), *(Cell(difference_text(one, t)) for one in found)]
    if any(one.interval for one in found):
        intervals = (write.interval(one.interval, one.metric) for one in found)
        yield [Cell(write.interval_title), *intervals]
    if any(one.test for one in found):
        yield [Cell("p"), *map(write.p, found)]
    yield [Cell(t("compare.verdict"), style="words"), *map(write.verdict, found)]
