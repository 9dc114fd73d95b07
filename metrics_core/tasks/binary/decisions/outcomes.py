"""The results that bear on a decision, each with its working."""

from fractions import Fraction
from typing import Any

from metrics_core.formula import Result, Series, Undefined, Values
from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.metrics.binary import decision
from metrics_core.metrics.binary.confusion import F1, FPR, PRECISION, RECALL, Confusion
from metrics_core.metrics.binary.ks import widest_gap
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, derived
from metrics_core.study.facets import MODEL
from metrics_core.tasks.binary.decisions.choosing import corners
from metrics_core.tasks.binary.decisions.ledgers import (
    COSTS,
    charged,
    costs_given,
    has_costs,
    has_row_costs,
    price_notes,
    priced,
    priced_weights,
    weights,
)
from metrics_core.tasks.binary.options import (
    AMOUNT,
    COST_ALERT,
    COST_FN,
    COST_FP,
    CURRENT_THRESHOLD,
    TARGET_PREVALENCE,
)
from metrics_core.tasks.binary.sample import has_probabilities, has_scores, sweep


def of_counts(counts: Confusion) -> list[Result]:
    values = counts.values()
    return [metric.of(values) for metric in decision.OF_THE_COUNTS]


def at_prevalence(study: Study, counts: Confusion) -> list[Result]:
    if (target := study[TARGET_PREVALENCE]) is None:
        return []
    values = {**counts.values(), "π": target}
    return [metric.of(values) for metric in decision.AT_A_PREVALENCE]


def costs_of_counts(study: Study, counts: Confusion) -> list[Result]:
    """The results of `decision.CostMetrics`, in its order."""
    for cost in COSTS:
        if isinstance(name := study[cost], str):
            message = Message("problem.cost_needs_table", setting=cost, text=name[:40])
            raise Refusal(message, setting=cost.name)
    tp, fp, fn, tn = counts
    sizes = {"n_+": tp + fn, "n_-": fp + tn, "n": sum(counts)}
    return _costs(study, {"TP": tp, "FN": fn, "FP": fp, **sizes})


def costs_at(study: Study, signed_score: float) -> list[Result]:
    """The results of `costs_of_counts` for a table, cut at a signed score."""
    return _costs(study, _cost_values(study, signed_score) if has_costs(study) else {})


def amount_recall(study: Study, signed_score: float) -> list[Result]:
    if study[AMOUNT] is None:
        return []
    amounts = priced(study, AMOUNT, True).running
    (missed,) = weights(study).at([signed_score]).cuts.missed
    caught, every = amounts.series("a_TP", start=missed), amounts.series("a_+")
    return [decision.AMOUNT_RECALL.of({"amount of TP": caught, "amount of n_+": every})]


def todays_signed_score(study: Study) -> float | None:
    """Today's threshold, if one is given. It is a cut of the first model's scores."""
    if study[MODEL] is not None or (today := study[CURRENT_THRESHOLD]) is None:
        return None
    return sweep(study).orient(today) if has_scores(study) else None


def against_today(study: Study, signed_score: float) -> list[Result]:
    """The cost at today's threshold, and what the one at this signed score saves against it."""
    if study[MODEL] is not None or study[CURRENT_THRESHOLD] is None:
        return []
    if (today := todays_signed_score(study)) is None or not has_costs(study):
        lacking = "scores" if today is None else "costs"
        why = Undefined(Message(f"undefined.today_needs_{lacking}"), Rule.SAVING)
        return [decision.AGAINST_TODAY.saving.undefined(why)]
    values = {name + decision.TODAY: one for name, one in _cost_values(study, today).items()}
    values |= {**_cost_values(study, signed_score), **_fixed_costs(study)}
    return [metric.of(values) for metric in decision.todays_metrics(_pricing(study))]


def priced_size(study: Study) -> Fraction:
    """The weight of the rows whose cost is known."""
    return priced_weights(study, True).total() + priced_weights(study, False).total()


def cost_notes(study: Study) -> list[Message]:
    """The notes on columns of costs and amounts. Rows that lack both get one note."""
    of_costs = [note for cost in costs_given(study) for note in price_notes(study, cost)]
    notes = dict.fromkeys(of_costs)
    for note in price_notes(study, AMOUNT):
        twin = Message(note.key.replace("_amount", "_cost"), **note.params)
        if twin != note and twin in notes:
            del notes[twin]
            notes[Message(note.key.replace("_amount", "_either"), **note.params)] = None
        else:
            notes[note] = None
    return list(notes)


def calibrated_threshold(study: Study) -> list[Result]:
    if not has_costs(study):
        return []
    with_alerts = study[COST_ALERT] is not None
    metric = decision.CALIBRATED_WITH_ALERTS if with_alerts else decision.CALIBRATED_THRESHOLD
    if has_row_costs(study):
        return [metric.undefined(Undefined(Message("undefined.costs_vary")))]
    return [metric.of(_fixed_costs(study))]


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
    costs = costs_at(study, signed_score) if has_costs(study) else []
    money = [*amount_recall(study, signed_score), *costs[:2], *costs[-1:]]
    return [*(metric.of(values) for metric in metrics), *money]


def _cost_values(study: Study, signed_score: float) -> dict[str, Fraction | Series]:
    """The counts of the rows that have their costs, and the sums of the costs that vary."""
    _, (missed,), (cleared,) = weights(study).at([signed_score]).cuts
    positives, negatives = priced_weights(study, True), priced_weights(study, False)
    values: dict[str, Fraction | Series] = {
        "TP": positives.total(missed),
        "FN": positives.total(stop=missed),
        "FP": negatives.total(cleared),
        "n_+": positives.total(),
        "n_-": negatives.total(),
        "n": priced_size(study),
    }
    if isinstance(study[COST_FN], str):
        misses = charged(study, COST_FN, True)
        values["cost of FN"] = misses.series("c_FN", stop=missed)
        values["cost of n_+"] = misses.series("c_FN")
    if isinstance(study[COST_FP], str):
        false_alarms = charged(study, COST_FP, False)
        values["cost of FP"] = false_alarms.series("c_FP", start=cleared)
        values["cost of n_-"] = false_alarms.series("c_FP")
    if isinstance(study[COST_ALERT], str):
        values["cost of alerts"] = _of_alerts(study, missed, cleared)
        values["cost of n"] = _of_alerts(study, 0, 0)
    return values


def _of_alerts(study: Study, missed: int, cleared: int) -> Series:
    """The alerts' own costs as one sum, with the positives first."""
    positives, negatives = (charged(study, COST_ALERT, of) for of in (True, False))
    true, false = positives.series("c_A", missed), negatives.series("c_A", cleared)
    total = positives.total(missed) + negatives.total(cleared)
    return Series.of(total, true.count + false.count, [*true.first, *false.first])


def _pricing(study: Study) -> decision.Pricing:
    return decision.Pricing(*(isinstance(given, str) for given in costs_given(study).values()))


def _fixed_costs(study: Study) -> dict[str, Any]:
    each = zip(("c_FN", "c_FP", "c_A"), costs_given(study).values(), strict=False)
    return {symbol: given for symbol, given in each if not isinstance(given, str)}


def _costs(study: Study, values: Values) -> list[Result]:
    if has_costs(study):
        values = {**values, **_fixed_costs(study)}
        return [metric.of(values) for metric in decision.cost_metrics(_pricing(study))]
    absent = [cost for cost in (COST_FN, COST_FP) if study[cost] is None]
    if absent[1:]:
        return []
    why = Undefined(Message("undefined.one_cost", setting=absent[0]))
    return [decision.COSTS.total.undefined(why)]
