"""The cards of the Threshold tab."""

from collections.abc import Iterable

from metrics_core.formula import Result, Undefined
from metrics_core.formula.numbers import full_text
from metrics_core.inference.options import INTERVALS
from metrics_core.metrics.binary import decision
from metrics_core.metrics.binary.choice import FLAG_NOTHING
from metrics_core.problems import Refusal
from metrics_core.study import Study
from metrics_core.tasks.binary.decisions import choosing, outcomes
from metrics_core.tasks.binary.decisions.summary import today_notes
from metrics_core.tasks.binary.options import COST_UNIT
from metrics_core.tasks.binary.page.mode import counts, from_table, needs_scores
from metrics_core.tasks.binary.page.threshold_tab.money import money_results
from metrics_core.tasks.binary.sample import sweep
from metrics_core.tasks.binary.threshold import threshold
from metrics_core.views.components import Box, Button, Caption, Card, Cards, Content, field
from metrics_core.views.components.content import fragment, note_list
from metrics_core.views.components.refusals import refusal_notice
from metrics_core.views.translator import Translator

# The cost's sum needs the width; the others are narrow enough to stand three in a row.
_SIZES = dict.fromkeys([one.key for one in (*decision.COSTS, *decision.AGAINST_TODAY)], "stacked")
_SIZES |= {"cost": "wide", "cost_current": "wide"}
_OF_THE_THRESHOLD = ("cost", "saving", "amount_recall", "cost_per_1000")


def priced_card(study: Study, result: Result) -> Card:
    """A result's card, with the unit beside it if it is a cost."""
    if result.metric.key not in _SIZES:
        return Card(result)
    return Card(result, study[COST_UNIT] or "", size=_SIZES[result.metric.key])


def cost_cards(study: Study, t: Translator) -> Content:
    money, values = money_results(study), counts(study).values()
    own = [money[key] for key in _OF_THE_THRESHOLD if key in money]
    metrics = (decision.ALERTS, decision.ALERT_RATE, decision.LIFT)
    return _cards(study, [*own, *(metric.of(values) for metric in metrics)])._replace(bounded=True)


def todays_cards(study: Study, t: Translator) -> Content:
    money = money_results(study)
    cards = [priced_card(study, money[m.key]) for m in decision.AGAINST_TODAY if m.key in money]
    if not cards:
        return ""
    # Imported only now, since they bring the whole of inference with them.
    from metrics_core.tasks.binary.evaluator import EVALUATOR
    from metrics_core.views.evidence.cells import CellWriter

    cards[-1:] = CellWriter(study, t).on_cards(EVALUATOR, cards[-1:])
    heading = Box("divider", Caption(t("opening.against_today")))
    return [heading, Box("notes", note_list(today_notes(study))), Box("cards", Cards(cards))]


def intervals_tick(study: Study, t: Translator) -> Content:
    tick = field(study, t, INTERVALS)._replace(label=t("cards.intervals"))
    return [tick] if money_results(study) else ""


def reference_cards(study: Study, t: Translator) -> Content:
    results = [*_costs(study, FLAG_NOTHING)[2:4], *outcomes.calibrated_threshold(study)]
    cards = Cards([priced_card(study, result) for result in results])
    return fragment("threshold/references", cards=cards) if results else ""


def cost_notes(study: Study, t: Translator) -> Content:
    return note_list(outcomes.cost_notes(study) if from_table(study) else [])


def prevalence_cards(study: Study, t: Translator) -> Content:
    matrix = counts(study)
    try:
        return _cards(study, outcomes.at_prevalence(study, matrix))
    except Refusal as refusal:
        return fragment("threshold/problem", problem=refusal_notice(refusal, t))


def worth_cards(study: Study, t: Translator) -> Content:
    values = counts(study).values()
    metrics = (decision.YOUDEN, decision.LR_POSITIVE, decision.LR_NEGATIVE, decision.ODDS_RATIO)
    return _cards(study, [metric.of(values) for metric in metrics])


@needs_scores
def benefit_card(study: Study, t: Translator) -> Content:
    return _cards(study, [outcomes.net_benefit(study, threshold(study))])


@needs_scores
def ks_card(study: Study, t: Translator) -> Content:
    result, signed_score = outcomes.ks(study)
    cut = choosing.threshold_of(study, signed_score)
    card = Card(result)
    if cut is not None and not isinstance(result.value, Undefined):
        move = Button(t("decision.ks_at", threshold=cut), {"threshold": full_text(cut)})
        card = card.adding(Box("legend", move))
    return Cards([card], len(sweep(study)))


def _costs(study: Study, signed_score: float) -> list[Result]:
    if from_table(study):
        return outcomes.costs_at(study, signed_score)
    return outcomes.costs_of_counts(study, counts(study))


def _cards(study: Study, results: Iterable[Result]) -> Cards:
    cards = [priced_card(study, result) for result in results]
    return Cards(cards, sum(counts(study)))
