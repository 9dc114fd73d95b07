"""The regions of the multiclass page."""

from metrics_core.tasks.multiclass.page import editor, inputs, overview
from metrics_core.tasks.multiclass.page.focus import FOCUS_CLASS
from metrics_core.views.page.calculator import SHARED_TABS, Calculator

CALCULATOR = Calculator(
    "multiclass",
    reading=inputs.table_reading,
    inputs={"editor": editor.editor},
    regions={
        "notes": overview.notes,
        "heat-map": overview.heat_map,
        "confused": overview.confused,
    },
    page_settings=(FOCUS_CLASS,),
    tabs={"metrics": "tasks.multiclass.page.metrics_tab", **SHARED_TABS},
)
