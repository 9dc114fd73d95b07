"""What a decision at one threshold costs, and what it is worth (rules 19 and 20)."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from metrics_core.formula import Expression, Metric, Sum, Symbol, absolute
from metrics_core.formula.metric import WILSON, IntervalKind
from metrics_core.metrics.binary import confusion
from metrics_core.metrics.binary.confusion import FN, FP, TP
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

ALERTS = Metric("alerts", TP + FP, "count", rule=Rule.THRESHOLD_CHOICE, better=None)
ALERT_RATE = Metric("alert_rate", (TP + FP) / _N, "proportion", better=None, interval=WILSON)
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
KS = Metric(
    "ks",
    absolute(confusion.RECALL.expression - confusion.FPR.expression),
    rule=Rule.AP,
    interval=IntervalKind("bootstrap", remark=Message("interval.ks", rule=Rule.INTERVALS)),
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
        return Metric(key, expression, "money", Rule.THRESHOLD_CHOICE, "lower", wording)

    total = cost_of(FN, _MISS) + cost_of(FP, _FALSE_ALARM)
    priced = Symbol("n", if_zero="zero.samples")
    per_1000 = 1000 * Symbol("total_cost", total, word=True) / priced
    nothing, everything = cost_of(Symbol("n_+"), _MISS), cost_of(Symbol("n_-"), _FALSE_ALARM)
    return CostMetrics(
        amount("cost", total, "cost_by_row" if misses_vary or false_alarms_vary else None),
        Metric("cost_per_1000", per_1000, "money_rate", Rule.THRESHOLD_CHOICE, "lower"),
        replace(amount("cost_flagging_nothing", nothing), describes_data=True),
        replace(amount("cost_flagging_everything", everything), describes_data=True),
    )


COSTS = cost_metrics(False, False)
