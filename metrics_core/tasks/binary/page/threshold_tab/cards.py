"""The tab's cards."""

from collections.abc import Iterable

from metrics_core.formula import Result, Undefined
from metrics_core.metrics.binary.choice import FLAG_NOTHING
from metrics_core.metrics.binary.decision import (
    ALERT_RATE,
    ALERTS,
    COSTS,
    LIFT,
    LR_NEGATIVE,
    LR_POSITIVE,
    YOUDEN,
)
from metrics_core.problems import Refusal
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.counts import COST_UNIT
from metrics_core.tasks.binary.decisions import choosing
from metrics_core.tasks.binary.decisions import results as figures
from metrics_core.tasks.binary.decisions.ledgers import signed_threshold
from metrics_core.tasks.binary.page.mode import counts, from_scores, from_table
from metrics_core.tasks.binary.threshold import sweep, threshold
from metrics_core.views.components.cards import Card, card, card_list
from metrics_core.views.components.refusals import refusal_html
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

# The cost's sum needs the width; the others are narrow enough to stand three in a row.
_SIZES = {"cost": "wide"} | dict.fromkeys([metric.key for metric in COSTS[1:]], "stacked")


def priced_card(study: Study, result: Result, t: Translator) -> Card:
    """A cost stands beside its unit."""
    if result.metric.key not in _SIZES:
        return card(result, t)
    made = card(result, t, unit=study[COST_UNIT] or "")
    return made._replace(heading=made.heading._replace(size=_SIZES[result.metric.key]))


@derived
def cost_cards(study: Study, t: Translator) -> str:
    costs = _costs(study, signed_threshold(study) if from_table(study) else FLAG_NOTHING)
    values = counts(study).values()
    return _cards(study, t, [*costs[:2], *(m.of(values) for m in (ALERTS, ALERT_RATE, LIFT))])


@derived
def reference_cards(study: Study, t: Translator) -> str:
    results = [*_costs(study, FLAG_NOTHING)[2:], *figures.calibrated_threshold(study)]
    return card_list([priced_card(study, result, t) for result in results], t)


@derived
def cost_notes(study: Study, t: Translator) -> str:
    notes = figures.cost_notes(study) if from_table(study) else []
    return fragment("notes", t, notes=notes, remedies={})


@derived
def prevalence_cards(study: Study, t: Translator) -> str:
    matrix = counts(study)
    try:
        return _cards(study, t, figures.at_prevalence(study, matrix))
    except Refusal as refusal:
        return fragment("threshold/problem", t, problem=refusal_html(refusal, t))


@derived
def worth_cards(study: Study, t: Translator) -> str:
    values = counts(study).values()
    return _cards(study, t, [metric.of(values) for metric in (YOUDEN, LR_POSITIVE, LR_NEGATIVE)])


@derived
def benefit_card(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    return _cards(study, t, [figures.net_benefit(study, threshold(study))])


@derived
def ks_card(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    result, signed_score = figures.ks(study)
    cut = choosing.threshold_of(study, signed_score)
    where = None
    if cut is not None and not isinstance(result.value, Undefined):
        where = fragment("threshold/ks", t, threshold=cut)
    return card_list([card(result, t, extra=where)], t, magnitude=len(sweep(study)))


def _costs(study: Study, signed_score: float) -> list[Result]:
    if from_table(study):
        return figures.costs_at(study, signed_score)
    return figures.costs_of_counts(study, counts(study))


def _cards(study: Study, t: Translator, results: Iterable[Result]) -> str:
    cards = [priced_card(study, result, t) for result in results]
    return card_list(cards, t, magnitude=sum(counts(study)))
