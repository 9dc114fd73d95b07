"""The multilabel task."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrics_core.inference import options
from metrics_core.study.columns import PERCENT, READING, VECTOR_CLASSES
from metrics_core.study.files import LABEL_SETS
from metrics_core.study.rows import UNIT
from metrics_core.study.shapes import ID
from metrics_core.tasks.multilabel.options import COLUMNS, LABEL_SEPARATOR, THRESHOLD
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.task import Task

if TYPE_CHECKING:
    from metrics_core.inference.evaluator import Evaluator
    from metrics_core.views.evidence.setup import Evidence
    from metrics_core.views.page.layout import Page
    from metrics_core.views.report.outline import Outline
    from metrics_core.views.rows.lister import Lister


def _evaluator() -> Evaluator:
    from metrics_core.tasks.multilabel.evaluator import EVALUATOR

    return EVALUATOR


def _page() -> Page:
    from metrics_core.tasks.multilabel.page.layout import PAGE

    return PAGE


def _evidence() -> Evidence:
    from metrics_core.tasks.multilabel.page.evidence import EVIDENCE

    return EVIDENCE


def _rows() -> Lister:
    from metrics_core.tasks.multilabel.rows import LISTER

    return LISTER


def _outline() -> Outline:
    from metrics_core.tasks.multilabel.report import OUTLINE

    return OUTLINE


TASK = Task(
    name="multilabel",
    calculator="multilabel",
    path="multilabel/",
    settings=(
        *(*COLUMNS, THRESHOLD, UNIT, ID),
        *options.OF_TABLES,
        *(LABEL_SEPARATOR, PERCENT, VECTOR_CLASSES),
        *READING,
    ),
    evaluator=_evaluator,
    page=_page,
    evidence=_evidence,
    rows=_rows,
    outline=_outline,
    text=TextLayout(("micro_f1", "macro_f1", "subset_accuracy", "hamming_loss", "macro_auc")),
    fixed={LABEL_SETS.name: "true"},
)
