"""Which columns a ranking uses, and what their cells mean."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import replace
from math import nan

from metrics_core import reading
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column, Labels, Numbers, Roles, Table
from metrics_core.reading.shapes.list_cells import holds_lists
from metrics_core.reading.shapes.names import (
    ITEM_NAME,
    QUERY_NAME,
    RELEVANT_NAME,
    hinted,
    is_named,
    named,
)
from metrics_core.reading.shapes.shaped import holds_ranks, question
from metrics_core.reading.values.names import Hint
from metrics_core.study import Study, derived, settings
from metrics_core.study.columns import (
    DECIMAL,
    LABEL,
    LOWER_IS_POSITIVE,
    PREDICTED,
    SCORE,
    ColumnRoles,
    chosen_column,
    chosen_columns,
    numbers,
    reference,
    references,
    table,
)
from metrics_core.study.facets import FOLD, GROUP, model_column
from metrics_core.study.rows import UNIT, taken_columns
from metrics_core.study.shapes import RETRIEVED
from metrics_core.study.special_inputs import refuse_matrix

QUERY = settings.role("query")
ONE_LIST = settings.flag("one_list").for_data()
TOTAL_RELEVANT = settings.role("total_relevant")
HIGHER_IS_POSITIVE = settings.texts("higher_is_positive").for_data()

PER_QUERY = settings.flag("per_query")

TOTAL_NAME = re.compile(r"(total|num|n|all)rel(evant)?|relevanttotal|total|相关(文档|项)?总数")
# Such a column may run either way, so the lowest first is only suggested.
PLACE_NAME = re.compile(
    r"(pred(icted)?|model)?(rank(ing)?|pos(ition)?|distance)|排名|名次|位置|距离"
)

# Sums of grades must stay within the range of doubles.
_LOWEST_GRADE, _HIGHEST_GRADE = 1e-100, 1e100
_LARGEST_TOTAL = 2**53 - 1


@derived
def query_column(study: Study) -> Column | None:
    """The query column, chosen or recognised by name: pooling queries would give wrong numbers."""
    if study[ONE_LIST]:
        if reference(study, QUERY) is not None:
            raise Refusal(Message("problem.query_and_one_list", setting=ONE_LIST, other=QUERY))
        return None
    if chosen := chosen_column(study, QUERY):
        return chosen
    # The queries may well be the groups or the units too.
    taken = set(taken_columns(study)) - {chosen_column(study, one) for one in (GROUP, UNIT, FOLD)}
    taken -= set(table(study).truth_file_columns())
    used = [chosen_column(study, LABEL), *chosen_columns(study, SCORE), *taken]
    likely = [column for column in named(table(study).columns, QUERY_NAME) if column not in used]
    if len(likely) > 1:
        message = Message("problem.which_query", columns=[column.name for column in likely])
        raise Refusal(message, setting=QUERY.name, choices=[column.reference for column in likely])
    return next(iter(likely), None)


@derived
def roles(study: Study) -> Roles:
    refuse_matrix(study)
    own = {QUERY: query_column(study), TOTAL_RELEVANT: chosen_column(study, TOTAL_RELEVANT)}
    taken = [*taken_columns(study), *filter(None, own.values())]
    if len(table(study).columns) > 2:
        # `total_relevant` would otherwise compete with `relevance` for the grades.
        taken += [column for column in table(study).columns if is_named(column, TOTAL_NAME)]
    try:
        assigned = _assigned(study, taken)
    except Refusal as refusal:
        _ask_for_lists(study)
        if refusal.setting == LABEL.name and own[QUERY] and not study.dataset.truth_file:
            raise _with_truth_file_hint(refusal) from None
        raise
    if reference(study, LABEL) is None and is_named(assigned.label, ITEM_NAME):
        others = [one for one in table(study).columns if one not in (*taken, *assigned.scores)]
        raise _with_truth_file_hint(question(LABEL.name, LABEL.name, others))
    if any(holds_lists(table(study), one) for one in (assigned.label, *assigned.scores)):
        _ask_for_lists(study)
    used = [assigned.label, *assigned.scores]
    for setting, column in own.items():
        if column and column in used:
            raise Refusal(Message("problem.column_in_use", column=column.name, setting=setting))
        used += filter(None, [column])
    return assigned


def _assigned(study: Study, taken: Sequence[Column]) -> Roles:
    read, label = table(study), reference(study, LABEL)
    # A reshaped table may list its models' columns as predictions. Here they are scores.
    scores = references(study, SCORE) or read.layout.roles.get(PREDICTED.name, ())
    try:
        return reading.ranking_roles(read, label, scores, taken)
    except Refusal as refusal:
        # A column whose direction the user gave, or the only one of ranks, holds the scores.
        directed = (*references(study, LOWER_IS_POSITIVE), *references(study, HIGHER_IS_POSITIVE))
        ranks = [one.reference for one in read.columns if holds_ranks(read, one)]
        has_scores = hinted((one for one in read.columns if one not in taken), Hint.SCORE)
        if not directed and len(ranks) == 1 and not has_scores:
            directed = tuple(ranks)
        if refusal.setting != SCORE.name or scores or not directed:
            raise
        return reading.ranking_roles(read, label, directed, taken)


def _with_truth_file_hint(asking: Refusal) -> Refusal:
    """Adds to the question for the grades that they may be in a file of their own."""
    details = [*asking.details, Message("problem.judgements_elsewhere")]
    return Refusal(asking.message, details=details, setting=asking.setting, choices=asking.choices)


def _ask_for_lists(study: Study) -> None:
    """Asks which column holds the retrieved IDs, if the table seems to hold lists of IDs."""
    read = table(study)
    lists = [column for column in read.columns if holds_lists(read, column)]
    if len(lists) > 1 or (lists and named(read.columns, RELEVANT_NAME)):
        lists.sort(key=lambda column: is_named(column, RELEVANT_NAME))
        raise question(RETRIEVED.name, RETRIEVED.name, lists)


def column_roles(study: Study) -> ColumnRoles:
    assigned, queries = roles(study), list(filter(None, [query_column(study)]))
    return {LABEL: [assigned.label], SCORE: assigned.scores, QUERY: queries}


def score_column(study: Study) -> Column:
    return model_column(study) or roles(study).scores[0]


@derived
def lower_first(study: Study) -> bool:
    return ranks_lowest_first(study, score_column(study))


def ranks_lowest_first(study: Study, column: Column) -> bool:
    """Whether the lowest score ranks first: if the user says so, or if the column holds ranks."""
    if column in chosen_columns(study, LOWER_IS_POSITIVE):
        return True
    return column not in chosen_columns(study, HIGHER_IS_POSITIVE) and holds_ranks(
        table(study), column
    )


@derived
def grades(study: Study) -> Numbers:
    """The grades, NaN where blank. A blank is not listed as missing, as its row keeps its rank."""
    return read_grades(study, table(study), roles(study).label)


def read_grades(study: Study, read: Table, column: Column) -> Numbers:
    parsed = read.numbers(column, study[DECIMAL])
    if parsed.invalid and (labels := _yes_and_no(read, column)) and not labels.invalid:
        values = array("d", list(labels.flags))
        for row in labels.missing:
            values[row] = nan
        parsed = replace(parsed, values=values, invalid=())
    if not all(map(_is_grade, _distinct(parsed))):
        parsed = parsed.requiring(_is_grade, Message("expected.grade"))
    return replace(parsed, missing=())


@derived
def totals(study: Study) -> Numbers | None:
    """The stated totals, NaN where blank: one row of a query is enough to give its total."""
    column = chosen_column(study, TOTAL_RELEVANT)
    if column is None:
        return None
    parsed = numbers(study, column)
    if not all(map(_is_total, _distinct(parsed))):
        parsed = parsed.requiring(_is_total, Message("expected.count", most=_LARGEST_TOTAL))
    return replace(parsed, missing=())


def _yes_and_no(read: Table, column: Column) -> Labels | None:
    try:
        return reading.binary_labels(read, [column], None)[0]
    except Refusal:
        return None


def _distinct(column: Numbers) -> set[float]:
    values: Sequence[float] = column.values
    if column.missing or column.invalid:
        values = [value for value in values if value == value]
    return set(values)


def _is_grade(grade: float) -> bool:
    return grade <= 0 or _LOWEST_GRADE <= grade <= _HIGHEST_GRADE


def _is_total(total: float) -> bool:
    return 0 <= total <= _LARGEST_TOTAL and total.is_integer()
