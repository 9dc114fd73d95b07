"""The regions and tabs of the binary page."""

from metrics_core.study import Study
from metrics_core.study.settings import RawSettings
from metrics_core.tasks.binary.options import KEPT_THRESHOLDS, THRESHOLD
from metrics_core.tasks.binary.page import inputs, lessons, metrics_tab, overview, samples
from metrics_core.tasks.binary.page.mode import from_scores
from metrics_core.tasks.binary.page.stage import STAGE
from metrics_core.tasks.binary.threshold import slider_positions
from metrics_core.views.page.layout import LessonChart, Page, Slider, Tab
from metrics_core.views.page.reading import ColumnSetup


def _threshold_tab() -> Tab:
    from metrics_core.tasks.binary.page.threshold_tab.tab import TAB

    return TAB


def _calibration_tab() -> Tab:
    from metrics_core.tasks.binary.page.calibration_tab import TAB

    return TAB


def _follow_models(before: Study, now: Study) -> RawSettings:
    from metrics_core.tasks.binary.combination.model import ended_combination
    from metrics_core.tasks.binary.page.kept_thresholds import follow_models

    followed = {**inputs.surviving_positive(before, now), **follow_models(before, now)}
    return {**followed, **ended_combination(now)}


def _column_setup() -> ColumnSetup:
    from metrics_core.tasks.binary.page.column_setup import SETUP

    return SETUP


PAGE = Page(
    column_setup=_column_setup,
    of_data=(KEPT_THRESHOLDS,),
    follow_models=_follow_models,
    reading=inputs.table_reading,
    inputs={"count-fields": inputs.count_fields},
    regions={
        "notes": overview.notes,
        "samples": samples.samples,
        "slider": overview.slider,
        # Only the Metrics tab shows it, but programs and the cards of other tabs refer to it.
        "matrix": overview.matrix,
    },
    tabs={
        "metrics": lambda: metrics_tab.TAB,
        "threshold": _threshold_tab,
        "calibration": _calibration_tab,
    },
    slider=Slider(THRESHOLD, lambda study: slider_positions(study) if from_scores(study) else []),
    lesson_of=lessons.lesson_of,
    stage=STAGE,
    lesson_charts={
        **{name: LessonChart(name) for name in ("matrix", "roc", "pr")},
        **{
            name: LessonChart(f"decision-{name}", tab="threshold")
            for name in ("cost", "rates", "gains", "lift", "benefit")
        },
        "samples": LessonChart("samples", "whole-row"),
        "reliability": LessonChart("reliability", "whole-row", "calibration"),
    },
)
