"""The formulas of regression, in the errors e = ŷ − y (rules 11, 12 and 21)."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from metrics_core.formula import Expression, Metric, Sum, Symbol, absolute, sqrt
from metrics_core.formula.metric import (
    BOOTSTRAP,
    FROM_ZERO,
    LONG_TAILED,
    UP_TO_ONE,
    WILSON,
    IntervalKind,
)
from metrics_core.problems import Message, Rule

_Y, _PREDICTED, _MEAN, _E, _W = map(Symbol, ("y", "ŷ", "ȳ", "e", "w"))
_SCALE = Symbol("s", parameter=True)
_LOWER, _UPPER, _FRACTION, _REACHING = (
    Symbol(f"quantile_{name}", word=True) for name in ("lower", "upper", "fraction", "reaching")
)

# Each quantile's share, of the errors' sizes |e| or of the signed errors.
OF_SIZES = {
    "median_ae": Fraction(1, 2),
    "p90_ae": Fraction(9, 10),
    "p95_ae": Fraction(19, 20),
    "p99_ae": Fraction(99, 100),
}
OF_SIGNED = {"p5_error": Fraction(1, 20), "p95_error": Fraction(19, 20)}
# A quantile's interval needs this many rows beyond the quantile.
_IN_THE_TAIL = 10


class Formulas(NamedTuple):
    mae: Metric
    mse: Metric
    rmse: Metric
    bias: Metric
    mape: Metric
    r2: Metric
    beyond_tolerance: Metric
    scaled_mae: Metric
    scaled_rmse: Metric


def _loss(key: str, expression: Expression) -> Metric:
    return Metric(
        key, expression, rule=Rule.ROUNDING, better="lower", interval=LONG_TAILED, limits=FROM_ZERO
    )


def _formulas(*, weighted: bool) -> Formulas:
    def summed(name: str, term: Expression, if_zero: str | None = None) -> Sum:
        return Sum(name, _W * term if weighted else term, if_zero)

    no_truth = "zero.nonzero_truths"
    n = Sum("weight", _W) if weighted else Symbol("n")
    m = Sum("nonzero_weight", _W, no_truth) if weighted else Symbol("m", if_zero=no_truth)
    squares, spread = summed("squares", _E**2), summed("spread", (_Y - _MEAN) ** 2, "zero.spread")
    beyond = Symbol("weight_beyond" if weighted else "rows_beyond", word=True)
    mae, mse = _loss("mae", summed("sizes", absolute(_E)) / n), _loss("mse", squares / n)
    rmse = _loss("rmse", sqrt(mse.symbol))
    return Formulas(
        mae,
        mse,
        rmse,
        Metric("bias", summed("errors", _E) / n, rule=Rule.ROUNDING, better=None),
        Metric(
            "mape",
            summed("ratios", absolute(_E / _Y)) / m * 100,
            "percent",
            Rule.MAPE,
            "lower",
            interval=LONG_TAILED,
            limits=FROM_ZERO,
        ),
        Metric("r2", 1 - squares / spread, rule=Rule.R2, interval=LONG_TAILED, limits=UP_TO_ONE),
        Metric(
            "beyond_tolerance", beyond / n, "proportion", Rule.ROUNDING, "lower", interval=WILSON
        ),
        _loss("scaled_mae", mae.symbol / _SCALE),
        _loss("scaled_rmse", rmse.symbol / _SCALE),
    )


def _quantiles(expression: Expression) -> dict[str, Metric]:
    metrics = {key: _loss(key, expression) for key in OF_SIZES}
    metrics |= {key: Metric(key, expression, rule=Rule.ROUNDING, better=None) for key in OF_SIGNED}
    for key, share in (OF_SIZES | OF_SIGNED).items():
        needs = max(int(_IN_THE_TAIL / min(share, 1 - share)), BOOTSTRAP.needs)
        metrics[key] = replace(metrics[key], interval=BOOTSTRAP._replace(needs=needs))
    return metrics


PLAIN, WEIGHTED = _formulas(weighted=False), _formulas(weighted=True)
INTERPOLATED = _quantiles(_LOWER + (_UPPER - _LOWER) * _FRACTION)
WEIGHTED_QUANTILES = _quantiles(_REACHING)
MEDIAN_AE = INTERPOLATED["median_ae"]
MAX_AE = replace(
    _loss("max_ae", Symbol("largest_size", word=True)),
    interval=IntervalKind(None, remark=Message("no_interval.maximum")),
)

ERROR = Metric("error", _PREDICTED - _Y, "row", Rule.ROUNDING, None, "row_error")
_SHARE = Symbol("own_square", word=True) / Symbol("all_squares", word=True)
OF_A_ROW = (
    Metric("truth", _Y, "row", Rule.ROUNDING, None, "row_truth"),
    Metric("predicted", _PREDICTED, "row", Rule.ROUNDING, None, "row_predicted"),
    ERROR,
    Metric("share", _SHARE, "proportion", Rule.ROUNDING, None, "row_share"),
)
