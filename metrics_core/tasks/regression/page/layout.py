"""The regions and tabs of the regression page."""

from metrics_core.study import Study, attempt
from metrics_core.study.columns import LABEL, PREDICTED
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.columns import column_roles, roles
from metrics_core.tasks.regression.page import metrics_tab
from metrics_core.tasks.regression.page.stage import STAGE
from metrics_core.tasks.regression.results import cautions
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components import Content, note_list
from metrics_core.views.components.fields import column_menu
from metrics_core.views.page.layout import LessonChart, Page
from metrics_core.views.page.reading import ColumnSetup, Reading
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    assigned, used = attempt(roles, study), attempt(sample, study)
    label, predicted = (assigned.label, assigned.predicted[0]) if assigned else (None, None)
    return Reading(
        [column_menu(study, t, LABEL, label), column_menu(study, t, PREDICTED, predicted)],
        used.rows.tally if used else None,
        column_roles,
    )


def _notes(study: Study, t: Translator) -> Content:
    return note_list([*results.notes(study), *cautions(study)])


PAGE = Page(
    column_setup=lambda: ColumnSetup(sample),
    reading=table_reading,
    regions={"notes": _notes},
    tabs={"metrics": lambda: metrics_tab.TAB},
    stage=STAGE,
    lesson_of=lambda _: "mae-rmse-mape",
    lesson_charts={name: LessonChart(name, legend="legend") for name in metrics_tab.FIGURES},
)
