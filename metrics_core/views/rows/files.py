"""Rows as CSV: every row of the table with its outcome, or those that the tab lists."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from types import SimpleNamespace

from metrics_core.inference.models import models
from metrics_core.numerics.steps import batches, slices
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Table
from metrics_core.study import Study
from metrics_core.study.columns import table
from metrics_core.study.facets import MODEL
from metrics_core.study.split import part_in_use, split_column
from metrics_core.views.formats.csv import inert
from metrics_core.views.rows.columns import LINE, OUTCOME, added_columns, columns_of
from metrics_core.views.rows.ordering import ordering
from metrics_core.views.rows.selections import has_rows, listing
from metrics_core.views.task import Task

# The outcomes of rows that no result uses.
LEFT_OUT, OTHER_PART = "left_out", "other_part"

_SIGNED_NUMBER = re.compile(r"[-+][\d.,]+(?:[eE][-+]?\d+)?%?")
# A batch of cells in which no line starts like this needs no guard.
_MAY_NEED_GUARD = re.compile(r"\n[\s=+\-@＝＋－＠](?<!\n\n)|\r")


def outcome_columns(study: Study, task: Task) -> dict[str, list[object]]:
    """The line number and every model's added columns, with an entry for each row of the table."""
    if not has_rows(study, task):
        raise Refusal(Message("rows.none"))
    read, lister, split = table(study), task.rows(), split_column(study)
    added = columns_of(lister.outcomes(study))
    for other in models(study, task.evaluator())[1:] if study[MODEL] is None else ():
        added += columns_of(lister.outcomes(other.study), other)
    in_part = split.possible(part_in_use(study)) if split else b"\1" * read.row_count
    unused: list[object] = [LEFT_OUT if flag else OTHER_PART for flag in in_part]
    columns: dict[str, list[object]] = {LINE: [*read.lines(range(read.row_count))]}
    for column in added:
        cells: list[object] = unused[:] if column.kind == OUTCOME else [None] * read.row_count
        for row, value in zip(
            column.outcomes.rows.indexes, map(column.getter(), count()), strict=False
        ):
            cells[row] = value
        columns[column.key] = cells
    return columns


def every_row_csv(study: Study, task: Task) -> Iterator[str]:
    """The text of the file that `--rows` writes, in pieces. It refuses before the first."""
    columns, read = outcome_columns(study, task), table(study)

    def pieces() -> Iterator[str]:
        yield _header(read, columns)
        for part in slices(read.row_count):
            added = [cells[part] for cells in columns.values()]
            yield "".join(_records(read, range(read.row_count)[part], added))

    return pieces()


def listed_csv(study: Study, task: Task) -> str:
    """All the rows that the tab lists, in its order."""
    listed, read = listing(study, task), table(study)
    added, indexes = added_columns(listed), listed.outcomes.rows.indexes
    records = [""] * len(listed.lines)
    # Written in the table's order, so that each block of cells is unpacked once.
    for lines in batches(compress(count(), listed.lines)):
        rows = list(map(indexes.__getitem__, lines))
        values = [list(map(column.getter(), lines)) for column in added]
        written = _records(read, rows, [read.lines(rows), *values])
        for line, record in zip(lines, written, strict=True):
            records[line] = record
    header = _header(read, [LINE, *(column.key for column in added)])
    return "".join([header, *map(records.__getitem__, ordering(study, task).lines())])


def _header(read: Table, added: Iterable[str]) -> str:
    """The user's headings stay as they are, and one of ours gives way with an underscore."""
    own = [read.heading(column) if read.has_header else column.name for column in read.columns]
    names, taken = [], {name.casefold() for name in own}
    for name in added:
        while name.casefold() in taken:
            name += "_"
        names.append(name)
        taken.add(name.casefold())
    return _written([_guarded([*names, *own])])[0]


def _records(read: Table, rows: Sequence[int], added: Iterable[Sequence[object]]) -> list[str]:
    """One record of CSV for each of the rows, which must ascend."""
    ours = [map(_guard, cells) if str in map(type, cells) else cells for cells in added]
    own = [_guarded(read.cells(rows, column)) for column in read.columns]
    return _written(zip(*ours, *own, strict=True))


def _written(rows: Iterable[Iterable[object]]) -> list[str]:
    records: list[str] = []
    csv.writer(SimpleNamespace(write=records.append), lineterminator="\n").writerows(rows)
    return records


def _guarded(cells: Sequence[str]) -> Iterable[object]:
    return map(_guard, cells) if _MAY_NEED_GUARD.search("\n" + "\n".join(cells)) else cells


def _guard(cell: object) -> object:
    """The cell in a form that no spreadsheet runs. A negative number stays a number."""
    return cell if isinstance(cell, str) and _SIGNED_NUMBER.fullmatch(cell) else inert(cell)
