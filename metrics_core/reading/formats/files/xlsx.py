"""The sheets of an .xlsx workbook, through openpyxl."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

from metrics_core import progress
from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.files.damage import refuse_if_damaged
from metrics_core.reading.formats.files.sheets import DAMAGED, Markup, Merge, Sheet
from metrics_core.reading.limits import MEGABYTE, check_unpacked_size
from metrics_core.reading.values.column import BLOCK_ROWS

_LAST_SHEET_ROW = 1 << 20
_BATCH_ROWS = 128

# openpyxl gives none of these while it streams a sheet.
_TAG_PREFIX = re.compile(rb"(</?)\w+:")
_MERGE = re.compile(rb'<mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_HIDDEN_ROW = re.compile(rb'<row (?=[^>]*?\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_FORMULA = re.compile(
    rb'<c (?=[^>]*?\br="[A-Z]+(\d+)")([^>]*)>\s*<f\b[^>]*>(?:[^<]*</f>)?\s*(?:<v>([^<]*))?'
)
# A writer that calculates nothing asks the spreadsheet to do so on opening.
_AWAITS_CALCULATION = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


def xlsx_sheets(data: bytes) -> list[Sheet]:
    with refuse_if_damaged(DAMAGED):
        archive = ZipFile(io.BytesIO(data))
        _check_archive(archive)
        main = archive.read("xl/workbook.xml") if "xl/workbook.xml" in archive.namelist() else b""
        if b"purl.oclc.org/ooxml/spreadsheetml" in main:
            raise Refusal(Message("reading.wrong_kind.strict_workbook"))
        from openpyxl import load_workbook

        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        awaits_calculation = bool(_AWAITS_CALCULATION.search(main))
        return [
            Sheet(
                sheet.title,
                sheet.sheet_state == "visible",
                # Reading forgets a sheet's stated size, which is still good enough for progress.
                partial(_rows, sheet, sheet.max_row or _LAST_SHEET_ROW),
                partial(_markup, sheet, awaits_calculation),
            )
            for sheet in book.worksheets
        ]


def _check_archive(archive: ZipFile) -> None:
    """Refuses other ZIP files and huge workbooks."""
    names = archive.namelist()
    if {"xl/workbook.bin", "content.xml", "Index/Document.iwa"}.intersection(names):
        raise Refusal(Message("reading.wrong_kind.other_spreadsheet"))
    if not any(name.startswith("xl/") for name in names):
        kind = "document" if "[Content_Types].xml" in names else "archive"
        raise Refusal(Message(f"reading.wrong_kind.{kind}"))
    # zipfile never unpacks more than a member's stated size.
    size = sum(member.file_size for member in archive.infolist())
    check_unpacked_size(size, "reading.workbook_too_large")


def _rows(sheet: Any, stated_rows: int) -> Iterator[Sequence[object]]:
    """Every row, whatever size the sheet claims to have."""
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=True)
    for done in range(0, _LAST_SHEET_ROW + 2 * _BATCH_ROWS, _BATCH_ROWS):
        with refuse_if_damaged(DAMAGED):
            batch = list(islice(rows, _BATCH_ROWS))
        if not batch:
            return
        if done and done % BLOCK_ROWS == 0:
            progress.report("reading", min(done / stated_rows, 1.0))
        yield from batch
    raise Refusal(Message(DAMAGED))


def _markup(sheet: Any, awaits_calculation: bool) -> Markup:
    merges: list[Merge] = []
    hidden: list[int] = []
    without_result, zeros, has_results = [], [], False
    with refuse_if_damaged(DAMAGED), sheet._get_source() as source:
        for xml in _pieces(source):
            merges += map(_merge, _MERGE.findall(xml))
            hidden += map(int, _HIDDEN_ROW.findall(xml) if b"hidden=" in xml else ())
            for line, attributes, result in _FORMULA.findall(xml) if b"<f" in xml else ():
                if result == b"0":
                    zeros.append(int(line))
                elif result or b't="str"' in attributes:
                    has_results = True
                else:
                    without_result.append(int(line))
    are_placeholders = awaits_calculation and not has_results
    return Markup(merges, hidden, sorted(without_result + (zeros if are_placeholders else [])))


def _pieces(source: IO[bytes]) -> Iterator[bytes]:
    """A sheet's XML in pieces that cut no row in two, with no prefixes on its tags."""
    xml = source.read(MEGABYTE)
    has_prefixes = b":worksheet" in xml[:1000]
    while xml:
        more = source.read(MEGABYTE)
        end = len(xml) - len(xml.rpartition(b"row>")[2] if more else b"")
        yield _TAG_PREFIX.sub(rb"\1", xml[:end]) if has_prefixes else xml[:end]
        xml = xml[end:] + more


def _merge(reference: bytes) -> Merge:
    from openpyxl.utils.cell import coordinate_to_tuple

    (top, left), (bottom, right) = map(coordinate_to_tuple, reference.decode().split(":"))
    return Merge(range(top, bottom + 1), range(left - 1, right))
