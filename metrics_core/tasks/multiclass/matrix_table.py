"""A table that is itself a confusion matrix. Rows and columns are matched by name."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from metrics_core import reading
from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column, Table
from metrics_core.reading.shapes import printed_matrices
from metrics_core.reading.shapes.matrices import TOTAL, matched_names
from metrics_core.reading.values.cells import is_number, listed, shorten
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.column import union
from metrics_core.study import Study, attempt, derived, settings
from metrics_core.study.columns import DECIMAL, table
from metrics_core.study.files import file_table
from metrics_core.study.special_inputs import printed_text, recognised_matrix

MATRIX = settings.flag("matrix").for_data()
MATRIX_ROWS = settings.choice("matrix_rows", ("truth", "predicted"), None).for_data()
EXPECTED_CELL = Message("multiclass.expected.cell")

_PREDICTED = re.compile(r"(?:y_?)?pred(?:icted|ictions?)?(?![a-z])|预测", re.I)
_LAST_EXACT = 2**53


class GivenMatrix(NamedTuple):
    matrix: Matrix
    notes: Sequence[Message]


def is_size(number: float) -> bool:
    """Whether a cell is in the range of a weight, so that products of sums cannot overflow."""
    return number == 0 or 1e-100 <= number <= 1e100


def check_names(names: Sequence[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise Refusal(Message("multiclass.problem.same_name", name=shorten(name)))


@derived
def given_matrix(study: Study) -> GivenMatrix:
    read = _matrix_table(study)
    side = _side_column(read)
    columns = [column for column in read.columns if column is not side and _is_used(read, column)]
    if not columns:
        raise _not_square(read.row_count, 0)
    sizes, blanks = _sizes(read, columns, study[DECIMAL])
    grid = [list(row) for row in zip(*sizes, strict=True)]
    across = [_name(read.heading(column)) for column in columns] if read.has_header else []
    down = list(map(_name, read.texts(side))) if side else []
    corner = read.heading(side) if side else ""
    if across and down and down[0] not in across and _is_blank_row(read, columns):
        # pandas prints the name of the rows on a line of its own.
        corner, grid, down, blanks = down[0], grid[1:], down[1:], blanks - len(columns)
    captions = [corner, *(name for name in down[:1] if name not in across)]
    rows_are = study[MATRIX_ROWS] or _rows_by_default(captions)
    notes = [*read.notes, Message(f"multiclass.note.rows_are_{rows_are}")]
    if _drop_totals(grid, down, across):
        notes.append(Message("multiclass.note.totals"))
    if blanks:
        notes.append(Message("multiclass.note.blanks", count=blanks))
    matrix = _by_name(grid, down, across)
    return GivenMatrix(matrix if rows_are == "truth" else matrix.transposed(), notes)


def _rows_by_default(side: Sequence[str]) -> str:
    """Takes the rows for the truth, but asks if the corner says "prediction", as R's may."""
    for text in filter(_PREDICTED.match, side):
        message = Message("multiclass.problem.which_way", found=shorten(text))
        raise Refusal(message, setting=MATRIX_ROWS.name, choices=MATRIX_ROWS.choices)
    return "truth"


def _matrix_table(study: Study) -> Table:
    if recognised := recognised_matrix(study):
        is_as_read = recognised.table is attempt(file_table, study)
        return table(study) if is_as_read else recognised.table
    return printed_matrices.bracketed(printed_text(study)) or table(study)


def _is_used(read: Table, column: Column) -> bool:
    """False for the nameless, empty column that a separator at the end of each line makes."""
    return bool(read.heading(column)) or not read.is_blank(column)


def _side_column(read: Table) -> Column | None:
    """The first column, if it names the rows."""
    first, *others = read.columns
    texts = read.texts(first)
    if not any(map(is_number, texts)) and any(texts):
        return first
    if not read.has_header:
        return None
    headings = {_name(read.heading(column)) for column in others}
    names_classes = len(headings.intersection(map(_name, texts))) * 2 > len(texts)
    # If the other headings are numbers, a word in the corner is a caption and not a class.
    odd_one_out = not is_number(read.heading(first)) and all(map(is_number, headings))
    square = len(read.columns) == len(texts) and not odd_one_out
    return first if not read.heading(first) or (names_classes and not square) else None


def _is_blank_row(read: Table, columns: Sequence[Column]) -> bool:
    return read.row_count > 1 and not any(read.cell(0, column) for column in columns)


def _name(text: str) -> str:
    return class_name(" ".join(text.split())) or text


def _sizes(
    read: Table, columns: Sequence[Column], decimal: str | None
) -> tuple[list[list[float]], int]:
    """Each column's cells, and how many were empty. A pivot table leaves its zeros empty."""
    checked, sizes, blanks = [], [], 0
    # Without a header, a short row does not say which cell it lacks. Python's None is no zero.
    may_be_blank = read.layout.header_line is not None
    for column in columns:
        cells, texts = read.numbers(column, decimal), read.texts(column)
        cells = cells.requiring(is_size, EXPECTED_CELL)
        unknown = [row for row in cells.missing if texts[row] or not may_be_blank]
        blanks += len(cells.missing) - len(unknown)
        checked.append(replace(cells, missing=(), invalid=union([cells.invalid, unknown])))
        sizes.append(list(map(_size, cells.values, texts)))
    try:
        reading.select_rows(read, checked, skip_invalid=False)
    except Refusal as refusal:
        # Leaving a row out would remove a whole class, so that is not offered.
        raise Refusal(Message("multiclass.problem.cells"), details=refusal.details) from None
    return sizes, blanks


def _size(value: float, text: str) -> float:
    if value >= _LAST_EXACT:
        return int(Decimal(text if text.isdecimal() else repr(value)))
    return 0 if math.isnan(value) else int(value) if value.is_integer() else value


def _drop_totals(grid: list[list[float]], down: list[str], across: list[str]) -> bool:
    """Removes a last row or column that is named as a total, and says whether there was one.

    It must hold the sums. If both are so named and neither does, they are a class of that name.
    """
    column, row = (len(names) > 1 and TOTAL.fullmatch(names[-1]) for names in (across, down))
    column_adds_up = all(math.isclose(sum(cells[:-1]), cells[-1]) for cells in grid)
    row_adds_up = all(math.isclose(sum(cells[:-1]), cells[-1]) for cells in zip(*grid, strict=True))
    if column and row and not (column_adds_up or row_adds_up):
        return False
    for named, adds_up in ((column, column_adds_up), (row, row_adds_up)):
        if named and not adds_up:
            raise Refusal(Message("multiclass.problem.totals", name=named[0]))
    if row:
        del grid[-1], down[-1]
    if column:
        del across[-1]
        for cells in grid:
            del cells[-1]
    return bool(row or column)


def _by_name(grid: Sequence[Sequence[float]], down: list[str], across: list[str]) -> Matrix:
    if not (down and across):
        if len(grid) != len(grid[0]):
            raise _not_square(len(grid), len(grid[0]))
        down = across = down or across or list(map(str, range(len(grid))))
    if "" in down or "" in across:
        raise Refusal(Message("multiclass.problem.no_name"))
    down, across = matched_names(down, across)
    if set(down).isdisjoint(across) or (len(down) == len(across) and _differ_in_case(down, across)):
        rows, columns = listed(down), listed(across)
        raise Refusal(Message("multiclass.problem.unmatched", rows=rows, columns=columns))
    check_names(down)
    check_names(across)
    place = {name: index for index, name in enumerate(dict.fromkeys(down + across))}
    if len(place) > reading.MAX_CLASSES:
        raise Refusal(Message("multiclass.problem.too_many", limit=reading.MAX_CLASSES))
    cells = {
        (place[truth], place[predicted]): size
        for truth, row in zip(down, grid, strict=True)
        for predicted, size in zip(across, row, strict=True)
        if size
    }
    return Matrix(tuple(place), cells)


def _differ_in_case(down: Sequence[str], across: Sequence[str]) -> bool:
    folded = [{name.casefold() for name in side} for side in (down, across)]
    return set(down) != set(across) and folded[0] == folded[1]


def _not_square(rows: int, columns: int) -> Refusal:
    message = Message("multiclass.problem.not_square", rows=rows, columns=columns)
    return Refusal(message, setting="header" if rows == columns + 1 else None)
