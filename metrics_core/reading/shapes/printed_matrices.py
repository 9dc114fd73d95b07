"""Reads a confusion matrix as NumPy, PyTorch, pandas, R or Weka print it."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from metrics_core.reading.limits import check_columns
from metrics_core.reading.values.cells import is_number
from metrics_core.reading.values.table import Layout, Table

_NESTED = re.compile(r"[^\[\]]{0,200}\[\s*(\[.*\])[\s,]*\][^\[\]]{0,200}", re.DOTALL)
_ROW_OF_R = re.compile(r"^ *\[\d+,\](.*)", re.MULTILINE)
_ROW_OF_WEKA = re.compile(r"([\d. \t]+)\|\s*[a-z]+ = (.*)")
_LINES_ABOVE = 6

Split = Callable[[str], list[str]]


def bracketed(text: str) -> Table | None:
    """The rows of `[[37 7] [6 36]]`, or of a matrix that R has numbered. They have no names."""
    if nested := _NESTED.fullmatch(text.strip()):
        rows = re.findall(r"\[([^\[\]]*)\]", nested[1])
    else:
        rows = _ROW_OF_R.findall(text)
    cells = [row.replace(",", " ").split() for row in rows]
    return _table(None, range(1, len(cells) + 1), cells) if any(cells) else None


def of_weka(text: str) -> Table | None:
    """The last matrix in Weka's output, which is that of the test or the cross-validation."""
    above, mark, below = text.rpartition("<-- classified as")
    matches = list(takewhile(bool, map(_ROW_OF_WEKA.fullmatch, below.splitlines()[1:])))
    rows = [[match[2].strip(), *match[1].split()] for match in matches if match]
    if not mark or not rows or any(len(row) != len(rows) + 1 for row in rows):
        return None
    first = above.count("\n") + 2
    return _table(["", *(row[0] for row in rows)], range(first, first + len(rows)), rows)


def cross_tables(text: str) -> list[Table]:
    """The ways to read aligned text as names over rows of numbers. A name may hold a space."""
    lines = text.splitlines()
    splits: tuple[Split, ...] = (str.split, lambda line: re.split(r"\s{2,}", line.strip()))
    tables = (_cross_table(lines, at, split) for at in range(_LINES_ABOVE) for split in splits)
    return list(filter(None, tables))


def _cross_table(lines: Sequence[str], at: int, split: Split) -> Table | None:
    head, *rows = [*map(split, takewhile(str.strip, lines[at:]))] or [[]]
    start, above = at + 2, split(lines[at - 1]) if at and rows else []
    # pandas says what the rows are on a line below the header, R what the columns are above it.
    side = rows.pop(0)[0] if rows and len(rows[0]) == 1 else ""
    width = len(rows[0]) - 1 if rows else 0
    if width < 2 or len(head) not in (width, width + 1):
        return None
    if any(len(row) != width + 1 or not all(map(is_number, row[1:])) for row in rows):
        return None
    corner = head[0] if len(head) > width else ""
    if side:
        corner, start = f"{side}\\{corner}", start + 1
    elif corner and len(above) == 1 and above[0]:
        corner = f"{corner}\\{above[0]}"
    return _table([corner, *head[-width:]], range(start, start + len(rows)), rows)


def _table(header: list[str] | None, lines: Sequence[int], rows: list[list[str]]) -> Table:
    width = max(map(len, rows))
    check_columns(width)
    columns = list(zip(*(row + [""] * (width - len(row)) for row in rows), strict=True))
    return Table.of_cells(Layout(separator="tab"), header, lines, columns)
