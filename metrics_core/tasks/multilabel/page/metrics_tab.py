"""The multilabel Metrics tab: whole rows, each label, and the four averages."""

from metrics_core.formula.numbers import count_text
from metrics_core.metrics.multiclass.matrix import rounded
from metrics_core.study import Study
from metrics_core.tasks.multilabel import results
from metrics_core.tasks.multilabel.page.labels import LABELS
from metrics_core.tasks.multilabel.sample import has_scores
from metrics_core.tasks.one_vs_rest.page import pooled_cards
from metrics_core.views.components import Cards, Remark
from metrics_core.views.components.content import Content, note_list
from metrics_core.views.page.layout import Tab
from metrics_core.views.page.metrics_view import card_regions
from metrics_core.views.translator import Translator


def answer(study: Study, t: Translator) -> Content:
    counts = results.counts(study)
    sizes = {"right": counts.exact_rows, "all": counts.size, "true": counts.pooled.support}
    sizes |= {"found": counts.pooled.tp, "extra": counts.pooled.fp}
    texts = {name: count_text(rounded(size)) for name, size in sizes.items()}
    return Remark(t("answer.multilabel", **texts), "answer")


def overall_cards(study: Study, t: Translator) -> Cards:
    """Micro F1 is the main metric, so it stands here and not among the other averages."""
    return pooled_cards([*results.overall(study), results.micro_f1(study)])


def average_cards(study: Study, t: Translator) -> Cards:
    return pooled_cards(
        [one for one in results.averages(study) if one is not results.micro_f1(study)]
    )


def score_cards(study: Study, t: Translator) -> Cards:
    return pooled_cards(results.of_scores(study))


def score_notes(study: Study, t: Translator) -> Content:
    if not has_scores(study):
        return Remark(t("multilabel.no_scores"), "inapplicable")
    return note_list(results.score_notes(study))


TAB = Tab(
    regions={
        "answer": answer,
        "label-table": LABELS.table_section,
        "one-label": LABELS.chosen_section,
        "average-notes": lambda study, t: note_list(results.average_notes(study)),
        "score-notes": score_notes,
        **card_regions(
            {
                "overall-cards": overall_cards,
                "average-cards": average_cards,
                "score-cards": score_cards,
            }
        ),
    }
)
