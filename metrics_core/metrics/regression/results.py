"""Supplies the formulas of regression with their inputs."""

import math
from collections.abc import Sequence
from fractions import Fraction
from heapq import nlargest
from itertools import compress, count, islice, repeat
from operator import mul, truediv
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Series, Undefined, Values
from metrics_core.formula.evaluate import Input, evaluate, terms_shown
from metrics_core.metrics.regression import definitions as regression
from metrics_core.metrics.regression.errors import Errors
from metrics_core.metrics.regression.sums import Summing
from metrics_core.metrics.regression.tolerance import weight_beyond
from metrics_core.numerics.quantiles import Quantile
from metrics_core.numerics.sums import total
from metrics_core.problems import Message, Rule

_TOO_SMALL = Undefined(Message("undefined.too_small"), rule=Rule.ROUNDING)


class Averages(NamedTuple):
    mae: Result
    mse: Result
    rmse: Result
    bias: Result
    mape: Result
    r2: Result


def averages(errors: Errors) -> Averages:
    """The metrics that are sums, and need no sorting.

    >>> averages(Errors([30.0, 25.0, 40.0, 35.0], [31.0, 24.0, 42.0, 29.0])).r2.value
    0.664
    """
    summing, first = errors.summing, first_rows(errors)
    spread = summing.spread(errors.truth, errors.weight, errors.ranges[0])
    totals = {
        "sizes": summing.total(errors.sizes, errors.largest),
        "squares": errors.squares,
        "errors": _signed_total(errors),
        "spread": spread.squares,
    }
    values = {name: Series(value, len(errors.truth), first) for name, value in totals.items()}
    inputs = {**values, **_weight(errors), **_ratios(errors), "ȳ": spread.mean}
    formulas = _formulas(errors)
    return Averages(*(_result(getattr(formulas, key), inputs) for key in Averages._fields))


def quantiles(errors: Errors) -> list[Result]:
    """The quantiles of |e|, its maximum, and the quantiles of e."""
    metrics = (
        regression.INTERPOLATED if errors.ordered.interpolates else regression.WEIGHTED_QUANTILES
    )
    results = [
        metrics[key].of(quantile_inputs(place)) for key, place in error_quantiles(errors).items()
    ]
    results.insert(len(regression.OF_SIZES), largest_error(errors))
    return results


def largest_error(errors: Errors) -> Result:
    return regression.MAX_AE.of({"largest_size": errors.largest})


def quantile_inputs(quantile: Quantile) -> dict[str, float | Fraction]:
    lower, upper, fraction, _ = quantile
    ends = {"quantile_lower": lower, "quantile_upper": upper, "quantile_reaching": lower}
    return {**ends, "quantile_fraction": fraction}


def error_quantiles(errors: Errors) -> dict[str, Quantile]:
    kinds = (regression.OF_SIZES, errors.ordered_sizes), (regression.OF_SIGNED, errors.ordered)
    return {
        key: ordered.quantile(share) for shares, ordered in kinds for key, share in shares.items()
    }


def beyond_tolerance(errors: Errors, tolerance: float) -> Result:
    beyond = weight_beyond(errors, tolerance)
    inputs = {**_weight(errors), "rows_beyond": beyond, "weight_beyond": beyond}
    return _formulas(errors).beyond_tolerance.of(inputs)


def scaled(errors: Errors, unscaled: Averages, scale: float) -> list[Result]:
    """MAE and RMSE as multiples of a fixed scale."""
    formulas, inputs = _formulas(errors), {**(unscaled.mae.inputs or {}), "s": scale}
    return [_result(metric, inputs) for metric in (formulas.scaled_mae, formulas.scaled_rmse)]


def largest_rows(errors: Errors, most: int) -> list[int]:
    """The rows with the largest |e| above 0, the earlier one first in a tie."""
    least = max(errors.ordered_sizes.values[-most:][0], math.ulp(0))
    rows = compress(count(), map(least.__le__, errors.sizes))
    return nlargest(most, rows, key=errors.sizes.__getitem__)


def row_results(errors: Errors, row: int) -> list[Result]:
    """A row's truth, prediction and error, and its share of the squared error."""
    weight = 1 if errors.weights is None else errors.weights[row]
    squares = Fraction(errors.squares)
    # The sum was rounded, so a lone error's exact square can be a last digit above it.
    square = min(Fraction(weight) * Fraction(errors.values[row]) ** 2, squares)
    inputs = {**_row(errors, row), "own_square": square, "all_squares": squares}
    return [metric.of(inputs) for metric in regression.OF_A_ROW]


def first_rows(errors: Errors) -> list[Values]:
    """The inputs of the terms that a sum writes out."""
    return [_row(errors, row) for row in range(terms_shown(len(errors.truth)))]


def _formulas(errors: Errors) -> regression.Formulas:
    return regression.PLAIN if errors.weights is None else regression.WEIGHTED


def _row(errors: Errors, row: int) -> Values:
    weight = 1 if errors.weights is None else errors.weights[row]
    error = errors.values[row]
    return {"y": errors.truth[row], "ŷ": errors.predicted[row], "e": error, "w": weight}


def _weight(errors: Errors) -> Values:
    weight = errors.weight
    return {"n": weight, "weight": Series(weight, len(errors.truth), first_rows(errors))}


def _signed_total(errors: Errors) -> Input:
    """Σ e, in which errors of 0.1 and −0.1 cancel and leave no bias of 1e-17."""
    summed = errors.summing.total(errors.values, errors.largest)
    noise = 2 * math.ulp(max(errors.magnitudes)) * errors.weight
    if not isinstance(summed, float) or abs(summed) > noise or not (grid := errors.grid):
        return summed
    whole: Sequence[int] = list(map(float.__round__, map(mul, errors.values, repeat(grid))))
    steps = total(whole if errors.weights is None else map(mul, whole, errors.weights))
    return Fraction(steps) / Fraction(grid)


def _ratios(errors: Errors) -> Values:
    """MAPE's inputs, over the rows whose truth is not 0."""
    truth, weights = errors.truth, errors.weights
    ratios = list(map(abs, map(truediv, compress(errors.values, truth), filter(None, truth))))
    if weights is not None:
        weights = list(compress(weights, truth))
    used = len(ratios)
    first = [_row(errors, row) for row in islice(compress(count(), truth), terms_shown(used))]
    weight = used if weights is None else total(weights)
    summed = Summing(weights, errors.counted).total(ratios, max(ratios)) if ratios else 0
    return {
        "ratios": Series(summed, used, first),
        "m": weight,
        "nonzero_weight": Series(weight, used, first),
    }


def _result(metric: Metric, inputs: Values) -> Result:
    """The result, or undefined where it is too small for a double and would pass for 0."""
    result = metric.of(inputs)
    vanished = result.value == 0 and evaluate(metric.expression, inputs) != 0
    return Result(metric, _TOO_SMALL, inputs) if vanished else result
