"""A sweep's sorted scores, read as the probability p of the positive class (rule 16).

Where lower scores mean positive, p is 1 − score. That difference is never stored: in doubles
1 − 0.9 falls short of 0.1, and 1 − 1e-20 is 1.
"""

import math
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, repeat, tee
from operator import add, eq, mul, neg, sub
from typing import Self

from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.metrics.binary.sweep import SortedScores, Sweep
from metrics_core.numerics.logistic import Points
from metrics_core.numerics.sums import total, weighted_sum

# Up to this many distinct scores a class, sums are exact: thirty rows of 0.1 promise just 3.
_SUMMED_EXACTLY = 500
_TIE_PROBES = 200


def probability(signed_score: float, lower_is_positive: bool) -> Fraction:
    return decimal_fraction(signed_score) + lower_is_positive


def are_probabilities(sweep: Sweep) -> bool:
    low, high = sweep.score_range
    return low >= 0 and high <= 1


@dataclass(frozen=True, eq=False)
class Forecasts:
    """One class's signed scores in ascending order, with ties merged where they are common.

    A signed score is p, or p − 1 if `lower_is_positive`. Sums over `few` of them are exact.
    """

    signed_scores: Sequence[float]
    weights: Sequence[float] | None
    lower_is_positive: bool
    few: bool

    @classmethod
    def of(cls, ranked: SortedScores, lower_is_positive: bool) -> Self:
        signed_scores, weights = ranked.scores, ranked.weights
        step = 1 + len(signed_scores) // _TIE_PROBES
        tied = sum(map(eq, signed_scores[::step], signed_scores[1::step]))
        if len(signed_scores) <= 4 * _SUMMED_EXACTLY or tied > _TIE_PROBES / 2:
            starts = ranked.tie_starts()
            runs = pairwise([*starts, len(signed_scores)])
            weights = [total(weights[i:j]) if weights else j - i for i, j in runs]
            signed_scores = array("d", map(signed_scores.__getitem__, starts))
        return cls(signed_scores, weights, lower_is_positive, len(signed_scores) <= _SUMMED_EXACTLY)

    def between(self, low: float, high: float) -> Self:
        """The forecasts with `low` ≤ signed score < `high`."""
        part = slice(bisect_left(self.signed_scores, low), bisect_left(self.signed_scores, high))
        weights = None if self.weights is None else self.weights[part]
        return replace(self, signed_scores=self.signed_scores[part], weights=weights)

    def uncertain(self) -> Self:
        """Without p = 0 and p = 1."""
        return self.between(*uncertain_range(self.lower_is_positive))

    def weight(self) -> float:
        return len(self.signed_scores) if self.weights is None else total(self.weights)

    def expected_positives(self) -> Fraction:
        """Σ p: how many positives these forecasts lead one to expect."""
        if self.few:
            return self._exact_sum(lambda p: p)
        return Fraction(weighted_sum(self._errors(0), self.weights))

    def squared_error(self, outcome: int) -> Fraction:
        if self.few:
            return self._exact_sum(lambda p: (p - outcome) ** 2)
        return Fraction(weighted_sum(map(mul, *tee(self._errors(outcome))), self.weights))

    def log_given(self, outcome: int) -> float:
        """Σ ln of the probability given to this outcome, which must be above zero."""
        logarithm = math.log1p if outcome == self.lower_is_positive else math.log
        signed_scores = self.signed_scores if outcome else map(neg, self.signed_scores)
        return weighted_sum(map(logarithm, signed_scores), self.weights)

    def logits(self) -> Points:
        """Each ln(p / (1 − p)) with its weight. The forecasts must be `uncertain`."""
        log, scores = math.log, self.signed_scores
        if self.lower_is_positive:
            return Points([-log(-score / (1 + score)) for score in scores], self.weights)
        return Points([log(p / (1 - p)) for p in scores], self.weights)

    def _errors(self, outcome: int) -> Iterable[float]:
        """p − outcome."""
        if outcome == self.lower_is_positive:
            return self.signed_scores
        return map(add if self.lower_is_positive else sub, self.signed_scores, repeat(1.0))

    def _exact_sum(self, term: Callable[[Fraction], Fraction]) -> Fraction:
        ps = map(probability, self.signed_scores, repeat(self.lower_is_positive))
        weights = repeat(1) if self.weights is None else map(decimal_fraction, self.weights)
        return sum(map(mul, map(term, ps), weights), Fraction(0))


def uncertain_range(lower_is_positive: bool) -> tuple[float, float]:
    """The lowest signed score with p above 0, and that of p = 1."""
    return math.nextafter(-lower_is_positive, math.inf), 1 - lower_is_positive
