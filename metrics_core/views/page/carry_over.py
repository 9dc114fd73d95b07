"""Carries the user's choices from one table to the next, while the columns are the same."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from metrics_core.study import Study, attempt
from metrics_core.study.files import LAYOUT, file_table
from metrics_core.study.settings import Raw, RawSettings, Setting
from metrics_core.views.components import Button, Content, fragment
from metrics_core.views.page.layout import Page
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator


class Dropped(TypedDict):
    """Choices that were dropped, and the columns that they were made for."""

    columns: str | None
    settings: Mapping[str, str | Sequence[str]]


class Previous(TypedDict):
    """What the page remembers of the table that it last had an answer for.

    `columns` is None if there has been no answer. `replaced` says that another table has come
    since, and not an edit. The settings in `chosen` were set since, and so are not carried over.
    """

    columns: str | None
    replaced: bool
    chosen: Sequence[str]
    dropped: Dropped | None


class Carried(NamedTuple):
    """The settings to change, the choices that may yet come back, and a note for the user."""

    columns: str
    changes: RawSettings
    dropped: Dropped | None
    note: Content = ""


def columns_of(study: Study) -> str | None:
    """The table's column names in a form to compare, or None if it cannot be read."""
    read = attempt(file_table, study)
    return "\n".join(sorted(column.name for column in read.columns)) if read else None


def table_settings(task: Task, page: Page) -> list[Setting[Any]]:
    """The settings that may be particular to one table."""
    slider = [page.slider.setting] if page.slider else []
    declared = (*task.settings, *task.unlisted, *page.of_data)
    return [one for one in declared if one.of_data or one.may_name_column or one in slider]


def carry_over(
    task: Task, page: Page, study: Study, t: Translator, previous: Previous
) -> Carried | None:
    """What becomes of the settings on this table. It is None while the table cannot be read.

    Dropped choices come back with their columns, so a slip in the header line loses nothing.
    """
    before, replaced, dropped = previous["columns"], previous["replaced"], previous["dropped"]
    columns = columns_of(study)
    if not replaced and columns is not None and before in (None, columns):
        return Carried(columns, {}, dropped)
    old = {
        name: raw for name, raw in study.settings.items() if raw and name not in previous["chosen"]
    }
    layout = [setting.name for setting in LAYOUT if setting.name in old]
    changes: dict[str, Raw] = {}
    if replaced and layout and (columns is None or columns != before):
        changes = dict.fromkeys(layout, "")
        columns = columns_of(study.with_settings(**changes))
    if columns is None:
        return None
    returning: dict[str, Raw] = {}
    if columns != before:
        if dropped and dropped["columns"] == columns:
            returning = {
                name: raw if isinstance(raw, str) else tuple(raw)
                for name, raw in dropped["settings"].items()
                if name not in previous["chosen"]
            }
            dropped = None
        leaving = {
            setting.name: old[setting.name]
            for setting in table_settings(task, page)
            if setting.name in old and setting not in LAYOUT and _is_particular(setting, study)
        }
        changes |= dict.fromkeys(leaving, "") | returning
        dropped = Dropped(columns=before, settings=leaving) if leaving else dropped
    lost = [name for name, raw in changes.items() if not raw]
    kept = [name for name in (*old, *returning) if name not in lost]
    note = _note(task, page, t, lost, kept) if replaced or changes else ""
    return Carried(columns, changes, dropped, note)


def _is_particular(setting: Setting[Any], study: Study) -> bool:
    """Whether a value holds for this table only. A cost does if it names a column."""
    if not setting.may_name_column:
        return True
    return isinstance(attempt(lambda study: study[setting], study), str)


def _note(
    task: Task, page: Page, t: Translator, lost: Sequence[str], kept: Sequence[str]
) -> Content:
    """A note on the choices that were lost or kept. Flags that only show more are left out."""
    choices = [one for one in task.settings if one.of_data or one.shape != "flag"]
    were_lost = [setting for setting in choices if setting.name in lost]
    were_kept = [setting for setting in choices if setting.name in kept]
    if not were_lost and not were_kept:
        return ""
    reset = [setting.name for setting in (*were_kept, *task.unlisted, *page.of_data)]
    return fragment(
        "carried_over",
        lost=were_lost,
        kept=were_kept,
        reset=Button(t("carried.reset"), dict.fromkeys(reset, ""), link=True),
    )
