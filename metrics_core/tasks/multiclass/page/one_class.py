"""The chosen class against the rest: its 2×2 matrix, its curves and its cards."""

from markupsafe import Markup

from metrics_core.metrics.binary.confusion import FPR, SPECIFICITY, Confusion
from metrics_core.metrics.binary.curves import drawn_points
from metrics_core.metrics.multiclass.definitions import PER_CLASS
from metrics_core.study import Study, derived
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.page.focus import chosen_class, class_menu
from metrics_core.views.components import curves
from metrics_core.views.components.cards import card, card_list
from metrics_core.views.components.matrix import matrix_html
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


@derived
def one_class(study: Study, t: Translator) -> str:
    name, matrix, raw = chosen_class(study), results.matrix(study), results.raw_matrix(study)
    index, found = matrix.names.index(name), results.per_class(study)[name]
    counts = matrix.classes[index]
    *shares, support = found[: len(PER_CLASS)]
    shown = [*shares, SPECIFICITY.of(counts.values()), FPR.of(counts.values()), support]
    confusion = counts.confusion()
    return fragment(
        "multiclass/one_class",
        t,
        name=name,
        menu=class_menu(study, t),
        matrix=matrix_html(confusion, t, raw.classes[index].confusion() if raw else None),
        figures=_figures(study, t, name, confusion),
        cards=card_list([card(result, t) for result in shown], t, magnitude=sum(confusion)),
        areas=card_list([card(result, t) for result in found[len(PER_CLASS) :]], t),
    )


def _figures(study: Study, t: Translator, name: str, counts: Confusion) -> list[Markup]:
    given = results.given_probabilities(study)
    if given is None or name not in given.forecast.names:
        return []
    rows, forecast = given
    curve = drawn_points(forecast.sweep(forecast.names.index(name), rows.weights))
    auc, ap = results.per_class(study)[name][len(PER_CLASS) :]
    roc, pr = curves.roc_chart(curve, t), curves.pr_chart(t)
    return [
        curves.figure(t, "roc", auc, curves.roc_svg(roc, curve, auc, t))
        + curves.roc_marker(roc, counts),
        curves.figure(t, "pr", ap, curves.pr_svg(pr, curve, ap, t)) + curves.pr_marker(pr, counts),
    ]
