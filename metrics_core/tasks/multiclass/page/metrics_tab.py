"""The multiclass Metrics tab: overall, per-class and averaged results, and their CSV files."""

import math
from collections.abc import Mapping, Sequence

from metrics_core.metrics.binary.confusion import FPR, SPECIFICITY, Confusion
from metrics_core.metrics.binary.curves import drawn_points
from metrics_core.metrics.multiclass.definitions import PER_CLASS
from metrics_core.study import Study
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.page.class_table import class_section
from metrics_core.tasks.multiclass.page.menus import chosen_class, class_menu
from metrics_core.views.components import Card, Cards, Figure, curves, field
from metrics_core.views.components.content import Box, Caption, Content, fragment, note_list
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.formats.csv import BYTE_ORDER_MARK, csv_text
from metrics_core.views.page.layout import Export, Tab
from metrics_core.views.translator import Translator


def one_class(study: Study, t: Translator) -> Content:
    """The chosen class against the rest: its 2×2 matrix, its curves and its cards."""
    name, matrix, raw = chosen_class(study), results.matrix(study), results.raw_matrix(study)
    index, own = matrix.names.index(name), results.per_class(study)[name]
    counts = matrix.classes[index]
    *shares, support = own[: len(PER_CLASS)]
    shown = [*shares, SPECIFICITY.of(counts.values()), FPR.of(counts.values()), support]
    confusion, menu = counts.confusion(), Box("controls", class_menu(study, t))
    return fragment(
        "multiclass/one_class",
        name=name,
        caption=Caption(t("multiclass.heading.one_class", name=name), controls=menu),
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


def matrix_csv(study: Study, t: Translator) -> Export:
    """The unrounded matrix, in the form that is read back as a matrix."""
    matrix = results.matrix(study)
    columns = dict(zip(matrix.names, matrix.transposed().rows(), strict=True))
    return _csv("confusion-matrix", {"": matrix.names, **columns})


def classes_csv(study: Study, t: Translator) -> Export:
    """The unrounded per-class table. An undefined value is an empty cell."""
    matrix, raw = results.matrix(study), results.raw_matrix(study)
    columns: dict[str, Sequence[object]] = {"class": matrix.names}
    for of_metric in zip(*results.per_class(study).values(), strict=True):
        columns[of_metric[0].metric.key] = [result.number for result in of_metric]
    for prefix, source in (("", matrix), ("raw_", raw)):
        if source is not None:
            counts = zip(*(one.confusion() for one in source.classes), strict=True)
            columns |= zip((prefix + cell for cell in Confusion._fields), counts, strict=True)
    return _csv("classes", columns)


def _csv(name: str, columns: Mapping[str, Sequence[object]]) -> Export:
    return Export(f"{name}.csv", "text/csv", BYTE_ORDER_MARK + csv_text(columns))


def overall_cards(study: Study, t: Translator) -> Content:
    rows = results.matrix(study).pooled.support
    # Sums of weights print six decimals, which take as much room as millions do.
    magnitude = rows if isinstance(rows, int) else math.inf
    cards = [Card(result) for result in results.overall(study)]
    return Cards(cards, magnitude, bounded=True)


def average_cards(study: Study, t: Translator) -> Content:
    return _cards_under_notes(study, results.averages(study), t)


def probability_cards(study: Study, t: Translator) -> Content:
    noted = results.of_probabilities(study)
    return _cards_under_notes(study, noted, t) if noted.results else ""


def floor_field(study: Study, t: Translator) -> Content:
    return [field(study, t, LOG_FLOOR)]


def _cards_under_notes(study: Study, noted: results.Noted, t: Translator) -> Content:
    # A micro average's pooled counts are not the chosen class's cells, so they light none.
    cards = [Card(result, lights=False) for result in noted.results]
    bounded = Cards(cards, bounded=True)
    return [Box("notes", note_list(noted.notes)), Box("cards", bounded)]


TAB = Tab(
    regions={
        "overall-cards": overall_cards,
        "class-table": class_section,
        "one-class": one_class,
        "average-cards": average_cards,
        "probability-cards": probability_cards,
    },
    inputs={"floor": floor_field},
    exports={"matrix": matrix_csv, "classes": classes_csv},
)
