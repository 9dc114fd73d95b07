"""The table of the Columns view: a role above each column, its summary, and some of its rows."""

from collections.abc import Sequence
from typing import Any

from metrics_core.reading import Column
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study
from metrics_core.study.columns import ColumnRoles, table
from metrics_core.study.mends import Mend
from metrics_core.study.settings import Setting
from metrics_core.study.split import SPLIT
from metrics_core.study.time_options import TIME
from metrics_core.views.components import Box, Button, Cell, Content, Remark, Table, fragment
from metrics_core.views.components.pager import paged
from metrics_core.views.page.columns import summaries
from metrics_core.views.page.columns.gaps import Gaps, gaps
from metrics_core.views.page.columns.order import likely_columns
from metrics_core.views.page.columns.questions import Questions, column_setup, role_settings
from metrics_core.views.page.columns.switches import advice_in, of_dates, parts_of_split
from metrics_core.views.page.reading import COLUMN_PAGE, FOCUS_LINE, LISTED_ROWS, ROW_PAGE
from metrics_core.views.result_text import column_title
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator

_COLUMNS_IN_VIEW, _COLUMNS_ON_A_PAGE = 8, 30
_ROWS_ON_A_PAGE = 8
_ROWS_ABOVE_FOCUS = 2
_LONGEST_CELL = 30


def grid(task: Task, t: Translator, questions: Questions, settled: ColumnRoles) -> Content:
    study = questions.shown
    read, bad = table(study), gaps(task, questions.answered, settled)
    role_of = {column: role for role, used in reversed([*settled.items()]) for column in used}
    in_question = _in_question(task, study, questions)
    columns = list(read.columns)
    if len(columns) > _COLUMNS_IN_VIEW:
        columns = list(dict.fromkeys([*likely_columns(study, task), *columns]))
    if len(columns) > _COLUMNS_ON_A_PAGE:
        columns.sort(key=lambda column: (column not in role_of, column not in in_question))
    shown, column_pages = paged(study, t, COLUMN_PAGE, columns, _COLUMNS_ON_A_PAGE)
    sampled = summaries.is_sampled(read, shown)
    menus, names, values, controls = ([Cell()] for _ in range(4))
    names[0] = Cell(t("read_as.line"))
    for column in shown:
        role = role_of.get(column)
        style = "used" if role else "asked" if column in in_question else ""
        menus.append(Cell(style=style, content=_role_menu(task, t, column, role)))
        names.append(Cell(shorten(column_title(column, t)), style=style))
        lines = [Remark(line, "") for line in summaries.summary(study, t, column, sampled)]
        values.append(Cell(style=f"{style} summary", content=lines))
        controls.append(Cell(style=style, content=_under(task, study, t, column, role)))
    rows, row_controls = _listed_rows(study, t, bad)
    focus = study[FOCUS_LINE]
    body = [
        [
            Cell(str(read.line_of(row))),
            *(_cell(study, t, bad, row, one, "used" if one in role_of else "") for one in shown),
        ]
        for row in rows
    ]
    marked = {at: {"class": "focus"} for at, row in enumerate(rows) if read.line_of(row) == focus}
    head = [menus, names, values, *[controls] * any(cell.content for cell in controls)]
    moved = Remark(t("columns.wide"), "hint") if columns != list(read.columns) else ""
    return [
        [Remark(text, "note off-screen") for cell in controls if (text := advice_in(cell.content))],
        Box("buttons pager", [moved, column_pages]),
        Table(
            t("columns.table"), head, body, (), "data-table column-grid", marked, exportable=False
        ),
        Box("buttons pager", row_controls),
        Remark(t("columns.sampled"), "hint") if sampled else "",
    ]


def _under(
    task: Task, study: Study, t: Translator, column: Column, role: Setting[Any] | None
) -> Content:
    if role is SPLIT:
        return parts_of_split(study, t)
    if role is TIME:
        return of_dates(study, t)
    return column_setup(task).under(study, t, column, role) if role else ""


def _in_question(task: Task, study: Study, questions: Questions) -> set[Column]:
    """The columns that an open question offers for a role."""
    names = [setting.name for setting in role_settings(task)]
    offered = {c for one in questions.refusals if one.setting in names for c in one.choices}
    return {column for column in table(study).columns if column.reference in offered}


def _role_menu(task: Task, t: Translator, column: Column, role: Setting[Any] | None) -> Content:
    names = [setting.name for setting in role_settings(task)]
    return fragment(
        "columns/role_menu",
        column=column,
        title=column_title(column, t),
        options=[("", t("field.not_used")), *((n, t(f"setting.{n}.label")) for n in names)],
        chosen=role.name if role else "",
    )


def _listed_rows(study: Study, t: Translator, bad: Gaps) -> tuple[Sequence[int], list[Content]]:
    """The rows to show, and the controls that show others. Invalid rows come first."""
    read, count = table(study), len(bad.invalid) + len(bad.missing)
    every = range(read.row_count)

    def listing(rows: str, text: str) -> Button:
        return Button(
            text, {LISTED_ROWS.name: rows, ROW_PAGE.name: "", FOCUS_LINE.name: ""}, link=True
        )

    to_gaps = listing("gaps", t("columns.list_gaps", count=count)) if count else ""
    to_all = listing("all", t("columns.list_all"))
    if (line := study[FOCUS_LINE]) is not None and (focused := read.rows_on(line)):
        first = max(focused[0] - _ROWS_ABOVE_FOCUS, 0)
        return every[first : first + _ROWS_ON_A_PAGE], [to_gaps, to_all]
    if count and (study[LISTED_ROWS] or ("gaps" if bad.invalid else "all")) == "gaps":
        rows, pages = paged(study, t, ROW_PAGE, [*bad.invalid, *bad.missing], _ROWS_ON_A_PAGE)
        return rows, [Remark(t("columns.gaps", count=count), "hint"), to_all, pages]
    rows, pages = paged(study, t, ROW_PAGE, every, _ROWS_ON_A_PAGE)
    return rows, [Box("hint", to_gaps), pages]


def _cell(study: Study, t: Translator, bad: Gaps, row: int, column: Column, style: str) -> Cell:
    """A cell's text, in a field if it is to be mended."""
    read = table(study)
    text, expected = read.cell(row, column), bad.expected(row, column)
    if not (expected or bad.is_broken(row) or read.line_of(row) == study[FOCUS_LINE]):
        return Cell(shorten(text, _LONGEST_CELL), style=style)
    field = fragment(
        "columns/mend",
        id=f"cell-{row}-{column.index}",
        mend=Mend.of_cell(read, row, column),
        text=text,
        title=column_title(column, t),
        expected=expected,
        is_invalid=bad.is_invalid(row, column),
    )
    return Cell(style=style, content=field)
