"""From the table to ranked lists, and how many relevant items each query has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import isnan

from metrics_core.metrics.ranking.at_k import Relevance
from metrics_core.metrics.ranking.lists import ANY_GRADE, Lists, count_relevant, rows_by_query
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column, Numbers, TypedColumn
from metrics_core.reading.limits import LISTED_PROBLEMS
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived, settings
from metrics_core.study.columns import numbers, table
from metrics_core.study.facets import MEMBER, baseline_name, shared_with
from metrics_core.study.rows import Rows, select
from metrics_core.tasks.ranking import columns, items, judgements

RELEVANT_FROM = settings.number(
    "relevant_from", None, lambda grade: grade > 0, "expected.above_zero"
).for_data()


@dataclass(frozen=True, eq=False)
class Sample:
    """`grades` and `scores` are as written, one for each of the `rows`; `lists` indexes them.

    There is a name for each list, or none at all without a query column.
    """

    rows: Rows
    names: Sequence[str]
    lists: Lists
    grades: Sequence[float]
    scores: Sequence[float]
    longest: int
    blank: int
    negative: int


@derived
def sample(study: Study) -> Sample:
    graded, scored = columns.grades(study), _scores(study)
    graded = replace(graded, missing=judgements.rows_without_truth(study))
    items.refuse_repeats(study)
    column = columns.query_column(study)
    queries = table(study).classes(column, limit=None) if column else None
    optional = filter(None, (queries, columns.totals(study)))
    shared = shared_with(study, _outputs, lambda first: columns.roles(first).scores)
    rows = select(study, graded, scored, *optional, *shared)
    grades = rows.keep(graded.values)
    # A tie gives the mean over all its orders, so one long tie is the random baseline.
    scores: Sequence[float] = (
        [0.0] * len(grades) if baseline_name(study) else rows.keep(scored.values)
    )
    names: list[str] = []
    grouped: Sequence[Sequence[int]] = [range(len(scores))]
    if queries and study[MEMBER] is not None:
        # Only the group's own queries are numbered, so that many groups stay quick.
        codes = rows.keep(queries.codes)
        places = {code: place for place, code in enumerate(sorted(set(codes)))}
        grouped = rows_by_query(list(map(places.__getitem__, codes)), len(places))
        names = list(map(queries.names.__getitem__, places))
    elif queries:
        grouped = rows_by_query(rows.keep(queries.codes), len(queries.names))
        names, grouped = list(compress(queries.names, grouped)), list(filter(None, grouped))
    gains: Sequence[float] = grades
    blank = sum(map(isnan, grades)) if isnan(sum(grades)) else 0
    negative = sum(grade < 0 for grade in grades) if blank or min(grades) < 0 else 0
    if blank or negative:
        gains = [grade if grade > 0 else 0.0 for grade in grades]
    lists = Lists.of(grouped, scores, gains, lower_first=columns.lower_first(study))
    return Sample(rows, names, lists, grades, scores, max(map(len, grouped)), blank, negative)


def _scores(study: Study) -> Numbers:
    return numbers(study, columns.score_column(study))


def _outputs(study: Study) -> list[TypedColumn]:
    scores = _scores(study)
    return [judgements.by_whole_queries(study, scores) if judgements.is_judged(study) else scores]


@derived
def listed_relevant(study: Study) -> list[int]:
    """How many relevant items each query's list holds, at any rank."""
    return count_relevant(sample(study).lists.ideals, study[RELEVANT_FROM] or ANY_GRADE)


@derived
def relevance(study: Study) -> Relevance:
    least, ideals = study[RELEVANT_FROM] or ANY_GRADE, sample(study).lists.ideals
    listed = listed_relevant(study)
    if judgements.is_judged(study):
        ideals = list(map(judgements.ideals(study).__getitem__, sample(study).names))
        listed = count_relevant(ideals, least)
    all_ones = least <= 1 and all(ideal[0] == ideal[-1] == 1 for ideal in ideals if ideal)
    return Relevance(least, _stated_totals(study) or listed, all_ones, ideals)


def _stated_totals(study: Study) -> list[int] | None:
    typed, data = columns.totals(study), sample(study)
    if typed is None:
        return None
    values, totals = data.rows.keep(typed.values), []
    faults: list[Message] = []
    for query, listed in enumerate(listed_relevant(study)):
        rows = data.lists.rows[query]
        stated = {total for total in set(map(values.__getitem__, rows)) if not isnan(total)}
        if len(stated) == 1 and min(stated) >= listed:
            totals.append(int(min(stated)))
        elif len(faults) < LISTED_PROBLEMS:
            faults.append(_fault(study, typed.column, values, query))
    if count := len(data.lists.rows) - len(totals):
        if count > len(faults):
            faults.append(Message("reading.more_invalid", count=count - len(faults)))
        raise Refusal(Message("problem.totals", column=shorten(typed.column.name)), details=faults)
    return totals


def _fault(study: Study, column: Column, values: Sequence[float], query: int) -> Message:
    data = sample(study)
    rows = sorted(data.lists.rows[query])
    stating = [row for row in rows if not isnan(values[row])]
    whose = Message("totals.the_list")
    if data.names:
        whose = Message("totals.query", name=shorten(data.names[query]))

    def line(row: int) -> int:
        return table(study).line_of(data.rows.indexes[row])

    def fault(kind: str, row: int, **params: object) -> Message:
        place = {"line": line(row), "column": shorten(column.name), "whose": whose}
        return Message(f"totals.{kind}", **place, **params)

    if not stating:
        return fault("absent", rows[0])
    first, total = stating[0], int(values[stating[0]])
    for row in stating:
        if values[row] != total:
            return fault("differs", row, total=int(values[row]), first=total, at=line(first))
    return fault("too_small", first, total=total, listed=listed_relevant(study)[query])
