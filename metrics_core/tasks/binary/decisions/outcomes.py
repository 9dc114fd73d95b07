"""The results that bear on a decision, each with its working."""

from fractions import Fraction

from metrics_core.formula import Result, Series, Undefined, Values
from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.metrics.binary import decision
from metrics_core.metrics.binary.confusion import F1, FPR, PRECISION, RECALL, Confusion
from metrics_core.metrics.binary.ks import widest_gap
from metrics_core.problems import Message, Refusal
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.decisions.choosing import corners
from metrics_core.tasks.binary.decisions.ledgers import COSTS, has_costs, ledger, priced
from metrics_core.tasks.binary.options import COST_FN, COST_FP, TARGET_PREVALENCE
from metrics_core.tasks.binary.sample import has_probabilities, sweep


def of_counts(counts: Confusion) -> list[Result]:
    values = counts.values()
    return [metric.of(values) for metric in decision.OF_THE_COUNTS]


def at_prevalence(study: Study, counts: Confusion) -> list[Result]:
    if (target := study[TARGET_PREVALENCE]) is None:
        return []
    values = {**counts.values(), "π": target}
    return [metric.of(values) for metric in decision.AT_A_PREVALENCE]


def costs_of_counts(study: Study, counts: Confusion) -> list[Result]:
    """The cost and the cost per 1,000, then flagging nothing and flagging everything."""
    for cost in COSTS:
        if isinstance(name := study[cost], str):
            message = Message("problem.cost_needs_table", setting=cost, text=name[:40])
            raise Refusal(message, setting=cost.name)
    tp, fp, fn, tn = counts
    return _costs(study, {"FN": fn, "FP": fp, "n_+": tp + fn, "n_-": fp + tn, "n": sum(counts)})


def costs_at(study: Study, signed_score: float) -> list[Result]:
    """The four results of `costs_of_counts` for a table, cut at a signed score."""
    if not has_costs(study):
        return _costs(study, {})
    totals = ledger(study)
    assert totals.costs is not None
    (misses, false_alarms), tallies = totals.costs, totals.at([signed_score])
    positives, negatives = totals.positives.above[0], totals.negatives.above[0]
    unit = totals.positives.unit
    values: dict[str, Fraction | Series] = {
        "FN": (positives - tallies.tp[0]) * unit,
        "FP": tallies.fp[0] * unit,
        "n_+": positives * unit,
        "n_-": negatives * unit,
        "n": priced_size(study),
    }
    if isinstance(study[COST_FN], str):
        values["cost of FN"] = misses.series("c_FN", stop=tallies.cuts.missed[0])
        values["cost of n_+"] = misses.series("c_FN")
    if isinstance(study[COST_FP], str):
        values["cost of FP"] = false_alarms.series("c_FP", start=tallies.cuts.cleared[0])
        values["cost of n_-"] = false_alarms.series("c_FP")
    return _costs(study, values)


def priced_size(study: Study) -> Fraction:
    """The weight of the rows whose cost is known."""
    totals = ledger(study)
    every = (totals.positives.above[0] + totals.negatives.above[0]) * totals.positives.unit
    return every - sum(priced(study, cost).unknown for cost in COSTS)


def cost_notes(study: Study) -> list[Message]:
    if not has_costs(study):
        return []
    return list(dict.fromkeys(note for cost in COSTS for note in priced(study, cost).notes))


def calibrated_threshold(study: Study) -> list[Result]:
    miss, false_alarm = study[COST_FN], study[COST_FP]
    if miss is None or false_alarm is None:
        return []
    if isinstance(miss, str) or isinstance(false_alarm, str):
        why = Undefined(Message("undefined.costs_vary"))
        return [decision.CALIBRATED_THRESHOLD.undefined(why)]
    return [decision.CALIBRATED_THRESHOLD.of({"c_FN": miss, "c_FP": false_alarm})]


def risk(study: Study, score: float) -> float:
    """The probability of a positive that a score stands for, or the score for a probability."""
    return float(1 - decimal_fraction(score)) if sweep(study).lower_is_positive else score


def net_benefit(study: Study, threshold: float) -> Result:
    if not has_probabilities(study):
        why = Undefined(Message("undefined.benefit_needs_probabilities"))
    elif not 0 <= threshold <= 1:
        why = Undefined(Message("undefined.benefit_needs_risk"))
    else:
        values = {**sweep(study).at(threshold).values(), "t": risk(study, threshold)}
        return decision.NET_BENEFIT.of(values)
    return decision.NET_BENEFIT.undefined(why)


@derived
def ks(study: Study) -> tuple[Result, float]:
    """The KS statistic, and the signed score at which it is reached."""
    signed_score = widest_gap(sweep(study), corners(study))
    return decision.KS.of(sweep(study).at_signed_score(signed_score).values()), signed_score


def outcome(study: Study, signed_score: float) -> list[Result]:
    """Every result that a choice can aim at or be limited by, at one signed score."""
    values = sweep(study).at_signed_score(signed_score).values()
    metrics = (decision.ALERTS, decision.ALERT_RATE, RECALL, PRECISION, FPR, F1, decision.YOUDEN)
    costs = costs_at(study, signed_score)[:2] if has_costs(study) else []
    return [*(metric.of(values) for metric in metrics), *costs]


def _costs(study: Study, values: Values) -> list[Result]:
    given = {"c_FN": study[COST_FN], "c_FP": study[COST_FP]}
    absent = [cost for cost in COSTS if study[cost] is None]
    if len(absent) == len(COSTS):
        return []
    if absent:
        why = Undefined(Message("undefined.one_cost", setting=absent[0]))
        return [decision.COSTS.total.undefined(why)]
    amounts = {symbol: cost for symbol, cost in given.items() if isinstance(cost, float)}
    metrics = decision.cost_metrics(*(symbol not in amounts for symbol in given))
    return [metric.of({**values, **amounts}) for metric in metrics]
