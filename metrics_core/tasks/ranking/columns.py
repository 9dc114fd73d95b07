"""Which columns a ranking uses, and what their cells mean."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import replace
from math import nan

from metrics_core import reading
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column, Labels, Numbers, Roles
from metrics_core.study import Study, attempt, derived, settings
from metrics_core.study.columns import (
    LABEL,
    LOWER_IS_POSITIVE,
    SCORE,
    ColumnRoles,
    chosen_column,
    chosen_columns,
    numbers,
    table,
)
from metrics_core.study.facets import GROUP, model_column
from metrics_core.study.rows import UNIT, taken_columns

QUERY = settings.role("query")
ONE_LIST = settings.flag("one_list").for_data()
TOTAL_RELEVANT = settings.role("total_relevant")

PER_QUERY = settings.flag("per_query")

QUERY_NAME = re.compile(r"(query|查询词?)(id|编号)?|qid")
# These may just as well name what is ranked, so they are only suggested.
OWNER_NAME = re.compile(r"(user|session|topic|question|用户|会话|问题)(id|编号)?|uid")
TOTAL_NAME = re.compile(r"(total|num|n|all)rel(evant)?|relevanttotal|total|相关(文档|项)?总数")
RANK_NAME = re.compile(
    r"(pred(icted)?|model)?(rank(ing)?|pos(ition)?|distance)|排名|名次|位置|距离"
)

# Sums of grades must stay within the range of doubles.
_LOWEST_GRADE, _HIGHEST_GRADE = 1e-100, 1e100
_LARGEST_TOTAL = 2**53 - 1


def is_named(column: Column, name: re.Pattern[str]) -> bool:
    return bool(name.fullmatch(re.sub(r"[\W_]", "", column.name.casefold())))


@derived
def query_column(study: Study) -> Column | None:
    """The query column, chosen or recognised by name: pooling queries would give wrong numbers."""
    if study[ONE_LIST]:
        if study[QUERY] is not None:
            raise Refusal(Message("problem.query_and_one_list", setting=ONE_LIST, other=QUERY))
        return None
    if chosen := chosen_column(study, QUERY):
        return chosen
    # The queries may well be the groups or the units too.
    taken = set(taken_columns(study)) - {chosen_column(study, GROUP), chosen_column(study, UNIT)}
    used = [chosen_column(study, LABEL), *chosen_columns(study, SCORE), *taken]
    named = [c for c in table(study).columns if is_named(c, QUERY_NAME) and c not in used]
    if len(named) > 1:
        message = Message("problem.which_query", columns=[column.name for column in named])
        raise Refusal(message, setting=QUERY.name, choices=[column.reference for column in named])
    return next(iter(named), None)


@derived
def roles(study: Study) -> Roles:
    own = {QUERY: query_column(study), TOTAL_RELEVANT: chosen_column(study, TOTAL_RELEVANT)}
    taken = [*taken_columns(study), *filter(None, own.values())]
    if len(table(study).columns) > 2:
        # `total_relevant` would otherwise compete with `relevance` for the grades.
        taken += [column for column in table(study).columns if is_named(column, TOTAL_NAME)]
    try:
        assigned = reading.ranking_roles(table(study), study[LABEL], study[SCORE], taken)
    except Refusal as refusal:
        if refusal.setting != SCORE.name or study[SCORE] or not study[LOWER_IS_POSITIVE]:
            raise
        # To say which way a column runs is to say that it holds the scores.
        assigned = reading.ranking_roles(
            table(study), study[LABEL], study[LOWER_IS_POSITIVE], taken
        )
    used = [assigned.label, *assigned.scores]
    for setting, column in own.items():
        if column and column in used:
            raise Refusal(Message("problem.column_in_use", column=column.name, setting=setting))
        used += filter(None, [column])
    return assigned


def column_roles(study: Study) -> ColumnRoles:
    assigned, queries = roles(study), list(filter(None, [query_column(study)]))
    return {LABEL: [assigned.label], SCORE: assigned.scores, QUERY: queries}


def score_column(study: Study) -> Column:
    return model_column(study) or roles(study).scores[0]


@derived
def lower_first(study: Study) -> bool:
    return score_column(study) in chosen_columns(study, LOWER_IS_POSITIVE)


@derived
def grades(study: Study) -> Numbers:
    """The grades, NaN where blank. A blank is not listed as missing, as its row keeps its rank."""
    parsed = numbers(study, roles(study).label)
    if parsed.invalid and (labels := attempt(_yes_and_no, study)) and not labels.invalid:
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


def _yes_and_no(study: Study) -> Labels:
    return reading.binary_labels(table(study), [roles(study).label], None)[0]


def _distinct(column: Numbers) -> set[float]:
    values: Sequence[float] = column.values
    if column.missing or column.invalid:
        values = [value for value in values if value == value]
    return set(values)


def _is_grade(grade: float) -> bool:
    return grade <= 0 or _LOWEST_GRADE <= grade <= _HIGHEST_GRADE


def _is_total(total: float) -> bool:
    return 0 <= total <= _LARGEST_TOTAL and total.is_integer()
