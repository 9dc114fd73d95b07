"""Long passes over rows, cut into steps so that whoever runs them can pause in between."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import accumulate, islice
from operator import itemgetter
from typing import Any, TypeVar

T = TypeVar("T")

# A computation that can be paused. It yields the share that is done, or None if it does not know.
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


def spanning(steps: Steps[T], index: int, parts: int) -> Steps[T]:
    """The steps of one of several equal parts, reporting the share that is done of them all."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        yield done and (index + done) / parts


def slices(length: int) -> Iterator[slice]:
    return (slice(start, min(start + STEP, length)) for start in range(0, length, STEP))


def batches(values: Iterable[T], size: int | None = None) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, size or STEP)):
        yield batch


def listed(values: Iterable[T]) -> Steps[list[T]]:
    """`list(values)`, in steps."""
    whole: list[T] = []
    for batch in batches(values):
        whole += batch
        yield None
    return whole


def packed(values: Iterable[Any], typecode: str = "d") -> Steps[array[Any]]:
    """`array(typecode, values)`, in steps."""
    whole: array[Any] = array(typecode)
    for batch in batches(values):
        whole.fromlist(batch)
        yield None
    return whole


def summed(values: Iterable[float]) -> Steps[float]:
    """`sum(values)`, in steps. With doubles, its last digits differ between versions of Python."""
    remaining, parts = iter(values), []
    for first in remaining:
        parts.append(sum(islice(remaining, STEP), first))
        yield None
    return sum(parts)


def getter(indexes: Sequence[int]) -> Getter:
    """Picks these entries from a sequence, several times quicker than `map` would."""
    # Given one index, `itemgetter` would return the entry itself.
    return itemgetter(*indexes) if len(indexes) > 1 else lambda values: [values[i] for i in indexes]


def getters(indexes: Sequence[int]) -> Steps[list[Getter]]:
    picks = []
    for part in slices(len(indexes)):
        picks.append(getter(indexes[part]))
        yield None
    return picks


def cumulative(values: Sequence[float], picks: Iterable[Getter]) -> Steps[list[float]]:
    """0, then the total after each of the picked values."""
    totals: list[float] = [0]
    for pick in picks:
        totals += accumulate(pick(values), initial=totals.pop())
        yield None
    return totals
