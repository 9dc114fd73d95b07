"""Sorts only as much of a million lines as one page of them needs.

One pass deals the lines into bands by value. A band is sorted when it is first read, and stays so.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count, islice, repeat
from operator import ge
from typing import Any

from metrics_core.numerics.masks import mark, mask_of
from metrics_core.numerics.steps import getter, slices

# Gives a line's value.
Key = Callable[[int], Any]

_MOST_BANDS = 64
_LEAST_BAND = 1024
_SAMPLES_PER_BAND = 16


class Bands:
    """Lines in bands of rising value, and of about equal size. No value may be NaN."""

    def __init__(self, values: Sequence[Any]) -> None:
        self._values = values
        bands = min(len(values) // _LEAST_BAND, _MOST_BANDS)
        # An odd stride does not fall in step with alternating labels.
        sample = values[:: len(values) // (bands * _SAMPLES_PER_BAND) | 1] if bands else ()
        self._cuts = list(dict.fromkeys(sorted(sample)[_SAMPLES_PER_BAND::_SAMPLES_PER_BAND]))
        self._band_of = bytes(map(bisect_right, repeat(self._cuts), values))
        self.lines = [array("i") for _ in range(len(self._cuts) + 1)]
        deque(map(array.append, map(self.lines.__getitem__, self._band_of), count()), maxlen=0)

    def at_least(self, least: float) -> bytes:
        """The mask of the lines that reach this value. Only one band's values are compared.

        >>> list(Bands([0.2, 0.9, 0.5]).at_least(0.5))
        [0, 1, 1]
        """
        band = bisect_right(self._cuts, least)
        mask, lines = bytearray(mask_of(self._band_of, range(band + 1, 256))), self.lines[band]
        mark(mask, compress(lines, map(ge, getter(lines)(self._values), repeat(least))))
        return bytes(mask)


class Order:
    """An order of the lines, given as runs that follow one another."""

    def __init__(self, runs: Sequence[Sequence[int]]) -> None:
        self._runs = runs

    @classmethod
    def unchanged(cls, lines: int, *, descending: bool = False) -> Order:
        every = range(lines)[:: -1 if descending else 1]
        return cls([every[part] for part in slices(lines)])

    def lines(self, wanted: bytes, skip: int = 0) -> Iterator[int]:
        """The lines of the mask in this order, without the first `skip` of them."""
        for place, run in enumerate(self._runs):
            size = sum(getter(run)(wanted))
            if size > skip:
                yield from islice(filter(wanted.__getitem__, self._sorted(place)), skip, None)
            skip = max(skip - size, 0)

    def _sorted(self, place: int) -> Sequence[int]:
        return self._runs[place]


class KeyOrder(Order):
    """The order by `values`, then by the keys in `ties`. Full ties keep the lines' order.

    >>> list(KeyOrder([5, 7, 5, 9], descending=True).lines(bytes([1, 1, 1, 0])))
    [1, 0, 2]
    """

    def __init__(self, values: Sequence[Any], *ties: Key, descending: bool = False) -> None:
        self._values, self._descending = values, descending
        self._keys = (values.__getitem__, *ties)
        self._done: dict[int, Sequence[int]] = {}

    @cached_property
    def _runs(self) -> Sequence[Sequence[int]]:  # type: ignore[override]
        return Bands(self._values).lines[:: -1 if self._descending else 1]

    def _sorted(self, place: int) -> Sequence[int]:
        if place not in self._done:
            lines = list(self._runs[place])
            for key in reversed(self._keys):
                lines.sort(key=key, reverse=self._descending)
            self._done[place] = array("i", lines)
        return self._done[place]
