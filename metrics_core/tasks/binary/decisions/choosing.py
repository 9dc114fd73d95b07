"""Chooses a threshold within the user's limits, and words the notes on it (rules 19 and 20)."""

import math
from fractions import Fraction

from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.formula.numbers import full_text, intermediate_text
from metrics_core.metrics.binary import choice
from metrics_core.metrics.binary.choice import Choice, Limit
from metrics_core.metrics.binary.ledger import Cuts
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, derived
from metrics_core.study.split import part_name, part_to_choose_on, split_column
from metrics_core.tasks.binary import options
from metrics_core.tasks.binary.decisions.ledgers import has_costs, ledger, weights
from metrics_core.tasks.binary.sample import day_count, has_scores, score_text, sweep

_MOST_IN_A_NOTE = 10


@derived
def limits(study: Study) -> list[Limit]:
    given = []
    if (capacity := study[options.CAPACITY]) is not None:
        key = "alert_rate" if capacity.is_share else "alerts"
        given.append(Limit(key, decimal_fraction(capacity.amount), is_minimum=False))
    if (a_day := study[options.DAILY_CAPACITY]) is not None:
        days = day_count(study)
        given.append(Limit("alerts", decimal_fraction(a_day) * days, is_minimum=False, days=days))
    for key, setting in (
        ("recall", options.MIN_RECALL),
        ("precision", options.MIN_PRECISION),
        ("fpr", options.MAX_FPR),
    ):
        if (bound := study[setting]) is not None:
            given.append(
                Limit(key, decimal_fraction(bound), is_minimum=setting is not options.MAX_FPR)
            )
    return given


def described(limit: Limit) -> Message:
    shown = limit.bound * 100 if limit.key == "alert_rate" else limit.per_day(limit.bound)
    return Message(f"limit.{limit.name}", bound=full_text(float(shown)))


def broken(study: Study, signed_score: float) -> list[Message]:
    """Each limit that the rows break at this signed score, with the value they reach."""
    breaches = []
    for limit in limits(study):
        tallies = weights(study).at([signed_score])
        if not limit.met(tallies)[0]:
            (top,), (bottom,) = tallies.ratios(limit.key)
            value: object = Message("undefined.word")
            if bottom and limit.key == "alert_rate":
                value = intermediate_text(Fraction(100 * top, bottom)) + "%"
            elif bottom:
                value = intermediate_text(_shown(limit, Fraction(top, bottom)))
            breaches.append(Message("limit.reached", limit=described(limit), value=value))
    return breaches


def _shown(limit: Limit, reached: Fraction) -> Fraction:
    """The value that breaks a limit. Alerts a day get two decimals, if those show the breach."""
    value = limit.per_day(reached)
    is_plain = limit.days and round(value, 2) > limit.per_day(limit.bound)
    return round(value, 2) if is_plain else value


def is_split(study: Study) -> bool:
    return split_column(study) is not None


def rows_chosen_on(study: Study) -> Study:
    """The rows on which a threshold is chosen."""
    split = split_column(study)
    return study.facet(part=part_to_choose_on(split)) if split else study


def sides(study: Study) -> dict[str, Message]:
    """The names of a split's `choosing` and `reported` parts, as parameters of a message."""
    split = split_column(study)
    if split is None or split.choosing is None:
        return {}
    return {"choosing": part_name(split.choosing), "reported": part_name(split.reported)}


@derived
def corners(study: Study) -> Cuts:
    return choice.corners(sweep(study))


@derived
def chosen(study: Study) -> Choice | None:
    """The chosen threshold, or None if none was asked for. Refuses if none can be chosen."""
    objective = study[options.CHOOSE]
    if objective is None:
        return None
    if not has_scores(study):
        raise Refusal(Message("problem.needs_scores"))
    if objective == "cost" and not has_costs(study):
        errors = {"miss": options.COST_FN, "false_alarm": options.COST_FP}
        raise Refusal(Message("problem.choose_needs_costs", **errors, alert=options.COST_ALERT))
    rows = rows_chosen_on(study)
    totals = ledger(rows) if objective == "cost" else weights(rows)
    best = choice.choose(totals, corners(rows), objective, limits(rows))
    if best is None:
        raise _no_choice_refusal(rows, objective)
    return best


def threshold_of(study: Study, signed_score: float) -> float | None:
    """The threshold for a signed score, or None for "flag nothing"."""
    return None if math.isinf(signed_score) else sweep(study).orient(signed_score) + 0.0


def named(study: Study, signed_score: float) -> str | Message:
    """The threshold as a message shows it."""
    cut = threshold_of(study, signed_score)
    return Message("decision.flag_nothing") if cut is None else score_text(study, cut)


def grounds(study: Study) -> Message:
    """The aim and the limits in words, such as "the lowest cost within the limits (…)"."""
    aim = Message(f"decision.aim.{study[options.CHOOSE]}")
    kept = [described(limit) for limit in limits(study)]
    return Message("decision.within", aim=aim, limits=kept) if kept else aim


def cautions(study: Study, best: Choice) -> list[Message]:
    if not is_split(study):
        return [Message("note.optimistic", rule=Rule.SPLIT)]
    if unmet := broken(study, best.signed_score):
        return [Message("note.broken_on_test", limits=unmet, **sides(study), rule=Rule.SPLIT)]
    return []


def ties(study: Study, best: Choice) -> list[Message]:
    if not best.equally_good:
        return []
    shown: list[object] = [named(study, cut) for cut in best.equally_good[:_MOST_IN_A_NOTE]]
    if len(best.equally_good) > _MOST_IN_A_NOTE:
        shown.append("…")
    return [Message("note.equally_good", thresholds=shown, rule=Rule.THRESHOLD_CHOICE)]


def _no_choice_refusal(rows: Study, objective: str) -> Refusal:
    totals, cuts, every = weights(rows), corners(rows), limits(rows)
    where = Message(
        "decision.on_part" if is_split(rows) else "decision.on_these_rows", **sides(rows)
    )
    if choice.within(totals, cuts, every).signed_scores:
        name = Message(f"metric.{objective}.name")
        return Refusal(Message("problem.objective_undefined", objective=name, where=where))
    # How far each limit would have to give is what the user needs to know next.
    details = []
    for limit in every:
        others = [other for other in every if other is not limit]
        nearest = choice.choose(totals, cuts, limit.key, others)
        if nearest is not None:
            (reached,) = broken(rows, nearest.signed_score)
            details.append(Message("problem.nearest_to_limit", **reached.params))
    message = Message("problem.nothing_allowed", limits=[*map(described, every)], where=where)
    return Refusal(message, details=details)
