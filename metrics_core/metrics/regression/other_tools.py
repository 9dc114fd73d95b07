"""The regression arithmetic of conventions that other tools follow and this site does not."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from operator import mul, sub, truediv

from metrics_core.metrics.regression.errors import Errors
from metrics_core.metrics.regression.sums import near_one
from metrics_core.numerics.sums import EPSILON, weighted_sum


def floored_mape(errors: Errors) -> float:
    """MAPE as scikit-learn has it: a ratio over all rows, with no truth below machine epsilon."""
    floored = map(max, map(abs, errors.truth), repeat(EPSILON))
    ratios = list(map(truediv, errors.sizes, floored))
    summed = errors.summing.total(ratios, max(ratios))
    if not isinstance(summed, float | Fraction):
        return math.inf
    return float(Fraction(summed) / Fraction(errors.weight))


def squared_correlation(errors: Errors) -> float | None:
    """Pearson's r² of the truth and the prediction, or None if either is constant.

    >>> squared_correlation(Errors([1.0, 2.0, 3.0], [30.0, 10.0, 20.0]))
    0.25
    """
    if any(low == high for low, high in errors.ranges):
        return None
    x, y = (_deviations(column, errors) for column in (errors.truth, errors.predicted))
    xy, xx, yy = (
        Fraction(weighted_sum(map(mul, a, b), errors.weights)) for a, b in ((x, y), (x, x), (y, y))
    )
    return min(float(xy * xy / (xx * yy)), 1.0)


def _deviations(values: Sequence[float], errors: Errors) -> Sequence[float]:
    """The values less their mean, in a unit in which products neither overflow nor vanish."""
    for _ in range(2):  # The second pass removes the rounding of the first mean.
        values = near_one(values, max(map(abs, values)))[0]
        mean = weighted_sum(values, errors.weights) / errors.weight
        values = list(map(sub, values, repeat(mean)))
    return values
