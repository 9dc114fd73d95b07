"""The regions and tabs of the multiclass page."""

from metrics_core.tasks.multiclass.page import editor, menus, metrics_tab, overview
from metrics_core.tasks.multiclass.page.menus import FOCUS_CLASS
from metrics_core.views.page.layout import LessonChart, Page

PAGE = Page(
    reading=menus.table_reading,
    inputs={"editor": editor.editor},
    regions={
        "notes": overview.notes,
        "heat-map": overview.matrix_section,
        "confused": overview.confused,
    },
    tabs={"metrics": lambda: metrics_tab.TAB},
    lesson_charts={"matrix": LessonChart("heat-map", "whole-row heat-figure")},
    of_data=(FOCUS_CLASS,),
)
