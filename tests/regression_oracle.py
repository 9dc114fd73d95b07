"""Regression by its definitions, in exact fractions, on numbers given as text."""

import math
from fractions import Fraction

SHARES = {"median_ae": "0.5", "p90_ae": "0.9", "p95_ae": "0.95", "p99_ae": "0.99"}
SIGNED_SHARES = {"p5_error": "0.05", "p95_error": "0.95"}


def interpolated(values, share):
    values = sorted(values)
    rank = Fraction(share) * (len(values) - 1)
    lower, upper = values[math.floor(rank)], values[math.ceil(rank)]
    return lower + (upper - lower) * (rank % 1)


def first_reaching(values, weights, share):
    def up_to(limit):
        return sum(w for value, w in zip(values, weights, strict=True) if value <= limit)

    return min(value for value in values if up_to(value) >= Fraction(share) * sum(weights))


def metrics(truth, predicted, weights, tolerance, scale):
    """None stands for undefined."""
    ys, ps = list(map(Fraction, truth)), list(map(Fraction, predicted))
    ws = list(map(Fraction, weights or [1] * len(ys)))
    es = [p - y for y, p in zip(ys, ps, strict=True)]
    rows = list(zip(ys, es, ws, strict=True))

    def mean(term, among=rows):
        return sum(w * term(y, e) for y, e, w in among) / sum(w for _, _, w in among)

    def quantile(values, share):
        return first_reaching(values, ws, share) if weights else interpolated(values, share)

    mae, mse, centre = mean(lambda y, e: abs(e)), mean(lambda y, e: e * e), mean(lambda y, e: y)
    variance, nonzero = mean(lambda y, e: (y - centre) ** 2), [row for row in rows if row[0]]
    return {
        "mae": mae,
        "mse": mse,
        "rmse": math.sqrt(mse),
        "bias": mean(lambda y, e: e),
        "mape": 100 * mean(lambda y, e: abs(e / y), nonzero) if nonzero else None,
        "r2": 1 - mse / variance if variance else None,
        **{key: quantile(list(map(abs, es)), share) for key, share in SHARES.items()},
        **{key: quantile(es, share) for key, share in SIGNED_SHARES.items()},
        "max_ae": max(map(abs, es)),
        "beyond_tolerance": mean(lambda y, e: abs(e) > Fraction(tolerance)),
        "scaled_mae": mae / Fraction(scale),
        "scaled_rmse": math.sqrt(mse) / float(scale),
    }
