"""The costs, savings, lift, likelihood ratios and net benefit at one threshold."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from metrics_core.formula import Expression, Metric, Sum, Symbol, absolute, sqrt
from metrics_core.formula.metric import (
    FROM_ZERO,
    LONG_TAILED,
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
_ALERT = Symbol("c_A", parameter=True)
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

_BOTH_ERRORS = (_FALSE_ALARM + _MISS).zero_means("zero.costs")
CALIBRATED_THRESHOLD = Metric(
    "calibrated_threshold", _FALSE_ALARM / _BOTH_ERRORS, rule=Rule.THRESHOLD_CHOICE, better=None
)
CALIBRATED_WITH_ALERTS = replace(
    CALIBRATED_THRESHOLD,
    expression=(_FALSE_ALARM + _ALERT) / _BOTH_ERRORS,
    wording="calibrated_with_alerts",
)

AMOUNT_RECALL = Metric(
    "amount_recall",
    Sum("amount of TP", Symbol("a_TP")) / Sum("amount of n_+", Symbol("a_+"), "zero.amount"),
    "proportion",
    Rule.SAVING,
    interval=LONG_TAILED,
)

# The counts and sums at today's threshold have this after their names.
TODAY = "_0"


class Pricing(NamedTuple):
    """Which costs vary from row to row. `alerts_vary` is None where an alert has no cost."""

    misses_vary: bool = False
    false_alarms_vary: bool = False
    alerts_vary: bool | None = None


class CostMetrics(NamedTuple):
    total: Metric
    per_1000: Metric
    flagging_nothing: Metric
    flagging_everything: Metric
    saving: Metric


class TodaysMetrics(NamedTuple):
    cost: Metric
    saving: Metric


def _charge(varies: bool, price: Symbol, name: str, count: Expression | None = None) -> Expression:
    """A cost that varies from row to row is a sum, where an amount is a product."""
    return Sum(f"cost of {name}", price) if varies else price * (count or Symbol(name))


def _total_cost(pricing: Pricing, suffix: str = "") -> Expression:
    misses = _charge(pricing.misses_vary, _MISS, FN.name + suffix)
    total = misses + _charge(pricing.false_alarms_vary, _FALSE_ALARM, FP.name + suffix)
    if pricing.alerts_vary is None:
        return total
    alerts = Symbol(TP.name + suffix) + Symbol(FP.name + suffix)
    return total + _charge(pricing.alerts_vary, _ALERT, f"alerts{suffix}", alerts)


def _cost(key: str, expression: Expression, wording: str | None = None) -> Metric:
    return Metric(
        key, expression, "money", Rule.THRESHOLD_CHOICE, "lower", wording, limits=FROM_ZERO
    )


def _saving(key: str, other: Symbol, pricing: Pricing) -> Metric:
    own = Symbol("total_cost", _total_cost(pricing), word=True)
    return Metric(key, other - own, "money", Rule.SAVING)


@cache
def cost_metrics(pricing: Pricing) -> CostMetrics:
    total, priced = _total_cost(pricing), Symbol("n", if_zero="zero.samples")
    per_1000 = 1000 * Symbol("total_cost", total, word=True) / priced
    nothing = _charge(pricing.misses_vary, _MISS, "n_+")
    everything = _charge(pricing.false_alarms_vary, _FALSE_ALARM, "n_-")
    wording, of_everything = "cost", None
    if pricing.alerts_vary is not None:
        everything += _charge(pricing.alerts_vary, _ALERT, "n")
        wording, of_everything = "cost_with_alerts", "everything_with_alerts"
    return CostMetrics(
        _cost("cost", total, f"{wording}_by_row" if any(pricing) else wording),
        replace(_cost("cost_per_1000", per_1000), kind="money_rate"),
        replace(_cost("cost_flagging_nothing", nothing), describes_data=True),
        replace(_cost("cost_flagging_everything", everything, of_everything), describes_data=True),
        _saving("saving", Symbol("cost_of_nothing", nothing, word=True), pricing),
    )


@cache
def todays_metrics(pricing: Pricing) -> TodaysMetrics:
    """Both costs come from the same rows, so the saving's interval is that of a paired gap."""
    today = _total_cost(pricing, TODAY)
    return TodaysMetrics(
        replace(_cost("cost_current", today), rule=Rule.SAVING, describes_data=True),
        _saving("saving_vs_current", Symbol("cost_today", today, word=True), pricing),
    )


COSTS, AGAINST_TODAY = cost_metrics(Pricing()), todays_metrics(Pricing())
# As the conventions page shows them.
COSTS_WITH_ALERTS = cost_metrics(Pricing(alerts_vary=False))
