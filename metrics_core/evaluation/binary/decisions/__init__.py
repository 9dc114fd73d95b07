"""From scores to a decision: costs, limits and the choice of a threshold (rules 19 and 20)."""

from typing import Any

from metrics_core.evaluation.binary import results
from metrics_core.evaluation.binary.counts import CONSEQUENCES, COST_UNIT
from metrics_core.evaluation.binary.decisions import choosing, figures, records
from metrics_core.evaluation.binary.decisions.ledgers import level_in_force
from metrics_core.evaluation.binary.decisions.limits import LIMITS, broken
from metrics_core.evaluation.binary.threshold import CHOOSE, has_scores, threshold
from metrics_core.evaluation.settings import Setting
from metrics_core.evaluation.study import Study, attempt
from metrics_core.evaluation.summary import Summary
from metrics_core.formula import Result
from metrics_core.metrics.confusion import Confusion
from metrics_core.metrics.decision import ALERTS
from metrics_core.problems import Message

SETTINGS: tuple[Setting[Any], ...] = (*CONSEQUENCES, CHOOSE, *LIMITS)


def summarise(study: Study) -> Summary:
    level = level_in_force(study)
    summary = _of_matrix(study, results.counts(study), figures.costs_at(study, level))
    if has_scores(study):
        over_scores = [figures.net_benefit(study, threshold(study)), figures.ks(study)[0]]
        facts = {"threshold": choosing.threshold_of(study, level)}
        summary = summary.joined(Summary(over_scores, facts=facts))
    return summary.joined(Summary([], notes=figures.cost_notes(study))).joined(_choice(study))


def summarise_counts(study: Study, counts: Confusion) -> Summary:
    return _of_matrix(study, counts, figures.costs_of_counts(study, counts))


def standing_notes(study: Study) -> list[Message]:
    """What must be said of a choice that was asked for, wherever the slider stands."""
    choice = attempt(choosing.chosen, study)
    return choosing.cautions(study, choice) if choice else [Message("note.nothing_chosen", rule=19)]


def _notes(study: Study) -> list[Message]:
    """How the threshold in force was come by, and which limits it breaks."""
    level, choice = level_in_force(study), choosing.chosen(study)
    found = []
    if choice is not None:
        key = "note.chosen_on_validation" if choosing.is_split(study) else "note.chosen"
        key = key if choice.level == level else "note.choice_overridden"
        cut, grounds = choosing.named(study, choice.level), choosing.grounds(study)
        found.append(Message(key, threshold=cut, grounds=grounds, rule=19))
        if choice.level == level:
            return [*found, *choosing.ties(study, choice), *choosing.cautions(study, choice)]
    if unmet := broken(study, level):
        found.append(Message("note.limits_broken", limits=unmet, rule=19))
    return found


def _of_matrix(study: Study, counts: Confusion, costs: list[Result]) -> Summary:
    found = [
        ALERTS.of(counts.values()),
        *costs,
        *figures.calibrated_threshold(study),
        *figures.at_prevalence(study, counts),
        *figures.of_counts(counts),
    ]
    unit = study[COST_UNIT]
    return Summary(found, facts={"cost_unit": unit} if unit and costs else {})


def _choice(study: Study) -> Summary:
    choice = choosing.chosen(study)
    if choice is None:
        return Summary([], notes=_notes(study))
    parts = {}
    if choosing.is_split(study):
        parts["split"] = records.outcomes(study, level_in_force(study))
    facts = {"choice": records.choice_facts(study, choice)}
    return Summary([], facts=facts, parts=parts, notes=_notes(study))
