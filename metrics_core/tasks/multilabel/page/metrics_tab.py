"""The multilabel Metrics tab: whole rows, each label, and the four averages."""

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text
from metrics_core.metrics.binary.curves import Point, drawn_points
from metrics_core.metrics.multiclass.matrix import rounded
from metrics_core.study import Study, derived
from metrics_core.tasks.multilabel import results
from metrics_core.tasks.multilabel.page.label_table import FOCUS_LABEL, chosen_label, label_section
from metrics_core.tasks.multilabel.sample import has_scores, rows, scored
from metrics_core.views.components import Card, Cards, Field, Figure, Remark, curves
from metrics_core.views.components.content import Box, Caption, Content, fragment, note_list
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.page.layout import Tab
from metrics_core.views.page.metrics_view import card_regions, in_chosen_view
from metrics_core.views.translator import Translator


def answer(study: Study, t: Translator) -> Content:
    counts = results.counts(study)
    sizes = {"right": counts.exact_rows, "all": counts.size, "true": counts.pooled.support}
    sizes |= {"found": counts.pooled.tp, "extra": counts.pooled.fp}
    texts = {name: count_text(rounded(size)) for name, size in sizes.items()}
    return Remark(t("answer.multilabel", **texts), "answer")


def one_label(study: Study, t: Translator) -> Content:
    """The chosen label as a binary problem: its matrix, its curves and its cards."""
    if (name := chosen_label(study)) is None:
        return ""
    counts, title = (
        results.by_label(study)[name].confusion(),
        t("multilabel.heading.one_label", name=name),
    )
    in_rows = results.by_label(study, in_rows=True)[name].confusion()
    cards = Cards(list(map(Card, results.per_label(study)[name])), sum(counts))
    # The page keeps a name that is gone, and must find an entry under it.
    value = study[FOCUS_LABEL] or name
    options = [(value if one == name else one, one) for one in results.label_names(study)]
    menu = Field(FOCUS_LABEL.name, t("setting.focus_label.label"), "menu", value, options)
    raw = in_rows if rows(study).has_weight_column else None
    return fragment(
        "multilabel/one_label",
        name=name,
        caption=Caption(title, controls=Box("controls", menu)),
        matrix=matrix_table(counts, t, raw, rows_of=("label", name)),
        figures=_figures(study, t, name),
        cards=in_chosen_view(study, title, cards),
    )


@derived
def _curve(study: Study, name: str) -> list[Point]:
    return drawn_points(results.sweep(study, name))


def _figures(study: Study, t: Translator, name: str) -> list[Figure]:
    if not has_scores(study) or name not in scored(study).labels:
        return []
    curve, (auc, ap) = _curve(study, name), results.areas(study)[name]
    counts, roc = results.by_label(study)[name].confusion(), curves.roc_chart(curve, t)
    marked = [
        (curves.roc_figure(roc, curve, auc, t), roc.marker(curves.roc_point(counts))),
        (curves.pr_figure(curve, ap, t), curves.pr_chart(t).marker(curves.pr_point(counts))),
    ]
    subject = t("multilabel.heading.one_label", name=name)
    return [figure._replace(overlay=marker, subject=subject) for figure, marker in marked]


def overall_cards(study: Study, t: Translator) -> Cards:
    """Micro F1 is the main metric, so it stands here and not among the other averages."""
    return _unlit([*results.overall(study), results.micro_f1(study)])


def average_cards(study: Study, t: Translator) -> Cards:
    return _unlit([one for one in results.averages(study) if one is not results.micro_f1(study)])


def score_cards(study: Study, t: Translator) -> Cards:
    return _unlit(results.of_scores(study))


def score_notes(study: Study, t: Translator) -> Content:
    if not has_scores(study):
        return Remark(t("multilabel.no_scores"), "inapplicable")
    return note_list(results.score_notes(study))


def _unlit(shown: list[Result]) -> Cards:
    # Counts that were added over the labels are not the chosen label's cells, so they light none.
    return Cards([Card(result, lights=False) for result in shown], bounded=True)


TAB = Tab(
    regions={
        "answer": answer,
        "label-table": label_section,
        "one-label": one_label,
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
