"""Collects rows into a table, leaving out those that are not data."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats import margins
from metrics_core.reading.formats.dialect import Record
from metrics_core.reading.formats.header import Head
from metrics_core.reading.limits import (
    LISTED_PROBLEMS,
    check_cells,
    check_columns,
    check_rows,
    check_size,
)
from metrics_core.reading.values.cells import listed, nonblank, shorten, trim
from metrics_core.reading.values.column import Block, pack, unpack
from metrics_core.reading.values.table import Layout, RowErrors, Table

_FOOTER_ROWS = 12


class TableBuilder:
    """Takes the rows below the header in batches; `finish` returns the table."""

    def __init__(self, head: Head, layout: Layout, limited: bool) -> None:
        check_columns(head.width)
        self.width = head.width
        self._head = head
        self._layout = layout
        self._limited = limited
        self._names = list(map(trim, head.names or ()))
        self._blocks: list[Block] = []
        self._row_count = 0
        self._passed_over: list[int] = []
        self._error_rows = array("i")
        self._error_messages: list[Message] = []
        lines = [record.line for record in head.rows_above]
        rows = [record.cells for record in head.rows_above]
        self.add_rows(lines, rows, dict.fromkeys(lines, "above_header"))

    def add_comment(self, record: Record) -> None:
        """Notes a comment that is shaped like a row, since it could be data."""
        if len(record.cells) == self.width and trim(record.cells[0]) != "#":
            self._passed_over.append(record.line)

    def add_records(self, records: Sequence[Record]) -> None:
        rows = []
        for record in records:
            if not record.is_comment or margins.is_ellipsis(record.cells):
                rows.append(record)
            else:
                self.add_comment(record)
        self.add_rows(
            [record.line for record in rows],
            [["…"] if record.is_comment else record.cells for record in rows],
            {record.line: "open_quote" for record in rows if record.open_quote},
        )

    def add_rows(
        self, lines: Sequence[int], rows: list[list[str]], kinds: Mapping[int, str] | None = None
    ) -> None:
        """Adds rows of any length. `kinds` names the errors already known, by line."""
        if not rows:
            return
        errors: dict[int, Message] = {}
        width = self.width
        for offset in [at for at, row in enumerate(rows) if len(row) != width]:
            row = rows[offset]
            rows[offset] = row[:width] + [""] * (width - len(row))
            if len(row) > width and nonblank(row[width:]):
                if margins.is_decoration(row):
                    rows[offset] = [""] * width
                else:
                    errors[offset] = self._error("surplus", lines[offset], row)
        for line, kind in (kinds or {}).items():
            offset = bisect_left(lines, line)
            errors[offset] = self._error(kind, line, rows[offset])
        self.add_columns(lines, [pack(cells) for cells in zip(*rows, strict=True)], errors)

    def add_columns(
        self, lines: Sequence[int], columns: list[str], errors: dict[int, Message] | None = None
    ) -> None:
        """Adds one packed string for each column. `errors` are keyed by row offset."""
        errors = errors or {}
        for packed in columns:
            check_cells(packed, lines)
        self._flag_split_numbers(lines, columns, errors)
        kept = None
        first = next((at for at, packed in enumerate(columns) if trim(packed)), 0)
        heading = self._names[first] if self._names else ""
        if suspects := margins.suspect_rows(columns[first], heading):
            cells = list(map(unpack, columns))
            kept = self._rows_to_keep(suspects, lines, cells, errors)
            lines = list(compress(lines, kept))
            columns = [pack(list(compress(column, kept))) for column in cells]
        row, counted = self._row_count, 0
        for offset in sorted(errors):
            row += offset - counted if kept is None else kept.count(1, counted, offset)
            counted = offset
            self._error_rows.append(row)
            if len(self._error_messages) < LISTED_PROBLEMS:
                self._error_messages.append(errors[offset])
        if lines:
            span = range(lines[0], lines[-1] + 1)
            compact = span if len(span) == len(lines) else array("i", lines)
            self._blocks.append(Block(compact, columns))
            self._row_count += len(lines)
        if self._limited:
            check_rows(self._row_count - _FOOTER_ROWS)
            # Short rows under a wide header take a byte for each cell that they lack.
            check_size(self._row_count * self.width)

    def finish(self, file_notes: Sequence[Message] = ()) -> Table:
        for _ in range(_FOOTER_ROWS):
            if self._row_count < 2 or not self._ends_in_footer():
                break
            self._drop_last_row()
        if not self._blocks:
            if self._names:
                raise Refusal(Message("reading.only_header"), setting="header")
            raise Refusal(Message("reading.empty"))
        if self._limited:
            check_rows(self._row_count)
        head, skipped = self._head, sorted(set(self._passed_over))
        notes = [*head.notes, *file_notes]
        if skipped:
            notes.append(Message("reading.not_data", count=len(skipped), lines=listed(skipped, 10)))
        layout = replace(self._layout, header_line=head.line, passed_over=(*head.titles, *skipped))
        errors = RowErrors(self._error_rows, self._error_messages)
        return Table(layout, head.names, self._blocks, errors, notes)

    def _rows_to_keep(
        self,
        suspects: Sequence[int],
        lines: Sequence[int],
        cells: Sequence[list[str]],
        errors: dict[int, Message],
    ) -> bytearray:
        """A mask of the rows that are data. Ellipsis rows are added to `errors`."""
        kept = bytearray(b"\1") * len(lines)
        for offset in suspects:
            row = [trim(column[offset]) for column in cells]
            if margins.is_ellipsis(row):
                errors[offset] = self._error("gap", lines[offset], row)
                for column in cells:
                    column[offset] = ""
            elif offset in errors:
                continue
            elif self._is_decoration(row, lines[offset]):
                kept[offset] = 0
            elif self._repeats_header(row) or margins.is_subtotal(row):
                kept[offset] = 0
                self._passed_over.append(lines[offset])
        return kept

    def _is_decoration(self, row: Sequence[str], line: int) -> bool:
        return margins.is_decoration(row)

    def _is_footnote(self, row: Sequence[str], after_blank: bool) -> bool:
        return margins.is_footnote(row, after_blank)

    def _repeats_header(self, row: Sequence[str]) -> bool:
        names = nonblank(self._names)
        return nonblank(row) == names and not all(name.isdecimal() for name in names)

    def _flag_split_numbers(
        self, lines: Sequence[int], columns: Sequence[str], errors: dict[int, Message]
    ) -> None:
        """Flags a decimal comma that an unnamed column hides: `1,0,9` under `label,score,`."""
        named = max((at + 1 for at, name in enumerate(self._names) if name), default=self.width)
        if self._layout.separator != "comma" or named == self.width or not trim(columns[named]):
            return
        for offset, row in enumerate(zip(*map(unpack, columns), strict=True)):
            if re.fullmatch(r" *-?\d+,\d+%? *", f"{row[named - 1]},{row[named]}"):
                errors.setdefault(offset, self._error("surplus", lines[offset], row, named))

    def _error(self, kind: str, line: int, row: Sequence[str], width: int = 0) -> Message:
        joiner = "," if self._layout.separator == "comma" else " "
        expected = Message("reading.expected.row", count=width or self.width)
        if kind == "surplus" and joiner == "," and re.search(r"\d,\d+%?(,|$)", ",".join(row[1:])):
            kind = "surplus_comma"
        text = shorten(joiner.join(map(trim, row)).strip(), 60)
        return Message(f"reading.row.{kind}", line=line, column="", text=text, expected=expected)

    def _ends_in_footer(self) -> bool:
        row = [packed.rpartition("\n")[2] for packed in self._blocks[-1].columns]
        lines = [line for other in self._blocks[-3:] for line in other.lines[-3:]][-3:]
        after_blank = len(lines) == 3 and lines[2] - lines[1] > lines[1] - lines[0]
        if not margins.is_total(row) and not self._is_footnote(row, after_blank):
            return False
        # A class may be called `average`, but then it occurs elsewhere too.
        text = nonblank(row)[0]
        cell = re.compile(rf"^ *{re.escape(text)} *$", re.MULTILINE)
        columns = (packed for other in self._blocks for packed in other.columns if text in packed)
        return sum(len(cell.findall(packed)) for packed in columns) < 2

    def _drop_last_row(self) -> None:
        lines, columns = self._blocks.pop()
        if len(lines) > 1:
            self._blocks.append(Block(lines[:-1], [text.rpartition("\n")[0] for text in columns]))
        self._passed_over.append(lines[-1])
        self._row_count -= 1
        if self._error_rows and self._error_rows[-1] == self._row_count:
            self._error_rows.pop()
            del self._error_messages[len(self._error_rows) :]
