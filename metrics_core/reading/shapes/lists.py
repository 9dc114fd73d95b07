"""Gives each retrieved item a row, in a table with lists of retrieved and relevant IDs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.reading.limits import check_rows, check_size
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.shapes import keys, list_cells, names
from metrics_core.reading.shapes.shaped import (
    Given,
    Judgements,
    Shaped,
    cells_at,
    chosen,
    lines_at,
    origin_at,
    question,
    settled,
    unretrieved_table,
)
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.column import Column, TypedColumn
from metrics_core.reading.values.names import OUTPUT
from metrics_core.reading.values.selection import select_rows
from metrics_core.reading.values.table import Table

# Stands in for the items of an empty list, so that its query stays in the means, with 0.
_NOTHING = "—"


class ListColumns(NamedTuple):
    retrieved: Column
    relevant: Column


class _Query(NamedTuple):
    """A row of the table, with its retrieved IDs in order and the grades of its relevant ones."""

    row: int
    retrieved: Sequence[str]
    grades: Mapping[str, str]


def list_columns(table: Table, given: Given) -> ListColumns | None:
    """The two columns of lists: as given, or where both their names and their cells say so."""
    retrieved, relevant = chosen(table, given, "retrieved"), chosen(table, given, "relevant")
    free = [one for one in table.columns if one not in (retrieved, relevant)]
    likely = [
        one for one in names.named(free, names.RETRIEVED_NAME) if list_cells.holds_lists(table, one)
    ]
    truths = names.named(free, names.RELEVANT_NAME)
    is_plain = likely and truths and not _has_other_results(table, [*likely, *truths], given)
    if not (retrieved or relevant or is_plain):
        return None
    if relevant is None and any(
        "." in one.name and Profile(table, one).is_numeric for one in truths
    ):
        # JSON's nested keys became columns, whose grades would pass for IDs.
        raise Refusal(Message("shapes.nested_grades"), setting="relevant")
    if retrieved is None and len(likely) != 1:
        raise question("retrieved", "retrieved", [*likely, *free])
    if relevant is None and len(truths) != 1:
        raise question("relevant", "relevant", [*truths, *free])
    columns = ListColumns(retrieved or likely[0], relevant or truths[0])
    if columns.retrieved == columns.relevant:
        message = Message("shapes.two_roles", column=shorten(columns.relevant.name))
        raise Refusal(message, setting="relevant")
    return columns


def _has_other_results(table: Table, lists: Sequence[Column], given: Given) -> bool:
    """Whether the lists may be mere details of rows that have a truth and a prediction."""
    others = [one for one in table.columns if one not in lists]
    texts = {text for name in ("label", "score", "predicted") for text in given(name)}
    if any(texts & {one.name, str(one.index + 1)} for one in others):
        return True
    outputs = names.hinted(others, OUTPUT)
    return any(Profile(table, one).is_numeric for one in outputs)


def lists_as_rows(table: Table, columns: ListColumns, given: Given, limited: bool) -> Shaped:
    """The two columns keep their places, and now hold one item and its grade."""
    table, query = _with_queries(table, columns, given)
    if not given("model_column"):
        keys.distinct_keys(table, [query], Message("shapes.repeated_query"), "model_column")
    queries, notes = _read(table, columns, query, given)
    if empty := sum(not one.retrieved for one in queries):
        notes.append(Message("shapes.note.empty_lists", count=empty))
    lists = [one.retrieved or [_NOTHING] for one in queries]
    sizes = list(map(len, lists))
    rows = list(chain.from_iterable(map(repeat, (one.row for one in queries), sizes)))
    others = [one for one in table.columns if one not in columns]
    cells = {one: cells_at(table, one, rows) for one in others}
    if limited:
        check_rows(len(rows))
        check_size(sum(sum(map(len, own)) for own in cells.values()))
    cells[columns.retrieved] = list(chain.from_iterable(lists))
    cells[columns.relevant] = [
        one.grades.get(item, "0") for one, own in zip(queries, lists, strict=True) for item in own
    ]
    places = list(map(str, range(1, max(sizes) + 1)))
    ranks = list(chain.from_iterable(places[:size] for size in sizes))

    origins = {at: origin_at(table, table.columns[at], rows) for at in table.layout.origins}
    long = Table.of_cells(
        replace(table.layout, roles={}, origins=origins),
        [*map(table.heading, table.columns), "rank"],
        lines_at(table, rows),
        [*map(cells.__getitem__, table.columns), ranks],
        notes=notes,
    )
    item, grade, rank = (long.columns[at] for at in (*(one.index for one in columns), -1))
    roles = {"query": long.columns[query.index], "retrieved": item, "relevant": grade}
    roles |= {"id": item, "label": grade, "score": rank, "lower_is_positive": rank}
    long = settled(long, {name: [column] for name, column in roles.items()})
    return Shaped(long, _judgements(table, query, columns.relevant, queries))


def _with_queries(table: Table, columns: ListColumns, given: Given) -> tuple[Table, Column]:
    """The column that names the queries. Without one they are named by their lines."""
    free = [one for one in table.columns if one not in columns]
    guesses = (
        *names.like_ids(names.named(free, names.QUERY_NAME)),
        *names.named(free, names.QUERY_NAME),
        *names.like_ids(free),
        *names.named(free, names.OWNER_NAME),
    )
    for column in (chosen(table, given, "query"), chosen(table, given, "id"), *guesses):
        if column in free:
            return table, column
    table = table.with_columns({"query": list(map(str, table.lines(range(table.row_count))))})
    return table, table.columns[-1]


def _read(
    table: Table, columns: ListColumns, query: Column, given: Given
) -> tuple[list[_Query], list[Message]]:
    """The rows that can be used, and the notes on the others."""
    ranked, judged = map(table.texts, columns)
    separator = list_cells.separator_of(ranked)
    lists = [list_cells.ids_in(cell, separator) for cell in ranked]
    spellings = set(chain.from_iterable(filter(None, lists)))
    separator = list_cells.separator_of(judged, "".join(spellings))
    grades = [list_cells.grades_in(cell, separator) for cell in judged]
    spellings.update(chain.from_iterable(filter(None, grades)))
    texts = list(spellings)
    standard = {
        old: new or old for old, new in zip(texts, keys.standard(texts), strict=True)
    }.__getitem__

    def typed(column: Column, parsed: Sequence[object]) -> TypedColumn:
        origin = table.layout.origins.get(column.index)
        alone = [row for row, line in enumerate(origin.lines if origin else ()) if not line]
        invalid = [row for row, own in enumerate(parsed) if own is None]
        return TypedColumn(column, alone, invalid, Message("shapes.expected_list"))

    needed = [typed(columns.retrieved, lists), typed(columns.relevant, grades)]
    needed.append(table.classes(query, limit=None))
    selection = select_rows(table, needed, given("skip_invalid") not in ((), ("false",)))
    queries = [
        _Query(
            row,
            list(map(standard, lists[row] or ())),
            {standard(item): grade for item, grade in (grades[row] or {}).items()},
        )
        for row in selection.rows
    ]
    return queries, list(selection.notes)


def _judgements(
    table: Table, query: Column, relevant: Column, queries: Sequence[_Query]
) -> Judgements:
    """With several models, an item is unretrieved only if none of them has it."""
    name_of = keys.ids(table, query)
    first: dict[str, _Query] = {}
    lacking: dict[str, dict[str, str]] = {}
    for one in queries:
        name = str(name_of[one.row])
        if first.setdefault(name, one).grades != one.grades:
            at, text = table.line_of(first[name].row), shorten(table.cell(one.row, relevant))
            before = shorten(table.cell(first[name].row, relevant))
            detail = table.at_cell(
                "shapes.differs", one.row, relevant, text=text, first=before, at=at
            )
            problem = Message("shapes.two_truths", column=shorten(relevant.name))
            raise Refusal(problem, details=[detail])
        own, retrieved = lacking.get(name, one.grades), set(one.retrieved)
        lacking[name] = {item: grade for item, grade in own.items() if item not in retrieved}
    rows = [first[name].row for name, own in lacking.items() for _ in own]
    grades = [grade for own in lacking.values() for grade in own.values()]
    return Judgements(first.keys(), unretrieved_table(table, query, relevant, rows, grades), ())
