"""The warning that a decision rests on the table's own prevalence, and not on the target."""

from typing import Any

from metrics_core.formula.numbers import intermediate_text, result_text
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, attempt
from metrics_core.study.settings import Setting
from metrics_core.tasks.binary import options, results
from metrics_core.tasks.binary.decisions import choosing, outcomes
from metrics_core.tasks.binary.sample import sweep

_OF_A_DECISION: tuple[Setting[Any], ...] = (
    *(options.CHOOSE, options.COST_FN, options.COST_FP, options.COST_ALERT),
    *options.LIMITS,
)


def own_prevalence_notes(study: Study) -> list[Message]:
    """It offers the reweighting, and gives a chosen threshold's precision at the target."""
    # A mistyped target is refused beside its own field.
    target = attempt(lambda study: study[options.TARGET_PREVALENCE], study)
    if target is None or study[options.REWEIGHT] or not any(map(study.raw, _OF_A_DECISION)):
        return []
    choice = attempt(choosing.chosen, study)
    counts = sweep(study).at_signed_score(choice.signed_score) if choice else results.counts(study)
    own = (counts.tp + counts.fn) / sum(counts)
    if own in (0, target, 1):
        return []
    consequence: object = ""
    if choice and (precision := outcomes.at_prevalence(study, counts)[0].number) is not None:
        consequence = Message("note.precision_at_target", precision=result_text(precision))
    numbers = {"own": intermediate_text(own), "target": target, "consequence": consequence}
    remedy = {options.REWEIGHT.name: True}
    return [Message("note.own_prevalence", **numbers, rule=Rule.REWEIGHTING, remedy=remedy)]
