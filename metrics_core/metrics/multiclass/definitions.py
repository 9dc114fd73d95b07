"""The metrics of a k×k matrix: per class, averaged over classes, and overall (rule 9).

A sum runs over the classes. Its term may use any column of `_by_class`.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from operator import sub, truediv
from typing import cast

from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, Values, sqrt
from metrics_core.formula.doubles import in_doubles, sums_in
from metrics_core.formula.evaluate import evaluate
from metrics_core.formula.expression import Exact, Expression
from metrics_core.formula.metric import BOOTSTRAP, SIGNED_RANGE, UNIT_RANGE, WILSON, IntervalKind
from metrics_core.metrics.binary.confusion import F1, FN, PRECISION, RECALL, TP
from metrics_core.metrics.multiclass.matrix import ClassCounts, Matrix
from metrics_core.metrics.resampling import CellSizes, Inputs, MatrixCell
from metrics_core.numerics.sums import total
from metrics_core.problems import Message, Rule

_N = Symbol("n", if_zero="zero.samples")
_SUPPORT, _PREDICTED = Symbol("n_k"), Symbol("m_k")
_BY_CHANCE = Sum("by_chance", _SUPPORT * _PREDICTED)
_NO_SAMPLES = Undefined(
    Message("undefined.zero_because", quantity=_N, meaning=Message("zero.samples")), Rule.UNDEFINED
)

SUPPORT = Metric("support", TP + FN, "count", rule=Rule.CLASS_AVERAGES, better=None)
PER_CLASS = (PRECISION, RECALL, F1, SUPPORT)

_RIGHT = Sum("right", Symbol("TP_k"))
ACCURACY = Metric(
    "accuracy", _RIGHT / _N, "proportion", wording="multiclass_accuracy", interval=WILSON
)
CHANCE_AGREEMENT = Metric("chance_agreement", _BY_CHANCE / _N**2, "proportion", better=None)
_OBSERVED = Symbol("p_o", ACCURACY.expression)
_EXPECTED = Symbol("p_e", CHANCE_AGREEMENT.expression)
KAPPA = Metric(
    "kappa",
    (_OBSERVED - _EXPECTED) / (1 - _EXPECTED).zero_means("multiclass.zero.one_class"),
    limits=SIGNED_RANGE,
)
MCC = Metric(
    "mcc",
    (Symbol("c", _RIGHT) * _N - _BY_CHANCE)
    / sqrt(
        (_N**2 - Sum("supports", _SUPPORT**2)).zero_means("multiclass.zero.one_true")
        * (_N**2 - Sum("predictions", _PREDICTED**2)).zero_means("multiclass.zero.one_predicted")
    ),
    wording="multiclass_mcc",
    limits=SIGNED_RANGE,
)
OVERALL = (ACCURACY, CHANCE_AGREEMENT, KAPPA, MCC)

# The metrics that are averaged over the classes, each with its symbol for one class.
AVERAGED = {PRECISION: Symbol("P_k"), RECALL: Symbol("R_k"), F1: Symbol("F1_k")}
AVERAGING = ("macro", "weighted", "micro")


def _average(way: str, metric: Metric) -> Metric:
    key, of_class = f"{way}_{metric.key}", AVERAGED[metric]
    expression = {
        "macro": Sum(f"sum of {key}", of_class) / Symbol("K"),
        "weighted": Sum(f"sum of {key}", _SUPPORT * of_class / _N),
        "micro": metric.expression,
    }[way]
    equals_accuracy = way == "micro" or key == "weighted_recall"
    interval = IntervalKind("wilson", ACCURACY.expression) if equals_accuracy else BOOTSTRAP
    return Metric(
        key, expression, metric.kind, Rule.CLASS_AVERAGES, interval=interval, limits=UNIT_RANGE
    )


AVERAGES = tuple(_average(way, metric) for metric in AVERAGED for way in AVERAGING)
_EXACT_SQUARES = 2**26
# Stands for a row or a column in a margin: (2, _ANY_OTHER) is all of row 2 but its diagonal cell.
_ANY_OTHER = -1
_SUMS = sums_in((*OVERALL, *AVERAGES))


def class_results(counts: ClassCounts) -> list[Result]:
    values = counts.values()
    return [metric.of(values) for metric in PER_CLASS]


def matrix_results(matrix: Matrix) -> tuple[list[Result], list[Result]]:
    """The results of `OVERALL`, and those of `AVERAGES`."""
    n, inputs = matrix.pooled.support, None
    if n:
        classes = [{"n": n, **_by_class(counts)} for counts in matrix.classes]
        inputs = {**matrix.pooled.values(), "n": n, "K": len(classes), **summed(_SUMS, classes)}

    def result(metric: Metric) -> Result:
        return metric.of(inputs) if inputs else metric.undefined(_NO_SAMPLES)

    return list(map(result, OVERALL)), list(map(result, AVERAGES))


def margins(cell: MatrixCell) -> list[MatrixCell]:
    """The sums that a cell adds to. The formulas need only each class's TP, FN and FP."""
    row, column = cell
    return [cell] if row == column else [(row, _ANY_OTHER), (_ANY_OTHER, column)]


def matrix_inputs(sizes: CellSizes) -> Inputs:
    """The formulas' inputs in a resample, from the sizes of its cells or of their `margins`."""
    true: defaultdict[int, float] = defaultdict(int)
    predicted: defaultdict[int, float] = defaultdict(int)
    for (row, column), size in sizes.items():
        if size:
            true[row] += size
            predicted[column] += size
    codes = sorted({*true, *predicted} - {_ANY_OTHER})
    tp = [sizes.get((code, code), 0) for code in codes]
    supports, predictions = ([side[code] for code in codes] for side in (true, predicted))
    counts = {"TP": tp, "FN": list(map(sub, supports, tp)), "FP": list(map(sub, predictions, tp))}
    # Sizes whose products would be rounded become shares, so that a lone class has exactly 1.
    n, m = total(supports), total(predictions)
    whole, n, m = (n, 1, 1) if isinstance(n, int) and n < _EXACT_SQUARES else (1, n, m)
    columns: dict[str, Sequence[float] | float] = {
        "n": whole,
        "TP_k": [count / n for count in tp],
        "n_k": [count / n for count in supports],
        "m_k": [count / m for count in predictions],
        **averaged_columns(counts),
    }
    inputs = {name: math.fsum(in_doubles(term, columns, truediv)) for name, term in _SUMS.items()}
    pooled = {name: math.fsum(column) for name, column in counts.items()}
    return {**inputs, **pooled, "n": whole, "K": len(codes)}


def _by_class(counts: ClassCounts) -> Values:
    return {"TP_k": counts.tp, "m_k": counts.predicted, **averaged_terms(counts)}


def averaged_terms(counts: ClassCounts) -> Values:
    """One class's support, precision, recall and F1. In an average, an undefined one is 0."""
    terms = {"n_k": counts.support}
    for metric, symbol in AVERAGED.items():
        value = evaluate(metric.expression, counts.values())
        terms[symbol.name] = 0 if isinstance(value, Undefined) else value
    return terms


def averaged_columns(counts: Mapping[str, Sequence[float]]) -> dict[str, Sequence[float]]:
    """Precision, recall and F1 in doubles, given a column each of TP, FP and FN. NaN becomes 0."""
    return {
        symbol.name: [x if x == x else 0 for x in in_doubles(metric.expression, counts)]
        for metric, symbol in AVERAGED.items()
    }


def summed(sums: Mapping[str, Expression], terms: Sequence[Values]) -> dict[str, Series]:
    """Each sum, exactly, given the inputs of each of its terms."""

    def exact_total(term: Expression) -> Exact:
        return sum(cast(Iterable[Exact], map(evaluate, repeat(term), terms)))

    return {name: Series.of(exact_total(term), len(terms), terms) for name, term in sums.items()}
