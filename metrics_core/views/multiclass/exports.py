"""The whole matrix and the whole per-class table as CSV, with nothing rounded."""

import csv
import io
from collections.abc import Iterable

from metrics_core.evaluation.multiclass import results
from metrics_core.evaluation.study import Study
from metrics_core.formula import Undefined
from metrics_core.metrics.confusion import Confusion
from metrics_core.views.calculator import Export
from metrics_core.views.words import Words


def matrix_csv(study: Study, t: Words) -> Export:
    """In the form that is read back as a matrix."""
    matrix = results.matrix(study)
    names = list(map(_inert, matrix.names))
    rows = ([name, *row] for name, row in zip(names, matrix.rows(), strict=True))
    return _csv("confusion-matrix", ["", *names], rows)


def classes_csv(study: Study, t: Words) -> Export:
    """An undefined value is an empty cell."""
    matrix, raw, found = results.matrix(study), results.raw_matrix(study), results.per_class(study)
    header = ["class", *(result.metric.key for result in found[matrix.names[0]])]
    header += [*Confusion._fields, *(f"raw_{cell}" for cell in Confusion._fields if raw)]
    rows = (
        [
            _inert(name),
            *("" if isinstance(r.value, Undefined) else r.value for r in found[name]),
            *matrix.classes[index].confusion(),
            *(raw.classes[index] if raw else ()),
        ]
        for index, name in enumerate(matrix.names)
    )
    return _csv("classes", header, rows)


def _inert(name: str) -> str:
    """A spreadsheet must not take a class's name for a formula. The class -1 is only a number."""
    return f"'{name}" if name[0] in "=+-@" and not name.removeprefix("-").isdecimal() else name


def _csv(name: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> Export:
    # Without the byte order mark, Excel garbles Chinese class names.
    text = io.StringIO("\ufeff")
    text.seek(1)
    csv.writer(text).writerows([header, *rows])
    return Export(f"{name}.csv", "text/csv", text.getvalue())
