"""The sheets of an Excel 97–2003 workbook, through xlrd."""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import xlrd

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.files.damage import refuse_if_damaged
from metrics_core.reading.formats.files.sheets import DAMAGED, Markup, Merge, Sheet

_EXACT_INTEGERS = 1e15


def xls_sheets(data: bytes) -> list[Sheet]:
    # An .xlsx file with a password is wrapped in the old format, under this name.
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal(Message("reading.wrong_kind.password"))
    with refuse_if_damaged(DAMAGED):
        try:
            book = xlrd.open_workbook(
                file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
        except xlrd.XLRDError as error:
            if "encrypted" in str(error):
                raise Refusal(Message("reading.wrong_kind.password")) from None
            if "find workbook" in str(error):
                raise Refusal(Message("reading.wrong_kind.document")) from None
            raise
    return [
        Sheet(sheet.name, not sheet.visibility, partial(_rows, sheet), partial(_markup, sheet))
        for sheet in book.sheets()
    ]


def _rows(sheet: Any) -> Iterator[Sequence[object]]:
    for row in sheet.get_rows():
        yield [_value(cell.ctype, cell.value, sheet.book.datemode) for cell in row]


def _value(kind: int, value: Any, date_mode: int) -> object:
    """A cell's value as openpyxl would give it."""
    if kind == xlrd.XL_CELL_NUMBER:
        return int(value) if value % 1 == 0 and abs(value) < _EXACT_INTEGERS else value
    if kind == xlrd.XL_CELL_BOOLEAN:
        return bool(value)
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(value, "#N/A")
    if kind == xlrd.XL_CELL_DATE:
        try:
            moment = xlrd.xldate_as_datetime(value, date_mode)
        except (OverflowError, ValueError):
            return "#VALUE!"
        return moment.time() if 0 <= value < 1 else moment
    return value


def _markup(sheet: Any) -> Markup:
    merges = [
        Merge(range(top + 1, bottom + 1), range(left, right))
        for top, bottom, left, right in sheet.merged_cells
    ]
    return Markup(merges, sorted(row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden))
