"""The groups as a table and as plots, a page at a time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text
from metrics_core.inference import questions
from metrics_core.inference.evaluator import adapter
from metrics_core.inference.findings import Comparison, Entry, Interval
from metrics_core.inference.work import Work
from metrics_core.study import Study, derived, settings
from metrics_core.views import background
from metrics_core.views.evidence import comparisons, scope
from metrics_core.views.evidence.cells import Cell, Writer, number, result_of
from metrics_core.views.evidence.forest import Row, forest
from metrics_core.views.evidence.names import fitted
from metrics_core.views.formats.result_text import metric_name, value_text
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

ORDER = settings.choice("group_order", ("name", "size", "lowest", "highest"), "name").for_page()
SEARCH = settings.text("group_search").for_data().for_page()
PAGE = settings.whole_number("group_page", 1, least=1).for_data().for_page()

PAGE_SIZE = 20
_MOST_COLUMNS = 6
_MOST_REMARKS = 12
# Beyond this the groups' values are computed in the background too.
_ROWS_AT_ONCE = 20_000

# A group's name and a metric's, with what was found there.
_Found = tuple[str, str, Result | None, Interval | None]


class _Rivalry(NamedTuple):
    """The first model against another, in the groups where they can be compared."""

    some: Comparison
    by_group: list[tuple[Entry, Comparison]]


def work(study: Study, task: str) -> Work[Entry]:
    """Each further metric of many groups would take minutes, so they get only the chosen one."""
    key, intervals = scope.shown_key(study, task), scope.with_intervals(study)
    of_one = questions.groups(study, task, (key,), intervals)
    if of_one.size > PAGE_SIZE:
        return of_one
    return questions.groups(study, task, _keys(study, task), intervals)


@derived
def notes(study: Study, task: str, t: Translator) -> str:
    return fragment("notes", t, notes=questions.group_notes(study, task), remedies={})


@derived
def page(study: Study, task: str, t: Translator) -> str:
    every = work(study, task)
    if not every.size:
        return ""
    rows = adapter(task).describe(study).rows
    if every.size <= PAGE_SIZE and rows is not None and rows.used <= _ROWS_AT_ONCE:
        every.begin()
    found = background.results(study, every)
    if len(found) < every.size:
        waiting = Writer(study, t).waiting
        return fragment(
            "evidence/awaited", t, text=t("groups.awaited", count=every.size, state=waiting)
        )
    listed = _listed(study, task, found)
    pages = math.ceil(len(listed) / PAGE_SIZE)
    at = min(study[PAGE], pages) if listed else 1
    shown = listed[(at - 1) * PAGE_SIZE :][:PAGE_SIZE]
    return fragment(
        "evidence/groups",
        t,
        page=at,
        pages=pages,
        is_long=every.size > PAGE_SIZE,
        body=shown
        and Markup().join([plots(study, task, shown, t), *tables(study, task, shown, t)]),
    )


def plots(study: Study, task: str, found: Sequence[Entry], t: Translator) -> Markup:
    write, key = Writer(study, t), scope.shown_key(study, task)
    whole = questions.models(study, task, (key,), False).results[0]
    overall = result_of(whole.summary, key)
    assert overall is not None
    name, rows = metric_name(overall.metric, t), []
    for entry in found:
        result, interval = result_of(entry.summary, key), entry.summary.intervals.get(key)
        cell = write.estimate(entry.summary, key)
        value = number(result.value) if result else None
        bounds = interval.bounds if interval else None
        rows.append(Row(_label(entry), f"{cell.text} {cell.small}", value, bounds))
    described = t("groups.description", metric=name, rows=[f"{r.label} {r.text}" for r in rows])
    axis = t("compare.of_model", metric=name, name=whole.title)
    figures = [
        fragment(
            "evidence/figure",
            t,
            title=t("groups.plot", metric=name),
            aside=write.interval_title if scope.with_intervals(study) else "",
            chart=forest(
                rows, t, title=axis, reference=number(overall.value), description=described
            ),
            key=[("reference", t("groups.overall", value=value_text(overall, t)))],
        )
    ]
    for some, by_group in _rivalries(found, key):
        rows = [
            comparisons.difference_row(write, _label(entry), comparison.differences[key])
            for entry, comparison in by_group
        ]
        title, axis = t("groups.gaps", metric=name), comparisons.subtraction(write, some)
        figures.append(comparisons.difference_figure(write, title, axis, rows))
    return fragment("evidence/figures", t, figures=figures)


def tables(study: Study, task: str, found: Sequence[Entry], t: Translator) -> Iterator[Markup]:
    write, offered = Writer(study, t), scope.offered(study, task)
    keys = [key for key in _keys(study, task) if any(result_of(one.summary, key) for one in found)]
    names = {key: metric_name(offered[key], t) for key in keys}
    bounded = write.interval_title if scope.with_intervals(study) else ""
    head = [
        *map(Cell, (t("part.groups"), *write.sizes(found[0].summary))),
        *(Cell(name, bounded) for name in names.values()),
    ]
    rows = [
        [
            Cell(entry.name),
            *write.sizes(entry.summary).values(),
            *(write.estimate(entry.summary, key) for key in keys),
        ]
        for entry in found
    ]
    cells = [
        (entry.name, name, result_of(entry.summary, key), entry.summary.intervals.get(key))
        for entry in found
        for key, name in names.items()
    ]
    remarks = _remarks(write, cells) + [
        t("evidence.named_note", name=entry.name, note=note)
        for entry in found
        for note in entry.summary.notes
    ]
    model = questions.rivals(study, task)[0].title
    yield write.table(t("groups.table", name=model), head, rows, remarks)
    key = scope.shown_key(study, task)
    for rivalry in _rivalries(found, key):
        yield _differences(write, rivalry, key)


def _remarks(write: Writer, found: Sequence[_Found]) -> list[str]:
    """The methods by metric, and then what is the matter in single groups."""
    t = write.t
    methods = [
        (metric, None, replace(interval, warnings=()))
        for _, metric, _, interval in found
        if interval is not None and interval.reason is None
    ]
    troubles = [
        (t("groups.in_group", metric=metric, name=group), result, interval)
        for group, metric, result, interval in found
    ]
    general = write.remarks(methods, methods=True)
    single = [line for line in write.remarks(troubles, methods=False) if line not in general]
    if more := single[_MOST_REMARKS:]:
        single[_MOST_REMARKS:] = [t("groups.more_remarks", count=len(more))]
    return [*general, *single]


def _differences(write: Writer, rivalry: _Rivalry, key: str) -> Markup:
    t, (first, second) = write.t, rivalry.some.titles
    found = [comparison.differences[key] for _, comparison in rivalry.by_group]
    sizes = [count_text(one.rows.used) if one.rows else "" for _, one in rivalry.by_group]
    columns = [
        [Cell(t("part.groups")), *(Cell(entry.name) for entry, _ in rivalry.by_group)],
        [Cell(t("evidence.rows")), *map(Cell, sizes)],
        *comparisons.value_columns(write, rivalry.some, found),
        *comparisons.difference_columns(write, found),
    ]
    head, *rows = zip(*columns, strict=True)
    name = metric_name(found[0].metric, t)
    remarks = [*comparisons.remarks_on_tests(found, t)]
    groups = (entry.name for entry, _ in rivalry.by_group)
    remarks += _remarks(
        write, [(group, name, None, one.interval) for group, one in zip(groups, found, strict=True)]
    )
    title = t("groups.against", metric=name, first=first, second=second)
    return write.table(title, head, rows, [*remarks, t("groups.no_interaction")])


def _keys(study: Study, task: str) -> tuple[str, ...]:
    keys = dict.fromkeys([scope.shown_key(study, task), *scope.headline(study, task)])
    return tuple(keys)[:_MOST_COLUMNS]


def _rivalries(found: Sequence[Entry], key: str) -> list[_Rivalry]:
    by_rival: dict[str, _Rivalry] = {}
    for entry in found:
        for one in entry.summary.comparisons:
            if key in one.differences:
                by_rival.setdefault(one.second, _Rivalry(one, [])).by_group.append((entry, one))
    return list(by_rival.values())


def _label(entry: Entry) -> str:
    return f"{fitted(entry.name, 16)} (n = {_size(entry):,})"


def _size(entry: Entry) -> int:
    queries, rows = entry.summary.facts.get("query_count"), entry.summary.rows
    return queries if isinstance(queries, int) else rows.used if rows else 0


def _listed(study: Study, task: str, found: list[Entry]) -> list[Entry]:
    order, key, sought = study[ORDER], scope.shown_key(study, task), study[SEARCH] or ""

    def place(entry: Entry) -> float:
        if order == "size":
            return -_size(entry)
        result = result_of(entry.summary, key)
        value = number(result.value) if result else None
        return math.inf if value is None else value if order == "lowest" else -value

    if len(found) > PAGE_SIZE:
        found = [entry for entry in found if sought.casefold() in entry.name.casefold()]
    return found if order == "name" else sorted(found, key=place)
