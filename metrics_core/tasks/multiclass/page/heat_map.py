"""The k×k matrix as a shaded table with its totals."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.formula.numbers import count_text, percent_text, result_text
from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.metrics.resampling import MatrixCell
from metrics_core.numerics.sums import total
from metrics_core.tasks.multiclass.text import SHOWN_IN_FULL
from metrics_core.views.components import Cell, Content, Remark, Table
from metrics_core.views.components.rows_link import rows_link
from metrics_core.views.translator import Translator

# Of too many classes, only those most involved in mistakes keep a row of their own.
KEPT_WHEN_FOLDED = 25
_SHADES = 8
_ROOMY, _DENSE = 6, 14
_LONGEST_UPRIGHT = 4


class _Grid(NamedTuple):
    rows: list[list[float]]
    row_totals: list[float]
    column_totals: list[float]

    @classmethod
    def of(cls, matrix: Matrix) -> "_Grid":
        rows = matrix.rows()
        return cls(rows, list(map(total, rows)), list(map(total, zip(*rows, strict=True))))


def heat_map(
    matrix: Matrix,
    t: Translator,
    raw: Matrix | None = None,
    *,
    shares_of: str = "none",
    transposed: bool = False,
    has_rows: bool = False,
) -> Content:
    """The table and a hint on reading it.

    `shares_of` is "truth" or "predicted" to divide each cell by that class's total.
    `raw` gives the numbers of rows where `matrix` holds sums of weights.
    With `has_rows`, each cell links to its rows.
    """
    classes = len(matrix.names)
    matrix, raw = folded(matrix, raw, t)
    grid, raw_grid = _Grid.of(matrix), _Grid.of(raw) if raw else None
    size = len(matrix.names)
    cells = _cells(matrix.names, grid, raw_grid, shares_of, size < classes, has_rows, t)
    supports = _totals(grid.row_totals, raw_grid.row_totals if raw_grid else None, t)
    predictions = _totals(grid.column_totals, raw_grid.column_totals if raw_grid else None, t)
    all_rows = [total(raw_grid.row_totals)] if raw_grid else None
    (corner,) = _totals([total(grid.row_totals)], all_rows, t)
    down, across = ("predicted", "truth") if transposed else ("truth", "predicted")
    names, longest = list(map(name_cell, matrix.names)), max(map(len, matrix.names))
    rows = list(zip(*cells, strict=True)) if transposed else cells
    right, foot = (predictions, supports) if transposed else (supports, predictions)
    in_all = Cell(t("matrix.total"), style="total")
    head = [
        [Cell(), Cell(t(f"multiclass.axis.{across}"), style="side", span=size), Cell()],
        [
            Cell(t(f"multiclass.axis.{down}"), style="side"),
            *(n._replace(style="name") for n in names),
            in_all,
        ],
    ]
    body = [[name, *row, last] for name, row, last in zip(names, rows, right, strict=True)]
    style = "heat roomy" if size <= _ROOMY else "heat dense" if size > _DENSE else "heat"
    if size > _ROOMY and longest > (2 if size > _DENSE else _LONGEST_UPRIGHT):
        style += " rotated"
    hints = [t(f"multiclass.key.{shares_of}"), t("multiclass.key.empty") if size > _DENSE else ""]
    if classes > SHOWN_IN_FULL:
        hints.append(t("multiclass.folded", kept=KEPT_WHEN_FOLDED, classes=classes))
    title = t("matrix.weighted_title" if raw else "matrix.title")
    table = Table(title, head, body, [[in_all, *foot, corner]], style)
    return [table, Remark(" ".join(filter(None, hints)), "hint")]


def name_cell(name: str) -> Cell:
    """A class's name, which the page may cut short."""
    return Cell(name, attributes={"title": name}, content=Markup("<span>{}</span>").format(name))


def _with_link(cell: Cell, truth: str, predicted: str, t: Translator) -> Cell:
    """The cell with its number as a link to the rows of that true and predicted class."""
    label = t("rows.link", what=f"{truth} → {predicted}{t('comma')}{cell.text}")
    link = rows_link(cell.text, "pair", truth, predicted, label=label)
    small = Markup("<small>{}</small>").format(cell.small) if cell.small else ""
    return cell._replace(content=[link, small])


def folded(matrix: Matrix, raw: Matrix | None, t: Translator) -> tuple[Matrix, Matrix | None]:
    """Both matrices. With too many classes, all but the most confused are merged into one."""
    every = range(len(matrix.names))
    if len(every) <= SHOWN_IN_FULL:
        return matrix, raw
    mistakes = [counts.fp + counts.fn for counts in matrix.classes]
    kept = sorted(sorted(every, key=mistakes.__getitem__, reverse=True)[:KEPT_WHEN_FOLDED])
    place = dict.fromkeys(every, len(kept)) | {old: new for new, old in enumerate(kept)}
    names = (*(matrix.names[index] for index in kept), t("multiclass.others"))
    return _merged(matrix, place, names), raw and _merged(raw, place, names)


def _merged(matrix: Matrix, place: Mapping[int, int], names: tuple[str, ...]) -> Matrix:
    terms: defaultdict[MatrixCell, list[float]] = defaultdict(list)
    for (row, column), size in matrix.cells.items():
        terms[place[row], place[column]].append(size)
    return Matrix(names, {cell: total(sizes) for cell, sizes in terms.items()})


def _totals(sizes: Sequence[float], raw: Sequence[float] | None, t: Translator) -> list[Cell]:
    rows = [t("read_as.rows", count=count) for count in raw] if raw else [""] * len(sizes)
    return [
        Cell(count_text(size), small, "total", {"data-value": size})
        for size, small in zip(sizes, rows, strict=True)
    ]


def _cells(
    names: Sequence[str],
    grid: _Grid,
    raw: _Grid | None,
    shares_of: str,
    has_rest: bool,
    has_rows: bool,
    t: Translator,
) -> list[list[Cell]]:
    every = range(len(names))
    own = len(names) - has_rest
    zero = "" if len(names) > _DENSE else "0"
    largest = max(max(row[:own]) for row in grid.rows[:own])

    def shown(row: int, column: int) -> Cell:
        size = grid.rows[row][column]
        of_truth, of_predicted = grid.row_totals[row], grid.column_totals[column]
        whole = {"truth": of_truth, "predicted": of_predicted}.get(shares_of)
        # The merged classes' own cell holds right and wrong alike, so it takes no side.
        style = "rest" if max(row, column) >= own else "right" if row == column else "wrong"
        if not size:
            return Cell("–" if whole == 0 else zero, "", f"{style} nought", {"data-value": 0})
        reading = t(
            "multiclass.reading",
            truth=names[row],
            predicted=names[column],
            size=count_text(size),
            of_truth=percent_text(size / of_truth),
            of_predicted=percent_text(size / of_predicted),
        )
        if style != "rest":
            # By the square root, so that a few mistakes still show beside a heavy diagonal.
            style += f" shade-{math.ceil(_SHADES * math.sqrt(size / (whole or largest)))}"
        text = _share_text(size / whole, len(names)) if whole else count_text(size)
        rows = t("read_as.rows", count=raw.rows[row][column]) if raw else ""
        cell = Cell(text, rows, style, {"data-value": size, "title": reading})
        if not has_rows or style == "rest":
            return cell
        return _with_link(cell, names[row], names[column], t)

    return [[shown(row, column) for column in every] for row in every]


def _share_text(share: float, size: int) -> str:
    """A share in percent, shorter in narrow cells. It is never rounded to 0 or to 100."""
    decimals, least, most, sign = (0, 1, 99, "") if size > _DENSE else (1, 0.1, 99.9, "%")
    percent = round(share * 100, 10)
    if percent < least:
        return f"<{least}{sign}"
    return (f">{most}" if percent > most and share < 1 else result_text(percent, decimals)) + sign
