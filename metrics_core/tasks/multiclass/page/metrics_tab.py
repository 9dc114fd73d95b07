"""The overall cards, each class, the averages, and what needs probabilities."""

import math

from metrics_core.study import Study, derived
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.page import exports
from metrics_core.tasks.multiclass.page.class_table import class_table
from metrics_core.tasks.multiclass.page.one_class import one_class
from metrics_core.views.card_intervals import with_intervals
from metrics_core.views.components.cards import card, card_list
from metrics_core.views.components.fields import field
from metrics_core.views.page.calculator import Regions
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


@derived
def overall_cards(study: Study, t: Translator) -> str:
    rows = results.matrix(study).pooled.support
    # Sums of weights print six decimals, which take as much room as millions do.
    magnitude = rows if isinstance(rows, int) else math.inf
    cards = [card(result, t) for result in results.overall(study)]
    return card_list(with_intervals(study, "multiclass", cards, t), t, magnitude=magnitude)


@derived
def average_cards(study: Study, t: Translator) -> str:
    return _cards_under_notes(study, results.averages(study), t)


@derived
def probability_cards(study: Study, t: Translator) -> str:
    found = results.of_probabilities(study)
    return _cards_under_notes(study, found, t) if found.results else ""


@derived
def floor_field(study: Study, t: Translator) -> str:
    return fragment("fields", t, controls=[field(study, t, LOG_FLOOR)])


def _cards_under_notes(study: Study, found: results.Noted, t: Translator) -> str:
    cards = with_intervals(study, "multiclass", [card(result, t) for result in found.results], t)
    # A micro average's pooled counts are not the chosen class's cells, so they light none.
    unlit = card_list([one._replace(heading=one.heading._replace(cells="")) for one in cards], t)
    return fragment("multiclass/noted_cards", t, notes=found.notes, remedies={}, cards=unlit)


REGIONS: Regions = {
    "overall-cards": overall_cards,
    "class-table": class_table,
    "one-class": one_class,
    "average-cards": average_cards,
    "probability-cards": probability_cards,
}
INPUTS: Regions = {"floor": floor_field}
EXPORTS = {"matrix": exports.matrix_csv, "classes": exports.classes_csv}
