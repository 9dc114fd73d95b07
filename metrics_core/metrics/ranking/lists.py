"""Each query's items in rank order, and running totals down each list (rules 13 to 15)."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress, count, repeat
from operator import and_, eq, ge, ne, neg, truediv
from typing import NamedTuple

from metrics_core import progress

ANY_GRADE = math.ulp(0.0)
_LISTS_PER_REPORT = 4096


def rows_by_query(codes: Sequence[int], queries: int) -> list[list[int]]:
    grouped: list[list[int]] = [[] for _ in range(queries)]
    deque(map(list.append, map(grouped.__getitem__, codes), count()), maxlen=0)
    return grouped


def count_relevant(ideals: Iterable[Sequence[float]], least: float) -> list[int]:
    """How many of each query's gains, which run from high to low, are at least this grade."""
    return [bisect_right(ideal, -least, key=neg) for ideal in ideals]


@dataclass(frozen=True, eq=False)
class Lists:
    """Ranked lists, one for each query. `rows` holds each one's rows from first to last.

    `keys` and `gains` are by row, and the lower key ranks first.
    `ideals` holds each query's gains above 0, from high to low.
    """

    rows: Sequence[Sequence[int]]
    keys: Sequence[float]
    gains: Sequence[float]
    ideals: Sequence[Sequence[float]]
    # By query and first place. One tie may hold most of a million rows.
    _tie_means: dict[tuple[int, int], float] = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls,
        grouped: Iterable[Iterable[int]],
        scores: Sequence[float],
        gains: Sequence[float],
        *,
        lower_first: bool = False,
    ) -> Lists:
        progress.report("sorting", 0)
        keys = list(scores if lower_first else map(neg, scores))
        rows, ideals = [], []
        for group in map(list, grouped):
            ideals.append(sorted(filter(None, map(gains.__getitem__, group)), reverse=True))
            group.sort(key=keys.__getitem__)
            rows.append(group)
        return cls(rows, keys, gains, ideals)

    def tie_at(self, query: int, place: int) -> range:
        """The places, counted from 0, that share this one's score."""
        rows, key = self.rows[query], self.keys.__getitem__
        shared = key(rows[place])
        return range(bisect_left(rows, shared, key=key), bisect_right(rows, shared, key=key))

    def mean_gains(self, query: int, places: range) -> list[float]:
        """What each place gains on average, over all orders of its tie."""
        means: list[float] = []
        while len(means) < len(places):
            place = places[len(means)]
            tie = self.tie_at(query, place)
            means += [self._tie_mean(query, tie)] * (min(tie.stop, places.stop) - place)
        return means

    def _tie_mean(self, query: int, tie: range) -> float:
        rows = self.rows[query]
        if len(tie) == 1:
            return self.gains[rows[tie.start]]
        if (query, tie.start) not in self._tie_means:
            gains = sorted(map(self.gains.__getitem__, rows[tie.start : tie.stop]))
            self._tie_means[query, tie.start] = _mean(gains)
        return self._tie_means[query, tie.start]


class CumulativeGains(NamedTuple):
    """One list's running totals: entry K covers the first K ranks.

    `ties` are the places, counted from 0, whose items have no order. Inside them each total is the
    mean over all orders. `dcg` ends at the depth to which the list was followed.
    """

    hits: Sequence[float]
    dcg: Sequence[float]
    ties: Sequence[slice] = ()

    @classmethod
    def of(cls, gains: list[float], least: float, divisors: Sequence[float]) -> CumulativeGains:
        relevant = map(ge, gains, repeat(least))
        return cls(list(accumulate(relevant, initial=0)), running_dcg(gains, divisors))


class TieOrders(NamedTuple):
    """One list's totals: the mean over all orders of its ties, and the two extreme orders.

    The three are one object where no order of the ties makes a difference.
    """

    mean: CumulativeGains
    worst: CumulativeGains
    best: CumulativeGains


def discounts(depth: int) -> list[float]:
    """What the gain at each rank is divided by."""
    return list(map(math.log2, range(2, depth + 2)))


def running_dcg(gains: Iterable[float], divisors: Sequence[float]) -> Sequence[float]:
    return array("d", list(accumulate(map(truediv, gains, divisors), initial=0.0)))


def cumulative_gains(lists: Lists, least: float, divisors: Sequence[float]) -> Iterator[TieOrders]:
    """Each list, followed down as many ranks as there are `divisors`."""
    depth = len(divisors)
    for query, rows in enumerate(lists.rows):
        if query % _LISTS_PER_REPORT == 0:
            progress.report("ranking", query / len(lists.rows))
        if len(rows) > depth:
            rows = rows[: lists.tie_at(query, depth - 1).stop]
        keys = list(map(lists.keys.__getitem__, rows))
        gains = list(map(lists.gains.__getitem__, rows))
        yield _tie_orders(gains, _ties_that_matter(keys, gains), least, divisors)


def _ties_that_matter(keys: list[float], gains: list[float]) -> list[slice]:
    """Those whose items differ in grade."""
    ties: list[slice] = []
    if any(map(eq, keys, keys[1:])):
        stop = 0
        mixed = map(and_, map(eq, keys, keys[1:]), map(ne, gains, gains[1:]))
        for place in compress(count(), mixed):
            if place >= stop:
                stop = bisect_right(keys, keys[place], place)
                ties.append(slice(bisect_left(keys, keys[place], 0, place), stop))
    return ties


def _tie_orders(
    gains: list[float], ties: list[slice], least: float, divisors: Sequence[float]
) -> TieOrders:
    if not ties:
        only = CumulativeGains.of(gains, least, divisors)
        return TieOrders(only, only, only)
    rising, falling = gains[:], gains[:]
    for tie in ties:
        rising[tie] = tied = sorted(gains[tie])
        falling[tie] = tied[::-1]
        gains[tie] = [_mean(tied)] * len(tied)
    worst = CumulativeGains.of(rising, least, divisors)
    hits = list(worst.hits)
    for tie in ties:
        # Every item of a tie is as likely as any other to take each of its places.
        before, size = hits[tie.start], tie.stop - tie.start
        inside = hits[tie.stop] - before
        hits[tie] = [(before * size + inside * taken) / size for taken in range(size)]
    mean = CumulativeGains(hits, running_dcg(gains, divisors), ties)
    return TieOrders(mean, worst, CumulativeGains.of(falling, least, divisors))


def _mean(ascending: Sequence[float]) -> float:
    # The float mean of three 0.1s is not 0.1.
    same = ascending[0] == ascending[-1]
    return ascending[0] if same else math.fsum(ascending) / len(ascending)
