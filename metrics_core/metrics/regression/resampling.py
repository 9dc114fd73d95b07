"""The inputs of the regression formulas in a resample."""

import math
from fractions import Fraction
from itertools import repeat
from operator import le, sub, truediv
from typing import Any, cast

from metrics_core.formula.doubles import Columns, one_double, ratio, sums_in, terms_of
from metrics_core.formula.evaluate import evaluate
from metrics_core.metrics.regression import definitions
from metrics_core.metrics.regression.errors import Errors
from metrics_core.metrics.regression.results import quantile_inputs
from metrics_core.metrics.regression.sums import near_one
from metrics_core.metrics.regression.tolerance import rows_beyond
from metrics_core.metrics.resampling import Influence, Inputs, Resampler, ResampleWeights, row_sums
from metrics_core.numerics.quantiles import interpolated_quantile, weighted_quantile
from metrics_core.numerics.sorting import argsort
from metrics_core.numerics.steps import Steps, cumulative, getters, packed

_PROBES = 1000
# What is left of Σ d² below this share of it is rounding: the resample's truths are all equal.
_NO_SPREAD = 1e-14


def average_inputs(errors: Errors) -> Steps[Resampler]:
    """The resampler for the metrics that are sums over the rows.

    Very large or small values are divided by a power of two, so that no square overflows or
    vanishes. Each sum is then multiplied back, as a fraction.
    """
    e, error_power = near_one(errors.values, errors.largest)
    y, truth_power = near_one(errors.truth, errors.magnitudes[0])
    # Each resample has its own mean, so its spread comes from the moments about a fixed centre.
    probes = sorted(y[:: 1 + len(y) // _PROBES])
    centre = probes[len(probes) // 2]
    sums = sums_in(definitions.PLAIN)
    units = {"e": Fraction(2) ** error_power, "y": Fraction(2) ** truth_power, "ȳ": Fraction(0)}
    factors = {name: evaluate(term, units) for name, term in sums.items()}
    has_zeros = not all(y)
    columns: Columns = {"e": e, "y": y, "ȳ": centre}
    terms = terms_of(definitions.PLAIN, columns, ratio if has_zeros else truediv)
    terms["gaps"] = map(sub, y, repeat(centre))
    if has_zeros:
        terms |= {"ratios": (x if x == x else 0.0 for x in terms["ratios"]), "m": map(bool, y)}

    def inputs(totals: Inputs) -> Inputs:
        n, m = totals["n"], totals.get("m", totals["n"])
        spread = totals["spread"] - totals["gaps"] * (totals["gaps"] / n)
        summed: dict[str, Any] = {name: totals[name] for name in sums}
        summed["spread"] = spread if spread > _NO_SPREAD * totals["spread"] else 0.0
        if error_power or truth_power:
            for name in sums:
                if math.isfinite(summed[name]):
                    summed[name] = Fraction(summed[name]) * cast(Fraction, factors[name])
        return {**summed, "n": n, "weight": n, "m": m, "nonzero_weight": m}

    return (yield from row_sums(terms, inputs))


def quantile_values(errors: Errors) -> Steps[Resampler]:
    """The resampler for the quantiles. They share one formula, so it gives their values."""
    interpolates = errors.weights is None or errors.counted
    find = interpolated_quantile if interpolates else weighted_quantile
    metrics = definitions.INTERPOLATED if interpolates else definitions.WEIGHTED_QUANTILES
    sides = []
    for values, shares in (
        (errors.sizes, definitions.OF_SIZES),
        (errors.values, definitions.OF_SIGNED),
    ):
        order = yield from argsort(range(len(values)), values)
        ordered = yield from packed(map(values.__getitem__, order))
        sides.append((ordered.__getitem__, (yield from getters(order)), shares))

    def resampler(weights: ResampleWeights) -> Steps[Inputs]:
        values: dict[str, float] = {}
        for value_at, picks, shares in sides:
            running = yield from cumulative(weights, picks)
            for key, share in shares.items():
                inputs = quantile_inputs(find(value_at, running, share))
                values[key] = one_double(metrics[key].expression, inputs)
        return values

    return resampler


def quantile_influence(errors: Errors, key: str) -> Steps[Influence]:
    """The lines at or below a quantile, and the quantile at nearby shares."""
    is_of_sizes = key in definitions.OF_SIZES
    values = errors.sizes if is_of_sizes else errors.values
    ordered = errors.ordered_sizes if is_of_sizes else errors.ordered
    share = (definitions.OF_SIZES | definitions.OF_SIGNED)[key]

    def at_share(shift: float) -> float:
        return ordered.quantile(min(max(share + Fraction(shift), Fraction(0)), Fraction(1))).value

    below = yield from packed(map(le, values, repeat(at_share(0))), "B")
    return Influence(bytes(below), at_share)


def tolerance_inputs(errors: Errors, tolerance: float) -> Steps[Resampler]:
    """The resampler for the share of errors beyond the tolerance."""
    return row_sums(
        {"rows_beyond": rows_beyond(errors, tolerance)},
        lambda sums: {**sums, "weight_beyond": sums["rows_beyond"], "weight": sums["n"]},
    )
