"""Weighted sums that neither overflow nor vanish, however large or small the values are."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, repeat
from operator import and_, mul, sub
from typing import NamedTuple

from metrics_core.formula.evaluate import Input
from metrics_core.formula.undefined import TOO_LARGE

# Within this many powers of two of 1, squares times any allowed weight are safe in doubles.
_ORDINARY = 64
_HALF_BITS = 26
_SPLITTER = 2.0 ** (_HALF_BITS + 1) + 1
# Each centring gains 32 digits in the squares, and weights span fewer than 220.
_MOST_CENTRINGS = 8


class Spread(NamedTuple):
    mean: float
    squares: float | Fraction


class Summing(NamedTuple):
    """Adds up with weights. `counted` ones give the very sum of the rows written out."""

    weights: Sequence[float] | None = None
    counted: bool = False

    def total(self, values: Sequence[float], largest: float) -> Input:
        """The sum of the values, of which `largest` is the greatest magnitude."""
        if math.isinf(largest):
            return TOO_LARGE
        scaled, power = near_one(values, largest)
        return _scaled_back(self._add(scaled), power)

    def squares(self, values: Sequence[float], largest: float) -> float | Fraction:
        scaled, power = near_one(values, largest)
        return _scaled_back(self._add_squares(scaled), 2 * power)

    def spread(self, values: Sequence[float], weight: float, ends: tuple[float, float]) -> Spread:
        """The mean, then the squares around it: two passes, so an offset costs no digits."""
        low, high = ends
        if low == high:
            return Spread(low, 0)
        gaps, power = near_one(values, max(-low, high))
        mean = shift = self._add(gaps) / weight
        for _ in range(_MOST_CENTRINGS):
            gaps = list(map(sub, gaps, repeat(shift)))
            squares, shift = self._add_squares(gaps), self._add(gaps) / weight
            # The mean's own rounding matters only where the values agree in most of their digits.
            if squares + weight * shift * shift == squares:
                break
        return Spread(float(_scaled_back(mean, power)), _scaled_back(squares, 2 * power))

    def _add_squares(self, values: Sequence[float]) -> float:
        squares = map(mul, values, values)
        return math.fsum(squares) if self.weights is None else self._add(list(squares))

    def _add(self, values: Sequence[float]) -> float:
        if self.weights is None:
            return math.fsum(values)
        if self.counted:
            return math.fsum(_exact_products(values, self.weights))
        return math.fsum(map(mul, values, self.weights))


def _exact_products(values: Sequence[float], counts: Sequence[float]) -> Iterator[float]:
    """Halves of at most 26 and 27 bits multiply without rounding (Veltkamp's splitting)."""
    raised = list(map(mul, values, repeat(_SPLITTER)))
    heads = list(map(sub, raised, map(sub, raised, values)))
    tails = list(map(sub, values, heads))
    parts = [counts]
    if max(counts) >= 1 << _HALF_BITS:
        low = list(map(and_, counts, repeat((1 << _HALF_BITS) - 1)))
        parts = [low, list(map(sub, counts, low))]
    return chain.from_iterable(map(mul, half, part) for half in (heads, tails) for part in parts)


def near_one(values: Sequence[float], largest: float) -> tuple[Sequence[float], int]:
    """The values divided by a power of two, which changes none of their digits."""
    power = math.frexp(largest)[1]
    if abs(power) <= _ORDINARY:
        return values, 0
    return list(map(math.ldexp, values, repeat(-power))), power


def _scaled_back(number: float, power: int) -> float | Fraction:
    return Fraction(number) * Fraction(2) ** power if power else number
