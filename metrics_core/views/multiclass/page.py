"""The regions of the multiclass page."""

from metrics_core.views.calculator import SHARED_TABS, Calculator
from metrics_core.views.multiclass import editor, inputs, overview
from metrics_core.views.multiclass.focus import FOCUS_CLASS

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
    tabs={"metrics": "multiclass.metrics_tab", **SHARED_TABS},
)
