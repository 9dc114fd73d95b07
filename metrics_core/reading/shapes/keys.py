"""The keys that tell rows apart: an ID, or a query with an item."""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import filterfalse

from metrics_core.problems import Message, Refusal
from metrics_core.reading.limits import LISTED_PROBLEMS
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.table import Table

# Most IDs are like `17`, `doc-17` or `img_17.png`, and have no other spelling.
_PLAIN = re.compile(r"(?:[A-Za-z][A-Za-z_-]*+)?\d[\w-]*+(?:\.[a-z]++)?", re.ASCII)


def ids(table: Table, column: Column) -> list[str | None]:
    """Each row's ID, or None. IDs are spelled as classes are: `7.0` is `7`, and `007` is not."""
    return standard(table.texts(column))


def standard(texts: Sequence[str]) -> list[str | None]:
    respelled = {text: class_name(text) for text in set(filterfalse(_PLAIN.fullmatch, texts))}
    return list(map(respelled.get, texts, texts) if respelled else texts)


def keys(table: Table, columns: Sequence[Column]) -> Sequence[Hashable]:
    """Each row's key, or None where a part of it is missing."""
    if len(columns) == 1:
        return ids(table, columns[0])
    parts = zip(*(ids(table, column) for column in columns), strict=True)
    return [None if None in key else key for key in parts]


def key_text(key: Hashable) -> str:
    return " / ".join(map(shorten, key)) if isinstance(key, tuple) else shorten(str(key))


def distinct_keys(
    table: Table, columns: Sequence[Column], problem: Message, setting: str | None = None
) -> Sequence[Hashable]:
    """The `keys`, unless two rows have the same one. Those are refused by name."""
    row_keys = keys(table, columns)
    if len({*row_keys, None}) - 1 == len(row_keys) - row_keys.count(None):
        return row_keys
    first: dict[Hashable, int] = {}
    again = [
        row
        for row, key in enumerate(row_keys)
        if key is not None and first.setdefault(key, row) != row
    ]
    origin = table.layout.origins.get(columns[-1].index)
    line_of = origin.lines.__getitem__ if origin else table.line_of
    details = (
        table.at_cell(
            "shapes.again",
            row,
            columns[-1],
            name=key_text(row_keys[row]),
            at=line_of(first[row_keys[row]]),
        )
        for row in again
    )
    raise Refusal(problem, details=first_details(details, len(again)), setting=setting)


def first_details(details: Iterable[Message], count: int) -> list[Message]:
    """The first few of `count` details, and how many more there are."""
    shown = [detail for _, detail in zip(range(LISTED_PROBLEMS), details, strict=False)]
    more = count - len(shown)
    return [*shown, Message("reading.more_invalid", count=more)] if more else shown
