"""Puts each metric's interval on its card, if the user has asked for that."""

from metrics_core.evaluation.evidence.options import INTERVALS
from metrics_core.evaluation.study import Study
from metrics_core.views.cards import Card
from metrics_core.views.words import Words


def with_intervals(study: Study, calculator: str, cards: list[Card], t: Words) -> list[Card]:
    if not study[INTERVALS] or not cards:
        return cards
    # Imported only now, so that it costs nothing while it is off.
    from metrics_core.views.evidence.on_cards import bounded

    return bounded(study, calculator, cards, t)
