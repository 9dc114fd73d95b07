"""The overall cards, each class, the averages, and what needs probabilities."""

import math

from metrics_core.study import Study
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.page import exports
from metrics_core.tasks.multiclass.page.class_table import class_section
from metrics_core.tasks.multiclass.page.one_class import one_class
from metrics_core.views.components import Box, Card, Cards, Content, field, note_list
from metrics_core.views.page.layout import Tab
from metrics_core.views.translator import Translator


def overall_cards(study: Study, t: Translator) -> Content:
    rows = results.matrix(study).pooled.support
    # Sums of weights print six decimals, which take as much room as millions do.
    magnitude = rows if isinstance(rows, int) else math.inf
    cards = [Card(result) for result in results.overall(study)]
    return Cards(cards, magnitude, bounded=True)


def average_cards(study: Study, t: Translator) -> Content:
    return _cards_under_notes(study, results.averages(study), t)


def probability_cards(study: Study, t: Translator) -> Content:
    noted = results.of_probabilities(study)
    return _cards_under_notes(study, noted, t) if noted.results else ""


def floor_field(study: Study, t: Translator) -> Content:
    return [field(study, t, LOG_FLOOR)]


def _cards_under_notes(study: Study, noted: results.Noted, t: Translator) -> Content:
    # A micro average's pooled counts are not the chosen class's cells, so they light none.
    cards = [Card(result, lights=False) for result in noted.results]
    bounded = Cards(cards, bounded=True)
    return [Box("notes", note_list(noted.notes)), Box("cards", bounded)]


TAB = Tab(
    regions={
        "overall-cards": overall_cards,
        "class-table": class_section,
        "one-class": one_class,
        "average-cards": average_cards,
        "probability-cards": probability_cards,
    },
    inputs={"floor": floor_field},
    exports={"matrix": exports.matrix_csv, "classes": exports.classes_csv},
)
