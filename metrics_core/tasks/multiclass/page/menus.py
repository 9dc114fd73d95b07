"""The multiclass page's menus for the table's columns."""

from metrics_core.study import Study, attempt
from metrics_core.study.columns import LABEL, PREDICTED
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.inputs import column_roles, source
from metrics_core.tasks.multiclass.matrix_table import MATRIX, MATRIX_ROWS
from metrics_core.tasks.multiclass.sample import roles
from metrics_core.views.components import field
from metrics_core.views.components.fields import column_menu
from metrics_core.views.page.reading import Reading
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    rows = attempt(results.tally, study)
    if study[MATRIX] or attempt(source, study) == "matrix":
        return Reading([field(study, t, MATRIX_ROWS)], rows, column_roles)
    assigned = attempt(roles, study)
    predicted = next(iter(assigned.predicted), None) if assigned else None
    blank = "multiclass.likeliest" if assigned and not predicted else "field.automatic"
    menus = [
        column_menu(study, t, LABEL, assigned.label if assigned else None),
        column_menu(study, t, PREDICTED, predicted, blank=blank),
    ]
    return Reading(menus, rows, column_roles)
