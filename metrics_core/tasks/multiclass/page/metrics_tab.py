"""The multiclass Metrics tab: overall, per-class and averaged results, and their CSV files."""

import math
from collections.abc import Mapping, Sequence

from metrics_core.formula.numbers import count_text
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.study import Study, attempt
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.tasks.multiclass import inputs, results
from metrics_core.tasks.multiclass.order import ORDER
from metrics_core.tasks.multiclass.page import overview
from metrics_core.tasks.multiclass.page.classes import CLASSES
from metrics_core.tasks.one_vs_rest.page import pooled_cards
from metrics_core.views.components import Card, Cards, Remark, field
from metrics_core.views.components.content import Content, note_list
from metrics_core.views.formats.csv import BYTE_ORDER_MARK, csv_text
from metrics_core.views.page.layout import Export, Tab
from metrics_core.views.page.metrics_view import card_regions
from metrics_core.views.translator import Translator


def answer(study: Study, t: Translator) -> Content:
    matrix = results.matrix(study)
    right, everything = matrix.pooled.confusion().tp, matrix.pooled.support
    sentences = [t("answer.multiclass", right=count_text(right), all=count_text(float(everything)))]
    for cell in matrix.most_confused(1):
        truth, predicted = (shorten(matrix.names[index]) for index in cell)
        sentences.append(t("answer.confused", truth=truth, predicted=predicted))
    return Remark(t.paragraph(sentences), "answer")


def matrix_csv(study: Study, t: Translator) -> Export:
    """The unrounded matrix, in the form that is read back as a matrix."""
    matrix = results.matrix(study)
    columns = dict(zip(matrix.names, matrix.transposed().rows(), strict=True))
    return _csv("confusion-matrix", {"": matrix.names, **columns})


def classes_csv(study: Study, t: Translator) -> Export:
    """The unrounded per-class table. An undefined value is an empty cell."""
    matrix, raw = results.matrix(study), results.raw_matrix(study)
    columns: dict[str, Sequence[object]] = {"class": matrix.names}
    for of_metric in zip(*(own.results for own in results.classes(study).values()), strict=True):
        columns[of_metric[0].metric.key] = [result.number for result in of_metric]
    for prefix, source in (("", matrix), ("raw_", raw)):
        if source is not None:
            counts = zip(*(one.confusion() for one in source.classes), strict=True)
            columns |= zip((prefix + cell for cell in Confusion._fields), counts, strict=True)
    return _csv("classes", columns)


def _csv(name: str, columns: Mapping[str, Sequence[object]]) -> Export:
    return Export(f"{name}.csv", "text/csv", BYTE_ORDER_MARK + csv_text(columns))


def overall_cards(study: Study, t: Translator) -> Cards:
    rows = results.matrix(study).pooled.support
    # Sums of weights print six decimals, which take as much room as millions do.
    magnitude = rows if isinstance(rows, int) else math.inf
    cards = [Card(result) for result in results.overall(study)]
    return Cards(cards, magnitude, bounded=True)


def order_cards(study: Study, t: Translator) -> Cards:
    return pooled_cards(results.of_order(study))


def order_field(study: Study, t: Translator) -> Content:
    """The field for the order of the classes. With only two, their order changes nothing."""
    matrix = attempt(inputs.model_matrix, study)
    if not study[ORDER] and (matrix is None or len(matrix.names) < 3):
        return ""
    by_value = None if study[ORDER] else attempt(results.places, study)
    control = field(study, t, ORDER)
    if by_value:
        control = control._replace(placeholder=", ".join(listed(list(by_value))))
    hint = t(f"multiclass.order.{'by_value' if by_value else 'hint'}")
    return [control, Remark(hint, "hint")]


def average_cards(study: Study, t: Translator) -> Cards:
    return pooled_cards(results.averages(study).results)


def probability_cards(study: Study, t: Translator) -> Cards:
    return pooled_cards(results.of_probabilities(study).results)


def probability_notes(study: Study, t: Translator) -> Content:
    noted = results.of_probabilities(study)
    if not noted.results:
        return Remark(t("multiclass.no_probabilities"), "inapplicable")
    return note_list(noted.notes)


def floor_field(study: Study, t: Translator) -> Content:
    has_use = study.raw(LOG_FLOOR) or attempt(results.probabilities, study)
    return [field(study, t, LOG_FLOOR)] if has_use else ""


TAB = Tab(
    regions={
        "answer": answer,
        "heat-map": overview.matrix_section,
        "confused": overview.confused,
        "class-table": CLASSES.table_section,
        "one-class": CLASSES.chosen_section,
        "average-notes": lambda study, t: note_list(results.averages(study).notes),
        "probability-notes": probability_notes,
        **card_regions(
            {
                "overall-cards": overall_cards,
                "order-cards": order_cards,
                "average-cards": average_cards,
                "probability-cards": probability_cards,
            }
        ),
    },
    inputs={"order": order_field, "floor": floor_field},
    exports={"matrix": matrix_csv, "classes": classes_csv},
)
