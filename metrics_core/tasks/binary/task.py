"""The binary task, and its variant for four typed counts."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from metrics_core.inference.options import BASELINE_PREVALENCE, OF_COUNTS, OF_TABLES
from metrics_core.study import Study
from metrics_core.study.columns import LABEL, LOWER_IS_POSITIVE, OUTPUTS, PREDICTED, READING, SCORE
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.rows import COUNT, UNIT, WEIGHT
from metrics_core.study.shapes import ID
from metrics_core.study.split import SPLITTING
from metrics_core.tasks.binary import options
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.task import Task

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from metrics_core.inference.evaluator import Evaluator
    from metrics_core.inference.summary import Summary
    from metrics_core.views.evidence.setup import Evidence
    from metrics_core.views.page.layout import Page
    from metrics_core.views.report.outline import Outline
    from metrics_core.views.rows.lister import Lister
    from metrics_core.views.translator import Translator


def _evaluator() -> Evaluator:
    from metrics_core.tasks.binary.evaluator import EVALUATOR

    return EVALUATOR


def _counts_evaluator() -> Evaluator:
    from metrics_core.tasks.binary.counts_evaluator import EVALUATOR

    return EVALUATOR


def _page() -> Page:
    from metrics_core.tasks.binary.page.layout import PAGE

    return PAGE


def _evidence() -> Evidence:
    from metrics_core.tasks.binary.page.evidence import EVIDENCE

    return EVIDENCE


def _rows() -> Lister:
    from metrics_core.tasks.binary.rows import LISTER

    return LISTER


def _outline() -> Outline:
    from metrics_core.tasks.binary.report import OUTLINE

    return OUTLINE


def _counts_evidence() -> Evidence:
    from metrics_core.tasks.binary.page.evidence import COUNTS_EVIDENCE

    return COUNTS_EVIDENCE


def _all_thresholds(study: Study) -> dict[str, list[object]]:
    from metrics_core.tasks.binary.decisions.records import all_thresholds

    return all_thresholds(study)


def _fact_blocks(facts: Mapping[str, Any], t: Translator) -> Iterable[str]:
    return [t.say(facts["daily"].sentence)] if "daily" in facts else []


def _decile_columns(study: Study) -> dict[str, list[object]]:
    from metrics_core.tasks.binary.deciles import decile_columns

    return decile_columns(study)


def _closing_blocks(summary: Summary, t: Translator) -> Iterable[str]:
    from metrics_core.tasks.binary.text import closing_blocks

    return closing_blocks(summary, t)


_COLUMNS = ("auc", "partial_auc", "ap", "accuracy", "precision", "recall", "f1", "mcc")
_OF_MODELS = (
    *("auc", "partial_auc", "accuracy"),
    *("recall", "specificity", "precision", "npv", "youden"),
)
_OF_PERIODS = ("auc", "precision", "recall", "alerts_per_day", "psi", "psi_by_chance")
COUNTS = Task(
    name="counts",
    calculator="binary",
    path="",
    settings=(*options.CELLS, options.BETA, *options.CONSEQUENCES, *OF_COUNTS, BASELINE_PREVALENCE),
    evaluator=_counts_evaluator,
    page=_page,
    evidence=_counts_evidence,
    rows=_rows,
    outline=_outline,
    text=TextLayout(
        _COLUMNS,
        blocks=_fact_blocks,
        period_columns=_OF_PERIODS,
        model_columns=_OF_MODELS,
        closing=_closing_blocks,
    ),
    statements=(options.POSITIVE_MEANS, options.THRESHOLD_FROM),
    implied={options.INPUT.name: "counts"},
    reads_table=False,
)
TASK = replace(
    COUNTS,
    name="binary",
    settings=(
        *(LABEL, SCORE, PREDICTED, options.POSITIVE, LOWER_IS_POSITIVE, options.THRESHOLD),
        *(options.BETA, WEIGHT, COUNT, UNIT, options.AGGREGATE, ID),
        *SPLITTING,
        *(*OUTPUTS, *options.CONVERSIONS),
        *(*options.CONSEQUENCES, options.AMOUNT, options.CURRENT_THRESHOLD),
        *(options.CHOOSE, *options.LIMITS),
        *(options.REWEIGHT, options.BINS, options.BINNING, LOG_FLOOR),
        *(*OF_TABLES, BASELINE_PREVALENCE),
        *(options.SAME_ALERTS, *options.OF_MARKERS),
        *READING,
    ),
    evaluator=_evaluator,
    evidence=_evidence,
    unlisted=options.OWN_THRESHOLDS,
    table_files={"table": _all_thresholds, "deciles": _decile_columns},
    implied={},
    variants=(COUNTS,),
    reads_table=True,
)
