"""The regression task."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrics_core.inference import options
from metrics_core.study.columns import LABEL, PREDICTED, READING
from metrics_core.study.rows import COUNT, UNIT, WEIGHT
from metrics_core.study.shapes import ID
from metrics_core.study.split import SPLITTING
from metrics_core.tasks.regression.results import MEASURE, SCALE, TOLERANCE
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.task import Task

if TYPE_CHECKING:
    from metrics_core.inference.evaluator import Evaluator
    from metrics_core.views.evidence.setup import Evidence
    from metrics_core.views.page.layout import Page
    from metrics_core.views.report.outline import Outline
    from metrics_core.views.rows.lister import Lister


def _evaluator() -> Evaluator:
    from metrics_core.tasks.regression.evaluator import EVALUATOR

    return EVALUATOR


def _page() -> Page:
    from metrics_core.tasks.regression.page.layout import PAGE

    return PAGE


def _evidence() -> Evidence:
    from metrics_core.tasks.regression.page.evidence import EVIDENCE

    return EVIDENCE


def _rows() -> Lister:
    from metrics_core.tasks.regression.rows import LISTER

    return LISTER


def _outline() -> Outline:
    from metrics_core.tasks.regression.report import OUTLINE

    return OUTLINE


TASK = Task(
    name="regression",
    calculator="regression",
    path="regression/",
    settings=(
        *(LABEL, PREDICTED, TOLERANCE, SCALE, MEASURE, ID, WEIGHT, COUNT, UNIT),
        *SPLITTING,
        *(*options.OF_TABLES, *options.OF_FORECASTS),
        *READING,
    ),
    evaluator=_evaluator,
    page=_page,
    evidence=_evidence,
    rows=_rows,
    outline=_outline,
    text=TextLayout(("mae", "rmse", "bias", "r2")),
)
