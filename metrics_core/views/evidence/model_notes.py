"""The notes under the table of models, which let it stand alone in an export (rule 27)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics_core.formula import Result
from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.findings import Difference, Interval
from metrics_core.inference.models import Model
from metrics_core.inference.options import ALL_PAIRS
from metrics_core.inference.summary import Summary
from metrics_core.problems import Rule
from metrics_core.study.facets import COMMON_ROWS, FOLD
from metrics_core.study.split import part_name
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.cells import CellWriter, remarks_on
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import P_CHANCE
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator


class ModelRow(NamedTuple):
    """A model on one `part` of the split, if any, and the first model's `difference` from it."""

    model: Model
    part: str
    summary: Summary
    difference: Difference | None


def part_title(part: str, t: Translator) -> str:
    return t.optional(f"decision.part.{part}") if part_name(part).key != "split.named" else part


def table_notes(
    write: CellWriter, evidence: Evidence, rows: Sequence[ModelRow], keys: Sequence[str]
) -> Iterator[str]:
    study, t = write
    yield _about_rows(write, evidence, rows)
    yield t.paragraph(map(t.say, evidence.table_notes(study)))
    if folds := max(_fold_count(row.summary) for row in rows):
        yield t("model_table.folds", count=folds, column=study[FOLD])
    metrics = setup.offered(study, evidence)
    named = {key: metric_name(metrics[key], t) for key in keys if key in metrics}
    yield from write.methods(
        (named[key], one) for row in rows for key, one in row.summary.intervals.items()
    )
    yield t.paragraph(_about_tests(write, evidence, rows, keys))
    yield t.paragraph(map(t.say, evidence.fit_notes(study)))
    yield from write.warnings(
        one for key, name in named.items() for one in _to_warn_of(rows, key, name, t)
    )
    yield from _own_notes(rows, t)


def _to_warn_of(
    rows: Sequence[ModelRow], key: str, metric: str, t: Translator
) -> Iterator[tuple[str, Result | None, Interval | None]]:
    """One metric of each row, by name. What holds for all the rows needs no model's name."""
    each = [(row, row.summary.result(key), row.summary.intervals.get(key)) for row in rows]
    said = [remarks_on(result, interval) for _, result, interval in each]
    if said.count(said[0]) == len(said):
        yield metric, *each[0][1:]
        return
    for (row, result, interval), remarks in zip(each, said, strict=True):
        if remarks:
            name = t("compare.of_model", metric=metric, name=_subject(row, rows, t))
            yield name, result, interval


def _about_rows(write: CellWriter, evidence: Evidence, rows: Sequence[ModelRow]) -> str:
    """How many rows there are, so that the table says so even without that column."""
    study, t = write
    said = []
    for part in dict.fromkeys(row.part for row in rows):
        own = [row for row in rows if row.part == part]
        sizes = dict.fromkeys(evidence.size_note(row.model.study, row.summary) for row in own)
        note, *others = sizes
        if others:
            used = [row.summary.rows.used for row in own if row.summary.rows]
            text = t("model_table.own_rows", least=min(used), most=max(used))
        else:
            text = t.say(note) if note else ""
        said.append(t("evidence.named_note", name=part_title(part, t), note=text) if part else text)
    if study[COMMON_ROWS] and rows[0].model.name != rows[-1].model.name:
        said.append(t("note.common_rows"))
    return t.paragraph(said)


def _about_tests(
    write: CellWriter, evidence: Evidence, rows: Sequence[ModelRow], keys: Sequence[str]
) -> Iterator[str]:
    study, t = write
    made = {one.name: row for row in rows for one in row.summary.against_chance.values()}
    for name in sorted(made) if P_CHANCE in keys else ():
        yield t(f"model_table.chance.{name}", name=made[name].model.title)
    tested = [one for row in rows if (one := row.difference) and one.test]
    if tested and (test := tested[0].test):
        first = rows[0].model
        yield t(f"model_table.{test.name}", metric=tested[0].metric.name, name=first.title)
        key = tested[0].metric.key
        compared = comparisons(first.study, evidence.evaluator, (key,), False)
        count = sum(bool(one.differences[key].test) for one in compared if key in one.differences)
        if count > 1:
            yield t(f"model_table.holm_{'pairs' if study[ALL_PAIRS] else 'first'}", count=count)


def _own_notes(rows: Sequence[ModelRow], t: Translator) -> Iterator[str]:
    """The models' own notes. One that holds for all of them needs no names."""
    by_text: dict[str, list[str]] = {}
    for row in rows:
        for note in row.summary.notes:
            # The notes on the fit have said it already.
            if note.params.get("rule") is not Rule.COMBINATION:
                by_text.setdefault(t.say(note), []).append(_subject(row, rows, t))
    for text, names in by_text.items():
        yield text if len(names) == len(rows) else t("evidence.named_note", name=names, note=text)


def _subject(row: ModelRow, rows: Sequence[ModelRow], t: Translator) -> str:
    if rows[0].part == rows[-1].part:
        return t.name(row.model.title)
    return t("model_table.in_part", name=row.model.title, part=part_title(row.part, t))


def _fold_count(summary: Summary) -> int:
    count = summary.facts.get("fold_count")
    return count if isinstance(count, int) else 0
