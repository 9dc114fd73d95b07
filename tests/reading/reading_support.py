"""Reads a table from start to finish, as a calculator would."""

from collections.abc import Callable
from typing import Any

import pytest

from metrics_core import reading
from metrics_core.problems import Refusal
from metrics_core.reading import ReadOptions, Table

Source = bytes | str | Table


def as_table(source: Source, **options: Any) -> Table:
    if isinstance(source, Table):
        return source
    return reading.read_table(source, ReadOptions(**options))


def binary(
    source: Source, positive: str | None = None, skip: bool = False, **options: Any
) -> list[tuple[int, float]]:
    """Each used row's label, with its score or predicted label."""
    table = as_table(source, **options)
    roles = reading.binary_roles(table, None, (), ())
    labels = reading.binary_labels(table, [roles.label, *roles.predicted], positive)
    scores = [table.numbers(column) for column in roles.scores]
    rows = reading.select_rows(table, [*labels, *scores], skip)
    outputs = scores[0].values if scores else labels[1].flags
    return list(zip(rows.keep(labels[0].flags), rows.keep(outputs), strict=True))


def regression(source: Source, decimal: str | None = None) -> list[tuple[float, ...]]:
    table = as_table(source)
    roles = reading.regression_roles(table, None, ())
    columns = [table.numbers(column, decimal) for column in (roles.label, *roles.predicted)]
    rows = reading.select_rows(table, columns, False)
    return list(zip(*(rows.keep(column.values) for column in columns), strict=True))


def multiclass(source: Source) -> list[tuple[str, ...]]:
    table = as_table(source)
    roles = reading.multiclass_roles(table, None, (), ())
    pair = reading.merge_classes(table.classes(roles.label), table.classes(roles.predicted[0]))
    rows = reading.select_rows(table, pair, False)
    return [tuple(one.names[one.codes[row]] for one in pair) for row in rows.rows]


def columns(source: Source, **options: Any) -> dict[str, list[str]]:
    table = as_table(source, **options)
    return {column.name: table.texts(column) for column in table.columns}


def note_keys(source: Source, **options: Any) -> list[str]:
    return [note.key.removeprefix("reading.") for note in as_table(source, **options).notes]


def refusal(read: Callable[..., object], *arguments: Any, **options: Any) -> Refusal:
    with pytest.raises(Refusal) as caught:
        read(*arguments, **options)
    return caught.value
