"""The cards that a newcomer meets first."""

from markupsafe import Markup

from metrics_core.metrics.binary.confusion import FBETA, PREVALENCE
from metrics_core.study import Study, derived
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.counts import BETA
from metrics_core.tasks.binary.page.mode import counts, from_scores
from metrics_core.views.card_intervals import with_intervals
from metrics_core.views.components.cards import card, card_list
from metrics_core.views.components.fields import field
from metrics_core.views.page.calculator import Regions
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


@derived
def threshold_cards(study: Study, t: Translator) -> str:
    matrix = counts(study)
    cards = [
        card(result, t, extra=_beta_field(study, t) if result.metric is FBETA else None)
        for result in matrix.results(study[BETA])
    ]
    return card_list(with_intervals(study, "binary", cards, t), t, magnitude=sum(matrix))


@derived
def prevalence_card(study: Study, t: Translator) -> str:
    matrix = counts(study)
    cards = [card(PREVALENCE.of(matrix.values()), t)]
    return card_list(with_intervals(study, "binary", cards, t), t, magnitude=sum(matrix))


@derived
def area_cards(study: Study, t: Translator) -> str:
    areas = results.areas(study) if from_scores(study) else ()
    return card_list(with_intervals(study, "binary", [card(result, t) for result in areas], t), t)


@derived
def _beta_field(study: Study, t: Translator) -> Markup:
    return fragment("fields", t, controls=[field(study, t, BETA)])


REGIONS: Regions = {
    "threshold-cards": threshold_cards,
    "prevalence-card": prevalence_card,
    "area-cards": area_cards,
}
