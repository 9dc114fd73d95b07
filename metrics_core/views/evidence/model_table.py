"""The table that Compare opens on, with a row for each model (rule 27)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from metrics_core.formula import Metric
from metrics_core.inference.chance import chance_tests
from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.findings import Difference
from metrics_core.inference.folds import over_folds
from metrics_core.inference.intervals import intervals
from metrics_core.inference.models import Model, models, results_of
from metrics_core.inference.options import ALL_PAIRS
from metrics_core.inference.parts import both_parts
from metrics_core.inference.summary import Summary
from metrics_core.study import Study, derived
from metrics_core.study.facets import COMMON_ROWS, FOLD
from metrics_core.study.split import part_name
from metrics_core.views.components import Cell, Table
from metrics_core.views.evidence import setup, table_columns
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import P_CHANCE, P_FIRST, SETTING, SIZES
from metrics_core.views.formats.evidence_text import p_cell_text
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

# A column from its heading down.
_Column = list[Cell]


class _Line(NamedTuple):
    """A model on one `part` of the split, if any, and the first model's `difference` from it."""

    model: Model
    part: str
    summary: Summary
    difference: Difference | None


def model_table(study: Study, evidence: Evidence, t: Translator) -> Table:
    """The models in the columns that the user picked, with all that a reader needs in its notes."""
    write, keys = CellWriter(study, t), table_columns.picked(study, evidence)
    parts = both_parts(study, evidence.evaluator)
    lines = [
        line
        for name, rows in (parts or {"": study}).items()
        for line in _lines(rows, evidence, name, tested=P_FIRST in keys)
    ]
    columns = [[Cell(t("part.models")), *(Cell(t.name(line.model.title)) for line in lines)]]
    if parts:
        texts = [t("model_table.part"), *(_part_title(line.part, t) for line in lines)]
        columns.append([Cell(text, style="words") for text in texts])
    for key in keys:
        columns += _columns(write, evidence, lines, key)
    head, *body = zip(*columns, strict=True)
    each = len(lines) // max(len(parts), 1)
    return Table(
        t("compare.models" if each > 1 else "model_table.of_one", name=lines[0].model.title),
        [head],
        body,
        style="data-table model-table",
        row_attributes={each: {"data-starts-part": ""}} if len(parts) > 1 else {},
        notes=list(dict.fromkeys(filter(None, _notes(write, evidence, lines, keys)))),
    )


def _lines(study: Study, evidence: Evidence, part: str, *, tested: bool) -> Iterator[_Line]:
    main, every = setup.shown_key(study, evidence), models(study, evidence.evaluator)
    compared = comparisons(study, evidence.evaluator, (main,), False) if tested else ()
    against = {one.second: one.differences.get(main) for one in compared[: len(every) - 1]}
    keys = table_columns.picked_metrics(study, evidence)
    bounded = table_columns.bounded_metrics(study, evidence)
    for model in every:
        summary = _summary(model.study, evidence, keys, bounded)
        yield _Line(model, part, summary, against.get(model.name))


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
    write: CellWriter, evidence: Evidence, lines: Sequence[_Line], key: str
) -> Iterator[_Column]:
    study, t = write
    if key in SIZES:
        sizes = [write.sizes(line.summary).get(t(f"evidence.{key}")) for line in lines]
        if any(sizes):
            yield [Cell(t(f"evidence.{key}")), *(size or Cell("—") for size in sizes)]
    elif key == SETTING:
        texts = [evidence.setting_text(line.model.study, t) for line in lines]
        yield [Cell(t(evidence.setting_name)), *(Cell(text or "—") for text in texts)]
    elif key == P_CHANCE:
        if "auc" in table_columns.bounded_metrics(study, evidence):
            heading = Cell(t("model_table.p"), t("model_table.against_chance"))
            yield [heading, *(_p_against_chance(write, line.summary) for line in lines)]
    elif key == P_FIRST:
        heading = Cell(t("model_table.p"), t("model_table.against", name=lines[0].model.title))
        cells = (write.p(line.difference) if line.difference else Cell("—") for line in lines)
        yield [heading, *cells]
    else:
        yield from _metric_columns(write, evidence, lines, setup.offered(study, evidence)[key])


def _metric_columns(
    write: CellWriter, evidence: Evidence, lines: Sequence[_Line], metric: Metric
) -> Iterator[_Column]:
    """The metric over the folds, and on all rows if there are none or it has an interval."""
    study, t = write
    name, summaries = metric_name(metric, t), [line.summary for line in lines]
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


def _part_title(part: str, t: Translator) -> str:
    return t.optional(f"decision.part.{part}") if part_name(part).key != "split.named" else part


def _notes(
    write: CellWriter, evidence: Evidence, lines: Sequence[_Line], keys: Sequence[str]
) -> Iterator[str]:
    study, t = write
    yield _about_rows(write, evidence, lines)
    yield from map(t.say, evidence.table_notes(study))
    if folds := max(_fold_count(line.summary) for line in lines):
        yield t("model_table.folds", count=folds, column=study[FOLD])
    metrics = setup.offered(study, evidence)
    named = {key: metric_name(metrics[key], t) for key in keys if key in metrics}
    yield from write.methods(
        (named[key], one) for line in lines for key, one in line.summary.intervals.items()
    )
    yield t.paragraph(_about_tests(write, evidence, lines, keys))
    subjects = [_subject(line, lines, t) for line in lines]
    yield from write.warnings(
        (
            t("compare.of_model", metric=name, name=subject) if lines[1:] else name,
            line.summary.result(key),
            line.summary.intervals.get(key),
        )
        for key, name in named.items()
        for subject, line in zip(subjects, lines, strict=True)
    )
    yield from _own_notes(dict(zip(subjects, lines, strict=True)), t)


def _about_rows(write: CellWriter, evidence: Evidence, lines: Sequence[_Line]) -> str:
    """How many rows there are, so that the table says so even without that column."""
    study, t = write
    said = []
    for part in dict.fromkeys(line.part for line in lines):
        own = [line for line in lines if line.part == part]
        sizes = dict.fromkeys(evidence.size_note(line.model.study, line.summary) for line in own)
        note, *others = sizes
        if others:
            used = [line.summary.rows.used for line in own if line.summary.rows]
            text = t("model_table.own_rows", least=min(used), most=max(used))
        else:
            text = t.say(note) if note else ""
        said.append(
            t("evidence.named_note", name=_part_title(part, t), note=text) if part else text
        )
    if study[COMMON_ROWS] and lines[0].model.name != lines[-1].model.name:
        said.append(t("note.common_rows"))
    return t.paragraph(said)


def _about_tests(
    write: CellWriter, evidence: Evidence, lines: Sequence[_Line], keys: Sequence[str]
) -> Iterator[str]:
    study, t = write
    if P_CHANCE in keys and any(line.summary.against_chance for line in lines):
        yield t("model_table.chance_test")
    tested = [one for line in lines if (one := line.difference) and one.test]
    if tested and (test := tested[0].test):
        first = lines[0].model
        yield t(f"model_table.{test.name}", metric=tested[0].metric.name, name=first.title)
        key = tested[0].metric.key
        compared = comparisons(first.study, evidence.evaluator, (key,), False)
        count = sum(bool(one.differences[key].test) for one in compared if key in one.differences)
        if count > 1:
            yield t(f"model_table.holm_{'pairs' if study[ALL_PAIRS] else 'first'}", count=count)


def _own_notes(lines: Mapping[str, _Line], t: Translator) -> Iterator[str]:
    """The models' own notes. One that holds for all of them needs no names."""
    by_text: dict[str, list[str]] = {}
    for subject, line in lines.items():
        for note in line.summary.notes:
            by_text.setdefault(t.say(note), []).append(subject)
    for text, names in by_text.items():
        yield text if len(names) == len(lines) else t("evidence.named_note", name=names, note=text)


def _subject(line: _Line, lines: Sequence[_Line], t: Translator) -> str:
    if lines[0].part == lines[-1].part:
        return t.name(line.model.title)
    return t("model_table.in_part", name=line.model.title, part=_part_title(line.part, t))


def _fold_count(summary: Summary) -> int:
    count = summary.facts.get("fold_count")
    return count if isinstance(count, int) else 0
