"""The cells that keep rows out of the results: the invalid ones and the missing ones."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from metrics_core.inference.models import models
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column, TypedColumn
from metrics_core.reading.values.column import union
from metrics_core.study import Study
from metrics_core.study.columns import SKIP_INVALID, ColumnRoles, table
from metrics_core.views.task import Task


class Gaps(NamedTuple):
    """The rows with a gap. Those that are `broken` are invalid as a whole."""

    invalid: Sequence[int]
    missing: Sequence[int]
    broken: Sequence[int]
    columns: dict[Column, TypedColumn]

    def expected(self, row: int, column: Column) -> Message | None:
        """What the cell should hold, if it is invalid or missing."""
        typed = self.columns.get(column)
        if typed and (_has(typed.invalid, row) or _has(typed.missing, row)):
            return typed.expected
        return None

    def is_broken(self, row: int) -> bool:
        return _has(self.broken, row)

    def is_invalid(self, row: int, column: Column) -> bool:
        typed = self.columns.get(column)
        return self.is_broken(row) or (typed is not None and _has(typed.invalid, row))


def gaps(task: Task, study: Study, settled: ColumnRoles) -> Gaps:
    """The gaps in every model's columns, as far as their roles are `settled`."""
    evaluator, in_use = task.evaluator(), {one for columns in settled.values() for one in columns}
    lenient = study if study[SKIP_INVALID] else study.facet(**{SKIP_INVALID.name: "true"})
    columns: dict[Column, TypedColumn] = {}
    with suppress(Refusal):
        for model in models(lenient, evaluator):
            if rows := evaluator.rows(model.study):
                columns |= {
                    one.column: one for one in rows.selection.columns if one.column in in_use
                }
    broken = table(study).errors.rows
    invalid = union([broken, *(typed.invalid for typed in columns.values())])
    missing = union(typed.missing for typed in columns.values())
    if invalid and missing:
        missing = [row for row in missing if not _has(invalid, row)]
    return Gaps(invalid, missing, broken, columns)


def _has(ascending: Sequence[int], row: int) -> bool:
    place = bisect_left(ascending, row)
    return place < len(ascending) and ascending[place] == row
