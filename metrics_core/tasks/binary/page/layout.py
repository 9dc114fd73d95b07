"""The regions of the binary page."""

from metrics_core.formula.numbers import full_text
from metrics_core.study import Study
from metrics_core.tasks.binary.page import inputs, overview, samples
from metrics_core.tasks.binary.page.mode import from_scores
from metrics_core.tasks.binary.threshold import THRESHOLD, threshold_at
from metrics_core.views.page.calculator import SHARED_TABS, Calculator, Slider


def _threshold_at(study: Study, share: float) -> str:
    return full_text(threshold_at(study, share)) if from_scores(study) else ""


CALCULATOR = Calculator(
    "binary",
    reading=inputs.table_reading,
    inputs={"count-fields": inputs.count_fields},
    regions={
        "notes": overview.notes,
        "samples": samples.samples,
        "scale": samples.scale,
        "slider": overview.slider,
        "matrix": overview.matrix,
        "no-curves": overview.no_curves,
        "roc": overview.roc,
        "roc-marker": overview.roc_marker,
        "pr": overview.pr,
        "pr-marker": overview.pr_marker,
    },
    tabs={
        "metrics": "tasks.binary.page.metrics_tab",
        "threshold": "tasks.binary.page.threshold_tab.tab",
        "calibration": "tasks.binary.page.calibration_tab",
        **SHARED_TABS,
    },
    slider=Slider(THRESHOLD, _threshold_at),
)
