"""A table in the user's words, and its cells as a document sets them."""

import re
from collections.abc import Sequence

from metrics_core.views.components import Cell, Row, Table
from metrics_core.views.exports.options import Texts
from metrics_core.views.exports.typography import journal_heading, range_text, with_minus_signs
from metrics_core.views.translator import Translator

NUMBER = re.compile(r"[-−+]?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?(e[-−+]?\d+)?%?", re.ASCII)
_FIGURES = re.compile(r"[-−+<>≥≤=(\[∞ ]*\d[-−+\d.,e%±–～∞()\[\]/ （），]*")
# More names than this would bury the dialog in fields.
_MOST_NAMES = 24
_MOST_JOINED_NOTES = 12


def reworded(table: Table, texts: Texts, t: Translator) -> Table:
    """The table with the title, the names and the notes that the user has written."""

    def heading(cell: Cell) -> Cell:
        text, small = (journal_heading(part, t) for part in (cell.text, cell.small))
        is_offered = len(table.head[-1]) <= _MOST_NAMES
        text = texts("heading", text) if is_offered else text
        return Cell(text, texts.with_new_names(small), span=cell.span)

    def row(cells: Row) -> Row:
        # A dash in place of an interval says nothing that its absence does not.
        first, *others = (one._replace(small="") if one.small == "—" else one for one in cells)
        if (
            table.row_headings
            and len(table.body) <= _MOST_NAMES
            and not NUMBER.fullmatch(first.text)
        ):
            first = first._replace(text=texts("name", first.text))
        return [first, *others]

    title, body = texts("title", table.title), list(map(row, [*table.body, *table.foot]))
    head = [list(map(heading, cells)) for cells in table.head]
    notes = list(filter(None, (texts.with_new_names(texts("note", one)) for one in table.notes)))
    return Table(title, head, body, row_headings=table.row_headings, notes=notes)


def for_documents(table: Table, t: Translator) -> Table:
    """A reworded table with its intervals, minus signs and notes as a journal sets them."""

    def printed(cell: Cell) -> Cell:
        text, small = cell.text, cell.small
        if cell.bounds and has_bounds_alone(cell):
            text = range_text(*cell.bounds, t)
        elif cell.bounds:
            small = range_text(*cell.bounds, t)
        if _FIGURES.fullmatch(text):
            text = with_minus_signs(text)
        return Cell(text, small, span=cell.span, bounds=cell.bounds)

    notes = list(table.notes)
    if 0 < len(notes) <= _MOST_JOINED_NOTES:
        ended = (
            one if one[-1] in ".。;；!！?？" else t("export.sentence", text=one) for one in notes
        )
        notes = [t.paragraph(ended)]
    notes[:1] = [t("export.notes", notes=first) for first in notes[:1]]
    return table._replace(body=[list(map(printed, row)) for row in table.body], notes=notes)


def has_bounds_alone(cell: Cell) -> bool:
    """Whether the cell's main text is its interval, and not a value."""
    return cell.bounds is not None and all(map(cell.text.count, cell.bounds)) and " " in cell.text


def parts(cell: Cell) -> list[str]:
    """A cell's text, then what stands under it, in brackets."""
    small = cell.small
    if small and small[0] not in "([（±":
        small = f"[{small}]" if small[-1] in ")）" else f"({small})"
    return [" ".join(part.split()) for part in (cell.text, small) if part.strip()]


def one_line(cell: Cell) -> str:
    return " ".join(parts(cell))


def spread(row: Row) -> list[Cell]:
    """The row with an empty cell for each further column that a cell spans."""
    return [one for cell in row for one in (cell, *[Cell()] * (cell.span - 1))]


def is_figures(cell: Cell) -> bool:
    """Whether the cell holds numbers, which must not be broken across lines."""
    return bool(cell.bounds or _FIGURES.fullmatch(cell.text))


def are_numeric(table: Table) -> list[bool]:
    """For each column, whether it holds numbers and not words."""
    columns = zip(spread(table.head[-1]), *map(spread, table.body), strict=True)
    numeric = [any(map(is_figures, cells)) for _, *cells in columns]
    return [numeric[0] and not table.row_headings, *numeric[1:]]


def flat_head(table: Table) -> Sequence[Cell]:
    """The head on one line.

    What stands over all of a matrix's columns joins the corner, and what stands over some columns
    joins each of their headings.
    """
    head = spread(table.head[-1])
    for row in reversed(table.head[:-1]):
        if len(named := [cell.text for cell in row if cell.text]) == 1 and not row[0].text:
            head[0] = Cell(" \\ ".join(filter(None, [one_line(head[0]), *named])))
            continue
        over = [one_line(cell) for cell in row for _ in range(cell.span)]
        head = [
            cell._replace(text=" · ".join(filter(None, (above, cell.text))))
            for above, cell in zip(over, head, strict=True)
        ]
    return head
