"""Values in order, with their weights: quantiles, and how much lies in a stretch (rule 21)."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple, Self

from metrics_core.numerics.primitives import sorted_doubles
from metrics_core.numerics.sums import EPSILON, total

# Weights of 0.1 and 0.2 are half of 0.6, though their doubles miss that by a few last digits.
_ROUNDING = 4 * EPSILON


class Quantile(NamedTuple):
    """A quantile, which lies `fraction` of the way from `lower` to `upper`.

    `position` is its rank from 1, or with weights the cumulative weight that it had to reach.
    """

    lower: float
    upper: float
    fraction: Fraction | float
    position: Fraction | float

    @property
    def value(self) -> float:
        lower, upper, part, _ = self
        if math.isinf(lower) or math.isinf(upper):
            return upper if math.isfinite(lower) else lower
        between = float(Fraction(lower) * (1 - part) + Fraction(upper) * part)
        return min(max(between, lower), upper)


def interpolated_quantile(
    value_at: Callable[[int], float], running: Sequence[float], share: Fraction | float
) -> Quantile:
    """Linear between the two nearest ranks. `running[i]` counts the rows before the i-th value."""
    rank = share * (int(running[-1]) - 1)
    ranks = math.floor(rank), math.ceil(rank)
    lower, upper = (value_at(bisect_right(running, whole) - 1) for whole in ranks)
    return Quantile(lower, upper, rank % 1, rank + 1)


def weighted_quantile(
    value_at: Callable[[int], float],
    running: Sequence[float],
    share: Fraction,
    exact_total: Callable[[int], float] | None = None,
) -> Quantile:
    """The first value to reach the share. `running[i]` is the weight before the i-th value.

    A running sum of doubles drifts, so with `exact_total` it only narrows the search.
    """
    count = len(running) - 1
    whole = exact_total(count) if exact_total else running[-1]
    needed = share * Fraction(whole)
    target = math.ceil(needed) if isinstance(whole, int) else float(needed) * (1 - _ROUNDING)
    stop = bisect_left(running, target, 1)
    if exact_total:
        low, high = (
            bisect_left(running, target * (1 + side * count * _ROUNDING), 1, count)
            for side in (-1, 1)
        )
        stop = bisect_left(range(count + 1), target, low, high, key=exact_total)
    return Quantile(value_at(stop - 1), value_at(stop - 1), Fraction(0), needed)


@dataclass(frozen=True, eq=False)
class Ordered:
    """Values in ascending order, with weights above zero. `counted` weights are numbers of rows."""

    values: Sequence[float]
    weights: Sequence[float] | None = None
    counted: bool = False

    @classmethod
    def of(
        cls, values: Sequence[float], weights: Sequence[float] | None = None, counted: bool = False
    ) -> Self:
        if weights is None:
            return cls(sorted_doubles(values))
        order = sorted(range(len(values)), key=values.__getitem__)
        return cls(
            list(map(values.__getitem__, order)), list(map(weights.__getitem__, order)), counted
        )

    def absolute(self) -> Self:
        """The absolute values, which sort quickly since each sign is in order already."""
        if self.weights is None:
            return type(self)(sorted(map(abs, self.values)))
        return self.of(list(map(abs, self.values)), self.weights, counted=self.counted)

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
        """
        >>> Ordered.of([1.0, 2.0, 4.0, 8.0]).quantile(Fraction(1, 2)).value
        3.0
        """
        if self.interpolates:
            return interpolated_quantile(self.values.__getitem__, self._running, share)
        exact = None if isinstance(self.weight, int) else partial(self.weight_between, 0)
        return weighted_quantile(self.values.__getitem__, self._running, share, exact)

    @cached_property
    def _running(self) -> Sequence[float]:
        """The weight before each value, and after the last."""
        if self.weights is None:
            return range(len(self.values) + 1)
        return list(accumulate(self.weights, initial=0))
