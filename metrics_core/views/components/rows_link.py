"""The way from a number on the page to the rows behind it."""

from metrics_core.study import settings
from metrics_core.views.components.content import Button

# Which rows the Rows tab lists: a kind, then its values, such as ("cell", "fp") or ("group", name).
ROWS_OF = settings.texts("rows_of").for_data()


def rows_settings(kind: str, *values: str) -> dict[str, object]:
    """The settings that open the Rows tab on its first page of these rows."""
    return {"tab": "rows", ROWS_OF.name: [kind, *values], "rows_page": ""}


def rows_link(text: str, kind: str, *values: str) -> Button:
    return Button(text, rows_settings(kind, *values), link=True)
