"""The ranking task."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrics_core.inference import options
from metrics_core.study.columns import LABEL, LOWER_IS_POSITIVE, READING, SCORE
from metrics_core.study.rows import UNIT
from metrics_core.study.shapes import ID, RELEVANT, RETRIEVED
from metrics_core.study.split import SPLITTING
from metrics_core.tasks.ranking.columns import (
    HIGHER_IS_POSITIVE,
    ONE_LIST,
    PER_QUERY,
    QUERY,
    TOTAL_RELEVANT,
)
from metrics_core.tasks.ranking.cutoff import K
from metrics_core.tasks.ranking.results import HEADLINE
from metrics_core.tasks.ranking.sample import RELEVANT_FROM
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.task import Task

if TYPE_CHECKING:
    from metrics_core.inference.evaluator import Evaluator
    from metrics_core.views.evidence.setup import Evidence
    from metrics_core.views.page.layout import Page
    from metrics_core.views.report.outline import Outline
    from metrics_core.views.rows.lister import Lister


def _evaluator() -> Evaluator:
    from metrics_core.tasks.ranking.evaluator import EVALUATOR

    return EVALUATOR


def _page() -> Page:
    from metrics_core.tasks.ranking.page.layout import PAGE

    return PAGE


def _evidence() -> Evidence:
    from metrics_core.tasks.ranking.page.evidence import EVIDENCE

    return EVIDENCE


def _rows() -> Lister:
    from metrics_core.tasks.ranking.rows import LISTER

    return LISTER


def _outline() -> Outline:
    from metrics_core.tasks.ranking.report import OUTLINE

    return OUTLINE


TASK = Task(
    name="ranking",
    calculator="ranking",
    path="ranking/",
    settings=(
        *(LABEL, SCORE, LOWER_IS_POSITIVE, K, QUERY, ONE_LIST, TOTAL_RELEVANT, RELEVANT_FROM),
        *(HIGHER_IS_POSITIVE, RETRIEVED, RELEVANT),
        *(ID, UNIT, *SPLITTING, PER_QUERY),
        *options.OF_TABLES,
        *READING,
    ),
    evaluator=_evaluator,
    page=_page,
    evidence=_evidence,
    rows=_rows,
    outline=_outline,
    text=TextLayout(HEADLINE, most_columns=len(HEADLINE)),
)
