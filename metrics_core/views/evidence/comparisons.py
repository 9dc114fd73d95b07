"""The first model against the others and the baselines: verdicts, forest plot and tables."""

from collections.abc import Iterator

from metrics_core.inference.findings import Comparison, Difference
from metrics_core.inference.models import Evaluated, models
from metrics_core.problems import Rule
from metrics_core.study import Study
from metrics_core.views.components import Box, Cell, Content, Figure, Key, Remark, fragment
from metrics_core.views.components.forest import Estimate, forest
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.formats.evidence_text import difference_text, paired_test_text
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator


def verdicts(study: Study, evidence: Evidence, t: Translator) -> Content:
    """Each comparison's verdict above its grounds, for a report."""
    said = [
        (one.differences[key].verdict, t.say(one.sentence(key)), _grounds(study, one, key, t))
        for one, key in _judged(study, evidence)
    ]
    return fragment("evidence/verdicts", verdicts=said) if said else ""


def grounds(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The values, the difference and the test behind each verdict."""
    chosen, said = setup.offered(study, evidence)[setup.shown_key(study, evidence)], []
    for one, key in _judged(study, evidence):
        if key != chosen.key:
            said.append(
                Remark(t("compare.lacks", second=one.titles[1], metric=chosen.name), "hint")
            )
        said.append(Remark(_grounds(study, one, key, t), "hint", Rule.COMPARISONS))
    return said


def _judged(study: Study, evidence: Evidence) -> Iterator[tuple[Comparison, str]]:
    """Each comparison, with the chosen metric or else the first that both models have."""
    chosen = setup.shown_key(study, evidence)
    for one in setup.shown_comparisons(study, evidence):
        yield one, chosen if chosen in one.differences else _keys(study, evidence, one)[0]


def _grounds(study: Study, comparison: Comparison, key: str, t: Translator) -> str:
    write, one = CellWriter(study, t), comparison.differences[key]
    first, second = comparison.titles
    values = {"a": value_text(one.first, t), "b": value_text(one.second, t)}
    said = [t("compare.values", metric=one.metric.name, first=first, second=second, **values)]
    if one.interval is None or one.interval.reason is not None:
        said.append(t("compare.gap", value=difference_text(one, t)))
    else:
        bounds, method = write.bounds(one.interval, one.metric), one.interval.method_name
        interval = {"interval": write.interval_title, "bounds": bounds, "method": method}
        said.append(t("compare.bounded_gap", value=difference_text(one, t), **interval))
    if one.test is not None and not one.test.pending:
        said.append(paired_test_text(one.test, t))
    return t.optional("compare.between").join([*said, *map(t.say, comparison.notes)])


def forest_figure(study: Study, evidence: Evidence, t: Translator) -> Content:
    write, comparisons = CellWriter(study, t), setup.shown_comparisons(study, evidence)
    chosen = setup.shown_key(study, evidence)
    # Against several models, one metric is as much as can be taken in at a glance.
    has_room = chosen in evidence.on_one_axis and not comparisons[1:]
    scale, rows = evidence.on_one_axis if has_room else (chosen,), []
    for comparison in comparisons:
        for key in (key for key in _keys(study, evidence, comparison) if key in scale):
            one = comparison.differences[key]
            heading = subtraction(write, comparison) if comparisons[1:] else ""
            rows.append(difference_row(write, plotted_name(write, one), one, heading))
    if not rows:
        return ""
    title = t("evidence.difference") if comparisons[1:] else subtraction(write, comparisons[0])
    return difference_figure(write, t("compare.forest"), title, rows)


def difference_tables(study: Study, evidence: Evidence, t: Translator) -> Content:
    write = CellWriter(study, t)
    return [_table(write, evidence, one) for one in setup.shown_comparisons(study, evidence)]


def subtraction(write: CellWriter, comparison: Comparison) -> str:
    return " − ".join(map(write.t.name, comparison.titles))


def plotted_name(write: CellWriter, one: Difference) -> str:
    name = write.metric(one.metric).text
    return write.t("compare.lower_is_better", metric=name) if one.metric.better == "lower" else name


def difference_row(write: CellWriter, label: str, one: Difference, heading: str = "") -> Estimate:
    text = f"{difference_text(one, write.t)} {write.bounds(one.interval, one.metric)}"
    bounds = one.interval.bounds if one.interval else None
    hollow = one.verdict in ("not_shown", "untested", "pending")
    return Estimate(label, text, one.number, bounds, heading, hollow, one.verdict == "pending")


def difference_figure(write: CellWriter, title: str, axis: str, rows: list[Estimate]) -> Content:
    t, listed = write.t, [f"{row.heading} {row.label} {row.text}".strip() for row in rows]
    description = t("compare.forest_description", axis=axis, rows=listed)
    hollow = "undecided" if any(row.pending for row in rows) else "not_shown"
    legend = [
        Key("estimate", t("compare.key.shown"), "dot"),
        Key("estimate hollow", t(f"compare.key.{hollow}"), "dot"),
    ]
    drawing = forest(rows, axis, 0, description)
    return Box("forest-figure", Figure(write.caption(title), [drawing], legend))


def remarks_on_tests(differences: list[Difference], t: Translator) -> Iterator[str]:
    tests = [(one.metric, one.test) for one in differences if one.test is not None]
    named = {t(f"compare.test.{test.name}", metric=metric_name(of, t)): 0 for of, test in tests}
    yield from named
    if any(test.p != test.p_holm and test.p_holm is not None for _, test in tests):
        yield t("compare.holm")


def _keys(study: Study, evidence: Evidence, comparison: Comparison) -> list[str]:
    return [key for key in setup.table_keys(study, evidence) if key in comparison.differences]


def _table(write: CellWriter, evidence: Evidence, comparison: Comparison) -> Content:
    t, (first, second) = write.t, comparison.titles
    differences = [comparison.differences[key] for key in _keys(write.study, evidence, comparison)]
    columns = [
        [Cell(t("evidence.metric")), *(write.metric(one.metric) for one in differences)],
        *value_columns(write, comparison, differences),
        *difference_columns(write, differences),
    ]
    head, *rows = zip(*columns, strict=True)
    intervals = [(metric_name(one.metric, t), one.interval) for one in differences]
    remarks = [*map(t.say, comparison.notes), *remarks_on_tests(differences, t)]
    remarks += [*write.remarks(intervals), t("compare.many_metrics")]
    return write.table(t("evidence.against", first=first, second=second), head, rows, remarks)


def value_columns(
    write: CellWriter, comparison: Comparison, differences: list[Difference]
) -> Iterator[list[Cell]]:
    """Both models' values. A phone hides them to keep the difference in view."""
    for side, title in enumerate(comparison.titles):
        values = (value_text((one.first, one.second)[side], write.t) for one in differences)
        yield [Cell(text, style="spare") for text in (write.t.name(title), *values)]


def difference_columns(write: CellWriter, differences: list[Difference]) -> Iterator[list[Cell]]:
    """The columns for the difference, its interval, p and the verdict, with their headings."""
    t = write.t
    yield [Cell(t("evidence.difference")), *(Cell(difference_text(one, t)) for one in differences)]
    if any(one.interval for one in differences):
        intervals = (write.interval(one.interval, one.metric) for one in differences)
        yield [Cell(write.interval_title), *intervals]
    if any(one.test for one in differences):
        yield [Cell("p"), *map(write.p, differences)]
    yield [Cell(t("compare.verdict"), style="words"), *map(write.verdict, differences)]


def _baseline_name(baseline: Evaluated, t: Translator) -> Cell:
    title, is_optimistic = baseline.title, baseline.summary.facts["source"] == "evaluated"
    name = title if isinstance(title, str) else t(f"compare.baseline.{baseline.name}")
    return Cell(name, t("compare.from_evaluated") if is_optimistic else "")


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
