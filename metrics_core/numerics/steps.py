"""Long passes over rows, cut into steps so that whoever runs them can pause in between."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import accumulate, islice, repeat
from operator import itemgetter
from typing import Any, TypeVar

T = TypeVar("T")

# It yields between steps, with the share that is done if it knows that, and returns its result.
Steps = Generator[float | None, None, T]
Getter = Callable[[Sequence[Any]], Sequence[Any]]

# Lines to a step. Sums are rounded once a step, so their last digits depend on it.
STEP = 4096


def finished(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def slices(length: int) -> Iterator[slice]:
    return (slice(start, min(start + STEP, length)) for start in range(0, length, STEP))


def batches(values: Iterable[T], size: int = STEP) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch


def listed(values: Iterable[T]) -> Steps[list[T]]:
    whole: list[T] = []
    for batch in batches(values):
        whole += batch
        yield None
    return whole


def packed(values: Iterable[Any], typecode: str = "d") -> Steps[array[Any]]:
    whole: array[Any] = array(typecode)
    for batch in batches(values):
        whole.fromlist(batch)
        yield None
    return whole


def ascending(lines: Sequence[int], keys: Sequence[float]) -> Steps[Sequence[int]]:
    """The lines in the order of their keys. Many are first dealt into short piles."""
    key = keys.__getitem__
    if len(lines) <= STEP:
        return sorted(lines, key=key)
    probes = set(map(key, lines[:: STEP // 4 + 1]))
    # Each probed value has a pile to itself, so that a long tie needs no sorting.
    edges = sorted({*probes, *(math.nextafter(probe, math.inf) for probe in probes)})
    piles = [array("i") for _ in range(len(edges) + 1)]
    for part in slices(len(lines)):
        places = map(bisect_right, repeat(edges), map(key, lines[part]))
        deque(map(array.append, map(piles.__getitem__, places), lines[part]), maxlen=0)
        yield None
    order = array("i")
    for pile in filter(None, piles):
        order += pile if key(pile[0]) in probes else array("i", sorted(pile, key=key))
        yield None
    return order


def getter(indexes: Sequence[int]) -> Getter:
    """Picks these entries from a sequence, several times quicker than `map` would."""
    return itemgetter(*indexes) if len(indexes) > 1 else itemgetter(slice(*_span(indexes)))


def getters(indexes: Sequence[int]) -> Steps[list[Getter]]:
    made = []
    for part in slices(len(indexes)):
        made.append(getter(indexes[part]))
        yield None
    return made


def running(values: Sequence[float], picks: Iterable[Getter]) -> Steps[list[float]]:
    """0, then the total after each of the picked values."""
    totals: list[float] = [0]
    for pick in picks:
        totals += accumulate(pick(values), initial=totals.pop())
        yield None
    return totals


def _span(at_most_one: Sequence[int]) -> tuple[int, int]:
    return (at_most_one[0], at_most_one[0] + 1) if at_most_one else (0, 0)
