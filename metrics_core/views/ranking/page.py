"""The regions of the ranking page."""

from metrics_core.evaluation.ranking.cutoff import K, cutoff_at
from metrics_core.views.calculator import Calculator, Slider
from metrics_core.views.ranking import course, inputs, overview, ranked_list

CALCULATOR = Calculator(
    "ranking",
    reading=inputs.table_reading,
    inputs={},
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
    tabs={"metrics": "ranking.metrics_tab"},
    slider=Slider(K, lambda study, share: str(cutoff_at(study, share))),
)
