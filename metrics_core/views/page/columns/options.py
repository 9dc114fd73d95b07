"""The controls of the Columns view for how a file is split into cells."""

from typing import Any

from metrics_core.reading import Table
from metrics_core.study import Study, attempt, files
from metrics_core.study.columns import DECIMAL, LABEL, SKIP_INVALID, ColumnRoles
from metrics_core.study.mends import MEND
from metrics_core.study.settings import Setting
from metrics_core.views.components import Content
from metrics_core.views.components.fields import Field, Option, column_menu, field, menu
from metrics_core.views.page.columns.questions import column_setup, role_settings
from metrics_core.views.page.columns.switches import choice, switch
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator

_HEADER_LINES_OFFERED = 10
_PREVIEWED = ("gb18030", "big5", "cp1252", "cp1250", "cp1251", "cp932", "cp949")
_ENCODINGS = ("utf-8", "utf-16", *_PREVIEWED)


def file_menus(task: Task, study: Study, t: Translator) -> tuple[list[Field], list[Field]]:
    """The menus that are worth a look for this file, and those that can wait."""
    read = attempt(files.file_table, study)
    layout = read.layout if read else None
    of_values = _of_values(task)
    urgent: list[Field] = []
    others: list[Field] = []
    if layout and layout.sheets:
        sheets = [(sheet, sheet) for sheet in layout.sheets]
        clears = [files.HEADER, *of_values]
        sheet = menu(study, t, files.SHEET, sheets, guess=layout.sheet, clears=clears)
        (urgent if len(sheets) > 1 else others).append(sheet)
        others.append(field(study, t, files.MERGED_CELLS))
    elif layout is None or layout.separator:
        others.append(field(study, t, files.SEPARATOR, shown=layout.separator if layout else None))
    if isinstance(study.dataset.source, bytes) and (layout is None or layout.encoding):
        guess = layout.encoding if layout else None
        encoding = menu(study, t, files.ENCODING, _encodings(t), guess=guess, clears=of_values)
        is_plain = (guess or "").startswith(("utf", "ascii")) and not study[files.ENCODING]
        (others if is_plain else urgent).append(encoding)
    others += [
        _header_menu(study, t, read),
        field(study, t, files.DATA_IN),
        field(study, t, DECIMAL),
    ]
    return urgent, [*others, field(study, t, SKIP_INVALID)]


def _encodings(t: Translator) -> list[Option]:
    return [(name, t(f"setting.encoding.{name}")) for name in _ENCODINGS]


def encoding_previews(task: Task, study: Study, t: Translator) -> Content:
    """The header as each encoding would read it, if the one in use may be wrong."""
    read = attempt(files.file_table, study)
    in_use = study[files.ENCODING] or (read.layout.encoding if read else None)
    if not study[files.ENCODING] and (in_use or "").startswith(("utf", "ascii")):
        return ""
    cleared = {one.name: "" for one in _of_values(task)}
    buttons = [
        choice(text, {**cleared, files.ENCODING.name: name}, is_chosen=name == in_use)
        for name, text in files.header_in_encodings(study, _PREVIEWED).items()
    ]
    return switch(t("columns.which_encoding"), buttons) if len(buttons) > 1 else ""


def _of_values(task: Task) -> list[Setting[Any]]:
    """Another sheet or encoding has other cells, even where its columns have the same names."""
    return [MEND, *column_setup(task).clears.get(LABEL, ())]


def _header_menu(study: Study, t: Translator, read: Table | None) -> Field:
    header = (read.layout.header_line or 0) if read else None
    lines = range(1, (header or 0) + _HEADER_LINES_OFFERED)
    options = [("0", t("setting.header.none"))]
    options += [(str(line), t("setting.header.line", line=line)) for line in lines]
    return menu(study, t, files.HEADER, options, guess=None if header is None else str(header))


def unseen_roles(task: Task, study: Study, t: Translator, settled: ColumnRoles) -> list[Field]:
    """Menus for the chosen roles that no column in view has, so that they can be taken back."""
    return [
        column_menu(study, t, role, blank="field.not_used", among=files.file_table)
        for role in role_settings(task)
        if study[role] and role not in settled
    ]
