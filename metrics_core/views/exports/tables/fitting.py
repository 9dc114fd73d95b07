"""Fits a table to a page: by wrapping, then by smaller type, and last by dividing its columns."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from metrics_core.views.components import Cell, Row, Table
from metrics_core.views.exports.tables.printed import is_figures, one_line, parts, spread
from metrics_core.views.text_width import em_width, text_width, unbroken_pieces, wrapped

# In ems: the space between columns, the longest word kept whole, and the least room for prose.
GAP, _LONGEST_WORD, _PROSE = 0.9, 14, 7
# Chinese may break anywhere, but a heading this short reads badly if it does.
_SHORT_HEADING = 7.5


class Page(NamedTuple):
    """A width and a size of type, in points. `latin` is how narrow the type's Latin letters are."""

    width: float
    size: float
    latin: float = 1

    def ems(self, text: str) -> float:
        wide = text_width(text) - len(text)
        # A space beside Chinese is wider than one between words.
        spaces = 0.12 * text.count(" ") if wide else 0
        return (em_width(text) - wide) * self.latin + wide + spaces + 0.05


class Block(NamedTuple):
    """Columns that fit side by side. `widths` are in points, and include the gaps.

    If it is `stacked`, an interval stands under its value.
    """

    columns: Sequence[int]
    widths: Sequence[float]
    stacked: bool

    def cells(self, row: Row) -> list[tuple[Cell, int, float]]:
        """The row's cells in these columns, each with its first column and its width."""
        owners = [place for place, cell in enumerate(row) for _ in range(cell.span)]
        cells = []
        for owner, run in groupby(
            zip(self.columns, self.widths, strict=True), lambda c: owners[c[0]]
        ):
            columns, widths = zip(*run, strict=True)
            cells.append((row[owner]._replace(span=len(columns)), columns[0], sum(widths)))
        return cells

    def lines(self, cell: Cell, width: float, page: Page) -> list[str]:
        """The cell's text, divided before its brackets if it cannot stay on one line."""
        is_too_wide = page.ems(one_line(cell)) > width / page.size - GAP + 0.01
        return parts(cell) if is_too_wide or (self.stacked and cell.bounds) else [one_line(cell)]

    def filling(self, page: Page) -> "Block":
        """The block as wide as the page's text."""
        spare = (page.width - sum(self.widths)) / len(self.widths)
        return self._replace(widths=[width + spare for width in self.widths])

    def height(self, rows: Sequence[Row], page: Page) -> int:
        """How many lines these rows take."""
        return sum(
            max(
                sum(
                    len(wrapped(line, width / page.size - GAP))
                    for line in self.lines(cell, width, page)
                )
                for cell, _, width in self.cells(row)
            )
            for row in rows
        )


class _Needs(NamedTuple):
    """A column's width in ems: at the least, with its numbers on one line, and with no wrapping."""

    least: float
    inline: float
    whole: float


def unwrapped_width(table: Table, page: Page) -> float:
    """In points. A cell over several columns may widen them by all of its own width."""
    rows = [*table.head, *table.body]
    spanning = (sum(page.ems(one_line(c)) for c in row if c.span > 1) for row in rows)
    return (sum(one.whole for one in _needs(table, page)) + max(spanning)) * page.size


def fitted_blocks(table: Table, pages: Sequence[Page]) -> tuple[Page, list[Block]]:
    """The first of these pages that holds all columns, or else the last, with several blocks.

    Each further block repeats the first column, which names the rows.
    """
    needs = _needs(table, pages[0])
    least = sum(one.least for one in needs)
    page = next((one for one in pages if least * one.size <= one.width), pages[-1])
    room = page.width / page.size
    fewest = len(_divided(needs, room))
    # The narrowest room that takes no further block shares the columns out evenly.
    even = next(
        groups
        for tenths in range(5, 11)
        if len(groups := _divided(needs, room * tenths / 10)) == fewest
    )
    return page, [_block(columns, [needs[c] for c in columns], page) for columns in even]


def _divided(needs: Sequence[_Needs], room: float) -> list[list[int]]:
    groups = [[0]]
    for column in range(1, len(needs)):
        if groups[-1][1:] and sum(needs[c].least for c in [*groups[-1], column]) > room:
            groups.append([0])
        groups[-1].append(column)
    return groups


def _block(columns: list[int], needs: Sequence[_Needs], page: Page) -> Block:
    room = page.width / page.size
    least, inline, whole = ([one[tier] for one in needs] for tier in range(3))
    stacked = sum(inline) > room
    start = least if stacked else inline
    # Stacked numbers gain nothing from more room, so words get what is left.
    wanted = [w - (i - s) for s, i, w in zip(start, inline, whole, strict=True)]
    lacking = sum(wanted) - sum(start)
    share = min(max(room - sum(start), 0) / lacking, 1) if lacking else 0
    widths = [s + share * (w - s) for s, w in zip(start, wanted, strict=True)]
    scale = page.size * min(room / sum(widths), 1)
    return Block(columns, [width * scale for width in widths], stacked)


def _needs(table: Table, page: Page) -> list[_Needs]:
    def word(text: str, prose: float) -> float:
        longest = max((page.ems(piece.strip()) for piece in unbroken_pieces(text)), default=0)
        # A text that must wrap anyway can do with less than one that might stay whole.
        whole = page.ems(text)
        return max(min(longest, _LONGEST_WORD), whole if whole <= prose else 0.75 * prose)

    def of_cell(cell: Cell, is_heading: bool) -> _Needs:
        whole = page.ems(one_line(cell))
        if is_figures(cell) and not is_heading and whole < 3 * _LONGEST_WORD:
            small = parts(cell)[1:] if cell.bounds or cell.small[:1] == "±" else []
            numbers = min(max(map(page.ems, [cell.text, *small])), _LONGEST_WORD)
            return _Needs(max(numbers, word(cell.small, 0)), whole, whole)
        prose = _PROSE if not is_heading else 0 if cell.text.isascii() else _SHORT_HEADING
        if is_heading and cell.small:
            prose = _SHORT_HEADING
        least = max((word(part, prose) for part in parts(cell)), default=0)
        return _Needs(least, least, whole)

    needs = []
    for column in zip(*map(spread, [*table.head, *table.body]), strict=True):
        each = [of_cell(c, at < len(table.head)) for at, c in enumerate(column) if c.span == 1]
        needs.append(
            _Needs(*(max(tier) + GAP for tier in zip(_Needs(1, 1, 1), *each, strict=True)))
        )
    return needs
