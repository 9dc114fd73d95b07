"""The whole matrix and the whole per-class table as CSV, with nothing rounded."""

from collections.abc import Mapping, Sequence

from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.study import Study
from metrics_core.tasks.multiclass import results
from metrics_core.views.formats.csv import BYTE_ORDER_MARK, csv_text
from metrics_core.views.page.layout import Export
from metrics_core.views.translator import Translator


def matrix_csv(study: Study, t: Translator) -> Export:
    """In the form that is read back as a matrix."""
    matrix = results.matrix(study)
    columns = dict(zip(matrix.names, matrix.transposed().rows(), strict=True))
    return _csv("confusion-matrix", {"": matrix.names, **columns})


def classes_csv(study: Study, t: Translator) -> Export:
    """An undefined value is an empty cell."""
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
