"""The regions and tabs of the regression page."""

from metrics_core.study import Study, attempt
from metrics_core.study.columns import LABEL, PREDICTED
from metrics_core.study.rows import COUNT, ID, WEIGHT
from metrics_core.study.split import SPLIT
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.columns import roles
from metrics_core.tasks.regression.page import figures, metrics_tab
from metrics_core.tasks.regression.page.figures import shared_legend
from metrics_core.tasks.regression.results import MEASURE, SCALE, TOLERANCE, cautions
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components import Content, Legend, field, note_list
from metrics_core.views.components.fields import column_menu
from metrics_core.views.page.layout import Layered, LessonChart, Page
from metrics_core.views.page.read_as import Reading, optional_columns
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    assigned, used = attempt(roles, study), attempt(sample, study)
    label, predicted = (assigned.label, assigned.predicted[0]) if assigned else (None, None)
    return Reading(
        [column_menu(study, t, LABEL, label), column_menu(study, t, PREDICTED, predicted)],
        optional_columns(study, t, ID, WEIGHT, COUNT, SPLIT),
        {label: LABEL.name, predicted: PREDICTED.name},
        used.rows.tally if used else None,
    )


def error_fields(study: Study, t: Translator) -> Content:
    return [field(study, t, setting) for setting in (MEASURE, TOLERANCE, SCALE)]


def _notes(study: Study, t: Translator) -> Content:
    return note_list([*results.notes(study), *cautions(study)])


_FIGURES = {
    "fit": Layered(figures.fit, figures.fit_band, shared_legend),
    "residuals": Layered(figures.residuals, figures.residuals_band, shared_legend),
    "distribution": Layered(figures.distribution, figures.distribution_band, shared_legend),
}
PAGE = Page(
    reading=table_reading,
    inputs={"error-fields": error_fields},
    regions={
        "notes": _notes,
        **_FIGURES,
        "legend": lambda study, t: Legend(shared_legend(study, t)),
    },
    tabs={"metrics": lambda: metrics_tab.TAB},
    lesson_charts={name: LessonChart(name, legend="legend") for name in _FIGURES},
)
