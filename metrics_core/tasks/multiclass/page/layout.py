"""The regions and tabs of the multiclass page."""

from metrics_core.tasks.multiclass.page import editor, menus, metrics_tab, overview
from metrics_core.tasks.multiclass.page.classes import CLASSES
from metrics_core.tasks.multiclass.page.stage import STAGE
from metrics_core.views.page.layout import LessonChart, Page
from metrics_core.views.page.reading import ColumnSetup

_LESSONS = {
    **dict.fromkeys(("accuracy", "balanced_accuracy", "kappa", "mcc"), "accuracy"),
    **dict.fromkeys(("kappa_linear", "kappa_quadratic"), "accuracy"),
    **dict.fromkeys(("specificity", "fpr", "support"), "confusion-matrix"),
    **dict.fromkeys(("auc", "ap", "macro_auc"), "roc-auc"),
    **dict.fromkeys(("log_loss", "brier"), "calibration"),
}


def _column_setup() -> ColumnSetup:
    from metrics_core.tasks.multiclass.page.column_setup import SETUP

    return SETUP


PAGE = Page(
    column_setup=_column_setup,
    reading=menus.table_reading,
    inputs={"editor": editor.editor},
    regions={"notes": overview.notes},
    tabs={"metrics": lambda: metrics_tab.TAB},
    stage=STAGE,
    lesson_of=lambda key: _LESSONS.get(key, "precision-recall-f1"),
    lesson_charts={"matrix": LessonChart("heat-map", "whole-row heat-figure")},
    of_data=(CLASSES.focus,),
)
