"""Prints a table for a spreadsheet: each number in a cell of its own, and no text as a formula."""

import io
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from metrics_core.views.components import Cell, Table
from metrics_core.views.exports.tables.printed import (
    NUMBER,
    flat_head,
    has_bounds_alone,
    one_line,
    spread,
)
from metrics_core.views.exports.typography import xml_safe
from metrics_core.views.formats.csv import BYTE_ORDER_MARK, delimited, inert
from metrics_core.views.text_width import text_width
from metrics_core.views.translator import Translator

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Such as an ID, which a spreadsheet would change: it has a leading zero, or too many digits.
_CODE = re.compile(r"0\d+|\d{16,}")
_WIDEST_COLUMN, _NOTE_HEIGHT, _MOST_DECIMALS = 50, 15, 15


class _Column(NamedTuple):
    """A column of `names`, such as classes, keeps its numbers as they are spelt."""

    heading: str
    texts: Sequence[str]
    names: bool = False

    def number(self, text: str) -> str | None:
        if self.names or not NUMBER.fullmatch(text) or _CODE.fullmatch(text):
            return None
        return text.replace(",", "").replace("−", "-")


def as_csv(table: Table, t: Translator) -> str:
    return BYTE_ORDER_MARK + _delimited(table, ",", t)


def as_tabbed(table: Table, t: Translator) -> str:
    return _delimited(table, "\t", t)


def as_xlsx(table: Table, t: Translator) -> bytes:
    """The headings are in the first row, where a program looks for them, and the title below."""
    # Imported here, since the browser has it in a pack that the other formats do without.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, Font, Side
    from openpyxl.utils import get_column_letter

    book, columns = Workbook(), list(_columns(table, t))
    sheet, rule = book.worksheets[0], Border(bottom=Side("thin"))
    sheet.title = re.sub(r"[][\\/*?:']", " ", xml_safe(table.title))[:31].strip() or sheet.title
    sheet.freeze_panes, book.properties.creator = "B2", None

    def write(row: int, column: int, text: str, number: str | None = None) -> None:
        cell = sheet.cell(row, column, xml_safe(text) or None)
        if number:
            cell.value, cell.number_format = _number_and_format(number)
        elif text:
            # The prefix keeps it text even after the user has edited the cell.
            cell.data_type, cell.quotePrefix = "s", inert(text) != text

    widths = [
        min(max(map(text_width, [one.heading, *one.texts])) + 3, _WIDEST_COLUMN) for one in columns
    ]
    for place, column in enumerate(columns, 1):
        numbers = list(map(column.number, column.texts))
        for row, (text, number) in enumerate(zip(column.texts, numbers, strict=True), 2):
            write(row, place, text, number)
        write(1, place, column.heading)
        heading, side = sheet.cell(1, place), "right" if any(numbers) else "left"
        heading.font, heading.border = Font(name="Calibri", size=11, bold=True), rule
        for row in range(1, len(numbers) + 2):
            sheet.cell(row, place).alignment = Alignment(side, "top", wrap_text=True)
        sheet.column_dimensions[get_column_letter(place)].width = widths[place - 1]
    for row, note in enumerate(filter(None, [table.title, *table.notes]), len(table.body) + 3):
        write(row, 1, note)
        sheet.cell(row, 1).alignment = Alignment("left", "top", wrap_text=True)
        sheet.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(columns))
        sheet.row_dimensions[row].height = _NOTE_HEIGHT * (1 + text_width(note) // sum(widths))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _number_and_format(text: str) -> tuple[float, str]:
    """The number, and the format in which a spreadsheet shows it with the same digits.

    >>> [_number_and_format(text) for text in ("0.730", "66.7%", "1.20e-5")]
    [(0.73, '0.000'), (0.667, '0.0%'), (1.2e-05, '0.00E+00')]
    """
    digits, is_percent = text.removesuffix("%"), text.endswith("%")
    decimals = min(len(digits.partition("e")[0].partition(".")[2]), _MOST_DECIMALS)
    shape = f"0.{'0' * decimals}".rstrip(".") + "E+00" * ("e" in digits) + "%" * is_percent
    return float(Decimal(digits).scaleb(-2 * is_percent)), shape


def _delimited(table: Table, delimiter: str, t: Translator) -> str:
    def written(column: _Column) -> Iterator[object]:
        for place, text in enumerate([column.heading, *column.texts]):
            kept = text if NUMBER.fullmatch(text) else inert(text)
            yield (place and column.number(text)) or kept

    rows = zip(*map(written, _columns(table, t)), strict=True)
    notes = [[inert(note)] for note in table.notes]
    return delimited([*rows, *([[], *notes] if notes else [])], delimiter)


def _columns(table: Table, t: Translator) -> Iterator[_Column]:
    columns = zip(flat_head(table), *map(spread, table.body), strict=True)
    for place, (heading, *cells) in enumerate(columns):
        if any(cell.bounds for cell in cells):
            yield from _with_ends(heading, cells, t)
        elif own := dict.fromkeys(name for cell in cells for name in cell.numbers):
            for name in own:
                title = t("export.number", heading=heading.text, name=name)
                yield _Column(title, [cell.numbers.get(name, "") for cell in cells])
        elif any(cell.small.startswith("±") for cell in cells):
            deviations = [cell.small.lstrip("± ") for cell in cells]
            yield _Column(t("export.mean", name=heading.text), [cell.text for cell in cells])
            yield _Column(t("export.deviation", name=heading.text), deviations)
        else:
            names = table.row_headings and not place
            yield _Column(one_line(heading), list(map(one_line, cells)), names)


def _with_ends(heading: Cell, cells: Sequence[Cell], t: Translator) -> Iterator[_Column]:
    """The values, if the column has any, and the two ends of their intervals."""
    alone = list(map(has_bounds_alone, cells))
    if any(cell.bounds and not is_alone for cell, is_alone in zip(cells, alone, strict=True)):
        texts = [cell.text if cell.bounds else one_line(cell) for cell in cells]
        yield _Column(heading.text, texts)
    name = f"{heading.text} {heading.small}".strip()
    for side, end in enumerate(("low", "high")):
        ends = [cell.bounds[side] if cell.bounds else "" for cell in cells]
        yield _Column(t(f"export.{end}", name=name), ends)
    if any(alone) and any(cell.small for cell in cells):
        yield _Column(t("export.method"), [cell.small for cell in cells])
