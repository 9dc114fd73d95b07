"""Cells that the user has mended. The file stays as it is, so a report on it still replays."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.problems import Message
from metrics_core.reading import Column, Table
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.study.settings import Setting

_WRITTEN = re.compile(r"(\d{1,12}):(\d{1,9}):(.*)=>(.*)", re.DOTALL)
_LISTED_MENDS = 5


class Mend(NamedTuple):
    """A new text for one cell, whose column is counted from 1.

    It applies only while the cell has its `old` text, so it cannot alter another file's rows.
    """

    line: int
    column: int
    old: str
    new: str = ""

    @classmethod
    def of_cell(cls, table: Table, row: int, column: Column) -> "Mend":
        return cls(table.line_of(row), column.index + 1, shorten(table.cell(row, column)))

    @classmethod
    def parse(cls, text: str) -> "Mend":
        """
        >>> Mend.parse("7:2:high=>0.9")
        Mend(line=7, column=2, old='high', new='0.9')
        """
        if not (match := _WRITTEN.fullmatch(text.strip())):
            raise ValueError(text)
        return cls(int(match[1]), int(match[2]), match[3].strip(), match[4].strip())

    def __str__(self) -> str:
        return f"{self.line}:{self.column}:{self.old}=>{self.new}"


MEND = Setting[tuple[Mend, ...]](
    "mend", lambda texts: tuple(map(Mend.parse, texts)), (), Message("expected.mend"), "many"
).for_data()


def mended(table: Table, mends: Sequence[Mend]) -> Table:
    """The table with the mends made in their order, and notes that list them."""
    if not mends:
        return table
    cells: dict[tuple[int, Column], str] = {}
    made: list[Mend] = []
    for mend in mends:
        for column in table.columns[mend.column - 1 : mend.column]:
            for row in table.rows_on(mend.line):
                if shorten(cells.get((row, column), table.cell(row, column))) == shorten(mend.old):
                    cells[row, column] = mend.new
                    made += [mend] * (mend not in made)
    notes = [_made_note(table, made)] if made else []
    if lines := [mend.line for mend in mends if mend not in made]:
        kept = {MEND.name: tuple(map(str, made))}
        notes.append(Message("mend.outdated", count=len(lines), lines=listed(lines), remedy=kept))
    return table.with_cells(cells, notes)


def _made_note(table: Table, made: Sequence[Mend]) -> Message:
    changes: list[object] = [
        Message(
            "mend.change",
            line=line,
            column=shorten(table.columns[column - 1].name),
            old=old,
            new=shorten(new),
        )
        for line, column, old, new in made[:_LISTED_MENDS]
    ]
    changes += ["…"] * (len(made) > _LISTED_MENDS)
    return Message("mend.made", count=len(made), changes=changes, remedy={MEND.name: ""})
