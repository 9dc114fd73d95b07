"""Finds the columns by which a table and its truth file are joined, and the truth's column."""

from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.reading.shapes.keys import ids
from metrics_core.reading.shapes.names import (
    ITEM_NAME,
    OWNER_NAME,
    QUERY_NAME,
    hinted,
    like_ids,
    named,
)
from metrics_core.reading.shapes.shaped import Given, chosen, question
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import Hint
from metrics_core.reading.values.table import Table

# Added to the name of the truth's column, if the table has a column of that name too.
SUFFIX = " (truth)"


class Partners(NamedTuple):
    """The key's columns in each file: the ID, after the query if there is one."""

    ours: tuple[Column, ...]
    theirs: tuple[Column, ...]


def partners(table: Table, truth: Table, given: Given) -> Partners:
    query, their_query = _queries(table, truth, given)
    item = chosen(table, given, "id") or _guessed_id(table, truth, query if their_query else None)
    if query == item:
        query = their_query = None
    their_item = _counterpart(table, item, truth, their_query)
    if query and their_query:
        # A user who is in both files may be no more than a fact about each sample.
        is_query = chosen(table, given, "query") or named([query], QUERY_NAME)
        if is_query or _repeats(table, item) or _repeats(truth, their_item):
            return Partners((query, item), (their_query, their_item))
    return Partners((item,), (their_item,))


def truth_column(truth: Table, key: Sequence[Column], given: Given) -> Column | None:
    """The truth file's column of labels, or None if it has nothing but its `key`."""
    if labels := given("label"):
        return truth.find(labels[-1].removesuffix(SUFFIX), "label")
    free = [one for one in truth.columns if one not in key and not truth.is_blank(one)]
    free = [one for one in free if not one.is_index] or free
    tiers = hinted(free, Hint.TRUE), hinted(free, Hint.LABEL | Hint.GRADE), free
    likeliest = next(filter(None, tiers), [])
    if len(likeliest) > 1:
        raise question("label", "label", [*likeliest, *free])
    return next(iter(likeliest), None)


def namesake(column: Column, table: Table) -> Column | None:
    """The table's column that has this one's name."""
    same = [one for one in table.columns if table.heading(one).casefold() == column.name.casefold()]
    return same[0] if len(same) == 1 else None


def _queries(table: Table, truth: Table, given: Given) -> tuple[Column | None, Column | None]:
    def by_name(columns: Sequence[Column]) -> Column | None:
        return _only(named(columns, QUERY_NAME) or named(columns, OWNER_NAME))

    query = chosen(table, given, "query") or by_name(table.columns)
    return query, query and (namesake(query, truth) or by_name(truth.columns))


def _guessed_id(table: Table, truth: Table, query: Column | None) -> Column:
    shared = [one for one in table.columns if namesake(one, truth)]
    likely = [one for one in like_ids(shared) if one != query]
    if query and not likely:
        others = [one for one in table.columns if one != query]
        likely = named(others, ITEM_NAME) or like_ids(others)
    if not likely and shared == [query]:
        likely = shared
    if len(likely) != 1:
        raise question("id", "id", [*likely, *(shared or table.columns)])
    return likely[0]


def _counterpart(table: Table, item: Column, truth: Table, query: Column | None) -> Column:
    """The truth file's ID column: of the same name, or else with the most of the same IDs."""
    if same := namesake(item, truth):
        return same
    free, ours = [one for one in truth.columns if one != query], set(ids(table, item)) - {None}
    own = [one for one in free if not (one.is_index and truth.has_header)]
    likely = named(free, ITEM_NAME) or like_ids(free) or own or free or truth.columns
    return max(likely, key=lambda one: len(ours.intersection(map(class_name, truth.sample(one)))))


def _repeats(table: Table, column: Column) -> bool:
    classes = table.classes(column, limit=None)
    return len(classes.names) + len(classes.missing) < table.row_count


def _only(columns: Sequence[Column]) -> Column | None:
    return columns[0] if len(columns) == 1 else None
