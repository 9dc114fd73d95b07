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


class Line(NamedTuple):
    """A model on one `part` of the split, if any, and the first model's `difference` from it."""

    model: Model
    part: str
    summary: Summary
    difference: Difference | None


def part_title(part: str, t: Translator) -> str:
    return t.optional(f"decision.part.{part}") if part_name(part).key != "split.named" else part


def table_notes(
    write: CellWriter, evidence: Evidence, lines: Sequence[Line], keys: Sequence[str]
) -> Iterator[str]:
    study, t = write
    yield _about_rows(write, evidence, lines)
    yield t.paragraph(map(t.say, evidence.table_notes(study)))
    if folds := max(_fold_count(line.summary) for line in lines):
        yield t("model_table.folds", count=folds, column=study[FOLD])
    metrics = setup.offered(study, evidence)
    named = {key: metric_name(metrics[key], t) for key in keys if key in metrics}
    yield from write.methods(
        (named[key], one) for line in lines for key, one in line.summary.intervals.items()
    )
    yield t.paragraph(_about_tests(write, evidence, lines, keys))
    yield t.paragraph(map(t.say, evidence.fit_notes(study)))
    yield from write.warnings(
        one for key, name in named.items() for one in _to_warn_of(lines, key, name, t)
    )
    yield from _own_notes(lines, t)


def _to_warn_of(
    lines: Sequence[Line], key: str, metric: str, t: Translator
) -> Iterator[tuple[str, Result | None, Interval | None]]:
    """One metric of each line, by name. What holds for all the lines needs no model's name."""
    each = [(line, line.summary.result(key), line.summary.intervals.get(key)) for line in lines]
    said = [remarks_on(result, interval) for _, result, interval in each]
    if said.count(said[0]) == len(said):
        yield metric, *each[0][1:]
        return
    for (line, result, interval), remarks in zip(each, said, strict=True):
        if remarks:
            name = t("compare.of_model", metric=metric, name=_subject(line, lines, t))
            yield name, result, interval


def _about_rows(write: CellWriter, evidence: Evidence, lines: Sequence[Line]) -> str:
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
        said.append(t("evidence.named_note", name=part_title(part, t), note=text) if part else text)
    if study[COMMON_ROWS] and lines[0].model.name != lines[-1].model.name:
        said.append(t("note.common_rows"))
    return t.paragraph(said)


def _about_tests(
    write: CellWriter, evidence: Evidence, lines: Sequence[Line], keys: Sequence[str]
) -> Iterator[str]:
    study, t = write
    made = {one.name: line for line in lines for one in line.summary.against_chance.values()}
    for name in sorted(made) if P_CHANCE in keys else ():
        yield t(f"model_table.chance.{name}", name=made[name].model.title)
    tested = [one for line in lines if (one := line.difference) and one.test]
    if tested and (test := tested[0].test):
        first = lines[0].model
        yield t(f"model_table.{test.name}", metric=tested[0].metric.name, name=first.title)
        key = tested[0].metric.key
        compared = comparisons(first.study, evidence.evaluator, (key,), False)
        count = sum(bool(one.differences[key].test) for one in compared if key in one.differences)
        if count > 1:
            yield t(f"model_table.holm_{'pairs' if study[ALL_PAIRS] else 'first'}", count=count)


def _own_notes(lines: Sequence[Line], t: Translator) -> Iterator[str]:
    """The models' own notes. One that holds for all of them needs no names."""
    by_text: dict[str, list[str]] = {}
    for line in lines:
        for note in line.summary.notes:
            # The notes on the fit have said it already.
            if note.params.get("rule") is not Rule.COMBINATION:
                by_text.setdefault(t.say(note), []).append(_subject(line, lines, t))
    for text, names in by_text.items():
        yield text if len(names) == len(lines) else t("evidence.named_note", name=names, note=text)


def _subject(line: Line, lines: Sequence[Line], t: Translator) -> str:
    if lines[0].part == lines[-1].part:
        return t.name(line.model.title)
    return t("model_table.in_part", name=line.model.title, part=part_title(line.part, t))


def _fold_count(summary: Summary) -> int:
    count = summary.facts.get("fold_count")
    return count if isinstance(count, int) else 0
