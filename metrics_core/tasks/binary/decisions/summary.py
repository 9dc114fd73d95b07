"""The part of a binary summary that is about a decision: costs, limits and the choice."""

import math

from metrics_core.formula import Result
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.decision import ALERTS
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, attempt
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.decisions import choosing, outcomes, records
from metrics_core.tasks.binary.decisions.cheapest import near_best_facts, near_best_notes
from metrics_core.tasks.binary.decisions.choosing import broken
from metrics_core.tasks.binary.decisions.ledgers import has_costs
from metrics_core.tasks.binary.options import CHOOSE, COST_UNIT, CURRENT_THRESHOLD
from metrics_core.tasks.binary.sample import has_scores, sweep
from metrics_core.tasks.binary.threshold import signed_threshold, threshold

# The number of draws from which the normal curve is trusted elsewhere too.
_ENOUGH_BETWEEN = 30


def summarise(study: Study) -> Summary:
    signed_score = signed_threshold(study)
    summary = _of_matrix(study, results.counts(study), outcomes.costs_at(study, signed_score))
    money = [
        *outcomes.amount_recall(study, signed_score),
        *outcomes.against_today(study, signed_score),
    ]
    summary = summary.joined(Summary(money, facts=_today(study), notes=today_notes(study)))
    if has_scores(study):
        over_scores = [outcomes.net_benefit(study, threshold(study)), outcomes.ks(study)[0]]
        facts = {"threshold": choosing.threshold_of(study, signed_score)}
        summary = summary.joined(Summary(over_scores, facts=facts))
    return summary.joined(Summary([], notes=outcomes.cost_notes(study))).joined(_choice(study))


def summarise_counts(study: Study, counts: Confusion) -> Summary:
    return _of_matrix(study, counts, outcomes.costs_of_counts(study, counts))


def choice_notes(study: Study) -> list[Message]:
    """The warnings about a requested choice, which hold wherever the slider stands."""
    if choice := attempt(choosing.chosen, study):
        return choosing.cautions(study, choice)
    return [Message("note.nothing_chosen", rule=Rule.THRESHOLD_CHOICE)]


def today_notes(study: Study) -> list[Message]:
    """Warns where the saving against today's threshold rests on a few positives."""
    today = outcomes.todays_signed_score(study)
    if today is None or not has_costs(study):
        return []
    # Weights say nothing of how many rows there are.
    rows = results.unweighted_sweep(study)
    before, after = map(rows.at_signed_score, (today, signed_threshold(study)))
    if before == after or (between := abs(after.tp - before.tp)) >= _ENOUGH_BETWEEN:
        return []
    return [Message("note.few_between", count=int(between), rule=Rule.SAVING)]


def _today(study: Study) -> dict[str, object]:
    if (today := outcomes.todays_signed_score(study)) is None:
        return {}
    lowest, _ = sweep(study).signed_range
    cut = choosing.threshold_of(study, lowest if today == -math.inf else today)
    return {CURRENT_THRESHOLD.name: cut}


def _notes(study: Study) -> list[Message]:
    """How the threshold in force was chosen, and which limits it breaks."""
    signed_score, choice = signed_threshold(study), choosing.chosen(study)
    notes = []
    if choice is not None:
        key = "note.chosen_on_part" if choosing.is_split(study) else "note.chosen"
        key = key if choice.signed_score == signed_score else "note.choice_overridden"
        cut, grounds = choosing.named(study, choice.signed_score), choosing.grounds(study)
        notes.append(
            Message(
                key,
                threshold=cut,
                grounds=grounds,
                **choosing.sides(study),
                rule=Rule.THRESHOLD_CHOICE,
            )
        )
        if choice.signed_score == signed_score:
            near = near_best_notes(study) if study[CHOOSE] == "cost" else []
            return [*notes, *choosing.ties(study, choice), *near, *choosing.cautions(study, choice)]
    if unmet := broken(study, signed_score):
        notes.append(Message("note.limits_broken", limits=unmet, rule=Rule.THRESHOLD_CHOICE))
    return notes


def _of_matrix(study: Study, counts: Confusion, costs: list[Result]) -> Summary:
    computed = [
        ALERTS.of(counts.values()),
        *costs,
        *outcomes.calibrated_threshold(study),
        *outcomes.at_prevalence(study, counts),
        *outcomes.of_counts(counts),
    ]
    unit = study[COST_UNIT]
    return Summary(computed, facts={"cost_unit": unit} if unit and costs else {})


def _choice(study: Study) -> Summary:
    choice = choosing.chosen(study)
    if choice is None:
        return Summary([], notes=_notes(study))
    parts = {}
    if choosing.is_split(study):
        parts["split"] = records.by_part(study, signed_threshold(study))
    facts: dict[str, object] = {"choice": records.choice_facts(study, choice)}
    if study[CHOOSE] == "cost":
        facts["near_best"] = near_best_facts(study)
    return Summary([], facts=facts, parts=parts, notes=_notes(study))
