"""Puts each metric's interval on its card, if the user has asked for that."""

from metrics_core.inference.options import INTERVALS
from metrics_core.study import Study
from metrics_core.views.components.cards import Card
from metrics_core.views.translator import Translator


def with_intervals(study: Study, calculator: str, cards: list[Card], t: Translator) -> list[Card]:
    if not study[INTERVALS] or not cards:
        return cards
    # Imported only now, so that it costs nothing while it is off.
    from metrics_core.views.evidence.on_cards import bounded

    return bounded(study, calculator, cards, t)
