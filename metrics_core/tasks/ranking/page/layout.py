"""The regions and tabs of the ranking page."""

from metrics_core.study import Study, attempt
from metrics_core.study.columns import LABEL, SCORE
from metrics_core.tasks.ranking import columns
from metrics_core.tasks.ranking.columns import ONE_LIST, QUERY
from metrics_core.tasks.ranking.cutoff import K, slider_positions
from metrics_core.tasks.ranking.page import (
    metrics_tab,
    overview,
    query_table,
    ranked_list,
)
from metrics_core.tasks.ranking.page.stage import STAGE
from metrics_core.tasks.ranking.sample import RELEVANT_FROM, sample
from metrics_core.views.components.fields import column_menu, field
from metrics_core.views.page.layout import LessonChart, Page, Slider
from metrics_core.views.page.reading import ColumnSetup, Reading
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    assigned, query = attempt(columns.roles, study), attempt(columns.query_column, study)
    label, score = (assigned.label, assigned.scores[0]) if assigned else (None, None)
    menus = [
        column_menu(study, t, LABEL, label)._replace(label=t("ranking.grade")),
        column_menu(study, t, SCORE, score),
        column_menu(study, t, QUERY, query, blank="field.not_used", clears=(ONE_LIST,)),
        field(study, t, RELEVANT_FROM),
    ]
    rows = attempt(sample, study)
    return Reading(menus, rows.rows.tally if rows else None, columns.column_roles)


def _column_setup() -> ColumnSetup:
    from metrics_core.tasks.ranking.page.column_setup import SETUP

    return SETUP


PAGE = Page(
    column_setup=_column_setup,
    reading=table_reading,
    regions={
        "notes": overview.data_notes,
        "scale": overview.scale,
        "slider": overview.slider,
    },
    tabs={"metrics": lambda: metrics_tab.TAB},
    stage=STAGE,
    slider=Slider(K, slider_positions),
    lesson_of=lambda _: "top-k",
    lesson_charts={
        "list": LessonChart("ranked-list", "ranking-overview"),
        "at-k": LessonChart("k-chart", legend="k-legend"),
    },
    of_data=(ranked_list.SHOWN_QUERY, query_table.SEARCH, query_table.PAGE),
)
