"""How the table was read: a preview, and a control for every guess."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from metrics_core.reading import Column
from metrics_core.reading import Table as InputTable
from metrics_core.study import Study, attempt, files, settings
from metrics_core.study import columns as source
from metrics_core.study.rows import COUNT, UNIT, WEIGHT, RowCount
from metrics_core.study.settings import Setting
from metrics_core.study.shapes import ID
from metrics_core.study.split import SPLIT
from metrics_core.views.components import Cell, Content, Remark, Table, cells, fragment
from metrics_core.views.components.fields import Field, column_menu, field, menu
from metrics_core.views.result_text import column_title
from metrics_core.views.translator import Translator

FOCUS_LINE = settings.whole_number("focus_line", None).for_data()

_CHOSEN = (WEIGHT, COUNT, SPLIT, UNIT, ID)
_PREVIEW_ROWS = 6
_PREVIEW_COLUMNS = 12
_LONGEST_CELL = 60
_HEADER_LINES_OFFERED = 10
_ENCODINGS = ("utf-8", "utf-16", "gb18030", "big5", "cp1252", "cp1250", "cp1251", "cp932", "cp949")


class Reading(NamedTuple):
    """What one calculator made of the table.

    `menus` are always in view and `more` wait in the panel. `roles` gives the key, under
    `setting.`, of what each column is used as. `rows` is None while the input is refused.
    """

    menus: Sequence[Field]
    more: Sequence[Field]
    roles: Mapping[Column | None, str]
    rows: RowCount | None


def optional_columns(study: Study, t: Translator, *roles: Setting[str | None]) -> list[Field]:
    """Menus for the roles that apply only when chosen, such as the weight."""
    return [column_menu(study, t, role, blank="field.not_used") for role in roles]


def read_as(study: Study, t: Translator, reading: Reading) -> Content:
    table = attempt(source.table, study)
    return fragment(
        "read_as",
        menus=reading.menus if table else [],
        more=[*(reading.more if table else []), *_layout_fields(study, t, table)],
        summary=_summary(t, table, reading.rows),
        passed_over=table.layout.passed_over[:_HEADER_LINES_OFFERED] if table else (),
        preview=preview(study, t, reading),
    )


def preview(study: Study, t: Translator, reading: Reading) -> Content:
    """The first rows, or those around the line that the user asked to see."""
    table = attempt(source.table, study)
    if table is None:
        return ""
    focus = study[FOCUS_LINE]
    roles = {attempt(partial(source.chosen_column, setting=r), study): r.name for r in _CHOSEN}
    roles |= reading.roles
    focused_row = bisect_left(range(table.row_count), focus or 0, key=table.line_of)
    rows = range(table.row_count)[max(focused_row - 2, 0) :][:_PREVIEW_ROWS]
    columns = [
        column for column in table.columns if column.index < _PREVIEW_COLUMNS or column in roles
    ]
    head = [Cell(t("read_as.line"))]
    for column in columns:
        role = t(f"setting.{roles[column]}.label") if column in roles else ""
        head.append(Cell(column_title(column, t), role, "used" if role else ""))
    lines = list(map(table.line_of, rows))
    body = [
        cells(str(line), *(table.cell(row, column)[:_LONGEST_CELL] for column in columns))
        for row, line in zip(rows, lines, strict=True)
    ]
    marked = {place: {"class": "focus"} for place, line in enumerate(lines) if line == focus}
    return [
        Table(
            t("read_as.preview"), [head], body, style="data-table preview", row_attributes=marked
        ),
        Remark(t("read_as.size", rows=table.row_count, columns=len(table.columns)), "hint"),
    ]


def _summary(t: Translator, table: InputTable | None, rows: RowCount | None) -> str:
    parts = []
    if rows is not None:
        parts.append(t("read_as.rows", count=rows.used))
        if rows.left_out:
            parts.append(t("read_as.left_out", count=rows.left_out))
    if table is not None:
        layout = table.layout
        if layout.separator:
            parts.append(t(f"read_as.separator.{layout.separator}"))
        parts.append(t("read_as.header" if layout.header_line else "read_as.no_header"))
        parts += filter(None, [layout.encoding and layout.encoding.upper(), layout.sheet])
    return t("read_as.between").join(parts)


def _layout_fields(study: Study, t: Translator, table: InputTable | None) -> list[Field]:
    layout = table.layout if table else None
    renames = (source.LABEL, source.SCORE, source.PREDICTED)
    fields = []
    if layout and layout.sheets:
        sheets = [(sheet, sheet) for sheet in layout.sheets]
        clears = (*renames, files.HEADER)
        fields.append(menu(study, t, files.SHEET, sheets, guess=layout.sheet, clears=clears))
    else:
        fields.append(field(study, t, files.SEPARATOR, shown=layout.separator if layout else None))
        if isinstance(study.dataset.source, bytes):
            encodings = [(name, t(f"setting.encoding.{name}")) for name in _ENCODINGS]
            guess = layout.encoding if layout else None
            fields.append(menu(study, t, files.ENCODING, encodings, guess=guess, clears=renames))
    header = (layout.header_line or 0) if layout else None
    lines = range(1, (header or 0) + _HEADER_LINES_OFFERED)
    headers = [("0", t("setting.header.none"))]
    headers += [(str(line), t("setting.header.line", line=line)) for line in lines]
    guess = None if header is None else str(header)
    fields.append(menu(study, t, files.HEADER, headers, guess=guess, clears=renames))
    return [*fields, field(study, t, source.DECIMAL), field(study, t, source.SKIP_INVALID)]
