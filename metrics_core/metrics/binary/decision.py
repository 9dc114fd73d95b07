"""What a decision at one threshold costs, and what it is worth (rules 19 and 20)."""

from functools import cache
from typing import NamedTuple

from metrics_core.formula import Expression, Metric, Sum, Symbol, absolute
from metrics_core.metrics.binary.confusion import (
    FN,
    FP,
    FPR,
    PRECISION,
    PREVALENCE,
    RECALL,
    SAMPLES,
    SPECIFICITY,
    TP,
)
from metrics_core.rules import Rule

_MISS, _FALSE_ALARM, _T, _PI = map(Symbol, ("c_FN", "c_FP", "t", "π"))
_N = Symbol("n", SAMPLES, if_zero="zero.samples")
_RECALL = RECALL.symbol
_SPECIFICITY = Symbol("specificity", SPECIFICITY.expression, word=True, if_zero="zero.specificity")
_FPR = Symbol("FPR", FPR.expression, if_zero="zero.false_alarms")
_PRECISION = Symbol("alert_precision", PRECISION.expression, word=True)
_PREVALENCE = Symbol("base_rate", PREVALENCE.expression, word=True, if_zero="zero.positives")

ALERTS = Metric("alerts", TP + FP, "count", rule=Rule.THRESHOLD_CHOICE, better=None)
ALERT_RATE = Metric("alert_rate", (TP + FP) / _N, "proportion", better=None)
LIFT = Metric("lift", _PRECISION / _PREVALENCE)
YOUDEN = Metric("youden", _RECALL + _SPECIFICITY - 1)
LR_POSITIVE = Metric("lr_positive", _RECALL / _FPR)
LR_NEGATIVE = Metric("lr_negative", (1 - _RECALL) / _SPECIFICITY, better="lower")
OF_THE_COUNTS = (YOUDEN, LR_POSITIVE, LR_NEGATIVE, ALERT_RATE, LIFT)

NET_BENEFIT = Metric(
    "net_benefit",
    (TP - FP * _T / (1 - _T).zero_means("zero.certainty")) / _N,
    rule=Rule.THRESHOLD_CHOICE,
)
# Its counts are those of the threshold at which the gap is widest.
KS = Metric("ks", absolute(RECALL.expression - FPR.expression), rule=Rule.AP)

_FOUND, _CLEARED = _RECALL * _PI, _SPECIFICITY * (1 - _PI)
AT_A_PREVALENCE = (
    Metric(
        "precision_at_prevalence",
        _FOUND / (_FOUND + _FPR * (1 - _PI)).zero_means("zero.flagged"),
        "proportion",
    ),
    Metric(
        "npv_at_prevalence",
        _CLEARED / (_CLEARED + (1 - _RECALL) * _PI).zero_means("zero.cleared"),
        "proportion",
    ),
)

CALIBRATED_THRESHOLD = Metric(
    "calibrated_threshold",
    _FALSE_ALARM / (_FALSE_ALARM + _MISS).zero_means("zero.costs"),
    rule=Rule.THRESHOLD_CHOICE,
    better=None,
)


class CostMetrics(NamedTuple):
    total: Metric
    per_1000: Metric
    flagging_nothing: Metric
    flagging_everything: Metric


@cache
def cost_metrics(misses_vary: bool, false_alarms_vary: bool) -> CostMetrics:
    """A cost that varies from row to row is a sum, where an amount is a product."""

    def missing(count: Symbol) -> Expression:
        return Sum(f"cost of {count.name}", _MISS) if misses_vary else _MISS * count

    def flagging(count: Symbol) -> Expression:
        varying = Sum(f"cost of {count.name}", _FALSE_ALARM)
        return varying if false_alarms_vary else _FALSE_ALARM * count

    def amount(key: str, expression: Expression, wording: str | None = None) -> Metric:
        return Metric(
            key, expression, "count", rule=Rule.THRESHOLD_CHOICE, better="lower", wording=wording
        )

    total = missing(FN) + flagging(FP)
    priced = Symbol("n", if_zero="zero.samples")
    per_1000 = 1000 * Symbol("total_cost", total, word=True) / priced
    return CostMetrics(
        amount("cost", total, "cost_by_row" if misses_vary or false_alarms_vary else None),
        Metric("cost_per_1000", per_1000, rule=Rule.THRESHOLD_CHOICE, better="lower"),
        amount("cost_flagging_nothing", missing(Symbol("n_+"))),
        amount("cost_flagging_everything", flagging(Symbol("n_-"))),
    )


COSTS = cost_metrics(False, False)
