"""Reading a sheet of an .xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count, islice
from typing import Any

from metrics_core import progress
from metrics_core.problems import Message, Refusal
from metrics_core.reading.builder import TableBuilder
from metrics_core.reading.cells import clean, filled, listed, shorten
from metrics_core.reading.column import BLOCK_ROWS
from metrics_core.reading.dialect import COMMENT, Record
from metrics_core.reading.header import SAMPLED_ROWS, find_head
from metrics_core.reading.limits import check_columns, check_unpacked_size
from metrics_core.reading.options import ReadOptions
from metrics_core.reading.separators import hashes_are_data
from metrics_core.reading.table import Layout, Table

_LAST_SHEET_ROW = 1 << 20
_PEEKED_ROWS = 30


def read_workbook(data: bytes, options: ReadOptions, limited: bool) -> Table:
    with _refusing_damage():
        _inspect_archive(data)
    from openpyxl import load_workbook

    with _refusing_damage():
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        sheet = _choose_sheet(book.worksheets, options.sheet)
        layout = Layout(sheets=tuple(other.title for other in book.worksheets), sheet=sheet.title)
        try:
            return _read_sheet(sheet, layout, options.header, limited)
        except Refusal as refusal:
            if len(layout.sheets) > 1 and refusal.message.key in _NOTHING_TO_READ:
                message = Message("reading.empty_sheet", name=shorten(sheet.title))
                raise Refusal(message, setting="sheet", choices=layout.sheets) from None
            raise


_NOTHING_TO_READ = ("reading.empty", "reading.only_header")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """A damaged file makes openpyxl and zipfile raise almost anything."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Refusal, MemoryError, ImportError):
        raise
    except Exception as error:
        raise Refusal(Message("reading.damaged_workbook")) from error


def _inspect_archive(data: bytes) -> None:
    from zipfile import ZipFile

    with ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    names = {member.filename for member in members}
    if "xl/workbook.bin" in names or "content.xml" in names or "Index/Document.iwa" in names:
        raise Refusal(Message("reading.wrong_kind.other_spreadsheet"))
    if not any(name.startswith("xl/") for name in names):
        kind = "document" if "[Content_Types].xml" in names else "archive"
        raise Refusal(Message(f"reading.wrong_kind.{kind}"))
    # zipfile never unpacks more than a member's stated size.
    check_unpacked_size(sum(member.file_size for member in members))


def _choose_sheet(sheets: list[Any], wanted: str | None) -> Any:
    titles = [sheet.title for sheet in sheets]
    if not sheets:
        raise Refusal(Message("reading.empty"))
    if wanted is None:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
        return next(filter(_holds_table, visible), visible[0])
    folded = [clean(title).casefold() for title in titles]
    numbers = [str(number) for number in range(1, len(sheets) + 1)]
    for keys in (folded, numbers):
        if clean(wanted).casefold() in keys:
            return sheets[keys.index(clean(wanted).casefold())]
    message = Message("reading.unknown_sheet", name=shorten(wanted), sheets=listed(titles, 30))
    raise Refusal(message, setting="sheet", choices=titles)


def _holds_table(sheet: Any) -> bool:
    """An empty sheet or a cover page has no two rows of two cells."""
    first = islice(_records(sheet), _PEEKED_ROWS)
    return sum(len(filled(record.cells)) > 1 for record in first) > 1


def _read_sheet(sheet: Any, layout: Layout, header: int | None, limited: bool) -> Table:
    stated_rows = sheet.max_row or _LAST_SHEET_ROW
    records = list(_records(sheet, stated_rows))
    above = [record.line for record in records if record.line < (header or 0)]
    del records[: len(above)]
    # A sheet is a grid: a cell beside the table is one more column, not a surplus value.
    width = max((len(record.cells) for record in records), default=0)
    check_columns(width)
    first, rest = records[:SAMPLED_ROWS], records[SAMPLED_ROWS:]
    first = [_padded(record, width) for record in first]
    keep_hashes = hashes_are_data(first)

    def prepared(batch: list[Record]) -> list[Record]:
        return [record._replace(is_comment=False) for record in batch] if keep_hashes else batch

    head = find_head(
        prepared(first), header, None, lambda cell: any(cell in record.cells for record in rest)
    )
    head.titles[:0] = above
    builder = TableBuilder(head, layout, limited)
    body = (record for record in records if record.line > head.last_line)
    while batch := list(islice(body, BLOCK_ROWS)):
        builder.add_records(prepared(batch))
    return builder.finish()


def _padded(record: Record, width: int) -> Record:
    return record._replace(cells=record.cells + [""] * (width - len(record.cells)))


def _records(sheet: Any, stated_rows: int = _LAST_SHEET_ROW) -> Iterator[Record]:
    """The rows that are not empty, whatever size the sheet claims to have."""
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=True)
    lines = count(1)
    for done in range(0, _LAST_SHEET_ROW * 8, BLOCK_ROWS):
        with _refusing_damage():
            batch = list(islice(rows, BLOCK_ROWS if done else _PEEKED_ROWS))
        if not batch:
            return
        if done > BLOCK_ROWS:
            progress.report("reading", min(done / stated_rows, 1.0))
        for values, line in zip(batch, lines, strict=False):
            cells = list(map(_text, values))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Record(line, cells, is_comment=bool(COMMENT.match(cells[0])))
    raise Refusal(Message("reading.damaged_workbook"))


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return value if isinstance(value, str) else str(value).removesuffix(" 00:00:00")
