"""Values in order, with their weights: quantiles, and how much lies in a stretch (rule 21)."""

from __future__ import annotations

import math
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from metrics_core.numerics.sums import total

# Weights of 0.1 and 0.2 are half of 0.6, though their doubles miss that by a few last digits.
_ROUNDING = 4 * sys.float_info.epsilon


class Quantile(NamedTuple):
    """It lies `fraction` of the way from `lower` to `upper`.

    `position` is its rank from 1, or with weights the cumulative weight that it had to reach.
    """

    lower: float
    upper: float
    fraction: Fraction
    position: Fraction


@dataclass(frozen=True, eq=False)
class Ordered:
    """`values` ascend. `weights` are above zero; if `counted`, they are numbers of equal rows."""

    values: Sequence[float]
    weights: Sequence[float] | None = None
    counted: bool = False

    @classmethod
    def of(
        cls,
        values: Sequence[float],
        weights: Sequence[float] | None = None,
        *,
        counted: bool = False,
    ) -> Ordered:
        if weights is None:
            return cls(sorted(values))
        order = sorted(range(len(values)), key=values.__getitem__)
        return cls(
            list(map(values.__getitem__, order)), list(map(weights.__getitem__, order)), counted
        )

    def absolute(self) -> Ordered:
        """Quick, because the negative and the positive values are each in order already."""
        return Ordered.of(list(map(abs, self.values)), self.weights, counted=self.counted)

    @property
    def interpolates(self) -> bool:
        return self.weights is None or self.counted

    @cached_property
    def weight(self) -> float:
        return self.weight_between(0, len(self.values))

    def weight_between(self, start: int, stop: int) -> float:
        """The weight of `values[start:stop]`."""
        if self.weights is None or isinstance(self.weights[0], int):
            return self._running[stop] - self._running[start]
        return total(self.weights[start:stop])

    def quantile(self, share: Fraction) -> Quantile:
        """Linear between the two nearest ranks; with weights, the first value to reach the share.

        >>> Ordered.of([1.0, 2.0, 4.0, 8.0]).quantile(Fraction(1, 2))[:3]
        (2.0, 4.0, Fraction(1, 2))
        """
        if not self.interpolates:
            needed = share * Fraction(self.weight)
            value = self.values[self._first_reaching(needed)]
            return Quantile(value, value, Fraction(0), needed)
        rank = share * (int(self.weight) - 1)
        lower, upper = (
            self.values[bisect_right(self._running, whole) - 1]
            for whole in (math.floor(rank), math.ceil(rank))
        )
        return Quantile(lower, upper, rank - math.floor(rank), rank + 1)

    @cached_property
    def _running(self) -> Sequence[float]:
        """The weight before each value, and after the last."""
        if self.weights is None:
            return range(len(self.values) + 1)
        return list(accumulate(self.weights, initial=0))

    def _first_reaching(self, needed: Fraction) -> int:
        if isinstance(self.weight, int):
            return bisect_left(self._running, math.ceil(needed), 1) - 1
        # The running sum drifts, so it only narrows the search, and exact sums settle it.
        target, count = float(needed) * (1 - _ROUNDING), len(self.values)
        low, high = (
            bisect_left(self._running, target * (1 + side * count * _ROUNDING), 1, count)
            for side in (-1, 1)
        )
        stops = range(count + 1)
        return bisect_left(stops, target, low, high, key=lambda k: self.weight_between(0, k)) - 1
