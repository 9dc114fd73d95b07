"""The regression page's menus for the table, and its three fields."""

from metrics_core.study import Study, attempt
from metrics_core.study.columns import LABEL, PREDICTED
from metrics_core.study.rows import COUNT, ID, WEIGHT
from metrics_core.study.split import SPLIT
from metrics_core.tasks.regression.columns import roles
from metrics_core.tasks.regression.results import MEASURE, SCALE, TOLERANCE
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components import Content, field
from metrics_core.views.components.fields import column_menu
from metrics_core.views.page.read_as import Reading, optional_columns
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    found, used = attempt(roles, study), attempt(sample, study)
    label, predicted = (found.label, found.predicted[0]) if found else (None, None)
    return Reading(
        [column_menu(study, t, LABEL, label), column_menu(study, t, PREDICTED, predicted)],
        optional_columns(study, t, ID, WEIGHT, COUNT, SPLIT),
        {label: LABEL.name, predicted: PREDICTED.name} if label and predicted else {},
        used.rows.tally if used else None,
    )


def error_fields(study: Study, t: Translator) -> Content:
    return [field(study, t, setting) for setting in (MEASURE, TOLERANCE, SCALE)]
