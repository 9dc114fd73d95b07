"""Two primitives that a browser's worker lends to Python, because it runs them twice as fast.

They give the same doubles as the Python code that is used without them, which stays the reference.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from typing import NamedTuple

from metrics_core.numerics.sorting import sample_sort
from metrics_core.numerics.steps import finished, packed


class Primitives(NamedTuple):
    """`sort` works in place. `convert` fills an array with the number on each line of a text.

    A line that is no number gives NaN. It returns False, having done nothing, unless the text has
    only digits, signs, points and exponents.
    """

    sort: Callable[[array[float]], object]
    convert: Callable[[bytes, array[float]], bool]


_lent: list[Primitives] = []


def lend(primitives: Primitives) -> None:
    _lent[:] = [primitives]


def sorted_doubles(values: Iterable[float]) -> array[float]:
    if not _lent:
        return finished(sample_sort(values))
    doubles = values[:] if isinstance(values, array) else finished(packed(values))
    _lent[0].sort(doubles)
    return doubles


def plain_decimals(lines: str) -> array[float] | None:
    """The number on each line, or None if Python's `float` must read them."""
    if not _lent or not lines.isascii():
        return None
    doubles = array("d", [0.0]) * (lines.count("\n") + 1)
    return doubles if _lent[0].convert(lines.encode(), doubles) else None
