"""The regions of the multiclass page."""

from metrics_core.views.calculator import Calculator
from metrics_core.views.multiclass import editor, inputs, overview

CALCULATOR = Calculator(
    "multiclass",
    reading=inputs.table_reading,
    inputs={"editor": editor.editor},
    regions={
        "notes": overview.notes,
        "heat-map": overview.heat_map,
        "confused": overview.confused,
    },
    tabs={"metrics": "multiclass.metrics_tab"},
)
