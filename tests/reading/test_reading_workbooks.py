"""Sheets of .xlsx workbooks."""

import datetime
import io
import re
import zipfile
from collections.abc import Sequence

import pytest
from openpyxl import Workbook
from reading_support import as_table, binary, refusal, regression

from metrics_core.reading import limits

ROWS: list[list[object]] = [["label", "score"], [True, 0.058], [False, 1.234]]
PAIRS = [(1, 0.058), (0, 1.234)]


def workbook(**sheets: Sequence[Sequence[object]]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(list(row))
        sheet["B2"].number_format = "0%"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def edited(data: bytes, pattern: bytes, replacement: bytes) -> bytes:
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            content = re.sub(pattern, replacement, old.read(name))
            new.writestr(name, content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def test_the_first_sheet_with_a_table_is_read() -> None:
    data = workbook(Empty=[], Cover=[["Results"]], Data=ROWS, Other=[[1, 0.5]])
    layout = as_table(data).layout
    assert (layout.sheet, layout.sheets) == ("Data", ("Empty", "Cover", "Data", "Other"))
    assert binary(data) == PAIRS
    assert binary(data, sheet="other") == binary(data, sheet="4") == [(1, 0.5)]
    assert refusal(as_table, data, sheet="Empty").setting == "sheet"
    assert refusal(as_table, data, sheet="Lost").choices == layout.sheets


def test_a_table_away_from_the_corner() -> None:
    data = workbook(Data=[["Title"], [], *([None, *row] for row in ROWS), [None, "#N/A", 0.5]])
    assert binary(data) == PAIRS
    assert as_table(data).line_of(0) == 4


def test_a_wrong_stated_size_loses_no_row() -> None:
    data = edited(workbook(Data=ROWS), rb'<dimension ref="[^"]*"', b'<dimension ref="A1:A2"')
    assert binary(data) == PAIRS


def test_a_date_is_not_a_number() -> None:
    data = workbook(Data=[*ROWS, [True, datetime.date(2024, 1, 2)]])
    assert refusal(binary, data).details[0].params["text"] == "2024-01-02"


def test_real_numbers_are_safe_from_decimal_commas_in_text() -> None:
    data = workbook(Data=[["actual", "predicted"], [1, 1.234], [2, "0,5"]])
    assert regression(data) == [(1, 1.234), (2, 0.5)]


def test_formulas_give_their_saved_values() -> None:
    data = workbook(Data=[["label", "score"], [1, "=1/4"]])
    assert "reading.uncalculated" in [detail.key for detail in refusal(binary, data).details]
    assert binary(edited(data, rb"<v ?/>|<v></v>", b"<v>0.25</v>")) == [(1, 0.25)]


def test_a_small_file_that_unpacks_to_a_huge_one(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    data = edited(workbook(Data=ROWS), b"<sheetData>", b"<sheetData>" + b" " * 1_000_000)
    assert len(data) < 20_000
    assert refusal(as_table, data).message.key == "reading.workbook_too_large"


def test_a_damaged_sheet() -> None:
    data = edited(workbook(Data=ROWS), b"</sheetData>", b"<")
    assert refusal(as_table, data).message.key == "reading.damaged_workbook"
