"""The differences between models: the grounds of the verdict, a forest plot and a table."""

from collections.abc import Iterator, Sequence

from metrics_core.inference.findings import Comparison, Difference
from metrics_core.problems import Message, Rule
from metrics_core.study import Study
from metrics_core.views.components import Box, Cell, Content, Figure, Key, Remark
from metrics_core.views.components.forest import Estimate, forest
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import difference_keys, shown_comparisons
from metrics_core.views.formats.evidence_text import difference_text, paired_test_text
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator


def grounds(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The values, the difference and the test behind each verdict."""
    chosen, said = setup.offered(study, evidence)[setup.shown_key(study, evidence)], []
    verdicts = setup.judged(study, evidence)
    for one, key in verdicts:
        if key != chosen.key:
            said.append(
                Remark(t("compare.lacks", second=one.titles[1], metric=chosen.name), "hint")
            )
    if len(verdicts) == 1:
        # For more pairs, the table of differences says the same in less room.
        said.append(Remark(_grounds(study, *verdicts[0], t), "hint", Rule.COMPARISONS))
    return said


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
    return t.paragraph([*said, *map(t.say, comparison.notes)])


def forest_figure(study: Study, evidence: Evidence, t: Translator) -> Content:
    write, verdicts = CellWriter(study, t), setup.judged(study, evidence)
    if not verdicts:
        return ""
    if verdicts[1:]:
        # For several pairs, one metric is as much as can be taken in at a glance.
        key = verdicts[0][1]
        pairs = [
            (one, one.differences[key]) for one, own in verdicts if own == key and not one.is_nested
        ]
        rows = [(subtraction(write, pair), one) for pair, one in pairs]
        axis = t("compare.gap_in", metric=_plotted_name(write, pairs[0][1]))
        return difference_figure(write, t("compare.forest"), axis, rows)
    (comparison,), key = shown_comparisons(study, evidence), verdicts[0][1]
    scale = evidence.on_one_axis if key in evidence.on_one_axis else (key,)
    shown = (one for _, one in _listed(study, evidence) if one.metric.key in scale)
    rows = [(_plotted_name(write, one), one) for one in shown]
    return difference_figure(write, t("compare.forest"), subtraction(write, comparison), rows)


def difference_tables(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The paired differences: a row for each metric of each pair."""
    write, listed = CellWriter(study, t), _listed(study, evidence)
    if not listed:
        return ""
    compared, differences = shown_comparisons(study, evidence), [one for _, one in listed]
    names = [metric_name(one.metric, t) for one in differences]
    if compared[1:]:
        title, of_metrics = t("compare.pairs"), [t("evidence.metric"), *names]
        columns = [
            [Cell(t("compare.pair")), *(Cell(subtraction(write, pair)) for pair, _ in listed)],
            [Cell(name, style="words") for name in of_metrics],
        ]
    else:
        first, second = compared[0].titles
        title = t("evidence.against", first=first, second=second)
        columns = [
            [Cell(t("evidence.metric")), *(write.metric(one.metric) for one in differences)],
            *value_columns(write, compared[0], differences),
        ]
    head, *rows = zip(*columns, *difference_columns(write, differences), strict=True)
    bounded = [
        (name, one.interval)
        for name, (pair, one) in zip(names, listed, strict=True)
        if one.interval and one.interval.reason not in pair.notes
    ]
    remarks = [*dict.fromkeys(t.say(note) for one in compared for note in one.notes)]
    remarks += [*remarks_on_tests(differences, t), *write.remarks(bounded)]
    return write.table(title, head, rows, [*remarks, t("compare.many_metrics")])


def _listed(study: Study, evidence: Evidence) -> list[tuple[Comparison, Difference]]:
    """The differences to show, one metric after another.

    A nested pair has no tests, so its main metric is enough unless every metric is asked for.
    """
    compared, keys = shown_comparisons(study, evidence), difference_keys(study, evidence)
    return [
        (one, one.differences[key])
        for key in keys
        for one in compared
        if key in one.differences
        if key == keys[0] or not one.is_nested or study[setup.ALL_METRICS]
    ]


def subtraction(write: CellWriter, comparison: Comparison) -> str:
    return " − ".join(map(write.t.name, comparison.titles))


def _plotted_name(write: CellWriter, one: Difference) -> str:
    name = write.metric(one.metric).text
    return write.t("compare.lower_is_better", metric=name) if one.metric.better == "lower" else name


def difference_figure(
    write: CellWriter, title: str, axis: str, labelled: Sequence[tuple[str, Difference]]
) -> Content:
    """A forest plot of differences. Its legend claims no more than their verdicts do."""
    rows = [_difference_row(write, label, one) for label, one in labelled]
    listed, verdicts = [f"{r.label} {r.text}" for r in rows], {one.verdict for _, one in labelled}
    description = write.t("compare.forest_description", axis=axis, rows=listed)
    hollow = next((one for one in ("pending", "untested") if one in verdicts), "not_shown")
    legend = [
        Key("estimate", write.worded("compare.key.shown"), "dot"),
        Key("estimate hollow", write.worded(f"compare.key.{hollow}"), "dot"),
    ]
    drawing = forest(rows, axis, 0, description)
    return Box("forest-figure", Figure(write.caption(title), [drawing], legend))


def _difference_row(write: CellWriter, label: str, one: Difference) -> Estimate:
    shown = "" if one.interval and one.interval.reason else write.bounds(one.interval, one.metric)
    text = f"{difference_text(one, write.t)} {shown}".strip()
    bounds = one.interval.bounds if one.interval else None
    hollow = one.verdict in ("not_shown", "untested", "pending")
    return Estimate(label, text, one.number, bounds, hollow)


def remarks_on_tests(differences: list[Difference], t: Translator) -> Iterator[str]:
    tests = [(one.metric, one.test) for one in differences if one.test is not None]
    by_test: dict[str, dict[Message, None]] = {}
    for metric, test in tests:
        by_test.setdefault(test.name, {})[metric.name] = None
    for name, metrics in by_test.items():
        yield t(f"compare.test.{name}", metric=list(metrics))
    if any(test.p != test.p_holm and test.p_holm is not None for _, test in tests):
        yield t("compare.holm")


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
        yield [Cell(t("model_table.p")), *map(write.p, differences)]
    yield [Cell(t("compare.verdict"), style="words"), *map(write.verdict, differences)]
