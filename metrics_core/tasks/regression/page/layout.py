"""The regions and tabs of the regression page."""

from metrics_core.study import Study
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.page import distribution, inputs, scatter
from metrics_core.tasks.regression.page.scatter import shared_legend
from metrics_core.tasks.regression.results import cautions
from metrics_core.views.components import Content, Legend, note_list
from metrics_core.views.page.layout import Layered, LessonChart, Page, Tab
from metrics_core.views.translator import Translator


def _metrics_tab() -> Tab:
    from metrics_core.tasks.regression.page.metrics_tab import TAB

    return TAB


def _notes(study: Study, t: Translator) -> Content:
    return note_list([*results.notes(study), *cautions(study)])


_FIGURES = {
    "fit": Layered(scatter.fit, scatter.fit_band, shared_legend),
    "residuals": Layered(scatter.residuals, scatter.residuals_band, shared_legend),
    "distribution": Layered(
        distribution.distribution, distribution.distribution_band, shared_legend
    ),
}
PAGE = Page(
    reading=inputs.table_reading,
    inputs={"error-fields": inputs.error_fields},
    regions={
        "notes": _notes,
        **_FIGURES,
        "legend": lambda study, t: Legend(shared_legend(study, t)),
    },
    tabs={"metrics": _metrics_tab},
    lesson_charts={name: LessonChart(name, legend="legend") for name in _FIGURES},
)
