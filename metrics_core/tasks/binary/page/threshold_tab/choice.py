"""The chosen threshold with its grounds, and the files that an analyst takes away."""

import json

from metrics_core.formula.numbers import count_text
from metrics_core.problems import Refusal
from metrics_core.study import Study, attempt, derived
from metrics_core.tasks.binary.counts import COST_UNIT
from metrics_core.tasks.binary.decisions import choosing, records
from metrics_core.tasks.binary.decisions.ledgers import signed_threshold
from metrics_core.tasks.binary.decisions.limits import broken
from metrics_core.tasks.binary.page.mode import from_scores
from metrics_core.tasks.binary.page.threshold_tab.cards import priced_card
from metrics_core.tasks.binary.threshold import CHOOSE
from metrics_core.views.components.cards import Card, card_list
from metrics_core.views.components.refusals import refusal_html
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.page.calculator import Export
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_MOST_BUTTONS = 12


@derived
def choice(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    try:
        found = choosing.chosen(study)
    except Refusal as refusal:
        return fragment("threshold/problem", t, problem=refusal_html(refusal, t))
    if found is None:
        return ""
    outcomes = records.outcomes(study, found.signed_score)
    cards = {
        part: [_of_part(priced_card(study, result, t), part) for result in outcome.results]
        for part, outcome in outcomes.items()
    }
    notes = choosing.cautions(study, found)
    if "validation" in outcomes:
        notes += outcomes["validation"].notes
    others = found.equally_good[:_MOST_BUTTONS]
    return fragment(
        "threshold/choice",
        t,
        threshold=choosing.threshold_of(study, found.signed_score),
        grounds=choosing.grounds(study),
        is_split=choosing.is_split(study),
        others=[choosing.threshold_of(study, signed_score) for signed_score in others],
        more=len(found.equally_good) > len(others),
        sizes={part: count_text(one.rows.used) for part, one in outcomes.items() if one.rows},
        rows=list(zip(*cards.values(), strict=True)),
        unit=study[COST_UNIT],
        aimed_at=study[CHOOSE],
        working={part: card_list(listed, t) for part, listed in cards.items()},
        notes=notes,
        remedies={},
    )


@derived
def slider_status(study: Study, t: Translator) -> str:
    found = attempt(choosing.chosen, study) if from_scores(study) else None
    if found is None:
        return ""
    return fragment("threshold/slider", t, is_there=found.signed_score == signed_threshold(study))


@derived
def rule(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    found = records.rule(study)
    return fragment(
        "threshold/rule",
        t,
        condition=found["flag_if"] if found["threshold"] is not None else None,
        is_chosen=found["choice"] is not None,
        broken=broken(study, signed_threshold(study)),
    )


def thresholds_file(study: Study, t: Translator) -> Export:
    return Export("thresholds.csv", "text/csv", csv_text(records.all_thresholds(study)))


def rule_file(study: Study, t: Translator) -> Export:
    text = json.dumps(records.rule(study), ensure_ascii=False, allow_nan=False, indent=2)
    return Export("threshold-rule.json", "application/json", text + "\n")


def _of_part(card: Card, part: str) -> Card:
    """Under a key of its own, since a metric's plain key stands for the slider's threshold."""
    return card._replace(heading=card.heading._replace(key=f"{part}.{card.heading.key}"))
