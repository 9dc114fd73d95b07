"""Sheets of .xlsx and .xls workbooks."""

import datetime
import io
import re
import zipfile
from collections.abc import Sequence

import pytest
import xlsxwriter
import xlwt
from openpyxl import Workbook
from reading_support import as_table, binary, columns, note_keys, refusal, regression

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
    assert refusal(binary, data).message.key == "reading.uncalculated"
    assert binary(edited(data, rb"<v ?/>|<v></v>", b"<v>0.25</v>")) == [(1, 0.25)]


def test_a_small_file_that_unpacks_to_a_huge_one(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    data = edited(workbook(Data=ROWS), b"<sheetData>", b"<sheetData>" + b" " * 1_000_000)
    assert len(data) < 20_000
    assert refusal(as_table, data).message.key == "reading.workbook_too_large"


def test_a_damaged_sheet() -> None:
    data = edited(workbook(Data=ROWS), b"</sheetData>", b"<")
    assert refusal(as_table, data).message.key == "reading.damaged_workbook"


def written(kind, sheets, merges=(), hidden=(), result=0):
    """A workbook as XlsxWriter or xlwt saves it. `merges` and `hidden` are on its last sheet."""
    saved = io.BytesIO()
    is_new = kind == "xlsx"
    book = xlsxwriter.Workbook(saved, {"in_memory": True}) if is_new else xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_worksheet(title) if is_new else book.add_sheet(title, True)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if str(cell).startswith("="):
                    sheet.write_formula(row, column, cell, None, result)
                elif cell is not None:
                    sheet.write(row, column, cell)
    for top, left, bottom, right in merges:
        if is_new:
            sheet.merge_range(top, left, bottom, right, rows[top][left])
        else:
            sheet.write_merge(top, bottom, left, right, rows[top][left])
    for row in hidden:
        if is_new:
            sheet.set_row(row, options={"hidden": True})
        else:
            sheet.row(row).hidden = True
    book.close() if is_new else book.save(saved)
    return saved.getvalue()


both_formats = pytest.mark.parametrize("kind", ["xlsx", "xls"])


@both_formats
def test_merged_cells_repeat_their_value(kind):
    rows = [
        ["Results of the trial"],
        ["site", "Findings"],
        [None, "label", "score"],
        ["north", 1, 0.9],
        [None, 0, 0.2],
        ["south", 1, 1],
        [None, None, 0.4],
        ["Note: two sites"],
    ]
    merges = [(0, 0, 0, 2), (1, 0, 2, 0), (1, 1, 1, 2), (3, 0, 4, 0), (5, 0, 6, 0), (5, 1, 6, 1)]
    data = written(kind, {"Data": rows}, [*merges, (7, 0, 7, 2)])
    assert columns(data) == {
        "site": ["north", "north", "south", "south"],
        "label": ["1", "0", "1", "1"],
        "score": ["0.9", "0.2", "1", "0.4"],
    }
    note = as_table(data).notes[0].params
    assert (note["count"], note["remedy"]) == (3, {"merged_cells": "empty"})
    assert columns(data, merged_cells="empty")["label"] == ["1", "0", "1", ""]


@both_formats
def test_a_merged_title_needs_no_note(kind):
    assert note_keys(written(kind, {"Data": [["Title"], *ROWS]}, [(0, 0, 0, 1)])) == []


@both_formats
@pytest.mark.parametrize(
    "cover",
    [
        [["Study", "Markers of sepsis"], ["Date", "2026-06-01"], ["Patients", 200]],
        [["研究名称", "脓毒症"], ["例数", 200], ["年份", 2026]],
        [["Variable", "Type", "Meaning"], ["label", "int", "1 = ill"], ["age", "int", "years"]],
    ],
)
def test_a_cover_is_passed_over_and_mentioned(kind, cover):
    data = written(kind, {"Cover": cover, "Blank": [], "Data": ROWS}, hidden=[2])
    assert binary(data) == PAIRS
    sheets, hidden = as_table(data).notes
    assert (sheets.params["sheets"], hidden.params["count"]) == (("Cover",), 1)
    assert note_keys(data, sheet="Data") == ["hidden_rows"]


def test_a_small_table_of_classes_is_no_cover():
    data = workbook(Pets=[["truth", "predicted"], ["cat", "dog"], ["fox", "hen"]], Data=ROWS)
    assert as_table(data).layout.sheet == "Pets"


def test_formulas_saved_as_zero_are_refused():
    formulas = [["actual", "predicted"], [1, "=A2*2"], [2, "=A3*2"]]
    data = written("xlsx", {"Data": formulas})
    assert refusal(as_table, data).message.params == {"number": 2}
    assert regression(edited(data, b' fullCalcOnLoad="1"', b"")) == [(1, 0), (2, 0)]
    assert regression(written("xlsx", {"Data": formulas}, result=3)) == [(1, 3), (2, 3)]
    assert binary(written("xlsx", {"Data": ROWS, "Sums": formulas})) == PAIRS
    assert binary(written("xlsx", {"Data": [*ROWS, ["Total", "=SUM(B2:B3)"]]})) == PAIRS


def test_markup_far_down_a_long_sheet_is_found(monkeypatch):
    monkeypatch.setattr("metrics_core.reading.formats.files.xlsx.MEGABYTE", 37)
    data = written("xlsx", {"Data": [*ROWS, [None, 0.5]]}, [(2, 0, 3, 0)], hidden=[1])
    assert binary(data) == [*PAIRS, (0, 0.5)]
    assert note_keys(data) == ["merged_cells", "hidden_rows"]


def test_dates_and_errors_in_an_old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    sheet.write(0, 0, "date")
    sheet.write(0, 1, "score")
    sheet.write(1, 0, datetime.date(2024, 1, 2), xlwt.easyxf(num_format_str="d/m/yy"))
    sheet.row(1).set_cell_error(1, "#DIV/0!")
    book.save(saved := io.BytesIO())
    assert columns(saved.getvalue()) == {"date": ["2024-01-02"], "score": ["#DIV/0!"]}
    assert refusal(as_table, saved.getvalue()[:900]).message.key == "reading.damaged_workbook"


def test_workbooks_that_must_be_saved_again():
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    strict = edited(workbook(Data=ROWS), usual, b"purl.oclc.org/ooxml/spreadsheetml/main")
    assert refusal(as_table, strict).message.key == "reading.wrong_kind.strict_workbook"
    old = written("xls", {"Data": ROWS})
    name = "Workbook\0".ljust(17, "\0").encode("utf-16-le")
    wrapped = old.replace(name, "EncryptedPackage\0".encode("utf-16-le"))
    # A file with a password has the record FILEPASS, here in place of the code page.
    locked = old.replace(b"\x42\0\2\0\xb0\4", b"\x2f\0\2\0\0\0")
    for data in (wrapped, locked):
        assert refusal(as_table, data).message.key == "reading.wrong_kind.password"


@both_formats
def test_a_sheet_whose_data_runs_in_rows(kind):
    rows = [["Title"], [None, "label", 1, 0], [None, "score", 0.058, 1.234]]
    assert binary(written(kind, {"Data": rows})) == PAIRS
