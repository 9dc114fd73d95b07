"""The regions and tabs of the ranking page."""

from metrics_core.study import Study, attempt
from metrics_core.study.columns import LABEL, SCORE
from metrics_core.study.shapes import ID
from metrics_core.study.split import SPLIT
from metrics_core.tasks.ranking import columns
from metrics_core.tasks.ranking.columns import ONE_LIST, QUERY, TOTAL_RELEVANT
from metrics_core.tasks.ranking.cutoff import K, slider_positions
from metrics_core.tasks.ranking.page import (
    metrics_tab,
    overview,
    query_table,
    ranked_list,
)
from metrics_core.tasks.ranking.sample import RELEVANT_FROM, sample
from metrics_core.views.components.fields import column_menu, direction_check, field
from metrics_core.views.page.layout import LessonChart, Page, Slider
from metrics_core.views.page.read_as import Reading, optional_columns
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    assigned, query = attempt(columns.roles, study), attempt(columns.query_column, study)
    label, score = (assigned.label, assigned.scores[0]) if assigned else (None, None)
    menus = [
        column_menu(study, t, LABEL, label)._replace(label=t("ranking.grade")),
        column_menu(study, t, SCORE, score),
        column_menu(study, t, QUERY, query, blank="field.not_used", clears=(ONE_LIST,)),
        *optional_columns(study, t, TOTAL_RELEVANT, ID),
        field(study, t, RELEVANT_FROM),
    ]
    if score:
        menus.append(direction_check(study, t, score, "ranking.lower_first"))
    more = optional_columns(study, t, SPLIT)
    if query or study[ONE_LIST]:
        more.append(field(study, t, ONE_LIST)._replace(clears=QUERY.name))
    used = {label: LABEL.name, score: SCORE.name, query: QUERY.name}
    if totals := attempt(columns.totals, study):
        used[totals.column] = TOTAL_RELEVANT.name
    rows = attempt(sample, study)
    return Reading(menus, more, used, rows.rows.tally if rows else None)


PAGE = Page(
    reading=table_reading,
    regions={
        "notes": overview.data_notes,
        "scale": overview.scale,
        "slider": overview.slider,
    },
    tabs={"metrics": lambda: metrics_tab.TAB},
    slider=Slider(K, slider_positions),
    lesson_of=lambda _: "top-k",
    lesson_charts={
        "list": LessonChart("ranked-list", "ranking-overview"),
        "at-k": LessonChart("k-chart", legend="k-legend"),
    },
    of_data=(ranked_list.SHOWN_QUERY, query_table.SEARCH, query_table.PAGE),
)
