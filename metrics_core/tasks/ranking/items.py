"""The column that names the ranked items, none of which may be in a list twice."""

from collections.abc import Iterator

from metrics_core.problems import Message
from metrics_core.reading import Column
from metrics_core.reading.shapes import keys
from metrics_core.reading.shapes.names import ITEM_NAME, named
from metrics_core.study import Study, derived
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.shapes import ID
from metrics_core.tasks.ranking import columns

_PREVIEWED_ROWS = 2000


@derived
def item_column(study: Study) -> Column | None:
    """The ID column, or else one whose name says that it names the items."""
    return chosen_column(study, ID) or next(iter(named(table(study).columns, ITEM_NAME)), None)


@derived
def refuse_repeats(study: Study) -> None:
    """Refuses an ID that occurs twice in one list, since it would be counted twice."""
    item, query = chosen_column(study, ID), columns.query_column(study)
    if item is None or item == query or study[columns.ONE_LIST]:
        return
    problem, setting = Message("problem.listed_twice"), None if query else columns.QUERY.name
    keys.distinct_keys(table(study), [*filter(None, [query]), item], problem, setting)


def maybe_repeats(study: Study) -> Iterator[Message]:
    """Notes a repeat in a column that was only guessed to name the items.

    That is no refusal, because `doc` may name the document that each passage comes from.
    """
    item, query, read = item_column(study), columns.query_column(study), table(study)
    if item is None or query is None or chosen_column(study, ID):
        return
    rows, seen = range(min(read.row_count, _PREVIEWED_ROWS)), set()
    for key in zip(read.cells(rows, query), read.cells(rows, item), strict=True):
        if key in seen and all(key):
            yield Message("note.maybe_listed_twice", column=item.name, name=keys.key_text(key))
            return
        seen.add(key)
