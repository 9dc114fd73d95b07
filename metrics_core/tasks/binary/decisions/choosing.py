"""The chosen threshold: which rows it is chosen on, and what must be said about it (rule 20)."""

import math

from metrics_core.metrics.binary import choice
from metrics_core.metrics.binary.choice import Choice
from metrics_core.metrics.binary.ledger import Cuts
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, derived
from metrics_core.study.split import split_column
from metrics_core.tasks.binary.decisions.ledgers import ledger, weights
from metrics_core.tasks.binary.decisions.limits import broken, described, limits
from metrics_core.tasks.binary.options import CHOOSE, COST_FN, COST_FP
from metrics_core.tasks.binary.sample import has_scores, sweep

_MOST_IN_A_NOTE = 10


def is_split(study: Study) -> bool:
    return split_column(study) is not None


def judged_on(study: Study) -> Study:
    """The rows on which a threshold is chosen."""
    return study.facet(part="validation") if is_split(study) else study


@derived
def corners(study: Study) -> Cuts:
    return choice.corners(sweep(study))


@derived
def chosen(study: Study) -> Choice | None:
    """None unless a choice was asked for. Where none can be made, the refusal says why."""
    objective = study[CHOOSE]
    if objective is None:
        return None
    if not has_scores(study):
        raise Refusal(Message("problem.needs_scores"))
    if objective == "cost" and None in (study[COST_FN], study[COST_FP]):
        raise Refusal(Message("problem.choose_needs_costs", miss=COST_FN, false_alarm=COST_FP))
    rows = judged_on(study)
    books = ledger(rows) if objective == "cost" else weights(rows)
    found = choice.choose(books, corners(rows), objective, limits(study))
    if found is None:
        raise _why_nothing(rows, objective)
    return found


def threshold_of(study: Study, signed_score: float) -> float | None:
    """None is "flag nothing"."""
    return None if math.isinf(signed_score) else sweep(study).orient(signed_score) + 0.0


def named(study: Study, signed_score: float) -> float | Message:
    found = threshold_of(study, signed_score)
    return Message("decision.flag_nothing") if found is None else found


def grounds(study: Study) -> Message:
    """What was asked for, such as the lowest cost within a capacity."""
    aim = Message(f"decision.aim.{study[CHOOSE]}")
    kept = [described(limit) for limit in limits(study)]
    return Message("decision.within", aim=aim, limits=kept) if kept else aim


def cautions(study: Study, found: Choice) -> list[Message]:
    if not is_split(study):
        return [Message("note.optimistic", rule=Rule.SPLIT)]
    on_test = broken(study, found.signed_score)
    return [Message("note.broken_on_test", limits=on_test, rule=Rule.SPLIT)] if on_test else []


def ties(study: Study, found: Choice) -> list[Message]:
    if not found.equally_good:
        return []
    shown: list[object] = [
        named(study, signed_score) for signed_score in found.equally_good[:_MOST_IN_A_NOTE]
    ]
    if len(found.equally_good) > _MOST_IN_A_NOTE:
        shown.append("…")
    return [Message("note.equally_good", thresholds=shown, rule=Rule.THRESHOLD_CHOICE)]


def _why_nothing(rows: Study, objective: str) -> Refusal:
    books, cuts, every = weights(rows), corners(rows), limits(rows)
    where = Message("decision.on_validation" if is_split(rows) else "decision.on_these_rows")
    if choice.within(books, cuts, every).signed_scores:
        name = Message(f"metric.{objective}.name")
        return Refusal(Message("problem.objective_undefined", objective=name, where=where))
    # How far each limit would have to give is what the user needs to know next.
    details = []
    for limit in every:
        others = [other for other in every if other is not limit]
        nearest = choice.choose(books, cuts, limit.key, others)
        if nearest is not None:
            (reached,) = broken(rows, nearest.signed_score)
            details.append(Message("problem.nearest_to_limit", **reached.params))
    message = Message("problem.nothing_allowed", limits=[*map(described, every)], where=where)
    return Refusal(message, details=details)
