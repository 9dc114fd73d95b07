"""The regions and tabs of the multiclass page."""

from metrics_core.tasks.multiclass.page import editor, menus, overview
from metrics_core.tasks.multiclass.page.menus import FOCUS_CLASS
from metrics_core.views.page.layout import LessonChart, Page, Tab


def _metrics_tab() -> Tab:
    from metrics_core.tasks.multiclass.page.metrics_tab import TAB

    return TAB


PAGE = Page(
    reading=menus.table_reading,
    inputs={"editor": editor.editor},
    regions={
        "notes": overview.notes,
        "heat-map": overview.matrix_section,
        "confused": overview.confused,
    },
    tabs={"metrics": _metrics_tab},
    lesson_charts={"matrix": LessonChart("heat-map", "whole-row heat-figure")},
    of_data=(FOCUS_CLASS,),
)
