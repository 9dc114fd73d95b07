"""The types and helpers that the steps which reshape a table have in common."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.shapes.names import RANK_NAME, is_named
from metrics_core.reading.values.cells import listed
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.table import Layout, Origin, Table

# What the user gave for the setting of this name. Only what a step asks for can make it run again.
Given = Callable[[str], tuple[str, ...]]
# Columns by the name of the setting that gives their role.
Settled = Mapping[str, Sequence[Column]]
# In a list of rows to take, this gives an empty cell.
NO_ROW = -1


class Judgements(NamedTuple):
    """What a run's own rows do not show of its judgements.

    `queries` are those that have any. `unretrieved` has the query and the grade of each judged item
    that the run lacks. `notes` count such rows for a calculator that merely leaves them out.
    """

    queries: Set[str]
    unretrieved: Table | None
    notes: Sequence[Message]


class Shaped(NamedTuple):
    table: Table
    judgements: Judgements | None = None


def cells_at(table: Table, column: Column, rows: Sequence[int]) -> list[str]:
    """A column's cells in these rows, which may come in any order."""
    return list(map([*table.texts(column), ""].__getitem__, rows))


def lines_at(table: Table, rows: Sequence[int]) -> Sequence[int]:
    return _picked(table.lines(range(table.row_count)), rows)


def origin_at(table: Table, column: Column, rows: Sequence[int]) -> Origin:
    """Where a column's cells in these rows were written."""
    origin = table.layout.origins.get(column.index)
    if origin is None:
        return Origin(lines_at(table, rows))
    return Origin(_picked(origin.lines, rows), origin.file)


def _picked(lines: Sequence[int], rows: Sequence[int]) -> Sequence[int]:
    return array("i", map([*lines, 0].__getitem__, rows))


def unretrieved_table(
    truth: Table, query: Column, label: Column, rows: Sequence[int], grades: Sequence[str]
) -> Table | None:
    """The `unretrieved` of `Judgements`, from the rows of `truth` that give these grades."""
    if not rows:
        return None
    layout = Layout(separator=truth.layout.separator, origins={1: origin_at(truth, label, rows)})
    cells = [cells_at(truth, query, rows), grades]
    return Table.of_cells(layout, [query.name, label.name], lines_at(truth, rows), cells)


def settled(table: Table, roles: Settled, origins: Mapping[int, Origin] | None = None) -> Table:
    """A copy whose layout has these roles and origins too."""
    copy, layout = table.with_columns({}), table.layout
    by_name = {name: tuple(one.reference for one in columns) for name, columns in roles.items()}
    copy.layout = replace(
        layout, roles={**layout.roles, **by_name}, origins={**layout.origins, **(origins or {})}
    )
    return copy


def references(table: Table, given: Given, setting: str) -> tuple[str, ...]:
    """What names the columns that an earlier step, or else the user, has given this role."""
    return table.layout.roles.get(setting) or given(setting)


def chosen(table: Table, given: Given, setting: str) -> Column | None:
    return next((table.find(text, setting) for text in references(table, given, setting)), None)


def question(key: str, setting: str, columns: Iterable[Column]) -> Refusal:
    choices = list(dict.fromkeys(column.reference for column in columns))
    message = Message(f"shapes.which.{key}", columns=listed(choices))
    return Refusal(message, setting=setting, choices=choices)


def holds_ranks(table: Table, column: Column) -> bool:
    """Whether a column is called a rank and has places, unlike PageRank or a search's `rank`."""
    if column.reference in table.layout.roles.get("rank", ()):
        return True
    if not is_named(column, RANK_NAME):
        return False
    places = Profile(table, column).numbers
    # Tied items may share their mean place.
    return bool(places) and all(place >= 0 and (2 * place).is_integer() for place in places)


def output_role(table: Table, output: Column, label: Column, given: Given) -> str:
    """Whether a model's column holds scores for two classes, or predicts the truth itself."""
    own, truth = Profile(table, output), Profile(table, label)
    if not (truth.is_binary or given("positive")) or not own.is_numeric:
        return "predicted"
    return "predicted" if own.holds_labels_like(truth) else "score"
