"""A table as data, from which the page, CSV, Markdown, LaTeX and Word's form are printed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from metrics_core.views.components.content import Content


class Cell(NamedTuple):
    """One cell. `small` stands under the `text`.

    `bounds` are the ends of the interval that either text shows: a spreadsheet gives them columns
    of their own, and a document sets them as journals do. Every cell with an interval needs them.
    A cell with several other `numbers`, such as quartiles, gives them by name for the same reason.
    `style`, `attributes` and `content` are for the page, where `content` replaces both texts.
    """

    text: str = ""
    small: str = ""
    style: str = ""
    attributes: Mapping[str, object] = {}
    content: Content = ""
    bounds: tuple[str, str] | None = None
    span: int = 1
    numbers: Mapping[str, str] = {}


Row = Sequence[Cell]


class Table(NamedTuple):
    """A table whose rows start with their heading. `row_attributes` go by index in the body."""

    title: str
    head: Sequence[Row]
    body: Sequence[Row]
    foot: Sequence[Row] = ()
    style: str = "data-table"
    row_attributes: Mapping[int, Mapping[str, object]] = {}
    row_headings: bool = True
    shows_title: bool = False
    scrolls: bool = True
    exportable: bool = True
    # A checkbox or two that change how it is laid out. They stand with its actions.
    options: Content = ""
    # Sentences that stand under it, on the page and in every export.
    notes: Sequence[str] = ()


def cells(*texts: str) -> list[Cell]:
    return list(map(Cell, texts))
