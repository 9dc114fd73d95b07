"""A table that has been split into cells."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, islice, pairwise
from typing import TYPE_CHECKING

from metrics_core.problems import Message, Refusal
from metrics_core.reading.limits import MAX_CLASSES
from metrics_core.reading.values.cells import listed, shorten, trim
from metrics_core.reading.values.classes import Classes, read_classes
from metrics_core.reading.values.column import BLOCK_ROWS, Block, Column, pack, unpack, unpack_one
from metrics_core.reading.values.currency import strip_currency
from metrics_core.reading.values.names import is_index_name
from metrics_core.reading.values.numbers import (
    DECIMALS,
    Numbers,
    count_unambiguous,
    guess_decimal,
    read_numbers,
)

if TYPE_CHECKING:
    from metrics_core.reading.values.dates import Dates

_SAMPLED_BLOCKS = 8
_SAMPLED_ROWS = 240


@dataclass(frozen=True)
class Origin:
    """Where a column's cells were written: each row's line, or 0, and the file if it is another."""

    lines: Sequence[int]
    file: str | Message | None = None


@dataclass(frozen=True)
class Layout:
    """How a table was read. `passed_over` are the title and note lines around the data.

    `roles` names, by setting, the columns whose role the table's shape has settled.
    `origins` has, by index, the columns whose cells do not come from their row's own line.
    """

    encoding: str | None = None
    separator: str | None = None
    header_line: int | None = None
    passed_over: tuple[int, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    roles: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    origins: Mapping[int, Origin] = field(default_factory=dict)


@dataclass(frozen=True)
class RowErrors:
    """The rows that are invalid as a whole, with messages for the first few."""

    rows: Sequence[int] = ()
    messages: Sequence[Message] = ()


class Table:
    """Cells as text. `numbers` and `classes` parse a column on first use and cache it."""

    def __init__(
        self,
        layout: Layout,
        header: Sequence[str] | None,
        blocks: Sequence[Block],
        errors: RowErrors | None = None,
        notes: Sequence[Message] = (),
    ) -> None:
        self.layout = layout
        self.has_header = header is not None
        self.errors = errors or RowErrors()
        self.notes = tuple(notes)
        self._blocks = blocks
        self._starts = [0, *accumulate(len(block.lines) for block in blocks)]
        self.row_count = self._starts[-1]
        self._header = [" ".join(trim(name).split()) for name in header or ()]
        self._header += [""] * (len(blocks[0].columns) - len(self._header))
        self._named: dict[str, list[int]] = {}
        for index, name in enumerate(self._header):
            if name:
                self._named.setdefault(name.casefold(), []).append(index)
        self.columns = tuple(
            Column(index, name or str(index + 1), self._reference(index), self._is_index(index))
            for index, name in enumerate(self._header)
        )
        self._numbers: dict[tuple[int, str | None, str | None], Numbers] = {}
        self._classes: dict[tuple[int, int | None], Classes] = {}

    @classmethod
    def of_cells(
        cls,
        layout: Layout,
        header: Sequence[str] | None,
        lines: Sequence[int],
        columns: Sequence[Sequence[str]],
        errors: RowErrors | None = None,
        notes: Sequence[Message] = (),
    ) -> Table:
        """A table of whole columns of cells. `lines` gives each row's line, and is not empty."""
        parts = [slice(start, start + BLOCK_ROWS) for start in range(0, len(lines), BLOCK_ROWS)]
        blocks = [Block(lines[part], [pack(cells[part]) for cells in columns]) for part in parts]
        return cls(layout, header, blocks, errors, notes)

    def with_columns(
        self, added: Mapping[str, Sequence[str]], notes: Sequence[Message] = ()
    ) -> Table:
        """A copy with further columns at the right, so that the others keep their numbers."""
        blocks = [
            Block(lines, [*packed, *(pack(cells[start:stop]) for cells in added.values())])
            for (lines, packed), (start, stop) in zip(
                self._blocks, pairwise(self._starts), strict=True
            )
        ]
        table = Table(
            self.layout, [*self._header, *added], blocks, self.errors, [*self.notes, *notes]
        )
        table.has_header = self.has_header
        # Whether a column holds row names was judged on the table as it was written.
        table.columns = (*self.columns, *table.columns[len(self.columns) :])
        return table

    def with_cells(
        self, changed: Mapping[tuple[int, Column], str], notes: Sequence[Message] = ()
    ) -> Table:
        """A copy with other texts in some cells. A row that was invalid as a whole no longer is."""
        blocks = list(self._blocks)
        for (row, column), text in changed.items():
            position = bisect_right(self._starts, row) - 1
            lines, packed = blocks[position]
            cells = unpack(packed[column.index])
            cells[row - self._starts[position]] = text
            replaced = [*packed[: column.index], pack(cells), *packed[column.index + 1 :]]
            blocks[position] = Block(lines, replaced)
        rows = {row for row, _ in changed}
        explained = zip(self.errors.rows, self.errors.messages, strict=False)
        errors = RowErrors(
            [row for row in self.errors.rows if row not in rows],
            [message for row, message in explained if row not in rows],
        )
        header = self._header if self.has_header else None
        return Table(self.layout, header, blocks, errors, [*self.notes, *notes])

    def with_header(self, header: Sequence[str]) -> Table:
        """A copy whose columns have these names."""
        return Table(self.layout, header, self._blocks, self.errors, self.notes)

    def find(self, name_or_number: str, setting: str) -> Column:
        """The column with this name or number. Otherwise a refusal that asks for `setting`."""
        matches = self._matches(name_or_number)
        if len(matches) == 1:
            return self.columns[matches[0]]
        name = shorten(name_or_number)
        if matches:
            choices = [self.columns[index].reference for index in matches]
            message = Message("reading.repeated_name", name=name, columns=listed(choices))
        else:
            choices = [column.reference for column in self.columns]
            names = listed([column.name for column in self.columns], 30)
            message = Message("reading.unknown_column", name=name, columns=names)
        raise Refusal(message, setting=setting, choices=choices)

    def heading(self, column: Column) -> str:
        """The column's text in the header, which may be empty."""
        return self._header[column.index]

    def line_of(self, row: int) -> int:
        block, offset = self._locate(row)
        return block.lines[offset]

    def at_cell(self, key: str, row: int, column: Column, /, **params: object) -> Message:
        """A message about one cell, with the `line` on which it was written and its `column`."""
        origin = self.layout.origins.get(column.index)
        line = (origin and origin.lines[row]) or self.line_of(row)
        message = Message(key, line=line, column=shorten(column.name), **params)
        if origin and origin.file:
            return Message("shapes.in_file", file=origin.file, message=message)
        return message

    def truth_file_columns(self) -> list[Column]:
        return [self.columns[at] for at, origin in self.layout.origins.items() if origin.file]

    def rows_on(self, line: int) -> list[int]:
        """The rows that come from a line. There are several where the line holds a list."""
        return [
            start + offset
            for (lines, _), start in zip(self._blocks, self._starts, strict=False)
            if line in lines
            for offset, own in enumerate(lines)
            if own == line
        ]

    def cell(self, row: int, column: Column) -> str:
        block, offset = self._locate(row)
        return trim(unpack_one(block.columns[column.index], offset))

    def lines(self, rows: Sequence[int]) -> list[int]:
        """The line numbers of many rows, which must ascend."""
        return [block.lines[offset] for block, offsets in self._spread(rows) for offset in offsets]

    def cells(self, rows: Sequence[int], column: Column) -> list[str]:
        """A column's cells in many rows, which must ascend."""
        cells: list[str] = []
        for block, offsets in self._spread(rows):
            cells += map(trim, map(unpack(block.columns[column.index]).__getitem__, offsets))
        return cells

    def preview(self, count: int) -> list[tuple[int, list[str]]]:
        """The line number and cells of each of the first rows."""
        blocks = (zip(lines, *map(unpack, packed), strict=True) for lines, packed in self._blocks)
        rows = islice(chain.from_iterable(blocks), count)
        return [(line, list(map(trim, cells))) for line, *cells in rows]

    def texts(self, column: Column) -> list[str]:
        return [trim(cell) for packed in self._packed(column) for cell in unpack(packed)]

    def sample(self, column: Column) -> list[str]:
        """Cells from all over the table, since it may be sorted. A small table gives them all."""
        step = -(-len(self._blocks) // _SAMPLED_BLOCKS)
        blocks = [*self._blocks[:-1:step], self._blocks[-1]]
        cells: list[str] = []
        for block in blocks:
            # An odd stride does not fall in step with alternating labels.
            stride = len(block.lines) * len(blocks) // _SAMPLED_ROWS | 1
            cells += unpack(block.columns[column.index])[::stride]
        return cells

    def is_blank(self, column: Column) -> bool:
        return not any(map(trim, self._packed(column)))

    def numbers(
        self, column: Column, decimal: str | None = None, currency: str | None = None
    ) -> Numbers:
        """The column's numbers. They may be written with the `currency`, if one is given."""
        if decimal is not None and decimal not in DECIMALS:
            message = Message("reading.unknown_decimal", name=shorten(decimal), choices=DECIMALS)
            raise Refusal(message, setting="decimal", choices=DECIMALS)
        key = column.index, decimal, currency
        if key not in self._numbers:
            blocks = self._packed(column)
            if currency:
                blocks = [strip_currency(packed, currency) for packed in blocks]
            mark = decimal or guess_decimal(column, blocks, self._has_decimal_commas)
            native = self.layout.separator is None
            self._numbers[key] = read_numbers(column, blocks, mark, native)
        return self._numbers[key]

    def classes(self, column: Column, limit: int | None = MAX_CLASSES) -> Classes:
        key = column.index, limit
        if key not in self._classes:
            self._classes[key] = read_classes(column, self._packed(column), limit)
        return self._classes[key]

    def dates(self, column: Column, order: str | None = None) -> Dates:
        # Imported here, so that a page starts without it.
        from metrics_core.reading.values.dates import read_dates

        return read_dates(column, self._packed(column), order)

    def _packed(self, column: Column) -> list[str]:
        return [block.columns[column.index] for block in self._blocks]

    def _locate(self, row: int) -> tuple[Block, int]:
        position = bisect_right(self._starts, row) - 1
        return self._blocks[position], row - self._starts[position]

    def _spread(self, rows: Sequence[int]) -> Iterator[tuple[Block, list[int]]]:
        """Each block that holds some of the ascending rows, with their offsets in it."""
        first = 0
        while first < len(rows):
            block, offset = self._locate(rows[first])
            start = rows[first] - offset
            stop = bisect_left(rows, start + len(block.lines), first)
            yield block, [row - start for row in rows[first:stop]]
            first = stop

    def _has_decimal_commas(self) -> bool:
        return self.layout.separator not in (None, "comma") and any(
            count_unambiguous(packed, "comma") * 2 > len(self._blocks[0].lines)
            for packed in self._blocks[0].columns
        )

    def _matches(self, text: str) -> list[int]:
        """The columns with this name, else this number. `#2` is second even if one is named 2."""
        name = " ".join(trim(text).split())
        if named := self._named.get(name.casefold()):
            return [index for index in named if self._header[index] == name] or named
        digits = name.lstrip("#")
        if digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(self._header):
            return [int(digits) - 1]
        return []

    def _reference(self, index: int) -> str:
        if self._matches(self._header[index]) == [index]:
            return self._header[index]
        reference = str(index + 1)
        while self._matches(reference) != [index]:
            reference = "#" + reference
        return reference

    def _is_index(self, index: int) -> bool:
        """Whether a column holds pandas or R row names, with at least two columns after it."""
        name = self._header[index]
        if len(self._header) - index < 3 or (index and not name):
            return False
        if name:
            return is_index_name(name) and all(map(is_index_name, self._header[:index]))
        cells = list(map(trim, unpack(self._blocks[0].columns[0])))
        if self.has_header:
            return any(self._header[1:]) and (len(set(cells)) > 2 or len(set(cells)) == len(cells))
        return len(cells) > 2 and any(
            cells == list(map(str, range(first, first + len(cells)))) for first in (0, 1)
        )
