"""Log loss, the Brier score and calibration of one column of probabilities (rules 16 to 18)."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import repeat

from metrics_core import progress
from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Values
from metrics_core.formula.doubles import terms_of
from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.formula.metric import UNIT_RANGE
from metrics_core.metrics.binary.sweep import OTHER_CLASS, Sweep
from metrics_core.metrics.probability.calibration_fit import Fit, fit
from metrics_core.metrics.probability.forecasts import Forecasts, probability, uncertain_range
from metrics_core.metrics.probability.log_loss import LOG_LOSS, ROWS, WEIGHT, log_loss_from
from metrics_core.problems import Rule

_SQUARE = (Symbol("p_i") - Symbol("y_i")) ** 2
BRIER = Metric(
    "brier",
    Sum("squares", _SQUARE) / ROWS,
    rule=Rule.PROBABILITIES,
    better="lower",
    limits=UNIT_RANGE,
)
WEIGHTED_BRIER = replace(
    BRIER, expression=Sum("squares", WEIGHT * _SQUARE) / ROWS, wording="weighted_brier"
)


class Probabilities:
    """Scores within [0, 1]. Sums come from their `sweep`, and the working from the first rows."""

    def __init__(
        self,
        sweep: Sweep,
        truth: bytes,
        scores: Sequence[float],
        weights: Sequence[float] | None = None,
    ) -> None:
        progress.report("calibration", 0)
        self.sweep, self.lower_is_positive = sweep, sweep.lower_is_positive
        self.negatives = Forecasts.of(sweep.negatives, self.lower_is_positive)
        self.positives = Forecasts.of(sweep.positives, self.lower_is_positive)
        self._truth, self._scores, self._weights = truth, scores, weights

    def log_loss(self, floor: float) -> Result:
        # The signed scores between which neither class is given less than the floor, in doubles.
        low = _first_reaching(self.positives, lambda x: x + self.lower_is_positive >= floor)
        high = _first_reaching(self.negatives, lambda x: (1 - self.lower_is_positive) - x < floor)
        floored = (
            self.positives.between(-math.inf, low).weight()
            + self.negatives.between(high, math.inf).weight()
        )
        logs = (
            self.positives.between(low, math.inf).log_given(1),
            self.negatives.between(-math.inf, high).log_given(0),
            floored * math.log(floor),
        )
        given = (max(float(p if outcome else 1 - p), floor) for outcome, p, _ in self._rows())
        return log_loss_from(math.fsum(logs), given, len(self._truth), self._weights)

    def brier(self) -> Result:
        terms: Iterator[Values] = ({"y_i": y, "p_i": p, "w_i": w} for y, p, w in self._rows())
        squares = self.negatives.squared_error(0) + self.positives.squared_error(1)
        n = decimal_fraction(self.negatives.weight()) + decimal_fraction(self.positives.weight())
        metric = BRIER if self._weights is None else WEIGHTED_BRIER
        return metric.of({"squares": Series.of(squares, len(self._truth), terms), "n": n})

    def fit(self) -> Fit:
        low, high = uncertain_range(self.lower_is_positive)
        classes = (self.sweep.negatives.scores, self.sweep.positives.scores)
        lines = sum(bisect_left(scores, high) - bisect_left(scores, low) for scores in classes)
        rows = ((p, weight) for _, p, weight in self._rows(without=(0, 1)))
        uncertain = self.negatives.uncertain(), self.positives.uncertain()
        return fit(*uncertain, rows, lines, weighted=self._weights is not None)

    def _rows(self, without: Sequence[float] = ()) -> Iterator[tuple[int, Fraction, float]]:
        """Each row's outcome, probability and weight."""
        weights = self._weights or repeat(1)
        for outcome, score, weight in zip(self._truth, self._scores, weights, strict=False):
            if score not in without:
                yield outcome, probability(self.sweep.orient(score), self.lower_is_positive), weight


def rows_floored(rows: Sweep, floor: float) -> int:
    """Counts the rows below the floor, in decimals, so that 1 − 0.9 is not below 0.1."""
    p = partial(probability, lower_is_positive=rows.lower_is_positive)
    least, positives, negatives = decimal_fraction(floor), rows.positives, rows.negatives
    return int(
        positives.below[bisect_left(positives.scores, least, key=p)]
        + negatives.above[bisect_right(negatives.scores, 1 - least, key=p)]
    )


def rows_certain(rows: Sweep) -> int:
    """Counts the rows with p = 0 or p = 1, which the fit leaves out."""
    never, always = map(rows.at_signed_score, uncertain_range(rows.lower_is_positive))
    return int(never.fn + never.tn + always.tp + always.fp)


def _first_reaching(forecasts: Forecasts, reached: Callable[[float], bool]) -> float:
    index = bisect_left(forecasts.signed_scores, True, key=reached)
    return forecasts.signed_scores[index] if index < len(forecasts.signed_scores) else math.inf


def loss_terms(
    truth: bytes, scores: Sequence[float], lower: bool, floor: float
) -> dict[str, Iterable[float]]:
    """Each line's terms of log loss and of the Brier score."""
    # Where lower scores mean positive, a score is the probability of the other class.
    outcomes = truth.translate(OTHER_CLASS) if lower else truth
    given = (
        q if (q := p if outcome else 1 - p) > floor else floor
        for outcome, p in zip(outcomes, scores, strict=True)
    )
    return terms_of((LOG_LOSS, BRIER), {"q_i": given, "p_i": scores, "y_i": outcomes})
