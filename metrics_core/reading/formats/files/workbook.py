"""Reads the table on a sheet of a workbook."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats import margins, sideways
from metrics_core.reading.formats.dialect import COMMENT, Record
from metrics_core.reading.formats.files.sheets import Markup, Merge, Sheet, choose_sheet
from metrics_core.reading.formats.header import SAMPLED_ROWS, Head, find_head
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.formats.separators import hashes_are_data
from metrics_core.reading.formats.set_rows import table_builder
from metrics_core.reading.limits import check_columns
from metrics_core.reading.values.cells import listed, nonblank, shorten
from metrics_core.reading.values.column import BLOCK_ROWS
from metrics_core.reading.values.table import Layout, Table

_NOTHING_TO_READ = ("reading.empty", "reading.only_header")


def read_workbook(sheets: Sequence[Sheet], options: ReadOptions, limited: bool) -> Table:
    sheet = choose_sheet(sheets, options.sheet)
    layout = Layout(sheets=tuple(other.title for other in sheets), sheet=sheet.title)
    notes = _other_sheets(sheets, sheet) if options.sheet is None else []
    markup = sheet.markup()
    try:
        table = _read_sheet(sheet, markup, layout, options, limited, notes)
    except Refusal as refusal:
        if refusal.message.key not in _NOTHING_TO_READ:
            raise
        _check_calculated(markup.uncalculated)
        if len(sheets) == 1:
            raise
        message = Message("reading.empty_sheet", name=shorten(sheet.title))
        raise Refusal(message, setting="sheet", choices=layout.sheets) from None
    # A formula in a title or a total does no harm.
    _check_calculated(set(markup.uncalculated).difference(table.layout.passed_over))
    return table


def _other_sheets(sheets: Sequence[Sheet], read: Sheet) -> list[Message]:
    others = [sheet.title for sheet in sheets if sheet is not read and any(sheet.records())]
    if not others:
        return []
    return [Message("reading.other_sheets", name=shorten(read.title), sheets=listed(others))]


def _check_calculated(lines: Iterable[int]) -> None:
    if line := min(lines, default=None):
        raise Refusal(Message("reading.uncalculated", number=line))


class _Rows:
    """A sheet's rows. They wait until its width is known, each in one string to save memory."""

    def __init__(self, records: Iterable[Record], first_line: int) -> None:
        self.lines, self.above, self.width = array("i"), [], 0
        self._joined = []
        for record in records:
            check_columns(len(record.cells))
            if record.line < first_line:
                self.above.append(record.line)
            else:
                self.lines.append(record.line)
                self._joined.append("\0".join(record.cells))
                self.width = max(self.width, len(record.cells))

    def batch(self, start: int, size: int, has_comments: bool) -> list[Record]:
        part = slice(start, start + size)
        return [
            Record(line, self._cells(row), is_comment=has_comments and bool(COMMENT.match(row)))
            for line, row in zip(self.lines[part], self._joined[part], strict=True)
        ]

    def occurs_later(self, cell: str) -> bool:
        later = islice(self._joined, SAMPLED_ROWS, None)
        return any(cell in row and cell in row.split("\0") for row in later)

    def repeat(self, merge: Merge, head: Head) -> bool:
        """Copies a merged cell's value to the data or the name that it covers, if any."""
        first = bisect_left(self.lines, merge.lines.start)
        if self.lines[first : first + 1].tolist() != [merge.lines.start]:
            return False
        left, right = merge.columns.start, min(merge.columns.stop, self.width)
        top = self._cells(self._joined[first])
        if left >= right or not top[left]:
            return False
        if merge.lines.start <= head.last_line:
            # In a header of two lines, a name may span both.
            if head.names and head.line in merge.lines[1:] and not head.names[left]:
                head.names[left] = top[left]
            return False
        if len(merge.lines) == 1 and (len(nonblank(top)) == 1 or margins.is_total(top)):
            return False  # A heading, a footnote or a total, written across the table.
        changed = False
        for position in range(first, bisect_left(self.lines, merge.lines.stop)):
            cells = self._cells(self._joined[position])
            changed = changed or cells[left:right] != [top[left]] * (right - left)
            cells[left:right] = [top[left]] * (right - left)
            self._joined[position] = "\0".join(cells)
        return changed

    def _cells(self, row: str) -> list[str]:
        """A row padded to the sheet's width: a cell beside the table is a column, not an error."""
        return (row + "\0" * (self.width - 1 - row.count("\0"))).split("\0")


def _read_sheet(
    sheet: Sheet,
    markup: Markup,
    layout: Layout,
    options: ReadOptions,
    limited: bool,
    notes: Sequence[Message],
) -> Table:
    records = sheet.records()
    first = list(islice(records, sideways.MOST_ROWS + 1))
    if options.data_in == "rows":
        first += records
    if turned := sideways.from_cells(first, options, layout, limited, notes):
        return turned
    rows = _Rows(chain(first, records), options.header or 0)
    has_comments = not hashes_are_data(rows.batch(0, SAMPLED_ROWS, True))
    sampled = rows.batch(0, SAMPLED_ROWS, has_comments)
    head = find_head(sampled, options.header, None, rows.occurs_later)
    head.titles[:0] = rows.above
    merges = markup.merges if options.merged_cells == "repeat" else ()
    if merged := sum(rows.repeat(merge, head) for merge in merges):
        remedy = {"merged_cells": "empty"}
        notes = [*notes, Message("reading.merged_cells", count=merged, remedy=remedy)]
    start = bisect_right(rows.lines, head.last_line)
    if markup.hidden and (hidden := len(set(markup.hidden).intersection(rows.lines[start:]))):
        notes = [*notes, Message("reading.hidden_rows", count=hidden)]
    builder = table_builder(head, layout, sampled, options, limited)
    size = max(BLOCK_ROWS * 4 // head.width, 1)
    for position in range(start, len(rows.lines), size):
        builder.add_records(rows.batch(position, size, has_comments))
    return builder.finish(notes)
