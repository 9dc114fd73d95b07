"""Collects the rows of a table whose cells are sets of labels, where an empty cell is a value."""

import re
from collections.abc import Mapping, Sequence
from itertools import compress

from metrics_core.problems import Message, Rule
from metrics_core.reading.formats import margins
from metrics_core.reading.formats.builder import TableBuilder
from metrics_core.reading.formats.dialect import Record
from metrics_core.reading.formats.header import Head
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.values.cells import listed, nonblank, trim
from metrics_core.reading.values.names import Hint, name_hint
from metrics_core.reading.values.table import Layout, Table

_OF_SETS = re.compile(r"[|;,；，、]")


def table_builder(
    head: Head, layout: Layout, sample: Sequence[Record], options: ReadOptions, limited: bool
) -> TableBuilder:
    if not options.label_sets:
        return TableBuilder(head, layout, limited)
    # The head was taken to reach down to the first row that has a filled cell.
    filled = (one.line for one in sample if one.line <= head.last_line and nonblank(one.cells))
    head.last_line = max(filled, default=0)
    return _SetRows(head, layout, limited, keeps_empty=not _has_other_columns(head, sample))


def _has_other_columns(head: Head, sample: Sequence[Record]) -> bool:
    """Whether every row has a cell such as an ID, so that a row without any is no sample."""
    rows = [one.cells for one in sample if one.line > head.last_line and nonblank(one.cells)]
    for at, cells in enumerate(zip(*(row for row in rows if len(row) == head.width), strict=True)):
        hint = name_hint(head.names[at]) if head.names else Hint.NOTHING
        holds_sets = any(map(_OF_SETS.search, cells)) and hint not in (Hint.ID, Hint.OTHER)
        if head.width > 2 and all(map(trim, cells)) and not holds_sets:
            return True
    return False


class _SetRows(TableBuilder):
    """Keeps a line of separators alone as a row of empty sets. A blank line is still no row."""

    def __init__(self, head: Head, layout: Layout, limited: bool, *, keeps_empty: bool) -> None:
        self._keeps_empty, self._empty_lines = keeps_empty, list[int]()
        self._last_line = head.last_line
        super().__init__(head, layout, limited)

    def add_records(self, records: Sequence[Record]) -> None:
        if self._keeps_empty and self._layout.separator is None:
            # A workbook does not store its empty rows.
            whole = []
            for record in records:
                gap = range(self._last_line + 1 if self._last_line else record.line, record.line)
                whole += [*(Record(line, [""] * self.width) for line in gap), record]
                self._last_line = record.line
            records = whole
        super().add_records(records)

    def add_rows(
        self, lines: Sequence[int], rows: list[list[str]], kinds: Mapping[int, str] | None = None
    ) -> None:
        wanted = [
            bool(line in (kinds or ()) or len(row) == self.width or not margins.is_decoration(row))
            for line, row in zip(lines, rows, strict=True)
        ]
        super().add_rows(list(compress(lines, wanted)), list(compress(rows, wanted)), kinds)

    def finish(self, file_notes: Sequence[Message] = ()) -> Table:
        if lines := self._empty_lines:
            about = {"count": len(lines), "lines": listed(lines, 10), "rule": Rule.LABEL_SETS}
            file_notes = [*file_notes, Message("multilabel.note.empty_lines", **about)]
        return super().finish(file_notes)

    def _is_decoration(self, row: Sequence[str], line: int) -> bool:
        if self._keeps_empty and not any(row):
            self._empty_lines.append(line)
            return False
        return super()._is_decoration(row, line)

    def _is_footnote(self, row: Sequence[str], after_blank: bool) -> bool:
        # Several labels beside an empty set look like a sentence.
        is_apart = after_blank and not any("|" in cell for cell in row)
        return margins.is_marked_as_note(row) or (is_apart and super()._is_footnote(row, True))
