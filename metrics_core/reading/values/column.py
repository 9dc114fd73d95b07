"""A column's identity, and how its cells are stored.

Rows are kept in blocks of a few thousand. In a block each column is one *packed* string: its cells
joined by line feeds. That costs no object per cell, and lets `str` methods work on a whole column.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, overload

from metrics_core import progress
from metrics_core.problems import Message
from metrics_core.reading.values.cells import clean

BLOCK_ROWS = 4096
_BLOCKS_PER_REPORT = 32


@dataclass(frozen=True)
class Column:
    """`reference` is a text that `Table.find` resolves to exactly this column."""

    index: int
    name: str
    reference: str
    is_index: bool = False


@dataclass(frozen=True, eq=False)
class TypedColumn:
    """`missing` and `invalid` are sorted row indexes; `expected` says what a valid cell is."""

    column: Column
    missing: Sequence[int]
    invalid: Sequence[int]
    expected: Message
    notes: tuple[Message, ...] = field(default=(), kw_only=True)


class Block(NamedTuple):
    lines: Sequence[int]
    columns: Sequence[str]


def pack(cells: Sequence[str]) -> str:
    packed = "\n".join(cells)
    if packed.count("\n") == len(cells) - 1:
        return packed
    return "\n".join([cell.replace("\n", "\r") for cell in cells])


def unpack(packed: str) -> list[str]:
    cells = packed.split("\n")
    return [cell.replace("\r", "\n") for cell in cells] if "\r" in packed else cells


def unwrap(packed: str, opening: str, closing: str) -> str | None:
    """The cells without the marks around each, or None unless every cell has them."""
    if not (packed.startswith(opening) and packed[len(opening) :].endswith(closing)):
        return None
    inner = packed[len(opening) : len(packed) - len(closing)]
    bare = inner.replace(f"{closing}\n{opening}", "\n")
    return bare if len(inner) - len(bare) == inner.count("\n") * len(opening + closing) else None


class Texts(Sequence[str]):
    """A column's trimmed cells, unpacked a block at a time."""

    def __init__(self, blocks: Sequence[str], starts: Sequence[int]) -> None:
        self._blocks = blocks
        self._starts = starts
        self._open: tuple[int, list[str]] = (-1, [])

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[str]:
        for packed in self._blocks:
            yield from map(clean, unpack(packed))

    @overload
    def __getitem__(self, row: int) -> str: ...
    @overload
    def __getitem__(self, row: slice) -> list[str]: ...
    def __getitem__(self, row: int | slice) -> str | list[str]:
        if isinstance(row, slice):
            return [self[one] for one in range(len(self))[row]]
        row = range(len(self))[row]
        position = bisect_right(self._starts, row) - 1
        if self._open[0] != position:
            self._open = position, unpack(self._blocks[position])
        return clean(self._open[1][row - self._starts[position]])


def reporting(blocks: Sequence[str]) -> Iterator[str]:
    for position, packed in enumerate(blocks, 1):
        yield packed
        report_block(position, position / len(blocks))


def report_block(position: int, done: float) -> None:
    if position % _BLOCKS_PER_REPORT == 0:
        progress.report("reading", done)


def union(row_lists: Iterable[Sequence[int]]) -> Sequence[int]:
    """The sorted union of sorted row indexes."""
    present = [rows for rows in row_lists if rows]
    return present[0] if len(present) == 1 else sorted(set().union(*present))
