"""The order of the listed rows: worst first, or by the column that the user chose."""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from metrics_core.numerics.masks import both
from metrics_core.numerics.partial_sort import KeyOrder, Order
from metrics_core.problems import Refusal
from metrics_core.reading import Column
from metrics_core.reading.values.cells import is_missing, is_number
from metrics_core.study import Study, derived
from metrics_core.study.columns import numbers, table
from metrics_core.views.components.rows_link import ROWS_DESCENDING, ROWS_SORT
from metrics_core.views.rows.columns import LINE, Added, added_columns
from metrics_core.views.rows.lister import TABLE_ORDER, Outcomes
from metrics_core.views.rows.selections import Listing, listing
from metrics_core.views.task import Task

_LAST_TEXT = "\U0010ffff"


class _Part(NamedTuple):
    lines: bytes
    order: Order
    phrase: str = ""


class Ordering(NamedTuple):
    """The listed lines as parts that follow one another. `sorted_by` is None for worst first."""

    parts: Sequence[_Part]
    sorted_by: str | None = None
    descending: bool = False

    @property
    def phrase(self) -> str:
        """What "worst first" means for these lines, as a key under `rows.order.`."""
        phrase = self.parts[0].phrase
        return "mistakes" if phrase == TABLE_ORDER and self.parts[1:] else phrase

    def lines(self, skip: int = 0) -> Iterator[int]:
        for lines, order, _ in self.parts:
            if skip and skip >= (size := lines.count(1)):
                skip -= size
            else:
                yield from order.lines(lines, skip)
                skip = 0


def sort_key(column: Column) -> str:
    """The setting that sorts by one of the user's columns, which may be named like ours."""
    return f"column:{column.reference}"


@derived
def ordering(study: Study, task: Task) -> Ordering:
    """The chosen order. A column that this listing lacks is passed over."""
    listed, key, descending = listing(study, task), study[ROWS_SORT], study[ROWS_DESCENDING]
    added = {column.key: column for column in added_columns(listed)}
    if key == LINE:
        order = Order.unchanged(len(listed.lines), descending=descending)
    elif key in added and added[key].detail is None:
        return Ordering(_by_outcome(listed, added[key], descending), key, descending)
    elif key in added:
        values = list(map(added[key].getter(), range(len(listed.lines))))
        order = _by_values(values, descending)
    elif (by_column := _by_column(study.facet(**listed.facets), task)) is not None:
        order = by_column
    else:
        return Ordering(_worst_first(listed.worst, listed.lines))
    return Ordering([_Part(listed.lines, order)], key, descending)


def _worst_first(outcomes: Outcomes, lines: bytes) -> list[_Part]:
    parts = []
    for tier in outcomes.tiers:
        if 1 in (mask := both(lines, outcomes.having(tier.outcomes))):
            parts.append(_Part(mask, tier.order, tier.phrase))
        if mask == lines:
            break
    return parts


def _by_outcome(listed: Listing, column: Added, descending: bool) -> list[_Part]:
    """The wrong outcomes before the right ones, and worst first within each."""
    outcomes = column.outcomes
    ranked = sorted(outcomes.possible, key=lambda one: (False, None, True).index(one.is_right))
    masks = (both(listed.lines, outcomes.having([one])) for one in ranked[:: 1 - 2 * descending])
    return [part for mask in masks for part in _worst_first(listed.worst, mask)]


@derived
def _by_column(study: Study, task: Task) -> Order | None:
    """The order by one of the user's columns. It reads no threshold, so the slider keeps it."""
    read, rows, descending = table(study), task.evaluator().rows(study), study[ROWS_DESCENDING]
    column = next((one for one in read.columns if sort_key(one) == study[ROWS_SORT]), None)
    if column is None or rows is None:
        return None
    if not holds_numbers(read.sample(column)):
        return _by_values(read.cells(rows.indexes, column), descending)
    try:
        parsed = numbers(study, column)
    except Refusal:
        # Cells such as 1,234 allow two readings, which is no reason to refuse to sort them.
        parsed = read.numbers(column, "point")
    values = rows.keep(parsed.values)
    if parsed.missing or parsed.invalid:
        return _by_values(values, descending)
    return KeyOrder(values, descending=descending)


def holds_numbers(cells: Iterable[str]) -> bool:
    """Whether most of the cells that have a value are numbers."""
    filled = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, filled)) > len(filled)


def _by_values(values: Sequence[Any], descending: bool) -> Order:
    """Numbers by size, or text whatever its case. Blanks come last in both directions."""
    if str in map(type, values):
        blank = "" if descending else _LAST_TEXT
        texts = [text.casefold() if text else blank for text in values]
        return KeyOrder(texts, descending=descending)
    last = -math.inf if descending else math.inf
    sizes = array("d", [last if size is None or size != size else size for size in values])
    return KeyOrder(sizes, descending=descending)
