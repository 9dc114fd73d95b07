"""The multiclass task."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrics_core.inference import options
from metrics_core.study.columns import OUTPUTS, READING
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.rows import UNIT
from metrics_core.study.shapes import ID
from metrics_core.tasks.multiclass.inputs import COLUMNS
from metrics_core.tasks.multiclass.matrix_table import MATRIX, MATRIX_ROWS
from metrics_core.tasks.multiclass.order import ORDER
from metrics_core.tasks.multiclass.text import matrix_blocks
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.task import Task

if TYPE_CHECKING:
    from metrics_core.inference.evaluator import Evaluator
    from metrics_core.views.evidence.setup import Evidence
    from metrics_core.views.page.layout import Page
    from metrics_core.views.report.outline import Outline
    from metrics_core.views.rows.lister import Lister


def _evaluator() -> Evaluator:
    from metrics_core.tasks.multiclass.evaluator import EVALUATOR

    return EVALUATOR


def _page() -> Page:
    from metrics_core.tasks.multiclass.page.layout import PAGE

    return PAGE


def _evidence() -> Evidence:
    from metrics_core.tasks.multiclass.page.evidence import EVIDENCE

    return EVIDENCE


def _rows() -> Lister:
    from metrics_core.tasks.multiclass.rows import LISTER

    return LISTER


def _outline() -> Outline:
    from metrics_core.tasks.multiclass.report import OUTLINE

    return OUTLINE


TASK = Task(
    name="multiclass",
    calculator="multiclass",
    path="multiclass/",
    settings=(
        *(*COLUMNS, MATRIX, MATRIX_ROWS, ORDER, LOG_FLOOR, UNIT, ID),
        *(*options.OF_TABLES, options.BASELINE_CLASS),
        *OUTPUTS,
        *READING,
    ),
    evaluator=_evaluator,
    page=_page,
    evidence=_evidence,
    rows=_rows,
    outline=_outline,
    text=TextLayout(("accuracy", "macro_f1", "kappa", "macro_auc", "mcc"), blocks=matrix_blocks),
)
