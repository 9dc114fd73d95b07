"""The errors of a regression, with cached statistics of them."""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import sub

from metrics_core.metrics.regression.sums import Summing
from metrics_core.numerics.quantiles import Ordered
from metrics_core.numerics.sums import total

# With this many digits, a difference of doubles is still far nearer to its decimal than to another.
_SAFE_DIGITS = 14
_LARGEST_EXACT_POWER = 22
# Doubles of this size have no fraction, so adding it rounds, and much faster than `round`.
_TO_WHOLE = 1.5 * 2**52


@dataclass(frozen=True, eq=False)
class Errors:
    """One or more rows. `weights` are above zero; if `counted`, they are numbers of equal rows."""

    truth: Sequence[float]
    predicted: Sequence[float]
    weights: Sequence[float] | None = None
    counted: bool = False

    @cached_property
    def values(self) -> Sequence[float]:
        """Prediction minus truth, in the order of the rows."""
        return array("d", map(sub, self.predicted, self.truth))

    @cached_property
    def sizes(self) -> Sequence[float]:
        return array("d", map(abs, self.values))

    @cached_property
    def largest(self) -> float:
        return max(self.sizes)

    @cached_property
    def weight(self) -> float:
        return len(self.truth) if self.weights is None else total(self.weights)

    @property
    def summing(self) -> Summing:
        return Summing(self.weights, self.counted)

    @cached_property
    def squares(self) -> float | Fraction:
        return self.summing.squares(self.values, self.largest)

    @cached_property
    def ordered(self) -> Ordered:
        return Ordered.of(self.values, self.weights, counted=self.counted)

    @cached_property
    def ordered_sizes(self) -> Ordered:
        return self.ordered.absolute()

    @cached_property
    def ranges(self) -> tuple[tuple[float, float], ...]:
        """The least and greatest truth, then the least and greatest prediction."""
        return tuple((min(column), max(column)) for column in (self.truth, self.predicted))

    @cached_property
    def magnitudes(self) -> tuple[float, ...]:
        return tuple(max(-low, high) for low, high in self.ranges)

    @cached_property
    def grid(self) -> float | None:
        """A power of ten that makes every number whole, where they were written with few digits."""
        decimals = _SAFE_DIGITS - 1 - math.floor(math.log10(max(self.magnitudes) or 1))
        if decimals < 0:
            return None
        grid = float(10 ** min(decimals, _LARGEST_EXACT_POWER))
        # The first few rows nearly always tell.
        for column in (self.truth[:50], self.predicted[:50], self.truth, self.predicted):
            if any(True for x in column if (x * grid + _TO_WHOLE - _TO_WHOLE) / grid != x):
                return None
        return grid

    def as_written(self, error: float) -> float:
        """One of the errors without the noise of binary subtraction, if the `grid` shows it."""
        return round(error * self.grid) / self.grid if self.grid else error
