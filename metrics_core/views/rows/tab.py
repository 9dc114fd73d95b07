"""The Rows tab: a sentence on the selected rows, a menu of other selections, and the rows."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import compress, islice

from markupsafe import Markup

from metrics_core.formula.numbers import count_text
from metrics_core.inference.models import models
from metrics_core.numerics.sums import total
from metrics_core.reading import Column
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived
from metrics_core.study.columns import table
from metrics_core.views.components import Box, Button, Cell, Content, Field, Remark, Table
from metrics_core.views.components.pager import paged
from metrics_core.views.components.rows_link import (
    ROWS_DESCENDING,
    ROWS_MENU,
    ROWS_OF,
    ROWS_PAGE,
    ROWS_SORT,
)
from metrics_core.views.formats.csv import BYTE_ORDER_MARK
from metrics_core.views.page.layout import Export, Tab
from metrics_core.views.result_text import column_title
from metrics_core.views.rows.columns import LINE, Added, added_columns
from metrics_core.views.rows.files import listed_csv
from metrics_core.views.rows.ordering import Ordering, holds_numbers, ordering, sort_key
from metrics_core.views.rows.selections import Listing, has_rows, listing, menu_entries, menu_value
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator

PAGE_ROWS = 20
_FEW_COLUMNS = 5
# Longer cells are wrapped, and the very longest are cut short. The CSV has them whole.
_LONG_CELL, _LONGEST_CELL = 40, 400
_SMALL = Markup("<small>{}</small>")


@cache
def rows_tab(task: Task) -> Tab:
    parts = {"rows-answer": _answer, "rows-controls": _controls, "rows-table": _table}
    regions = {name: partial(part, task) for name, part in parts.items()}
    return Tab(regions, {}, {"rows": partial(_export, task)}, "rows-problem")


def _answer(task: Task, study: Study, t: Translator) -> Content:
    if not has_rows(study, task):
        return Remark(t("rows.none"), "answer")
    listed = listing(study, task)
    name, condition = t.say(listed.name), listed.outcomes.condition
    # Two models may each have a threshold of their own.
    if condition and not listed.other:
        name = t("rows.under", name=name, condition=condition)
    if not listed.size:
        return Remark(t("rows.answer_empty", name=name), "answer")
    order = ordering(study, task)
    if order.sorted_by is None:
        phrase = t(f"rows.order.{listed.phrase or order.phrase}")
    else:
        titles = {key: title for key, title, _ in _titles(task, study, t)}
        direction = "descending" if order.descending else "ascending"
        phrase = t(f"rows.order.{direction}", column=shorten(titles[order.sorted_by]))
    return Remark(t("rows.answer", name=name, size=_size(listed, t), order=phrase), "answer")


def _size(listed: Listing, t: Translator) -> str:
    """How many the rows are, in the terms of the number that led to them."""
    rows, units, lines = listed.outcomes.rows, listed.outcomes.units, listed.size
    count = lines if rows.counts is None else sum(compress(rows.counts, listed.lines))
    if units is not None:
        merged = len(set(compress(units, listed.lines)))
        size = t("rows.size.units", count=merged, rows=t("rows.size.all", count=count))
    elif count == rows.tally.used:
        size = t("rows.size.all", count=count)
    else:
        size = t("rows.size.some", count=count, all=rows.tally.used)
    if count != lines:
        size = t("rows.size.lines", size=size, count=lines)
    if rows.has_weight_column and rows.weights is not None:
        weight = count_text(total(compress(rows.weights, listed.lines)))
        size = t("rows.size.weight", size=size, weight=weight)
    return size


def _controls(task: Task, study: Study, t: Translator) -> Content:
    if not has_rows(study, task):
        return ""
    listed = listing(study, task)
    entries = menu_entries(study, task) | {listed.address: listed.name}
    # The page keeps a choice that has gone, and must find the rows in view under it.
    value = study[ROWS_MENU] or menu_value(listed.address)
    options = [
        (value if address == listed.address else menu_value(address), t.say(name))
        for address, name in entries.items()
    ]
    clears = f"{ROWS_OF.name} {ROWS_PAGE.name}"
    menu = Field(
        ROWS_MENU.name, t("setting.rows_menu.label"), "menu", value, options, clears=clears
    )
    if not listed.size:
        return [menu]
    is_sorted = ordering(study, task).sorted_by is not None
    return [
        menu,
        Button(t("rows.export"), None, {"data-export": "rows"}),
        Button(t("rows.worst_first"), _sorting("", descending=False)) if is_sorted else "",
        Box("buttons pager", _paged(listed, study, t)[1]),
    ]


def _paged(listed: Listing, study: Study, t: Translator) -> tuple[Sequence[int], Content]:
    return paged(study, t, ROWS_PAGE, range(listed.size), PAGE_ROWS)


def _table(task: Task, study: Study, t: Translator) -> Content:
    if not has_rows(study, task) or not (listed := listing(study, task)).size:
        return ""
    read, order = table(study), ordering(study, task)
    places, _ = _paged(listed, study, t)
    lines = list(islice(order.lines(places[0]), len(places)))
    rows = [listed.outcomes.rows.indexes[line] for line in lines]
    columns = [
        [Cell(str(read.line_of(row)), style="added") for row in rows],
        *(_added_cells(column, lines, t) for column in added_columns(listed)),
        *(_own_cells([read.cell(row, one) for row in rows]) for one in _in_view(study, task)),
    ]
    head = [
        _heading(*title, cells[0].style.replace("long", "").strip(), order)
        for title, cells in zip(_titles(task, study, t), columns, strict=True)
    ]
    body = list(zip(*columns, strict=True))
    return [
        Table(t.say(listed.name), [head], body, style="data-table row-list"),
        Remark(t("rows.hint"), "hint"),
    ]


@derived
def _in_view(study: Study, task: Task) -> Sequence[Column]:
    """The user's columns. In a wide table those in use come first, so that they are in view."""
    columns = table(study).columns
    if len(columns) <= _FEW_COLUMNS:
        return columns
    used = {column for in_role in task.columns_used(study).values() for column in in_role}
    return sorted(columns, key=lambda column: column not in used)


def _titles(task: Task, study: Study, t: Translator) -> list[tuple[str, str, str]]:
    """Each column's sort key, its title, and the model that it is about if there are several."""
    first, *others = models(study, task.evaluator())
    added = [
        (column.key, t(f"rows.column.{column.kind}"), column.model or first.name * bool(others))
        for column in added_columns(listing(study, task))
    ]
    own = [(sort_key(column), column_title(column, t), "") for column in _in_view(study, task)]
    return [(LINE, t("read_as.line"), ""), *added, *own]


def _heading(key: str, title: str, model: str, style: str, order: Ordering) -> Cell:
    """A heading that sorts by its column, and then reverses the order."""
    is_sorted, model = key == order.sorted_by, shorten(model)
    settings = _sorting(key, descending=is_sorted and not order.descending)
    state = {"aria-sort": "descending" if order.descending else "ascending"} if is_sorted else {}
    content = [Button(shorten(title), settings, link=True), _SMALL.format(model) if model else ""]
    return Cell(title, model, style, state, content)


def _sorting(key: str, *, descending: bool) -> dict[str, object]:
    return {ROWS_SORT.name: key, ROWS_DESCENDING.name: "true" * descending, ROWS_PAGE.name: ""}


def _added_cells(column: Added, lines: Sequence[int], t: Translator) -> list[Cell]:
    if column.detail is None:
        outcomes = (column.outcomes.possible[column.outcomes.codes[line]] for line in lines)
        return [
            Cell(t(f"rows.outcome.{key}"), "", f"added words {colour}", {"data-outcome": key})
            for key, _, colour in outcomes
        ]
    values, text = list(map(column.detail.value, lines)), column.detail.text
    style = "added words" if str in map(type, values) else "added"
    return [Cell("" if value is None else text(value), style=style) for value in values]


def _own_cells(texts: Sequence[str]) -> list[Cell]:
    style = "" if holds_numbers(texts) else "words"
    return [
        Cell(text, "", f"{style} long", content=shorten(text, _LONGEST_CELL))
        if len(text) > _LONG_CELL
        else Cell(text, style=style)
        for text in texts
    ]


def _export(task: Task, study: Study, t: Translator) -> Export:
    kind, *values = listing(study, task).address
    name = f"rows-{values[0] if kind == 'cell' else kind}.csv"
    return Export(name, "text/csv", BYTE_ORDER_MARK + listed_csv(study, task))
