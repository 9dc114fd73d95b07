"""Collects every source's rows into blocks, setting aside those that are not data."""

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
from metrics_core.reading.limits import LISTED_PROBLEMS, check_columns, check_rows, check_size
from metrics_core.reading.values.cells import clean, filled, listed, shorten
from metrics_core.reading.values.column import Block, pack, unpack
from metrics_core.reading.values.table import Faults, Layout, Table

_FOOTER_ROWS = 12


class TableBuilder:
    def __init__(self, head: Head, layout: Layout, limited: bool) -> None:
        check_columns(head.width)
        self.width = head.width
        self._head = head
        self._layout = layout
        self._limited = limited
        self._names = list(map(clean, head.names or ()))
        self._blocks: list[Block] = []
        self._row_count = 0
        self._passed_over: list[int] = []
        self._faulty_rows = array("i")
        self._fault_messages: list[Message] = []
        if head.strays:
            self.add_rows(
                [record.line for record in head.strays],
                [record.cells for record in head.strays],
                {record.line: "above_header" for record in head.strays},
            )

    def add_comment(self, record: Record) -> None:
        """A comment in the shape of a row could be data, so the user is told of it."""
        if len(record.cells) == self.width and clean(record.cells[0]) != "#":
            self._passed_over.append(record.line)

    def add_records(self, records: Sequence[Record]) -> None:
        rows = []
        for record in records:
            if not record.is_comment or margins.is_gap(record.cells):
                rows.append(record)
            else:
                self.add_comment(record)
        self.add_rows(
            [record.line for record in rows],
            [["…"] if record.is_comment else record.cells for record in rows],
            {record.line: "open_quote" for record in rows if record.open_quote},
        )

    def add_rows(
        self, lines: Sequence[int], rows: list[list[str]], known: Mapping[int, str] | None = None
    ) -> None:
        """Rows of any length. `known` names what is wrong with some of the lines."""
        if not rows:
            return
        faults: dict[int, Message] = {}
        width = self.width
        for offset in [at for at, row in enumerate(rows) if len(row) != width]:
            row = rows[offset]
            rows[offset] = row[:width] + [""] * (width - len(row))
            if len(row) > width and filled(row[width:]):
                if margins.is_decoration(row):
                    rows[offset] = [""] * width
                else:
                    faults[offset] = self._fault("surplus", lines[offset], row)
        for line, kind in (known or {}).items():
            offset = bisect_left(lines, line)
            faults[offset] = self._fault(kind, line, rows[offset])
        self.add_columns(lines, [pack(cells) for cells in zip(*rows, strict=True)], faults)

    def add_columns(
        self, lines: Sequence[int], columns: list[str], faults: dict[int, Message] | None = None
    ) -> None:
        """Packed columns, as many as the table is wide. `faults` are keyed by position."""
        faults = faults or {}
        self._find_split_numbers(lines, columns, faults)
        kept = None
        if suspects := self._suspects(columns):
            cells = list(map(unpack, columns))
            kept = self._judge(suspects, lines, cells, faults)
            lines = list(compress(lines, kept))
            columns = [pack(list(compress(column, kept))) for column in cells]
        row, counted = self._row_count, 0
        for offset in sorted(faults):
            row += offset - counted if kept is None else kept.count(1, counted, offset)
            counted = offset
            self._faulty_rows.append(row)
            if len(self._fault_messages) < LISTED_PROBLEMS:
                self._fault_messages.append(faults[offset])
        if lines:
            unbroken = range(lines[0], lines[-1] + 1)
            compact = unbroken if len(unbroken) == len(lines) else array("i", lines)
            self._blocks.append(Block(compact, columns))
            self._row_count += len(lines)
        if self._limited:
            check_rows(self._row_count - _FOOTER_ROWS)
            # Short rows under a wide header take a byte for each cell that they lack.
            check_size(self._row_count * self.width)

    def finish(self, remarks: Sequence[Message] = ()) -> Table:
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
        head, below = self._head, sorted(set(self._passed_over))
        notes = [*head.notes, *remarks]
        if below:
            notes.append(Message("reading.not_data", count=len(below), lines=listed(below, 10)))
        layout = replace(self._layout, header_line=head.line, passed_over=(*head.titles, *below))
        faults = Faults(self._faulty_rows, self._fault_messages)
        return Table(layout, head.names, self._blocks, faults, notes)

    def _suspects(self, columns: Sequence[str]) -> list[int]:
        """The rows that need a closer look, judged by the first column that is not blank."""
        index = next((at for at, packed in enumerate(columns) if clean(packed)), 0)
        return margins.suspects(columns[index], self._names[index] if self._names else "")

    def _judge(
        self,
        suspects: Sequence[int],
        lines: Sequence[int],
        cells: Sequence[list[str]],
        faults: dict[int, Message],
    ) -> bytearray:
        """Flags the rows to keep, and adds to the faults."""
        kept = bytearray(b"\1") * len(lines)
        for offset in suspects:
            row = [clean(column[offset]) for column in cells]
            if margins.is_gap(row):
                faults[offset] = self._fault("gap", lines[offset], row)
                for column in cells:
                    column[offset] = ""
            elif offset in faults:
                continue
            elif margins.is_decoration(row):
                kept[offset] = 0
            elif self._repeats_header(row) or margins.is_subtotal(row):
                kept[offset] = 0
                self._passed_over.append(lines[offset])
        return kept

    def _repeats_header(self, row: Sequence[str]) -> bool:
        names = filled(self._names)
        return filled(row) == names and not all(name.isdecimal() for name in names)

    def _find_split_numbers(
        self, lines: Sequence[int], columns: Sequence[str], faults: dict[int, Message]
    ) -> None:
        """Under the header `label,score,` the row `1,0,9` fits, but its 9 is still a surplus."""
        named = max((at + 1 for at, name in enumerate(self._names) if name), default=self.width)
        if self._layout.separator != "comma" or named == self.width or not clean(columns[named]):
            return
        for offset, row in enumerate(zip(*map(unpack, columns), strict=True)):
            if re.fullmatch(r" *-?\d+,\d+%? *", f"{row[named - 1]},{row[named]}"):
                faults.setdefault(offset, self._fault("surplus", lines[offset], row, named))

    def _fault(self, kind: str, line: int, row: Sequence[str], width: int = 0) -> Message:
        between = "," if self._layout.separator == "comma" else " "
        expected = Message("reading.expected.row", count=width or self.width)
        if kind == "surplus" and between == "," and re.search(r"\d,\d+%?(,|$)", ",".join(row[1:])):
            kind = "surplus_comma"
        text = shorten(between.join(map(clean, row)).strip(), 60)
        return Message(f"reading.row.{kind}", line=line, column="", text=text, expected=expected)

    def _ends_in_footer(self) -> bool:
        block = self._blocks[-1]
        row = [packed.rpartition("\n")[2] for packed in block.columns]
        lines = [line for other in self._blocks[-3:] for line in other.lines[-3:]][-3:]
        after_blank = len(lines) == 3 and lines[2] - lines[1] > lines[1] - lines[0]
        if not margins.is_total(row) and not margins.is_footnote(row, after_blank):
            return False
        # A class may be called `average`, but then it occurs elsewhere too.
        text = filled(row)[0]
        cell = re.compile(rf"^ *{re.escape(text)} *$", re.MULTILINE)
        columns = (packed for other in self._blocks for packed in other.columns if text in packed)
        return sum(len(cell.findall(packed)) for packed in columns) < 2

    def _drop_last_row(self) -> None:
        lines, columns = self._blocks.pop()
        if len(lines) > 1:
            self._blocks.append(Block(lines[:-1], [text.rpartition("\n")[0] for text in columns]))
        self._passed_over.append(lines[-1])
        self._row_count -= 1
        if self._faulty_rows and self._faulty_rows[-1] == self._row_count:
            self._faulty_rows.pop()
            del self._fault_messages[len(self._faulty_rows) :]
