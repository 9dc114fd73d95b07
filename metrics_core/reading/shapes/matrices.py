"""Recognises a confusion matrix, which would give plausible nonsense if it were read as rows."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from metrics_core.reading.shapes import printed_matrices
from metrics_core.reading.shapes.names import hinted
from metrics_core.reading.values.cells import any_number, is_number, polarity
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import Hint
from metrics_core.reading.values.table import Table

TOTAL = re.compile(r"(?:grand |row |column )?(?:totals?|all|sum)|合计|总计|总和|总数", re.I)
_SIDE = re.compile(
    r"^(?:(?:actual|true|predicted|pred)[\s_:.]+|(?:实际|真实|预测)[为：:_ ]*)", re.I
)
# Shares are often printed with two decimals.
_ROUNDING = 0.005
# Rows of a truth and a prediction near it have half their sum on the diagonal.
_ON_DIAGONAL, _LEAST_TOTAL = 0.6, 10
_LARGEST_LABEL = 2

# "likely" and "possible" could also be rows of labels, and "shares" rows of probabilities.
Certainty = Literal["certain", "likely", "possible", "shares"]
Grid = Sequence[Sequence[float]]


class Recognised(NamedTuple):
    """`table` holds the matrix. `classes` is how many it has."""

    table: Table
    certainty: Certainty
    classes: int


def recognise(text: str, table: Table | None) -> Recognised | None:
    """The matrix in a printed `text`, or else in the `table` that was read from it."""
    if nested := printed_matrices.bracketed(text):
        grid = _grid(nested, nested.columns)
        is_matrix = grid and len(grid) == len(grid[0]) > 1 and _counts_or_shares(grid)
        return Recognised(nested, "certain", nested.row_count) if is_matrix else None
    if weka := printed_matrices.of_weka(text):
        return Recognised(weka, "certain", weka.row_count)
    for candidate in (*printed_matrices.cross_tables(text), table):
        if candidate and (matrix := _with_names(candidate)):
            return matrix
    return _without_names(table) if table else None


def matched_names(down: Sequence[str], across: Sequence[str]) -> tuple[list[str], list[str]]:
    """Both sides' classes, spelled alike if they differ only by "Actual", or as 1 and TRUE do."""
    if set(down).isdisjoint(across):
        down, across = ([_SIDE.sub("", name) or name for name in side] for side in (down, across))
    by_polarity = {polarity(name): name for name in down}
    is_pair = len(down) == 2 and by_polarity.keys() == set(map(polarity, across)) == {True, False}
    if is_pair and {name.casefold() for name in down}.isdisjoint(map(str.casefold, across)):
        across = [by_polarity[polarity(name)] for name in across]
    return list(down), list(across)


def _with_names(table: Table) -> Recognised | None:
    """A table whose first column lists its header's classes, once each."""
    first, *others = table.columns
    others = [one for one in others if table.heading(one)]
    corner = table.heading(first)
    if not table.has_header or is_number(corner):
        return None
    sides = table.texts(first), list(map(table.heading, others))
    if not corner and 2 <= len(sides[0]) == len(others) and set(sides[0]) == set(sides[1]):
        return Recognised(table, "certain", len(others))
    names = ([class_name(n) or n for n in side if not TOTAL.fullmatch(n)] for side in sides)
    down, across = ([name.casefold() for name in side] for side in matched_names(*names))
    # A cross table lacks the column of a class that is never predicted.
    fewer, more = sorted((set(down), set(across)), key=len)
    is_once_each = len(fewer) + len(more) == len(down) + len(across)
    if len(fewer) < 2 or not fewer <= more or not is_once_each:
        return None
    grid = _grid(table, others, blank="0")
    if not corner or re.search(r"[\\/＼／]", corner):
        return Recognised(table, "certain", len(more))
    if grid and fewer == more and _sum_to_one(grid):
        return Recognised(table, "shares", len(more))
    if grid and (max(map(max, grid)) > 1 or _sum_to_one([[x for row in grid for x in row]])):
        return Recognised(table, "certain", len(more))
    return None


def _without_names(table: Table) -> Recognised | None:
    """A square of counts or shares, with names along one side at most."""
    columns = list(table.columns)
    has_side = len(columns) == table.row_count + 1 and not table.has_header
    if has_side and not any(map(is_number, table.texts(columns[0]))):
        del columns[0]
    if not 2 <= len(columns) == table.row_count or columns[0].is_index or table.errors.rows:
        return None
    grid = _grid(table, columns)
    if not grid or hinted(columns, ~Hint.NOTHING) or not _counts_or_shares(grid):
        return None
    total, size = sum(map(sum, grid)), len(grid)
    are_labels = _is_whole(grid) and max(map(max, grid)) <= _LARGEST_LABEL
    is_likely = (
        sum(grid[at][at] for at in range(size)) >= _ON_DIAGONAL * total
        and (total >= _LEAST_TOTAL or not _is_whole(grid))
        and {row[0] for row in grid} != {0, 1}
    )
    if are_labels or (not is_likely and (table.has_header or has_side)):
        return None
    return Recognised(table, "likely" if is_likely else "possible", size)


def _grid(table: Table, columns: Sequence[Column], blank: str = "") -> Grid | None:
    """The cells by row, if they are all numbers and none is negative."""
    grid = []
    for cells in zip(*map(table.texts, columns), strict=True):
        numbers = (any_number(cell or blank) for cell in cells)
        grid.append([number for number in numbers if number is not None and number >= 0])
        if len(grid[-1]) < len(cells):
            return None
    return grid


def _counts_or_shares(grid: Grid) -> bool:
    """Shares may be of each row, of each column or of the whole."""
    ways = grid, list(zip(*grid, strict=True)), [[cell for row in grid for cell in row]]
    return _is_whole(grid) or any(map(_sum_to_one, ways))


def _is_whole(grid: Grid) -> bool:
    return all(cell.is_integer() for row in grid for cell in row)


def _sum_to_one(rows: Grid) -> bool:
    return all(abs(sum(row) - 1) <= min(_ROUNDING * len(row), 0.1) + 1e-9 for row in rows)
