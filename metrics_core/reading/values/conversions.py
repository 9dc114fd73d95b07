"""Converts a column of scores as it is read: detection limits, percentages and complements.

The arithmetic is decimal and rounds once, so 91.2 percent is exactly 0.912, and 1 − 0.9 is 0.1.
"""

import math
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import repeat

from metrics_core.problems import Message
from metrics_core.reading.values.cells import canonical, detection_limit, parse_number
from metrics_core.reading.values.numbers import Numbers
from metrics_core.reading.values.table import Table

# A score beyond a limit differs from it in this significant digit, unless another score is nearer.
_DIGIT = 6


def beyond_limits(table: Table, scores: Numbers) -> dict[int, tuple[bool, float]]:
    """For each row with a cell such as `<0.03`: whether it lies above its limit, and the limit."""

    @cache
    def read(cell: str) -> tuple[bool, float] | None:
        is_above, text = detection_limit(cell) or (False, "")
        limit = parse_number(text, scores.decimal)
        return None if limit is None else (is_above, limit)

    limits = map(read, table.cells(scores.invalid, scores.column))
    return {row: limit for row, limit in zip(scores.invalid, limits, strict=True) if limit}


def at_limits(scores: Numbers, limits: Mapping[int, tuple[bool, float]]) -> Numbers:
    """The column with each limit as its row's value."""
    values = scores.values[:]
    for row, (_, limit) in limits.items():
        values[row] = limit
    return replace(scores, values=values, invalid=[r for r in scores.invalid if r not in limits])


def past_limits(scores: Numbers, limits: Mapping[int, tuple[bool, float]]) -> Numbers:
    """Moves the rows that are at their limits just past them, and past no other score.

    The step is a short decimal, so that a threshold there, such as 0.0299999, can be typed.
    """
    ordered = sorted(value for value in set(scores.values) if not math.isnan(value))

    @cache
    def moved(is_above: bool, limit: float) -> float:
        at, exact = bisect_left(ordered, limit), Decimal(repr(limit))
        neighbours = ordered[at + 1 : at + 2] if is_above else ordered[max(at - 1, 0) : at]
        step = Decimal(1).scaleb(exact.adjusted() + 1 - _DIGIT)
        while any(abs(Decimal(repr(other)) - exact) <= 2 * step for other in neighbours):
            step /= 10
        value = float(exact + step if is_above else exact - step)
        return value if math.isfinite(value) else limit

    values = scores.values[:]
    for row, (is_above, _) in limits.items():
        values[row] = moved(is_above, values[row])
    return replace(scores, values=values)


def from_percent(table: Table, scores: Numbers) -> Numbers:
    """The column divided by 100. A cell with its own percent sign already was."""
    wanted = ("%" not in canonical(cell) for cell in table.texts(scores.column))
    return _converted(scores, wanted, lambda value: value.scaleb(-2))


def complemented(scores: Numbers, wanted: Iterable[object] | None = None) -> Numbers:
    """1 − score in the `wanted` rows, or in all. A score outside 0 to 1 is invalid."""
    scores = scores.requiring(lambda p: 0 <= p <= 1, Message("reading.expected.probability"))
    return _converted(scores, repeat(True) if wanted is None else wanted, lambda p: 1 - p)


def _converted(
    scores: Numbers, wanted: Iterable[object], convert: Callable[[Decimal], Decimal]
) -> Numbers:
    values = (
        float(convert(Decimal(repr(value)))) if is_wanted else value
        for value, is_wanted in zip(scores.values, wanted, strict=False)
    )
    return replace(scores, values=array("d", values))
