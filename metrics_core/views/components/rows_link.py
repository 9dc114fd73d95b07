"""The way from a number on the page to the rows behind it, and the Rows tab's settings."""

from metrics_core.study import settings
from metrics_core.study.settings import Setting
from metrics_core.views.components.content import Button

# A selection of rows: a kind, then its values, such as ("cell", "fp") or ("group", name).
Address = tuple[str, ...]


def _page_number(given: str) -> int:
    """The page, or the first for any other text, since no field could mend that."""
    return max(int(given), 1) if given.isdecimal() and len(given) < 10 else 1


ROWS_OF = settings.texts("rows_of").for_data()
# The address that was chosen in the tab's menu, as JSON, since a menu holds a single text.
ROWS_MENU = settings.text("rows_menu").for_data()
ROWS_SORT = settings.text("rows_sort").for_data()
ROWS_DESCENDING = settings.flag("rows_descending").for_data()
ROWS_PAGE = Setting("rows_page", _page_number, 1).for_data()
ROWS_SETTINGS = (ROWS_OF, ROWS_MENU, ROWS_SORT, ROWS_DESCENDING, ROWS_PAGE)


def rows_settings(kind: str, *values: str) -> dict[str, object]:
    """The settings that open the Rows tab on its first page of these rows, worst first."""
    cleared = {setting.name: "" for setting in ROWS_SETTINGS}
    return {"tab": "rows", **cleared, ROWS_OF.name: [kind, *values]}


def rows_link(text: str, kind: str, *values: str, label: str = "") -> Button:
    """A link to the rows. `label` names it for a screen reader, where `text` is a bare number."""
    attributes = {"aria-label": label} if label else {}
    return Button(text, rows_settings(kind, *values), attributes, link=True)
