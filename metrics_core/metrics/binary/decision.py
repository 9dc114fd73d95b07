"""What a decision at one threshold costs, and what it is worth (rules 19 and 20)."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from metrics_core.formula import Expression, Metric, Sum, Symbol, absolute, sqrt
from metrics_core.formula.metric import (
    FROM_ZERO,
    SIGNED_RANGE,
    UNIT_RANGE,
    UP_TO_ONE,
    WILSON,
    IntervalKind,
    Method,
)
from metrics_core.metrics.binary import confusion
from metrics_core.metrics.binary.confusion import FN, FP, TN, TP
from metrics_core.problems import Message, Rule

_MISS, _FALSE_ALARM, _T, _PI = (Symbol(name, parameter=True) for name in ("c_FN", "c_FP", "t", "π"))
_N = Symbol("n", confusion.SAMPLES, if_zero="zero.samples")
_RECALL = confusion.RECALL.symbol
_SPECIFICITY = Symbol(
    "specificity", confusion.SPECIFICITY.expression, word=True, if_zero="zero.specificity"
)
_FPR = Symbol("FPR", confusion.FPR.expression, if_zero="zero.false_alarms")
_PRECISION = Symbol("alert_precision", confusion.PRECISION.expression, word=True)
_PREVALENCE = Symbol(
    "base_rate", confusion.PREVALENCE.expression, word=True, if_zero="zero.positives"
)

ALERTS = Metric(
    "alerts", TP + FP, "count", rule=Rule.THRESHOLD_CHOICE, better=None, limits=FROM_ZERO
)
ALERT_RATE = Metric("alert_rate", (TP + FP) / _N, "proportion", better=None, interval=WILSON)
LIFT = Metric(
    "lift",
    _PRECISION / _PREVALENCE,
    interval=IntervalKind("bootstrap", is_ratio=True),
    limits=FROM_ZERO,
)
YOUDEN = Metric("youden", _RECALL + _SPECIFICITY - 1, limits=SIGNED_RANGE)


def _ratio(key: str, quotient: Expression, method: Method, log_variance: Expression) -> Metric:
    interval = IntervalKind(method, is_ratio=True, log_error=sqrt(log_variance))
    return Metric(key, quotient, interval=interval, limits=FROM_ZERO)


def _log_variance(positives: Symbol, negatives: Symbol) -> Expression:
    """Of a likelihood ratio (Simel, Samsa and Matchar 1991, J. Clinical Epidemiology 44)."""
    return 1 / positives - 1 / confusion.POSITIVES + 1 / negatives - 1 / (FP + TN)


LR_POSITIVE = _ratio("lr_positive", _RECALL / _FPR, "log", _log_variance(TP, FP))
LR_NEGATIVE = replace(
    _ratio("lr_negative", (1 - _RECALL) / _SPECIFICITY, "log", _log_variance(FN, TN)),
    better="lower",
)
ODDS_RATIO = _ratio("odds_ratio", TP * TN / (FP * FN), "woolf", 1 / TP + 1 / FP + 1 / FN + 1 / TN)
OF_THE_COUNTS = (YOUDEN, LR_POSITIVE, LR_NEGATIVE, ODDS_RATIO, ALERT_RATE, LIFT)

NET_BENEFIT = Metric(
    "net_benefit",
    (TP - FP * _T / (1 - _T).zero_means("zero.certainty")) / _N,
    rule=Rule.THRESHOLD_CHOICE,
    limits=UP_TO_ONE,
)
# Its counts are those of the threshold at which the gap is widest.
KS = Metric(
    "ks",
    absolute(confusion.RECALL.expression - confusion.FPR.expression),
    rule=Rule.AP,
    interval=IntervalKind("bootstrap", remark=Message("interval.ks", rule=Rule.INTERVALS)),
    limits=UNIT_RANGE,
)

_CAUGHT, _CLEARED = _RECALL * _PI, _SPECIFICITY * (1 - _PI)
AT_A_PREVALENCE = (
    Metric(
        "precision_at_prevalence",
        _CAUGHT / (_CAUGHT + _FPR * (1 - _PI)).zero_means("zero.flagged"),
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

    def cost_of(count: Symbol, price: Symbol) -> Expression:
        varies = misses_vary if price is _MISS else false_alarms_vary
        return Sum(f"cost of {count.name}", price) if varies else price * count

    def amount(key: str, expression: Expression, wording: str | None = None) -> Metric:
        return Metric(
            key, expression, "money", Rule.THRESHOLD_CHOICE, "lower", wording, limits=FROM_ZERO
        )

    total = cost_of(FN, _MISS) + cost_of(FP, _FALSE_ALARM)
    priced = Symbol("n", if_zero="zero.samples")
    per_1000 = 1000 * Symbol("total_cost", total, word=True) / priced
    nothing, everything = cost_of(Symbol("n_+"), _MISS), cost_of(Symbol("n_-"), _FALSE_ALARM)
    return CostMetrics(
        amount("cost", total, "cost_by_row" if misses_vary or false_alarms_vary else None),
        Metric(
            "cost_per_1000",
            per_1000,
            "money_rate",
            Rule.THRESHOLD_CHOICE,
            "lower",
            limits=FROM_ZERO,
        ),
        replace(amount("cost_flagging_nothing", nothing), describes_data=True),
        replace(amount("cost_flagging_everything", everything), describes_data=True),
    )


COSTS = cost_metrics(False, False)
