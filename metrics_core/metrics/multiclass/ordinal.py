"""Weighted kappa, for classes that have an order (rule 37). A class is its place in that order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

from metrics_core.formula import Expression, Metric, Result, Series, Sum, Symbol, Values
from metrics_core.formula.metric import SIGNED_RANGE
from metrics_core.metrics.resampling import CellSizes, Inputs, MatrixCell
from metrics_core.problems import Rule

_DISTANCE = Symbol("d")
# A part is a pair like a cell, with one of these kinds first: a row's total, a column's total, or
# the total of the cells at one distance from the diagonal.
_TRUE, _PREDICTED, _APART = -1, -2, -3

# Sizes by place or by distance, as fractions or as doubles.
_Sizes = Mapping[int, Any]


def _kappa(key: str, penalty: Expression) -> Metric:
    observed = Sum(f"{key} observed", penalty * Symbol("O"))
    expected = Sum(f"{key} expected", penalty * Symbol("E"), "multiclass.zero.one_class")
    return Metric(key, 1 - observed / expected, rule=Rule.ORDERED_CLASSES, limits=SIGNED_RANGE)


KAPPA_LINEAR = _kappa("kappa_linear", _DISTANCE)
KAPPA_QUADRATIC = _kappa("kappa_quadratic", _DISTANCE**2)
WEIGHTED_KAPPAS = (KAPPA_LINEAR, KAPPA_QUADRATIC)


def weighted_kappas(sizes: CellSizes) -> list[Result]:
    """Both kappas. Their sums have one term for each distance, from 1 up."""
    true, predicted, apart = _margins({cell: Fraction(size) for cell, size in sizes.items()})
    places, n = [*true, *predicted], sum(true.values())
    widest = max(places, default=0) - min(places, default=0)

    def terms() -> Iterator[Values]:
        for d in range(1, widest + 1):
            pairs = (
                size * (predicted.get(at - d, 0) + predicted.get(at + d, 0))
                for at, size in true.items()
            )
            yield {"d": d, "O": apart.get(d, 0), "E": sum(pairs) / n}

    totals = _totals(true, predicted, apart)
    inputs = {name: Series.of(total, widest, terms()) for name, total in totals.items()}
    return [metric.of(inputs) for metric in WEIGHTED_KAPPAS]


def parts(cell: MatrixCell) -> list[MatrixCell]:
    """The sums that a cell adds to."""
    row, column = cell
    return [cell] if row < 0 else [(_TRUE, row), (_PREDICTED, column), (_APART, abs(row - column))]


def kappa_inputs(sizes: CellSizes) -> Inputs:
    """The formulas' inputs in a resample, from its cells or from their `parts`."""
    return _totals(*_margins(sizes))


def _margins(sizes: Mapping[MatrixCell, Any]) -> tuple[_Sizes, _Sizes, _Sizes]:
    sums = {kind: defaultdict[int, Any](int) for kind in (_TRUE, _PREDICTED, _APART)}
    for cell, size in sizes.items():
        for kind, at in parts(cell) if size else ():
            sums[kind][at] += size
    return sums[_TRUE], sums[_PREDICTED], sums[_APART]


def _totals(true: _Sizes, predicted: _Sizes, apart: _Sizes) -> dict[str, Any]:
    """The four sums, in one pass over the classes and not over their pairs."""
    n, places = sum(true.values()) or 1, sorted({*true, *predicted})
    linear = quadratic = 0
    # Each pair is met from its higher place. These are Σ size × distance^p over the lower places.
    for higher, lower in ((true, predicted), (predicted, true)):
        size = first = second = 0
        for before, at in pairwise(places):
            size, step = size + lower.get(before, 0), at - before
            second += step * (2 * first + step * size)
            first += step * size
            linear += higher.get(at, 0) * first
            quadratic += higher.get(at, 0) * second
    totals = {}
    for power, metric, pairs in ((1, KAPPA_LINEAR, linear), (2, KAPPA_QUADRATIC, quadratic)):
        totals[f"{metric.key} observed"] = sum(d**power * size for d, size in apart.items())
        totals[f"{metric.key} expected"] = pairs / n
    return totals
