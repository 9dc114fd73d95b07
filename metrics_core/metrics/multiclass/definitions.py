"""The metrics of a k×k matrix: per class, averaged over classes, and overall (rule 9)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, sqrt
from metrics_core.formula.evaluate import evaluate
from metrics_core.formula.expression import Exact
from metrics_core.metrics.binary.confusion import F1, FN, PRECISION, RECALL, TP
from metrics_core.metrics.multiclass.matrix import ClassCounts, Matrix
from metrics_core.numerics.sums import terms_shown
from metrics_core.problems import Message
from metrics_core.rules import Rule

_N = Symbol("n", if_zero="zero.samples")
_SUPPORT, _PREDICTED = Symbol("n_k"), Symbol("m_k")
_OBSERVED, _EXPECTED = Symbol("p_o"), Symbol("p_e")
_BY_CHANCE = Sum("by_chance", _SUPPORT * _PREDICTED)
_NO_SAMPLES = Undefined(
    Message("undefined.zero_because", quantity=_N, meaning=Message("zero.samples")),
    rule=Rule.UNDEFINED,
)

SUPPORT = Metric("support", TP + FN, "count", rule=Rule.CLASS_AVERAGES, better=None)
PER_CLASS = (PRECISION, RECALL, F1, SUPPORT)

ACCURACY = Metric(
    "accuracy", Sum("right", Symbol("TP_k")) / _N, "proportion", wording="multiclass_accuracy"
)
CHANCE_AGREEMENT = Metric("chance_agreement", _BY_CHANCE / _N**2, "proportion", better=None)
KAPPA = Metric(
    "kappa", (_OBSERVED - _EXPECTED) / (1 - _EXPECTED).zero_means("multiclass.zero.one_class")
)
MCC = Metric(
    "mcc",
    (Symbol("c") * _N - _BY_CHANCE)
    / sqrt(
        (_N**2 - Sum("supports", _SUPPORT**2)).zero_means("multiclass.zero.one_true")
        * (_N**2 - Sum("predictions", _PREDICTED**2)).zero_means("multiclass.zero.one_predicted")
    ),
    wording="multiclass_mcc",
)
OVERALL = (ACCURACY, CHANCE_AGREEMENT, KAPPA, MCC)

AVERAGED = {PRECISION: Symbol("P_k"), RECALL: Symbol("R_k"), F1: Symbol("F1_k")}
WAYS = ("macro", "weighted", "micro")
_AVERAGES = {
    of: [
        Metric(f"{way}_{of.key}", expression, of.kind, rule=Rule.CLASS_AVERAGES)
        for way, expression in zip(
            WAYS,
            (
                Sum("plain", each) / Symbol("K"),
                Sum("weighted", _SUPPORT * each / _N),
                of.expression,
            ),
            strict=True,
        )
    ]
    for of, each in AVERAGED.items()
}
AVERAGES = tuple(metric for three in _AVERAGES.values() for metric in three)


def class_results(counts: ClassCounts) -> list[Result]:
    values = counts.values()
    return [metric.of(values) for metric in PER_CLASS]


def overall(matrix: Matrix) -> list[Result]:
    """In the order of `OVERALL`."""
    n, right = matrix.pooled.support, matrix.pooled.tp
    if not n:
        return [metric.undefined(_NO_SAMPLES) for metric in OVERALL]
    each = [{"TP_k": c.tp, "n_k": c.support, "m_k": c.predicted} for c in matrix.classes]
    by_chance = sum(c.support * c.predicted for c in matrix.classes)
    values: dict[str, Exact | Series] = {
        "n": n,
        "c": right,
        "p_o": Fraction(right, n),
        "p_e": Fraction(by_chance, n * n),
        "right": _series(right, each),
        "by_chance": _series(by_chance, each),
        "supports": _series(sum(c.support**2 for c in matrix.classes), each),
        "predictions": _series(sum(c.predicted**2 for c in matrix.classes), each),
    }
    return [metric.of(values) for metric in OVERALL]


def averages(matrix: Matrix) -> tuple[list[Result], dict[Metric, list[str]]]:
    """In the order of `AVERAGES`, and for each metric the classes whose value counted as 0."""
    n = matrix.pooled.support
    if not n:
        return [metric.undefined(_NO_SAMPLES) for metric in AVERAGES], {}
    results, zeroed = [], {}
    supports = [counts.support for counts in matrix.classes]
    for of, (macro, weighted, micro) in _AVERAGES.items():
        found = [evaluate(of.expression, counts.values()) for counts in matrix.classes]
        named = zip(matrix.names, found, strict=True)
        if lacking := [name for name, value in named if isinstance(value, Undefined)]:
            zeroed[of] = lacking
        counted = [0 if isinstance(value, Undefined) else value for value in found]
        pairs = list(zip(supports, counted, strict=True))
        each = [{"n_k": support, AVERAGED[of].name: value} for support, value in pairs]
        by_support = Fraction(sum(support * value for support, value in pairs), n)
        results += [
            macro.of({"plain": _series(sum(counted), each), "K": len(each)}),
            weighted.of({"weighted": _series(by_support, each), "n": n}),
            micro.of(matrix.pooled.values()),
        ]
    return results, zeroed


def _series(total: Exact, each: Sequence[Mapping[str, Exact]]) -> Series:
    return Series(total, len(each), each[: terms_shown(len(each))])
