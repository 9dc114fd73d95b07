"""Columns, and how their cells are stored.

Rows are kept in blocks of a few thousand. In a block each column is one *packed* string: its cells
joined by line feeds. That costs no object per cell, and lets `str` methods work on a whole column.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from metrics_core import progress
from metrics_core.problems import Message

BLOCK_ROWS = 4096
_BLOCKS_PER_REPORT = 32


@dataclass(frozen=True)
class Column:
    """A column of a table. `Table.find` resolves `reference` to exactly this column."""

    index: int
    name: str
    reference: str
    is_index: bool = False


@dataclass(frozen=True, eq=False)
class TypedColumn:
    """A parsed column, with its `missing` and `invalid` row indexes in order."""

    column: Column
    missing: Sequence[int]
    invalid: Sequence[int]
    expected: Message  # What a valid cell looks like.
    notes: tuple[Message, ...] = field(default=(), kw_only=True)


class Block(NamedTuple):
    """Consecutive rows: line numbers and packed columns."""

    lines: Sequence[int]
    columns: Sequence[str]


def pack(cells: Sequence[str]) -> str:
    """The cells as one string. A line feed inside a cell is stored as CR."""
    packed = "\n".join(cells)
    if packed.count("\n") == len(cells) - 1:
        return packed
    return "\n".join([cell.replace("\n", "\r") for cell in cells])


def unpack(packed: str) -> list[str]:
    cells = packed.split("\n")
    return [cell.replace("\r", "\n") for cell in cells] if "\r" in packed else cells


def unpack_one(packed: str, offset: int) -> str:
    r"""One cell, without making a string of every other.

    >>> [unpack_one("a\n\nb\rc", offset) for offset in range(3)]
    ['a', '', 'b\nc']
    """
    end = packed.replace("\n", " ", offset).find("\n")
    end = len(packed) if end < 0 else end
    return packed[packed.rfind("\n", 0, end) + 1 : end].replace("\r", "\n")


def unwrap(packed: str, opening: str, closing: str) -> str | None:
    """The cells without `opening` and `closing`, or None unless every cell has both."""
    if not (packed.startswith(opening) and packed[len(opening) :].endswith(closing)):
        return None
    inner = packed[len(opening) : len(packed) - len(closing)]
    bare = inner.replace(f"{closing}\n{opening}", "\n")
    return bare if len(inner) - len(bare) == inner.count("\n") * len(opening + closing) else None


def with_progress(blocks: Sequence[str]) -> Iterator[str]:
    for position, packed in enumerate(blocks, 1):
        yield packed
        report_progress(position, position / len(blocks))


def report_progress(position: int, done: float) -> None:
    if position % _BLOCKS_PER_REPORT == 0:
        progress.report("reading", done)


def union(row_lists: Iterable[Sequence[int]]) -> Sequence[int]:
    """The sorted union of sorted row indexes."""
    present = [rows for rows in row_lists if rows]
    return present[0] if len(present) == 1 else sorted(set().union(*present))
