"""The binary Metrics tab: one sentence, the ROC and PR curves, and the cards."""

from metrics_core.formula.numbers import count_text
from metrics_core.metrics.binary.confusion import FBETA, PREVALENCE
from metrics_core.study import Study
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.options import BETA
from metrics_core.tasks.binary.page import more_areas, overview
from metrics_core.tasks.binary.page.mode import counts, from_scores
from metrics_core.views.components import Card, Cards, Content, Remark, field
from metrics_core.views.page.layout import Tab
from metrics_core.views.page.metrics_view import card_regions
from metrics_core.views.translator import Translator


def answer(study: Study, t: Translator) -> Content:
    tp, fp, fn, tn = counts(study)
    sentence = t(
        "answer.binary" if from_scores(study) else "answer.decisions",
        tp=count_text(tp),
        fp=count_text(fp),
        positives=t("answer.positives", count=tp + fn, size=count_text(tp + fn)),
        negatives=t("answer.negatives", count=fp + tn, size=count_text(fp + tn)),
    )
    return Remark(sentence, "answer")


def threshold_cards(study: Study, t: Translator) -> Cards:
    cards = [
        Card(result, foot=[field(study, t, BETA)] if result.metric is FBETA else ())
        for result in counts(study).results(study[BETA])
    ]
    return Cards(cards, sum(counts(study)), bounded=True)


def prevalence_card(study: Study, t: Translator) -> Cards:
    matrix = counts(study)
    return Cards([Card(PREVALENCE.of(matrix.values()))], sum(matrix), bounded=True)


def area_cards(study: Study, t: Translator) -> Cards:
    areas = results.areas(study) if from_scores(study) else ()
    return Cards(list(map(Card, areas)), bounded=True)


TAB = Tab(
    {
        "answer": answer,
        "no-curves": overview.no_curves,
        "roc": overview.ROC,
        "pr": overview.PR,
        **card_regions(
            {
                "threshold-cards": threshold_cards,
                "prevalence-card": prevalence_card,
                "area-cards": area_cards,
                "more-area-cards": more_areas.cards,
            }
        ),
    },
    inputs={"partial-fields": more_areas.fields},
)
