"""A sweep's sorted scores, read as the probability p of the positive class (rule 16).

Where lower scores mean positive, p is 1 − score. That difference is never stored: in doubles
1 − 0.9 falls short of 0.1, and 1 − 1e-20 is 1.
"""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, repeat, tee
from operator import add, eq, mul, neg, sub

from metrics_core.formula.evaluate import exact
from metrics_core.metrics.probability import weighted_sum
from metrics_core.metrics.sums import total
from metrics_core.metrics.sweep import Ranked, Sweep

# Up to this many distinct scores a class, sums are exact: thirty rows of 0.1 promise just 3.
_SUMMED_EXACTLY = 500
_TIE_PROBES = 200


def as_typed(number: float) -> Fraction:
    """A finite double at its shortest decimal form."""
    value = exact(number)
    assert isinstance(value, int | Fraction)
    return Fraction(value)


def probability(level: float, *, turned: bool) -> Fraction:
    return as_typed(level) + turned


def are_probabilities(sweep: Sweep) -> bool:
    low, high = sweep.score_range
    return low >= 0 and high <= 1


@dataclass(frozen=True, eq=False)
class Forecasts:
    """One class's levels in ascending order, with ties merged where they are common.

    A level is p itself, or p − 1 if `turned`. Sums over `few` levels are exact.
    """

    levels: Sequence[float]
    weights: Sequence[float] | None
    turned: bool
    few: bool

    @classmethod
    def of(cls, ranked: Ranked, *, turned: bool) -> Forecasts:
        levels, weights = ranked.scores, ranked.weights
        step = 1 + len(levels) // _TIE_PROBES
        tied = sum(map(eq, levels[::step], levels[1::step]))
        if len(levels) <= 4 * _SUMMED_EXACTLY or tied > _TIE_PROBES / 2:
            starts = ranked.tie_starts()
            runs = pairwise([*starts, len(levels)])
            weights = [total(weights[i:j]) if weights else j - i for i, j in runs]
            levels = array("d", map(levels.__getitem__, starts))
        return cls(levels, weights, turned, len(levels) <= _SUMMED_EXACTLY)

    def between(self, low: float, high: float) -> Forecasts:
        """Those from level `low` up to, but without, `high`."""
        part = slice(bisect_left(self.levels, low), bisect_left(self.levels, high))
        weights = None if self.weights is None else self.weights[part]
        return Forecasts(self.levels[part], weights, self.turned, self.few)

    def uncertain(self) -> Forecasts:
        """Without p = 0 and p = 1."""
        return self.between(*uncertain_levels(turned=self.turned))

    def weight(self) -> float:
        return len(self.levels) if self.weights is None else total(self.weights)

    def promised(self) -> Fraction:
        """Σ p: how many positives these forecasts lead one to expect."""
        if self.few:
            return self._exact_sum(self._exact())
        return Fraction(weighted_sum(self._errors(0), self.weights))

    def squared_error(self, outcome: int) -> Fraction:
        if self.few:
            return self._exact_sum((p - outcome) ** 2 for p in self._exact())
        return Fraction(weighted_sum(map(mul, *tee(self._errors(outcome))), self.weights))

    def log_given(self, outcome: int) -> float:
        """Σ ln of the probability given to this outcome, which must be above zero."""
        logarithm = math.log1p if outcome == self.turned else math.log
        levels = self.levels if outcome else map(neg, self.levels)
        return weighted_sum(map(logarithm, levels), self.weights)

    def logits(self) -> list[float]:
        """ln(p / (1 − p)), for `uncertain` forecasts."""
        log = math.log
        if self.turned:
            return [-log(-level / (1 + level)) for level in self.levels]
        return [log(p / (1 - p)) for p in self.levels]

    def _errors(self, outcome: int) -> Iterable[float]:
        """p − outcome."""
        if outcome == self.turned:
            return self.levels
        return map(add if self.turned else sub, self.levels, repeat(1.0))

    def _exact(self) -> Iterable[Fraction]:
        return (probability(level, turned=self.turned) for level in self.levels)

    def _exact_sum(self, terms: Iterable[Fraction]) -> Fraction:
        weights = repeat(1) if self.weights is None else map(as_typed, self.weights)
        return sum(map(mul, terms, weights), Fraction(0))


def uncertain_levels(*, turned: bool) -> tuple[float, float]:
    """The first level with p above 0, and the level of p = 1."""
    return math.nextafter(-turned, math.inf), 1 - turned
