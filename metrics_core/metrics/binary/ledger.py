"""Counts and costs at any thresholds, held in whole numbers so that ties are judged exactly."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress, repeat
from operator import add, mul, sub, truediv
from typing import NamedTuple

from metrics_core.formula import Series
from metrics_core.metrics.binary.sweep import SortedScores, Sweep

# Below this, two decimals never share a double, so one that converts back is the one written.
_FIFTEEN_DIGITS = 1e15
_DOUBLE_DIGITS = 17
_PROBED = 100
# Bisecting beats a pass over the scores when there are this many scores to each cut.
_SPARSE = 16


def whole_numbers(values: Sequence[float]) -> tuple[list[int], Fraction]:
    """Doubles of 0 or more, at their shortest decimal forms, as multiples of one unit.

    >>> whole_numbers([0.1, 0.25, 3.0])
    ([10, 25, 300], Fraction(1, 100))
    """

    def scaled(some: Sequence[float], scale: float) -> list[int] | None:
        whole = list(map(float.__round__, map(mul, some, repeat(scale))))
        return whole if list(map(truediv, whole, repeat(scale))) == list(some) else None

    largest = max(values, default=0)
    for scale in (1.0, 1e2, 1e4, 1e6, 1e9):
        fits = largest * scale < _FIFTEEN_DIGITS and scaled(values[:_PROBED], scale) is not None
        if fits and (whole := scaled(values, scale)) is not None:
            return whole, Fraction(1, int(scale))
    places = _DOUBLE_DIGITS - Decimal(repr(min(filter(None, values)))).adjusted()
    shift = Context(prec=_DOUBLE_DIGITS).scaleb
    shifted = map(shift, map(Decimal, map(repr, values)), repeat(Decimal(places)))
    return list(map(int, shifted)), Fraction(10) ** -places


class RunningTotals(NamedTuple):
    """`above[i]` units is the total over one class's rows, from its i-th lowest score upwards."""

    above: Sequence[int]
    unit: Fraction

    @classmethod
    def of(cls, ascending: Sequence[int], unit: Fraction) -> RunningTotals:
        return cls(list(accumulate(reversed(ascending), initial=0))[::-1], unit)

    @classmethod
    def sorting(
        cls, signed_scores: Sequence[float], amounts: Sequence[int], unit: Fraction
    ) -> RunningTotals:
        order = sorted(range(len(signed_scores)), key=signed_scores.__getitem__)
        if max(amounts, default=0).bit_length() < 64:
            # Packed side by side, they are picked out of order much faster.
            amounts = array("q", amounts)
        return cls.of(list(map(amounts.__getitem__, order)), unit)

    def without(self, places: Collection[int]) -> RunningTotals:
        """The totals with nothing from the rows at these places in the ascending order."""
        if not places:
            return self
        each = list(map(sub, self.above, self.above[1:]))
        for place in places:
            each[place] = 0
        return self.of(each, self.unit)

    def total(self, start: int = 0, stop: int | None = None) -> Fraction:
        return (self.above[start] - (0 if stop is None else self.above[stop])) * self.unit

    def series(self, symbol: str, start: int = 0, stop: int | None = None) -> Series:
        """The sum over a run of rows, written out from its highest score."""
        above, unit = self
        stop = len(above) - 1 if stop is None else stop
        terms = ({symbol: (above[row - 1] - above[row]) * unit} for row in range(stop, start, -1))
        return Series.of(self.total(start, stop), stop - start, terms)


class Cuts(NamedTuple):
    """Some signed scores, with how many of each class's scores lie below each."""

    signed_scores: Sequence[float]
    missed: Sequence[int]
    cleared: Sequence[int]

    @classmethod
    def at(cls, sweep: Sweep, descending: Sequence[float]) -> Cuts:
        classes = (sweep.positives, sweep.negatives)
        return cls(descending, *(count_below(ranked, descending) for ranked in classes))

    def where(self, wanted: Sequence[bool]) -> Cuts:
        return Cuts(*(list(compress(column, wanted)) for column in self))  # type: ignore[arg-type]


def count_below(ranked: SortedScores, descending: Sequence[float]) -> list[int]:
    if len(descending) * _SPARSE < len(ranked.scores):
        return list(map(bisect_left, repeat(ranked.scores), descending))
    counts, _ = ranked.place(reversed(descending))
    return counts[::-1]


class Charge(NamedTuple):
    """One cost of one class's rows. It is paid on those that are flagged, or on the others."""

    totals: RunningTotals
    of_positives: bool
    if_flagged: bool


@dataclass(frozen=True, eq=False)
class Ledger:
    """A sweep's weights in one unit, and the charges that add up to its cost."""

    sweep: Sweep
    positives: RunningTotals
    negatives: RunningTotals
    charges: Sequence[Charge] = ()

    def at(self, descending: Sequence[float]) -> Tallies:
        return Tallies(self, Cuts.at(self.sweep, descending))


@dataclass(frozen=True, eq=False)
class Tallies:
    """The metrics at many thresholds at once, computed by whole columns."""

    ledger: Ledger
    cuts: Cuts

    @cached_property
    def tp(self) -> list[int]:
        return _picked(self.ledger.positives, self.cuts.missed)

    @cached_property
    def fp(self) -> list[int]:
        return _picked(self.ledger.negatives, self.cuts.cleared)

    @cached_property
    def alerts(self) -> list[int]:
        return list(map(add, self.tp, self.fp))

    def ratios(self, key: str) -> tuple[Sequence[int], Sequence[int]]:
        """A metric's numerators and denominators. It is undefined where the latter is 0."""
        positives, negatives = self.ledger.positives.above[0], self.ledger.negatives.above[0]
        size = len(self.cuts.signed_scores)
        match key:
            case "recall":
                return self.tp, [positives] * size
            case "fpr":
                return self.fp, [negatives] * size
            case "precision":
                return self.tp, self.alerts
            case "alert_rate":
                return self.alerts, [positives + negatives] * size
            case "f1":
                return _times(self.tp, 2), [alerts + positives for alerts in self.alerts]
            case "youden":
                gaps = map(sub, _times(self.tp, negatives), _times(self.fp, positives))
                return list(gaps), [positives * negatives] * size
            case "lift":
                return _times(self.tp, positives + negatives), _times(self.alerts, positives)
            case "cost":
                return self._costs()
            case "fn":
                weights = [positives - tp for tp in self.tp]
            case "tn":
                weights = [negatives - fp for fp in self.fp]
            case _:
                weights = getattr(self, key)
        unit = self.ledger.positives.unit
        return _times(weights, unit.numerator), [unit.denominator] * size

    def values(self, key: str) -> list[float | None]:
        """A metric at each threshold, rounded once. None is undefined."""
        tops, bottoms = self.ratios(key)
        if key in ("tp", "fp", "fn", "tn", "alerts") and self.ledger.positives.unit == 1:
            return list(tops)
        return [top / bottom if bottom else None for top, bottom in zip(tops, bottoms, strict=True)]

    def _costs(self) -> tuple[list[int], list[int]]:
        charges = self.ledger.charges
        assert charges
        denominator = math.lcm(*(one.totals.unit.denominator for one in charges))
        at_stake, changes = 0, []
        for totals, of_positives, if_flagged in charges:
            if price := int(totals.unit * denominator):
                flagged = _picked(totals, self.cuts.missed if of_positives else self.cuts.cleared)
                at_stake += 0 if if_flagged else totals.above[0] * price
                changes.append(_times(flagged, price if if_flagged else -price))
        size = len(self.cuts.signed_scores)
        costs: Iterable[int] = repeat(at_stake, size)
        for change in changes:
            costs = map(add, costs, change)
        return list(costs), [denominator] * size


def _picked(running: RunningTotals, indexes: Sequence[int]) -> list[int]:
    if isinstance(running.above, range):
        # Each row counts 1, and subtracting is quicker than indexing a range.
        return list(map(sub, repeat(running.above[0]), indexes))
    return list(map(running.above.__getitem__, indexes))


def _times(numbers: list[int], factor: int) -> list[int]:
    return numbers if factor == 1 else [number * factor for number in numbers]
