"""The regions and tabs of the ranking page."""

from metrics_core.tasks.ranking.cutoff import K, cutoff_at
from metrics_core.tasks.ranking.page import (
    inputs,
    k_chart,
    metrics_tab,
    overview,
    query_table,
    ranked_list,
)
from metrics_core.views.page.layout import LessonChart, Page, Slider

PAGE = Page(
    reading=inputs.table_reading,
    regions={
        "notes": overview.data_notes,
        "scale": overview.scale,
        "slider": overview.slider,
        "query-picker": ranked_list.picker,
        "ranked-list": ranked_list.ranked_list,
        "k-chart": k_chart.CHART,
        "k-legend": k_chart.legend,
    },
    tabs={"metrics": lambda: metrics_tab.TAB},
    slider=Slider(K, lambda study, share: str(cutoff_at(study, share))),
    lesson_charts={
        "list": LessonChart("ranked-list", "ranking-overview"),
        "at-k": LessonChart("k-chart", legend="k-legend"),
    },
    of_data=(ranked_list.SHOWN_QUERY, query_table.SEARCH, query_table.PAGE),
)
