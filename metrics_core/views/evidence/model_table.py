"""The table that Compare opens on, with a row for each model (rule 27)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from metrics_core.formula import Metric
from metrics_core.inference.chance import chance_tests
from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.folds import over_folds
from metrics_core.inference.intervals import intervals
from metrics_core.inference.models import models, results_of
from metrics_core.inference.parts import both_parts
from metrics_core.inference.summary import Summary
from metrics_core.study import Study, derived
from metrics_core.views.components import Cell, Table
from metrics_core.views.evidence import setup, table_columns
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.model_notes import ModelRow, part_title, table_notes
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import P_CHANCE, P_FIRST, SETTING, SIZES
from metrics_core.views.formats.evidence_text import p_cell_text
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

# A column from its heading down.
_Column = list[Cell]


def model_table(study: Study, evidence: Evidence, t: Translator) -> Table:
    """The models in the columns that the user picked, with all that a reader needs in its notes."""
    write, keys = CellWriter(study, t), table_columns.picked(study, evidence)
    parts = both_parts(study, evidence.evaluator)
    rows = [
        row
        for name, of_part in (parts or {"": study}).items()
        for row in _rows(of_part, evidence, name, tested=P_FIRST in keys)
    ]
    columns = [[Cell(t("part.models")), *(Cell(t.name(row.model.title)) for row in rows)]]
    if parts:
        texts = [t("model_table.part"), *(part_title(row.part, t) for row in rows)]
        columns.append([Cell(text, style="words") for text in texts])
    for key in keys:
        columns += _columns(write, evidence, rows, key)
    head, *body = zip(*columns, strict=True)
    each = len(rows) // max(len(parts), 1)
    return Table(
        t("compare.models" if each > 1 else "model_table.of_one", name=rows[0].model.title),
        [head],
        body,
        style="data-table model-table",
        row_attributes={each: {"data-starts-part": ""}} if len(parts) > 1 else {},
        notes=list(dict.fromkeys(filter(None, table_notes(write, evidence, rows, keys)))),
    )


def _rows(study: Study, evidence: Evidence, part: str, *, tested: bool) -> Iterator[ModelRow]:
    main, every = setup.shown_key(study, evidence), models(study, evidence.evaluator)
    compared = comparisons(study, evidence.evaluator, (main,), False) if tested else ()
    against = {one.second: one.differences.get(main) for one in compared[: len(every) - 1]}
    keys = table_columns.picked_metrics(study, evidence)
    bounded = table_columns.bounded_metrics(study, evidence)
    for model in every:
        summary = _summary(model.study, evidence, keys, bounded)
        yield ModelRow(model, part, summary, against.get(model.name))


@derived
def _summary(
    study: Study, evidence: Evidence, keys: tuple[str, ...], bounded: tuple[str, ...]
) -> Summary:
    evaluator = evidence.evaluator
    groups = [group for group in evaluator.metric_groups(study) if group.has_any(bounded)]
    summary = results_of(study, evaluator, keys, ())
    summary = replace(summary, intervals=intervals(study, groups, bounded))
    summary = replace(summary, against_chance=chance_tests(study, evaluator, summary))
    return summary.joined(over_folds(study, evaluator, keys))


def _columns(
    write: CellWriter, evidence: Evidence, rows: Sequence[ModelRow], key: str
) -> Iterator[_Column]:
    study, t = write
    if key in SIZES:
        sizes = [write.sizes(row.summary).get(t(f"evidence.{key}")) for row in rows]
        if any(sizes):
            yield [Cell(t(f"evidence.{key}")), *(size or Cell("—") for size in sizes)]
    elif key == SETTING:
        texts = [evidence.setting_text(row.model.study, t) for row in rows]
        yield [Cell(t(evidence.setting_name)), *(Cell(text or "—") for text in texts)]
    elif key == P_CHANCE:
        if "auc" in table_columns.bounded_metrics(study, evidence):
            heading = Cell(t("model_table.p"), t("model_table.against_chance"))
            yield [heading, *(_p_against_chance(write, row.summary) for row in rows)]
    elif key == P_FIRST:
        heading = Cell(t("model_table.p"), t("model_table.against", name=rows[0].model.title))
        cells = (write.p(row.difference) if row.difference else Cell("—") for row in rows)
        yield [heading, *cells]
    else:
        yield from _metric_columns(write, evidence, rows, setup.offered(study, evidence)[key])


def _metric_columns(
    write: CellWriter, evidence: Evidence, rows: Sequence[ModelRow], metric: Metric
) -> Iterator[_Column]:
    """The metric over the folds, and on all rows if there are none or it has an interval."""
    study, t = write
    name, summaries = metric_name(metric, t), [row.summary for row in rows]
    is_bounded = metric.key in table_columns.bounded_metrics(study, evidence)
    if has_folds := any(one.spreads for one in summaries):
        cells = (write.spread(one, metric) for one in summaries)
        yield [Cell(name, t("model_table.mean_and_sd")), *cells]
    if is_bounded or not has_folds:
        bounds = [one.intervals.get(metric.key) for one in summaries]
        under = write.interval_title if any(one and not one.reason for one in bounds) else ""
        heading = Cell(t("model_table.pooled", metric=name) if has_folds else name, under)
        yield [heading, *(write.estimate(one, metric.key) for one in summaries)]


def _p_against_chance(write: CellWriter, summary: Summary) -> Cell:
    if test := summary.against_chance.get("auc"):
        return Cell(p_cell_text(test.p))
    interval = summary.intervals.get("auc")
    return Cell(write.waiting, style="pending") if interval and interval.pending else Cell("—")
