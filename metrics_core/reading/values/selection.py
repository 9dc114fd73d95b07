"""Selects the rows that a result can use, and reports the others."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, TypeVar, cast

from metrics_core.problems import Message, Refusal
from metrics_core.reading.limits import LISTED_PROBLEMS
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.column import TypedColumn, union
from metrics_core.reading.values.table import Table

Values = TypeVar("Values", bound=Sequence[Any])

_LISTED_LINES = 10
_SHARE_OF_SLIPS = 0.1
# With at least this many rows to each gap, copying the runs between gaps beats testing each row.
_ROWS_PER_GAP = 8


@dataclass(frozen=True, eq=False)
class Selection:
    """The rows used and left out. A row both missing and invalid counts as invalid."""

    used: int
    missing: Sequence[int]
    invalid: Sequence[int]
    notes: tuple[Message, ...]
    columns: Sequence[TypedColumn]

    @property
    def left_out(self) -> int:
        return len(self.missing) + len(self.invalid)

    @cached_property
    def rows(self) -> Sequence[int]:
        every = range(self.used + self.left_out)
        return array("i", compress(every, self._mask)) if self.left_out else every

    def keep(self, values: Values) -> Values:
        """The values of the used rows, in the same kind of array, bytes, list or tuple."""
        if not self.left_out:
            return values
        kept: Any = values[:0] if isinstance(values, array) else []
        if isinstance(values, bytes | bytearray):
            kept = bytearray()
        if self.left_out * _ROWS_PER_GAP > self.used:
            kept.extend(compress(values, self._mask))
        else:
            start = 0
            for gap in [*union([self.missing, self.invalid]), len(values)]:
                kept.extend(values[start:gap])
                start = gap + 1
        return cast(Values, type(values)(kept) if isinstance(values, bytes | tuple) else kept)

    @cached_property
    def _mask(self) -> bytearray:
        mask = bytearray(b"\1") * (self.used + self.left_out)
        for rows in (self.missing, self.invalid):
            for row in rows:
                mask[row] = 0
        return mask


def select_rows(
    table: Table, typed_columns: Sequence[TypedColumn], skip_invalid: bool
) -> Selection:
    """The rows that are valid in every column. Refuses invalid ones unless `skip_invalid`."""
    invalid = union([table.errors.rows, *(typed.invalid for typed in typed_columns)])
    if invalid and not skip_invalid:
        raise Refusal(
            _invalid_rows(table, typed_columns, len(invalid)),
            details=_details(table, typed_columns),
            setting="skip_invalid",
        )
    missing = union(typed.missing for typed in typed_columns)
    if invalid and missing:
        missing = sorted(set(missing).difference(invalid))
    left_out = left_out_notes(table, missing, invalid)
    used = table.row_count - len(missing) - len(invalid)
    if not used:
        details = [*left_out, *table.notes, *_details(table, typed_columns)]
        raise Refusal(Message("reading.no_usable_rows"), details=details)
    column_notes = dict.fromkeys(note for typed in typed_columns for note in typed.notes)
    return Selection(
        used, missing, invalid, (*left_out, *table.notes, *column_notes), typed_columns
    )


def _invalid_rows(table: Table, typed_columns: Sequence[TypedColumn], count: int) -> Message:
    """Many invalid rows are more often a misread table than so many slips."""
    if count == 1 or count <= _SHARE_OF_SLIPS * table.row_count:
        return Message("reading.invalid_rows", count=count)
    names = listed(list(dict.fromkeys(typed.column.name for typed in typed_columns)))
    return Message("reading.many_invalid", count=count, rows=table.row_count, columns=names)


def left_out_notes(
    table: Table,
    missing: Sequence[int],
    invalid: Sequence[int],
    rows_in: Callable[[Sequence[int]], int] = len,
) -> list[Message]:
    """`rows_in` says how many rows some lines stand for, which a count column changes."""
    return [
        note_on_lines(f"reading.left_out_{why}", table, rows, count=rows_in(rows))
        for why, rows in (("missing", missing), ("invalid", invalid))
        if rows
    ]


def note_on_lines(key: str, table: Table, rows: Sequence[int], /, **params: object) -> Message:
    """A note that lists the first of these `lines`, after the `line_word` for their number.

    On the page it leads to all of them, and elsewhere `rest` says where they are.
    """
    rest = Message("reading.rest_of_lines") if len(rows) > _LISTED_LINES else ""
    word = Message("reading.line_word", count=len(rows))
    return Message(key, **params, lines=first_lines(table, rows), line_word=word, rest=rest)


def first_lines(table: Table, rows: Sequence[int]) -> tuple[str, ...]:
    return listed([table.line_of(row) for row in rows[: _LISTED_LINES + 1]], _LISTED_LINES)


def _details(table: Table, typed_columns: Sequence[TypedColumn]) -> list[Message]:
    """The first problems in the table's order, without the cells of rows invalid as a whole."""
    errors = table.errors
    problems = {(errors.rows[at], -1): message for at, message in enumerate(errors.messages)}
    total, error_rows = len(errors.rows), set(errors.rows)
    for typed in {typed.column.index: typed for typed in typed_columns}.values():
        rows = [row for row in typed.invalid if row not in error_rows]
        total += len(rows)
        for row in rows[:LISTED_PROBLEMS]:
            problems[row, typed.column.index] = table.at_cell(
                "reading.invalid_cell",
                row,
                typed.column,
                text=shorten(table.cell(row, typed.column)),
                expected=typed.expected,
            )
    details = [problems[place] for place in sorted(problems)[:LISTED_PROBLEMS]]
    if total > len(details):
        details.append(Message("reading.more_invalid", count=total - len(details)))
    return details
