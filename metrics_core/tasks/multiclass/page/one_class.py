"""The chosen class against the rest: its 2×2 matrix, its curves and its cards."""

from metrics_core.metrics.binary.confusion import FPR, SPECIFICITY, Confusion
from metrics_core.metrics.binary.curves import drawn_points
from metrics_core.metrics.multiclass.definitions import PER_CLASS
from metrics_core.study import Study
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.page.menus import chosen_class, class_menu
from metrics_core.views.components import (
    Box,
    Caption,
    Card,
    Cards,
    Content,
    Figure,
    curves,
    fragment,
)
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.translator import Translator


def one_class(study: Study, t: Translator) -> Content:
    name, matrix, raw = chosen_class(study), results.matrix(study), results.raw_matrix(study)
    index, own = matrix.names.index(name), results.per_class(study)[name]
    counts = matrix.classes[index]
    *shares, support = own[: len(PER_CLASS)]
    shown = [*shares, SPECIFICITY.of(counts.values()), FPR.of(counts.values()), support]
    confusion = counts.confusion()
    return fragment(
        "multiclass/one_class",
        name=name,
        caption=Caption(
            t("multiclass.heading.one_class", name=name),
            controls=Box("controls", class_menu(study, t)),
        ),
        matrix=matrix_table(confusion, t, raw.classes[index].confusion() if raw else None),
        figures=_figures(study, t, name, confusion),
        cards=Cards(list(map(Card, shown)), sum(confusion)),
        areas=Box("cards class-areas", Cards(list(map(Card, own[len(PER_CLASS) :])))),
    )


def _figures(study: Study, t: Translator, name: str, counts: Confusion) -> list[Figure]:
    given = results.probabilities(study)
    if given is None or name not in given.forecast.names:
        return []
    rows, forecast = given
    curve = drawn_points(forecast.sweep(forecast.names.index(name), rows.weights))
    auc, ap = results.per_class(study)[name][len(PER_CLASS) :]
    roc, subject = curves.roc_chart(curve, t), t("multiclass.heading.one_class", name=name)
    marked = [
        (curves.roc_figure(roc, curve, auc, t), roc.marker(curves.roc_point(counts))),
        (curves.pr_figure(curve, ap, t), curves.pr_chart(t).marker(curves.pr_point(counts))),
    ]
    return [figure._replace(overlay=marker, subject=subject) for figure, marker in marked]
