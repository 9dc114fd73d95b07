"""What judgements from a second file, or from lists of IDs, add to a run (rule 15)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from math import isnan
from operator import not_

from metrics_core import reading
from metrics_core.problems import Message, Rule
from metrics_core.reading import Classes, Numbers, Table, TypedColumn
from metrics_core.reading.values.cells import listed
from metrics_core.reading.values.classes import rows_with
from metrics_core.study import Study, derived
from metrics_core.study.columns import SKIP_INVALID, reference, table
from metrics_core.study.shapes import shaped
from metrics_core.tasks.ranking import columns


def is_judged(study: Study) -> bool:
    return shaped(study).judgements is not None


def knows_totals(study: Study) -> bool:
    """Whether relevant items that were never retrieved are counted."""
    return is_judged(study) or reference(study, columns.TOTAL_RELEVANT) is not None


@derived
def rows_without_truth(study: Study) -> Sequence[int]:
    """The rows of queries with no judgement or, in a join by ID alone, those with no partner."""
    if judgements := shaped(study).judgements:
        queries = _queries(study)
        return _rows_of(queries, (name not in judgements.queries for name in queries.names))
    origin = table(study).layout.origins.get(columns.roles(study).label.index)
    return list(compress(count(), map(not_, origin.lines))) if origin else ()


def by_whole_queries(study: Study, scores: Numbers) -> TypedColumn:
    """Marks as missing every row of the queries for which this run has no score at all.

    Two runs are then compared on the queries that both have answered.
    """
    queries = _queries(study)
    answered = set(compress(queries.codes, map(not_, map(isnan, scores.values))))
    lacking = _rows_of(queries, (code not in answered for code in range(len(queries.names))))
    return TypedColumn(scores.column, lacking, (), scores.expected)


@derived
def ideals(study: Study) -> dict[str, list[float]]:
    """Each query's judged grades above 0, retrieved or not, from high to low."""
    judgements = shaped(study).judgements
    assert judgements is not None
    parts = [(_queries(study), columns.grades(study))]
    if (rest := judgements.unretrieved) is not None:
        parts.append((rest.classes(rest.columns[0], limit=None), _unretrieved(study, rest)))
    gains: dict[str, list[float]] = {name: [] for name in judgements.queries}
    for queries, grades in parts:
        piles = [*(gains.get(name, []) for name in queries.names), []]
        for code, grade in zip(queries.codes, grades.values, strict=True):
            if grade > 0:
                piles[code].append(grade)
    return {name: sorted(own, reverse=True) for name, own in gains.items()}


def notes(study: Study) -> Iterator[Message]:
    """Names the queries that only one side has. trec_eval leaves both kinds out too."""
    judgements = shaped(study).judgements
    if judgements is None:
        return
    run = _queries(study).names
    sides = {
        "unjudged_queries": [name for name in run if name not in judgements.queries],
        "unanswered_queries": sorted(judgements.queries - set(run)),
    }
    for kind, names in sides.items():
        if names:
            shown = listed(names, 5)
            yield Message(f"note.{kind}", count=len(names), names=shown, rule=Rule.ALL_RELEVANT)


def _unretrieved(study: Study, rest: Table) -> Numbers:
    grades = columns.read_grades(study, rest, rest.columns[1])
    if grades.invalid and not study[SKIP_INVALID]:
        reading.select_rows(rest, [grades], skip_invalid=False)
    return grades


def _queries(study: Study) -> Classes:
    column = columns.query_column(study)
    assert column is not None
    return table(study).classes(column, limit=None)


def _rows_of(queries: Classes, wanted: Iterable[bool]) -> Sequence[int]:
    return rows_with(queries.codes, set(compress(count(), wanted)))
