"""The calibration intercept and slope (rule 18).

Neither has a closed form. Their expressions restate the fitted value so that a reader can check it.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from metrics_core import progress
from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, Values, ln
from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.metrics.probability.forecasts import Forecasts
from metrics_core.metrics.probability.log_loss import WEIGHT
from metrics_core.numerics.logistic import Classes, Curvature, Line, Regression, overlap
from metrics_core.numerics.sums import weighted_sum
from metrics_core.problems import Message, Rule

_P, _K, _POSITIVES = Symbol("p_i"), Symbol("k"), Symbol("n_+")
# With odds multiplied by k = eᵃ, the probabilities kp / (1 − p + kp) must add up to the positives.
_SCALED = 1 - _P + _K * _P
INTERCEPT = Metric(
    "calibration_intercept",
    ln(_POSITIVES) - ln(Sum("scaled", _P / _SCALED)),
    rule=Rule.CALIBRATION,
    better=None,
)
WEIGHTED_INTERCEPT = replace(
    INTERCEPT,
    expression=ln(_POSITIVES) - ln(Sum("scaled", WEIGHT * _P / _SCALED)),
    wording="weighted_calibration_intercept",
)
_LOGIT_1, _LOGIT_2 = (ln(p / (1 - p)) for p in map(Symbol, ("p_1", "p_2")))
SLOPE = Metric(
    "calibration_slope",
    (Symbol("z_2") - Symbol("z_1")) / (_LOGIT_2 - _LOGIT_1),
    rule=Rule.CALIBRATION,
    better=None,
)
# The slope's working reads the fitted line at these two probabilities.
_READ_AT = (0.2, 0.8)


class FittedLine(NamedTuple):
    """The fitted line, and the two totals that it reproduces: Σ y and Σ y·logit(p)."""

    line: Line
    positives: float
    positive_logits: float

    def probability(self, p: float) -> float:
        """The share of positives that the fit expects at a forecast strictly between 0 and 1."""
        return (1 + math.tanh(self.line.at(math.log(p / (1 - p))) / 2)) / 2


class Fit(NamedTuple):
    intercept: Result
    slope: Result
    fitted: FittedLine | None = None
    # Of the likelihood at the intercept's line, and at the fitted one if there is one.
    curvatures: Sequence[Curvature] = ()


def fit(
    negatives: Forecasts,
    positives: Forecasts,
    rows: Iterable[tuple[Fraction, float]],
    lines: int,
    *,
    weighted: bool,
) -> Fit:
    """Fits forecasts strictly between 0 and 1. `rows` yields p and weight for the working."""
    metric = WEIGHTED_INTERCEPT if weighted else INTERCEPT
    if not negatives.signed_scores or not positives.signed_scores:
        why = _no_fit(
            "no_positives" if negatives.signed_scores else "no_negatives" if lines else "no_rows"
        )
        return Fit(metric.undefined(why), SLOPE.undefined(why))
    progress.report("calibration", 0.3)
    classes = negatives.logits(), positives.logits()
    regression, n_positive = Regression(classes), positives.weight()
    progress.report("calibration", 0.5)
    a = regression.intercept()
    # In decimals, since eᵃ can lie beyond the range of doubles.
    k = Fraction(Decimal(a).exp())
    # These terms are long, so fewer are written out than in other sums.
    shown = lines if lines <= 3 else 2
    first: list[Values] = [{"p_i": p, "w_i": weight} for p, weight in islice(rows, shown)]
    scaled = Series(decimal_fraction(n_positive) / k, lines, first)
    intercept = Result(metric, a, {"n_+": n_positive, "k": k, "scaled": scaled})
    held = regression.curvature(Line(0.0, a, 1.0))
    if not overlap(classes):
        return Fit(intercept, SLOPE.undefined(_why_no_slope(classes)), None, [held])
    progress.report("calibration", 0.7)
    line = regression.line()
    fitted = FittedLine(line, n_positive, weighted_sum(*classes[1]))
    return Fit(intercept, _slope(line), fitted, [held, regression.curvature(line)])


def _slope(line: Line) -> Result:
    p1, p2 = _READ_AT
    z1, z2 = (line.at(math.log(p / (1 - p))) for p in _READ_AT)
    return Result(SLOPE, line.slope, {"p_1": p1, "p_2": p2, "z_1": z1, "z_2": z2})


def _why_no_slope(classes: Classes) -> Undefined:
    negatives, positives = classes[0].xs, classes[1].xs
    if negatives[-1] > positives[0]:
        return _no_fit("reversed")
    return _no_fit("separated" if positives[-1] > negatives[0] else "constant")


def _no_fit(why: str) -> Undefined:
    return Undefined(Message(f"undefined.fit_{why}"), rule=Rule.CALIBRATION)
