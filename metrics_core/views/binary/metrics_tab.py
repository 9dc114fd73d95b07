"""The cards that a newcomer meets first."""

from markupsafe import Markup

from metrics_core.evaluation.binary import results
from metrics_core.evaluation.binary.counts import BETA
from metrics_core.evaluation.study import Study, derived
from metrics_core.metrics.confusion import FBETA, PREVALENCE
from metrics_core.views.binary.mode import counts, from_scores
from metrics_core.views.calculator import Regions
from metrics_core.views.card_intervals import with_intervals
from metrics_core.views.cards import card, card_list
from metrics_core.views.fields import field
from metrics_core.views.templating import fragment
from metrics_core.views.words import Words


@derived
def threshold_cards(study: Study, t: Words) -> str:
    matrix = counts(study)
    cards = [
        card(result, t, extra=_beta_field(study, t) if result.metric is FBETA else None)
        for result in matrix.results(study[BETA])
    ]
    return card_list(with_intervals(study, "binary", cards, t), t, magnitude=sum(matrix))


@derived
def prevalence_card(study: Study, t: Words) -> str:
    matrix = counts(study)
    cards = [card(PREVALENCE.of(matrix.values()), t)]
    return card_list(with_intervals(study, "binary", cards, t), t, magnitude=sum(matrix))


@derived
def area_cards(study: Study, t: Words) -> str:
    areas = results.areas(study) if from_scores(study) else ()
    return card_list(with_intervals(study, "binary", [card(result, t) for result in areas], t), t)


@derived
def _beta_field(study: Study, t: Words) -> Markup:
    return fragment("fields", t, controls=[field(study, t, BETA)])


REGIONS: Regions = {
    "threshold-cards": threshold_cards,
    "prevalence-card": prevalence_card,
    "area-cards": area_cards,
}
