"""What a page offers for its table's columns, beside the data and in the Columns view."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from metrics_core.problems import Refusal
from metrics_core.reading import Column
from metrics_core.study import Study, settings
from metrics_core.study.columns import ColumnRoles
from metrics_core.study.columns_used import columns_used
from metrics_core.study.rows import RowCount
from metrics_core.study.settings import RawSettings, Setting
from metrics_core.views.components import Button, Content, fragment
from metrics_core.views.components.fields import Field
from metrics_core.views.result_text import columns_text
from metrics_core.views.translator import Translator

# The user has opened the Columns view, or has used it. Otherwise only a question opens it.
COLUMNS_VIEW = settings.flag("columns_view").for_data()
FOCUS_LINE = settings.whole_number("focus_line", None).for_data()
LISTED_ROWS = settings.choice("listed_rows", ("all", "gaps"), None).for_data()
ROW_PAGE, COLUMN_PAGE = (
    settings.whole_number(name, 1, least=1).for_data() for name in ("row_page", "column_page")
)
VIEW_SETTINGS: tuple[Setting[Any], ...] = (
    *(COLUMNS_VIEW, FOCUS_LINE, LISTED_ROWS, ROW_PAGE, COLUMN_PAGE),
)
VIEW_REGIONS = ("columns-head", "columns-table", "columns-options")
_OPENING = {"id": "open-columns", "data-opens-columns": ""}


class Reading(NamedTuple):
    """The menus for the main roles, and the rows in use. `rows` is None while those are refused."""

    menus: Sequence[Field]
    rows: RowCount | None
    # The evaluator has this too, but the page starts without loading the evaluator.
    column_roles: Callable[[Study], ColumnRoles]


class ColumnSetup(NamedTuple):
    """What one calculator adds to the Columns view.

    `check` reads the first model's rows, and so raises the first open question. `under` gives the
    controls for a column in some role, and `options` those for the whole table. `clears` lists, by
    role, the settings that no longer hold when that role changes. `carried` takes the studies
    before and after such a change, and gives the settings that still hold after all.
    """

    check: Callable[[Study], object]
    under: Callable[[Study, Translator, Column, Setting[Any]], Content] = lambda *_: ""
    options: Callable[[Study, Translator], Sequence[Field]] = lambda *_: ()
    clears: Mapping[Setting[Any], Sequence[Setting[Any]]] = {}
    carried: Callable[[Study, Study], RawSettings] = lambda *_: {}


def columns_summary(
    study: Study, t: Translator, reading: Reading, declared: Sequence[Setting[Any]]
) -> Content:
    """The menus, the columns in use that they do not show, and the way to the Columns view."""
    used: ColumnRoles = {}
    with suppress(Refusal):
        assigned = reading.column_roles(study) if reading.rows else {}
        used = columns_used(study, declared, assigned)
    in_menus = {menu.name for menu in reading.menus}
    others = {role: of for role, of in used.items() if role.name not in in_menus or len(of) > 1}
    sizes = [t("read_as.rows", count=reading.rows.used)] if reading.rows else []
    if reading.rows and reading.rows.left_out:
        sizes.append(t("read_as.left_out", count=reading.rows.left_out))
    return fragment(
        "columns/summary",
        menus=reading.menus,
        others=columns_text(others, t),
        sizes=sizes,
        button=Button(t("columns.open"), {COLUMNS_VIEW.name: True}, _OPENING, link=True),
    )
