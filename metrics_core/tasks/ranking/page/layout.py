"""The regions of the ranking page."""

from metrics_core.tasks.ranking.cutoff import K, cutoff_at
from metrics_core.tasks.ranking.page import inputs, overview, query_table, ranked_list
from metrics_core.tasks.ranking.page import k_chart as course
from metrics_core.views.page.calculator import SHARED_TABS, Calculator, Slider

CALCULATOR = Calculator(
    "ranking",
    reading=inputs.table_reading,
    regions={
        "notes": overview.data_notes,
        "scale": overview.scale,
        "slider": overview.slider,
        "query-picker": ranked_list.picker,
        "ranked-list": ranked_list.ranked_list,
        "course": course.chart,
        "course-marker": course.marker,
        "course-key": course.key,
    },
    tabs={"metrics": "tasks.ranking.page.metrics_tab", **SHARED_TABS},
    page_settings=(ranked_list.SHOWN_QUERY, query_table.SEARCH, query_table.PAGE),
    slider=Slider(K, lambda study, share: str(cutoff_at(study, share))),
)
