"""The binary Metrics tab: the cards that a newcomer meets first."""

from metrics_core.metrics.binary.confusion import FBETA, PREVALENCE
from metrics_core.study import Study
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.options import BETA
from metrics_core.tasks.binary.page.mode import counts, from_scores
from metrics_core.views.components import Card, Cards, Content, field
from metrics_core.views.page.layout import Tab
from metrics_core.views.translator import Translator


def threshold_cards(study: Study, t: Translator) -> Content:
    cards = [
        Card(result, foot=[field(study, t, BETA)] if result.metric is FBETA else ())
        for result in counts(study).results(study[BETA])
    ]
    return Cards(cards, sum(counts(study)), bounded=True)


def prevalence_card(study: Study, t: Translator) -> Content:
    matrix = counts(study)
    return Cards([Card(PREVALENCE.of(matrix.values()))], sum(matrix), bounded=True)


def area_cards(study: Study, t: Translator) -> Content:
    areas = results.areas(study) if from_scores(study) else ()
    return Cards(list(map(Card, areas)), bounded=True)


TAB = Tab(
    {
        "threshold-cards": threshold_cards,
        "prevalence-card": prevalence_card,
        "area-cards": area_cards,
    }
)
