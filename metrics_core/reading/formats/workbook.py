"""Reads a sheet of an .xlsx workbook."""

import io
import re
import warnings
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count, islice
from typing import Any

from metrics_core import progress
from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.builder import TableBuilder
from metrics_core.reading.formats.dialect import COMMENT, Record
from metrics_core.reading.formats.header import SAMPLED_ROWS, find_head
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.formats.separators import hashes_are_data
from metrics_core.reading.limits import check_columns, check_unpacked_size
from metrics_core.reading.values.cells import listed, nonblank, shorten, trim
from metrics_core.reading.values.column import BLOCK_ROWS
from metrics_core.reading.values.table import Layout, Table

_LAST_SHEET_ROW = 1 << 20
_PEEKED_ROWS = 128
_INSPECTED_BYTES = 1 << 18
_NOTHING_TO_READ = ("reading.empty", "reading.only_header")
# A formula that a script wrote, and that no spreadsheet has calculated yet.
_FORMULA_WITHOUT_VALUE = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def read_workbook(data: bytes, options: ReadOptions, limited: bool) -> Table:
    with _refuse_if_damaged():
        notes = _inspect_archive(data)
    from openpyxl import load_workbook

    with _refuse_if_damaged():
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        # Reading forgets a sheet's stated size, which is still good enough for progress.
        sizes = {sheet.title: sheet.max_row or _LAST_SHEET_ROW for sheet in book.worksheets}
        sheet = _choose_sheet(book.worksheets, options.sheet)
        layout = Layout(sheets=tuple(other.title for other in book.worksheets), sheet=sheet.title)
        try:
            records = _records(sheet, sizes[sheet.title])
            return _read_sheet(records, layout, options.header, limited).finish(notes)
        except Refusal as refusal:
            if len(layout.sheets) > 1 and refusal.message.key in _NOTHING_TO_READ:
                message = Message("reading.empty_sheet", name=shorten(sheet.title))
                raise Refusal(message, setting="sheet", choices=layout.sheets) from None
            raise


@contextmanager
def _refuse_if_damaged() -> Iterator[None]:
    # A damaged file makes openpyxl and zipfile raise almost anything.
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Refusal, MemoryError, ImportError):
        raise
    except Exception as error:
        raise Refusal(Message("reading.damaged_workbook")) from error


def _inspect_archive(data: bytes) -> list[Message]:
    """Refuses other ZIP files and huge workbooks; returns a note if formulas lack values."""
    from zipfile import ZipFile

    with ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if {"xl/workbook.bin", "content.xml", "Index/Document.iwa"}.intersection(names):
            raise Refusal(Message("reading.wrong_kind.other_spreadsheet"))
        if not any(name.startswith("xl/") for name in names):
            kind = "document" if "[Content_Types].xml" in names else "archive"
            raise Refusal(Message(f"reading.wrong_kind.{kind}"))
        # zipfile never unpacks more than a member's stated size.
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        for name in names:
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as member:
                    xml = member.read(_INSPECTED_BYTES)
                has_values = b"</f><v>" in xml.replace(b"<v></v>", b"")
                if _FORMULA_WITHOUT_VALUE.search(xml) and not has_values:
                    return [Message("reading.uncalculated")]
    return []


def _choose_sheet(sheets: list[Any], wanted: str | None) -> Any:
    titles = [sheet.title for sheet in sheets]
    if not sheets:
        raise Refusal(Message("reading.empty"))
    if wanted is None:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
        return next(filter(_holds_table, visible), visible[0])
    key, *folded = (trim(title).casefold() for title in (wanted, *titles))
    numbers = [str(number) for number in range(1, len(sheets) + 1)]
    for keys in (folded, numbers):
        if key in keys:
            return sheets[keys.index(key)]
    message = Message("reading.unknown_sheet", name=shorten(wanted), sheets=listed(titles, 30))
    raise Refusal(message, setting="sheet", choices=titles)


def _holds_table(sheet: Any) -> bool:
    """Whether a sheet has two rows of two cells, as a cover page does not."""
    first = islice(_records(sheet, _LAST_SHEET_ROW), _PEEKED_ROWS)
    return sum(len(nonblank(record.cells)) > 1 for record in first) > 1


def _read_sheet(
    records: Iterator[Record], layout: Layout, header: int | None, limited: bool
) -> TableBuilder:
    # The width is known only at the end, so rows wait, each joined into one string to save memory.
    lines, joined, above, width = array("i"), [], [], 0
    for record in records:
        if record.line < (header or 0):
            above.append(record.line)
        else:
            lines.append(record.line)
            joined.append("\0".join(record.cells))
            width = max(width, len(record.cells))

    def batch(start: int, size: int, has_comments: bool) -> list[Record]:
        """Rows padded to the sheet's width: a cell beside the table is a column, not an error."""
        records, part = [], slice(start, start + size)
        for line, row in zip(lines[part], joined[part], strict=True):
            cells = (row + "\0" * (width - 1 - row.count("\0"))).split("\0")
            is_comment = has_comments and bool(COMMENT.match(row))
            records.append(Record(line, cells, is_comment=is_comment))
        return records

    def occurs_later(cell: str) -> bool:
        later = islice(joined, SAMPLED_ROWS, None)
        return any(cell in row and cell in row.split("\0") for row in later)

    has_comments = not hashes_are_data(batch(0, SAMPLED_ROWS, True))
    head = find_head(batch(0, SAMPLED_ROWS, has_comments), header, None, occurs_later)
    head.titles[:0] = above
    builder = TableBuilder(head, layout, limited)
    size = max(BLOCK_ROWS * 4 // head.width, 1)
    for start in range(bisect_right(lines, head.last_line), len(lines), size):
        builder.add_records(batch(start, size, has_comments))
    return builder


def _records(sheet: Any, stated_rows: int) -> Iterator[Record]:
    """The rows that are not empty, whatever size the sheet claims to have."""
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=True)
    lines = count(1)
    for done in range(0, _LAST_SHEET_ROW + 2 * _PEEKED_ROWS, _PEEKED_ROWS):
        with _refuse_if_damaged():
            batch = list(islice(rows, _PEEKED_ROWS))
        if not batch:
            return
        if done and done % BLOCK_ROWS == 0:
            progress.report("reading", min(done / stated_rows, 1.0))
        for values, line in zip(batch, lines, strict=False):
            cells = list(map(_text, values))
            while cells and not cells[-1]:
                cells.pop()
            check_columns(len(cells))
            if cells:
                yield Record(line, cells)
    raise Refusal(Message("reading.damaged_workbook"))


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return value if isinstance(value, str) else str(value).removesuffix(" 00:00:00")
