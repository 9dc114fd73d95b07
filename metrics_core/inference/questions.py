"""The way in. Each function takes a study and its task's name, and gives the `Work` for it.

`keys` limits the metrics, and so the work; None is all of them. The same call gives the same
`Work` until a setting changes, and even then whatever was resampled and still holds is kept.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from metrics_core import tasks
from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference import plans
from metrics_core.inference.comparisons import (
    Rival,
    adjusted,
    begin_between_models,
    begin_comparison,
    on_shared_rows,
)
from metrics_core.inference.evaluator import Adapter, Baseline, Family, adapter
from metrics_core.inference.findings import Comparison, Entry, Source
from metrics_core.inference.intervals import begin_intervals, results_of, wanted
from metrics_core.inference.options import LEVEL, PLANNED
from metrics_core.inference.summary import Summary
from metrics_core.inference.work import Begun, Work
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column
from metrics_core.rules import Rule
from metrics_core.study import Study, derived
from metrics_core.study import facets as variants
from metrics_core.study.columns import LOWER_IS_POSITIVE, chosen_columns, table
from metrics_core.study.facets import BASELINE_COLUMN
from metrics_core.study.groups import group_column

Keys = tuple[str, ...] | None


def headline(study: Study, task: str) -> tuple[str, ...]:
    """The few keys worth showing first for this input, the most telling first."""
    kind = adapter(task)
    offered = {key for family in kind.families(study) for key in family.keys}
    return tuple(key for key in kind.headline if key in offered)


def cautions(study: Study, task: str) -> list[Message]:
    """Worse than a constant, or almost perfect. It costs next to nothing."""
    return adapter(task).cautions(study)


def check_directions(study: Study, task: str) -> None:
    """For the command and the API. The page remembers a direction for columns it no longer uses."""
    if LOWER_IS_POSITIVE not in tasks.task(task).settings or not study[LOWER_IS_POSITIVE]:
        return
    used = [*adapter(task).models(study), *chosen_columns(study, BASELINE_COLUMN)]
    for column in chosen_columns(study, LOWER_IS_POSITIVE):
        if column not in used:
            names = [one.name for one in used]
            message = Message(
                "problem.not_a_score", setting=LOWER_IS_POSITIVE, column=column.name, used=names
            )
            raise Refusal(message)


def rivals(study: Study, task: str) -> list[Rival]:
    """Every model's name and study. The first one's is the study itself."""
    columns = adapter(task).models(study)
    if not columns:
        return [Rival("model", Message("evidence.the_model"), study)]
    first, *others = (_of_column(study, column) for column in columns)
    return [first._replace(study=study), *others]


@derived
def models(study: Study, task: str, keys: Keys = None, intervals: bool = True) -> Work[Entry]:
    """Each model on its own rows. All are begun."""
    kind = depending(study, task)
    beginnings = [
        partial(_begin_entry, kind, one, kind.families(one.study), keys, intervals)
        for one in rivals(study, task)
    ]
    return Work(beginnings).begin()


@derived
def comparisons(
    study: Study, task: str, keys: Keys = None, intervals: bool = True
) -> Work[Comparison]:
    """The first model against each other one. All are begun."""
    kind = depending(study, task)
    first, *others = rivals(study, task)
    beginnings = [
        partial(begin_between_models, kind, first, one, keys, intervals) for one in others
    ]
    return Work(beginnings, adjusted).begin()


@derived
def baselines(study: Study, task: str, keys: Keys = None, intervals: bool = True) -> Work[Entry]:
    """Each with the first model's difference from it. None is begun until the work advances."""
    kind, first = depending(study, task), rivals(study, task)[0]

    def begin(rival: Rival, baseline: Baseline) -> Begun[Entry]:
        shared = rival._replace(study=on_shared_rows(kind, study, rival.study)[1])
        about = Summary(
            [], facts={"source": baseline.source, **baseline.facts}, notes=[baseline.how]
        )
        among = [
            family
            for family in baseline.families or kind.families(rival.study)
            if keys or not family.costly
        ]
        against = begin_comparison(kind, first, rival, keys, intervals, among)
        return _begin_entry(kind, shared, among, keys, intervals, about, [against], baseline.source)

    listed = [
        (Rival(one.name, Message(f"baseline.{one.name}"), variants.of_model(study, one.name)), one)
        for one in kind.baselines(study)
    ]
    for column in _baseline_columns(study, kind):
        rival = _of_column(study, column)
        if any(rival.name == other.name for other, _ in listed):
            rival = rival._replace(name=f"{rival.name} ({column.index + 1})")
        # Whatever is wrong with the column is refused now, and not in the middle of the work.
        on_shared_rows(kind, study, rival.study)
        how = Message("baseline_is.column", column=column.name, rule=Rule.BASELINES)
        listed.append((rival, Baseline(rival.name, "column", how, {})))
    return Work([partial(begin, *pair) for pair in listed], _adjusted_entries)


@derived
def groups(study: Study, task: str, keys: Keys = None, intervals: bool = True) -> Work[Entry]:
    """The first model in each group, and its difference from each other model there.

    Empty without a group column. None is begun until the work advances.
    """
    kind, (first, *others) = depending(study, task), rivals(study, task)
    among = [family for family in kind.families(study) if keys or not family.costly]

    def begin(code: int, name: str) -> Begun[Entry]:
        ours = first._replace(study=variants.of_group(study, code))
        against, notes = [], []
        for other in others:
            theirs = other._replace(study=variants.of_group(other.study, code))
            try:
                against.append(begin_comparison(kind, ours, theirs, keys, intervals, among))
            except Refusal:
                notes.append(
                    Message("note.no_shared_rows", second=other.title, rule=Rule.COMPARISONS)
                )
        group, about = Rival(name, name, ours.study), Summary([], notes=notes)
        return _begin_entry(kind, group, among, keys, intervals, about, against)

    named = _groups(study, task)[0].items()
    return Work([partial(begin, code, name) for code, name in named], _adjusted_entries)


def group_notes(study: Study, task: str) -> list[Message]:
    """Whether the groups are exploratory, a caution by their number, and the rows in none."""
    named, outside = _groups(study, task)
    notes = [Message("note.no_group", count=outside, rule=Rule.GROUPS)] if outside else []
    if not named:
        return notes
    notes.append(
        Message("note.planned" if study[PLANNED] else "note.exploratory", rule=Rule.GROUPS)
    )
    if len(named) > 1:
        level = study[LEVEL]
        chance = 1 - level ** len(named)
        key = "note.very_many_groups" if len(named) * (1 - level) > 0.999 else "note.several_groups"
        figures = {
            "percent": intermediate_text(100 * level),
            "chance": min(round(100 * chance), 99),
            "expected": round(len(named) * (1 - level)),
        }
        notes.append(Message(key, count=len(named), **figures, rule=Rule.GROUPS))
    return notes


@derived
def interval_notes(study: Study, task: str) -> list[Message]:
    """What must be said about the way that resamples are drawn."""
    kind = adapter(task)
    return plans.notes(study, kind.rows(study), kind.families(study)[0].plan(study))


@derived
def _groups(study: Study, task: str) -> tuple[dict[int, str], int]:
    """The groups that have rows, by their codes, and how many rows are in none."""
    rows = adapter(task).rows(study)
    if rows is None:
        if study[variants.GROUP] is not None:
            raise Refusal(Message("problem.needs_rows"), setting=variants.GROUP.name)
        return {}, 0
    column = group_column(study)
    if column is None:
        return {}, 0
    codes, blank = rows.keep(column.codes), len(column.names)
    sizes = Counter(codes)
    if rows.counts and sizes[blank]:
        sizes[blank] = sum(n for n, code in zip(rows.counts, codes, strict=True) if code == blank)
    return {code: name for code, name in enumerate(column.names) if sizes[code]}, sizes[blank]


def depending(study: Study, task: str) -> Adapter:
    """Work reads settings after it is handed out, so it is made to depend on all of them now."""
    declared, kind = tasks.task(task), adapter(task)
    for setting in (*declared.settings, *declared.unlisted):
        setting.read(study.raw(setting))
    kind.describe(study)
    return kind


def _baseline_columns(study: Study, kind: Adapter) -> list[Column]:
    if not study[BASELINE_COLUMN]:
        return []
    if kind.rows(study) is None:
        raise Refusal(Message("problem.needs_rows"), setting=BASELINE_COLUMN.name)
    return list(dict.fromkeys(chosen_columns(study, BASELINE_COLUMN)))


def _of_column(study: Study, column: Column) -> Rival:
    shared = sum(other.name == column.name for other in table(study).columns) > 1
    name = f"{column.name} ({column.index + 1})" if shared else column.name
    return Rival(name, name, variants.of_model(study, str(column.index)))


def _begin_entry(
    kind: Adapter,
    one: Rival,
    resampled: Sequence[Family],
    keys: Keys,
    intervals: bool,
    about: Summary | None = None,
    against: Sequence[Begun[Comparison]] = (),
    source: Source | None = None,
) -> Begun[Entry]:
    families = wanted(kind.families(one.study), keys)
    results = [result for family in families for result in results_of(one.study, family, keys)]
    plain = replace(kind.describe(one.study), results=results).joined(about or Summary([]))
    bounded = [family for family in families if intervals and family in resampled]
    found = begin_intervals(one.study, bounded, keys)

    def read() -> Entry:
        compared = [comparison.read() for comparison in against]
        summary = replace(plain, intervals=found.read(), comparisons=compared)
        return Entry(one.name, one.title, one.study, summary, source)

    return Begun(read, [*found.jobs, *(job for part in against for job in part.jobs)])


def _adjusted_entries(entries: list[Entry]) -> list[Entry]:
    every = iter(adjusted([one for entry in entries for one in entry.summary.comparisons]))
    return [
        replace(
            entry,
            summary=replace(
                entry.summary, comparisons=[next(every) for _ in entry.summary.comparisons]
            ),
        )
        for entry in entries
    ]
