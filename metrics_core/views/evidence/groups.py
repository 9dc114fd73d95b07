"""The groups as tables and plots, a page at a time."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text
from metrics_core.inference.findings import Comparison, Interval
from metrics_core.inference.groups import evaluated_groups, group_names, group_notes
from metrics_core.inference.heterogeneity import heterogeneity
from metrics_core.inference.models import Evaluated, estimates, models
from metrics_core.inference.options import LEVEL
from metrics_core.inference.summary import Summary
from metrics_core.problems import Rule
from metrics_core.study import Study, settings
from metrics_core.views.components import Box, Button, Cell, Content, Figure, Key, Remark
from metrics_core.views.components.forest import forest
from metrics_core.views.components.pager import paged
from metrics_core.views.components.rows_link import rows_link
from metrics_core.views.evidence import comparisons, setup
from metrics_core.views.evidence.cells import CellWriter, fold, remarks_on
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import TABLE_COLUMNS, picked_metrics
from metrics_core.views.formats.evidence_text import heterogeneity_text
from metrics_core.views.page.layout import GROUP_PAGE, GROUP_SEARCH, PAUSED
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

ORDER = settings.choice("group_order", ("name", "size", "lowest", "highest"), "name")

PAGE_SIZE = 20
_MOST_COLUMNS = 5
_MOST_REMARKS = 12

# A group's name and a metric's, with the result there.
_GroupResult = tuple[str, str, Result | None, Interval | None]


class _Pairing(NamedTuple):
    """The first model against another, in the groups where they can be compared."""

    some: Comparison
    by_group: list[tuple[Evaluated, Comparison]]


def are_many(study: Study, evidence: Evidence) -> bool:
    return len(group_names(study, evidence.evaluator)[0]) > PAGE_SIZE


def shown_groups(study: Study, evidence: Evidence) -> list[Evaluated] | None:
    """The groups on the chosen metric, with the models' differences in it."""
    keys = (setup.shown_key(study, evidence),)
    return evaluated_groups(study, evidence.evaluator, keys, setup.shows_intervals(study))


def test(study: Study, evidence: Evidence, t: Translator) -> Content:
    """Whether the groups differ in AUC, if that is the chosen metric."""
    between = heterogeneity(study, evidence.evaluator, shown_groups(study, evidence) or ())
    if between is None:
        return ""
    if between.pending and study[PAUSED]:
        return Remark(t("answer.stopped"), "group-test")
    return Remark(heterogeneity_text(between, study[LEVEL], t), "group-test", Rule.BETWEEN_GROUPS)


def notes(study: Study, evidence: Evidence, t: Translator) -> Content:
    said = group_notes(study, evidence.evaluator)
    if not said:
        return ""
    return Remark(t.paragraph(map(t.say, said)), "hint", Rule.GROUPS)


def page_plots(study: Study, evidence: Evidence, t: Translator) -> Content:
    """The pager and the plots. They stand apart from the tables, which follow the slider."""
    if (every := shown_groups(study, evidence)) is None:
        # Holds the page's height, so that it does not scroll while the slider moves.
        return Box("evidence-awaited", Remark(CellWriter(study, t).waiting, "unseen"))
    if not every:
        return ""
    shown, pager = paged(study, t, GROUP_PAGE, _listed(study, evidence, every), PAGE_SIZE)
    save = Button(t("groups.export"), None, {"data-export": "groups"})
    buttons = Box("buttons pager", [pager, save if len(every) > PAGE_SIZE else ""])
    return [
        buttons,
        plots(study, evidence, shown, t) if shown else Remark(t("groups.no_match"), "hint"),
    ]


def page_tables(study: Study, evidence: Evidence, t: Translator) -> Content:
    every = _listed(study, evidence, shown_groups(study, evidence) or [])
    shown = paged(study, t, GROUP_PAGE, every, PAGE_SIZE)[0] if every else ()
    if not shown:
        return ""
    of_metrics, *of_pairs = tables(study, evidence, shown, t)
    if of_pairs[1:]:
        of_pairs = [fold("group-differences", t("groups.differences"), of_pairs)]
    return [of_metrics, *of_pairs]


def plots(study: Study, evidence: Evidence, groups: Sequence[Evaluated], t: Translator) -> Content:
    write, key = CellWriter(study, t), setup.shown_key(study, evidence)
    overall = estimates(study, evidence.evaluator, (key,), ()).result(key)
    assert overall is not None
    name = metric_name(overall.metric, t)
    rows = [write.plotted(_label(group), group.summary, key) for group in groups]
    described = t("groups.description", metric=name, rows=[f"{r.label} {r.text}" for r in rows])
    axis = t("compare.of_model", metric=name, name=models(study, evidence.evaluator)[0].title)
    drawing = forest(rows, axis, overall.number, described)
    legend = [Key("reference", t("groups.overall", value=value_text(overall, t)), "upright")]
    figures: list[Content] = [
        Box(
            "forest-figure", Figure(write.caption(t("groups.plot", metric=name)), [drawing], legend)
        )
    ]
    for some, by_group in _pairings(groups, key):
        if some.is_nested:
            # Without intervals or verdicts, a plot would add nothing to the pair's table.
            continue
        gaps = [(_label(group), comparison.differences[key]) for group, comparison in by_group]
        title, axis = t("groups.gaps", metric=name), comparisons.subtraction(write, some)
        figures.append(comparisons.difference_figure(write, title, axis, gaps))
    return Box("evidence-figures", figures)


def tables(
    study: Study, evidence: Evidence, groups: Sequence[Evaluated], t: Translator
) -> Iterator[Content]:
    write, metrics = CellWriter(study, t), setup.offered(study, evidence)
    key, *others = table_keys(study, evidence)
    more = {one.name: one.summary for one in _on_other_metrics(study, evidence, tuple(others))}
    summaries = [one.summary.joined(more.get(one.name, Summary([]))) for one in groups]
    names = {k: metric_name(metrics[k], t) for k in (key, *(others if more else ()))}
    bounded = write.interval_title if setup.shows_intervals(study) else ""
    head = [
        *map(Cell, (t("part.groups"), *write.sizes(summaries[0]))),
        *(Cell(name, bounded) for name in names.values()),
    ]
    rows = [
        [_name(group), *write.sizes(own).values(), *(write.estimate(own, k) for k in names)]
        for group, own in zip(groups, summaries, strict=True)
    ]
    results = [
        (group.name, name, own.result(k), own.intervals.get(k))
        for group, own in zip(groups, summaries, strict=True)
        for k, name in names.items()
    ]
    remarks = [*_setting_note(study, evidence, t), *_remarks(write, results)]
    remarks += [
        t("evidence.named_note", name=group.name, note=note)
        for group in groups
        for note in group.summary.notes
    ]
    between = heterogeneity(study, evidence.evaluator, shown_groups(study, evidence) or ())
    if between and not between.pending:
        remarks.append(heterogeneity_text(between, study[LEVEL], t))
    model = models(study, evidence.evaluator)[0].title
    yield write.table(t("groups.table", name=model), head, rows, remarks)
    for pairing in _pairings(groups, key):
        yield _differences(write, pairing, key)


def _on_other_metrics(study: Study, evidence: Evidence, keys: tuple[str, ...]) -> list[Evaluated]:
    """The groups on the table's other metrics. Many groups go without, as it would take minutes."""
    if not keys or are_many(study, evidence):
        return []
    bounded = setup.shows_intervals(study)
    return evaluated_groups(study, evidence.evaluator, keys, bounded, compared=False) or []


def _setting_note(study: Study, evidence: Evidence, t: Translator) -> list[str]:
    """The threshold or K, which is that of the whole table in every group."""
    text = evidence.setting_text(study, t)
    return [t("groups.setting", name=t(evidence.setting_name), value=text)] if text else []


def _remarks(write: CellWriter, results: Sequence[_GroupResult]) -> list[str]:
    """The interval methods by metric, then the warnings about single groups."""
    t = write.t
    by_group = [
        (t("groups.in_group", metric=metric, name=group), result, interval)
        for group, metric, result, interval in results
        if remarks_on(result, interval)
    ]
    general = write.methods((metric, interval) for _, metric, _, interval in results)
    single = write.warnings(by_group)
    if more := single[_MOST_REMARKS:]:
        single[_MOST_REMARKS:] = [t("groups.more_remarks", count=len(more))]
    return [*general, *single]


def _differences(write: CellWriter, pairing: _Pairing, key: str) -> Content:
    some, by_group = pairing
    t, (first, second) = write.t, some.titles
    differences = [comparison.differences[key] for _, comparison in by_group]
    sizes = [count_text(one.rows.used) if one.rows else "" for _, one in by_group]
    columns = [
        [Cell(t("part.groups")), *(_name(group) for group, _ in by_group)],
        [Cell(t("evidence.rows")), *map(Cell, sizes)],
        *comparisons.value_columns(write, some, differences),
        *comparisons.difference_columns(write, differences),
    ]
    head, *rows = zip(*columns, strict=True)
    name = metric_name(differences[0].metric, t)
    results = [(group.name, name, None, one.differences[key].interval) for group, one in by_group]
    remarks = [*comparisons.remarks_on_tests(differences, t), *_remarks(write, results)]
    title = t("groups.against", metric=name, first=first, second=second)
    return write.table(title, head, rows, [*remarks, t("groups.no_interaction")])


def table_keys(study: Study, evidence: Evidence) -> tuple[str, ...]:
    """The chosen metric, then those of the table of models: as many as fit, unless picked."""
    keys = dict.fromkeys([setup.shown_key(study, evidence), *picked_metrics(study, evidence)])
    return tuple(keys)[: None if study[TABLE_COLUMNS] else _MOST_COLUMNS]


def _pairings(groups: Sequence[Evaluated], key: str) -> list[_Pairing]:
    by_model: dict[str, _Pairing] = {}
    for group in groups:
        for one in group.summary.comparisons:
            if key in one.differences:
                by_model.setdefault(one.second, _Pairing(one, [])).by_group.append((group, one))
    return list(by_model.values())


def _name(group: Evaluated) -> Cell:
    return Cell(group.name, content=rows_link(group.name, "group", group.name))


def _label(group: Evaluated) -> str:
    return f"{group.name} (n = {_size(group):,})"


def _size(group: Evaluated) -> int:
    queries, rows = group.summary.facts.get("query_count"), group.summary.rows
    return queries if isinstance(queries, int) else rows.used if rows else 0


def _listed(study: Study, evidence: Evidence, groups: list[Evaluated]) -> list[Evaluated]:
    order = study[ORDER]
    key = setup.shown_key(study, evidence)
    sought = study[GROUP_SEARCH] or ""

    def place(group: Evaluated) -> float:
        if order == "size":
            return -_size(group)
        result = group.summary.result(key)
        value = result.number if result else None
        return math.inf if value is None else value if order == "lowest" else -value

    if len(groups) > PAGE_SIZE:
        groups = [group for group in groups if sought.casefold() in group.name.casefold()]
    return groups if order == "name" else sorted(groups, key=place)
