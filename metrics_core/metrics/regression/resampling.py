"""The regression metrics of a resample."""

import math
from collections.abc import Iterator
from itertools import repeat, tee
from operator import mul

from metrics_core.inference.bootstrap import Figures, Masses, Measure, ratio
from metrics_core.metrics import resampled_ranks, resampled_sums
from metrics_core.metrics.probability.forecasts import as_typed
from metrics_core.metrics.regression import definitions as regression
from metrics_core.metrics.regression.errors import Errors
from metrics_core.numerics.steps import Steps

_PROBES = 1000
# What is left of Σ d² below this share of it is rounding: the resample's truths are all equal.
_NO_SPREAD = 1e-14


def averages(errors: Errors) -> Steps[Measure]:
    """Errors and truths are scaled by powers of two, so that no square overflows or vanishes."""
    truth = errors.truth
    probes = sorted(truth[:: 1 + len(truth) // _PROBES])
    unit, truth_unit = _unit(errors.largest), _unit(errors.magnitudes[0])
    centre, relative = probes[len(probes) // 2] / truth_unit, unit / truth_unit

    def scaled() -> Iterator[float]:
        return (error / unit for error in errors.values)

    def gaps() -> Iterator[float]:
        return (value / truth_unit - centre for value in truth)

    def figures(totals: Figures) -> Figures:
        n, squares = totals["n"], totals["squares"]
        spread = totals["gap_squares"] - totals["gaps"] * (totals["gaps"] / n)
        spread = spread if spread > _NO_SPREAD * totals["gap_squares"] else 0
        return {
            "mae": totals["sizes"] / n * unit,
            "mse": squares / n * unit * unit,
            "rmse": math.sqrt(squares / n) * unit,
            "bias": totals["errors"] / n * unit,
            "mape": ratio(totals["ratios"], totals.get("nonzero", n)) * 100,
            "r2": 1 - ratio(squares, spread) * relative * relative,
        }

    terms = {
        "sizes": map(abs, scaled()),
        "squares": map(mul, *tee(scaled())),
        "errors": scaled(),
        "ratios": (abs(e / y) if y else 0.0 for e, y in zip(errors.values, truth, strict=True)),
        "gaps": gaps(),
        "gap_squares": map(mul, *tee(gaps())),
        **({} if all(truth) else {"nonzero": map(bool, truth)}),
    }
    return (yield from resampled_sums.sums(terms, figures))


def quantiles(errors: Errors) -> Steps[Measure]:
    linear = errors.weights is None or errors.counted
    of = resampled_ranks.quantiles
    sizes = yield from of(errors.sizes, regression.OF_SIZES, interpolated=linear)
    signed = yield from of(errors.values, regression.OF_SIGNED, interpolated=linear)

    def measure(masses: Masses) -> Steps[Figures]:
        return {**(yield from sizes(masses)), **(yield from signed(masses))}

    return measure


def beyond_tolerance(errors: Errors, tolerance: float) -> Steps[Measure]:
    def is_beyond(truth: float, predicted: float, size: float, limit: float) -> bool:
        if abs(size - limit) > 8 * math.ulp(max(abs(truth), abs(predicted), limit)):
            return size > limit
        return abs(as_typed(predicted) - as_typed(truth)) > as_typed(limit)

    flags = map(is_beyond, errors.truth, errors.predicted, errors.sizes, repeat(tolerance))
    return resampled_sums.sums({"beyond_tolerance": flags}, resampled_sums.per_row)


def _unit(largest: float) -> float:
    return math.ldexp(0.5, math.frexp(largest)[1])
