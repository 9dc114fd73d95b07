"""Reads data that runs in rows, such as `label,1,0,1` above `score,0.9,0.2,0.7`, as columns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from metrics_core.problems import Message, Refusal
from metrics_core.reading import limits
from metrics_core.reading.formats import margins
from metrics_core.reading.formats.dialect import Record
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.formats.records import check_equal_lengths
from metrics_core.reading.values.cells import is_number, is_value, nonblank, trim
from metrics_core.reading.values.column import pack
from metrics_core.reading.values.names import OUTPUT, TRUTH, is_known_name, name_hint
from metrics_core.reading.values.table import Layout, Table

# Data in more rows than this is turned only on request.
MOST_ROWS = 20

_FEWEST_UNNAMED = 4
_SAMPLED_CELLS = 60


def may_guess(options: ReadOptions) -> bool:
    return options.data_in is None and options.header is None


def from_cells(
    records: Sequence[Record],
    options: ReadOptions,
    layout: Layout,
    limited: bool,
    notes: Sequence[Message] = (),
) -> Table | None:
    """The table of a text's or sheet's only `records`, if its data runs in rows."""
    is_asked = options.data_in == "rows"
    if not is_asked and not (may_guess(options) and len(records) <= MOST_ROWS):
        return None
    records = [one for one in records if not one.is_comment and not _is_decoration(one.cells)]
    titles = []
    while records and len(nonblank(records[0].cells)) == 1:
        titles.append(records.pop(0).line)
    if not records:
        return None
    rows = _without_margins([record.cells for record in records])
    firsts = [trim(row[0]) for row in rows]
    is_named = options.header != 0 and (bool(options.header) or _are_names(firsts, rows))
    if not is_asked and not _runs_in_rows(rows, firsts if is_named else None):
        return None
    layout = replace(layout, passed_over=tuple(titles))
    if is_named:
        return turned(firsts, [row[1:] for row in rows], options, layout, limited, notes)
    return turned(None, rows, options, layout, limited, notes)


def turned(
    names: Sequence[str] | None,
    rows: Sequence[Sequence[str]],
    options: ReadOptions,
    layout: Layout,
    limited: bool,
    notes: Sequence[Message] = (),
) -> Table:
    """The table that has these rows as its columns. Its lines count the values."""
    limits.check_columns(len(rows))
    numbers = map(str, range(1, len(rows) + 1))
    check_equal_lengths(list(zip(names or numbers, rows, strict=True)))
    lines = range(1, len(rows[0]) + 1)
    if not lines:
        raise Refusal(Message("reading.empty"))
    if limited:
        limits.check_rows(len(lines))
    for row in rows:
        limits.check_cells(pack(row), lines)
    if options.data_in is None:
        remedy = {"data_in": "columns"}
        notes = [*notes, Message("reading.data_in_rows", count=len(lines), remedy=remedy)]
    return Table.of_cells(layout, names, lines, rows, notes=notes)


def _is_decoration(cells: Sequence[str]) -> bool:
    return margins.is_decoration(cells[:_SAMPLED_CELLS]) and margins.is_decoration(cells)


def _without_margins(rows: Sequence[list[str]]) -> list[list[str]]:
    """The rows without the columns at either side that are blank in all of them."""
    left = min(map(_leading_blanks, rows))
    right = max(len(row) - _leading_blanks(reversed(row)) for row in rows)
    return [row[left:right] for row in rows]


def _leading_blanks(cells: Iterable[str]) -> int:
    return next(at for at, cell in enumerate(cells) if trim(cell))


def _are_names(firsts: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    others = {trim(cell) for row in rows for cell in row[1:_SAMPLED_CELLS]}
    return len(set(firsts)) == len(firsts) and not any(
        is_value(cell) or (cell and cell in others) for cell in firsts
    )


def names_both_sides(names: Sequence[str]) -> bool:
    """Whether one name is plainly the truth's, and another a model's."""
    hints = [name_hint(name) for name in names if is_known_name(name)]
    return any(hint & TRUTH for hint in hints) and any(hint & OUTPUT for hint in hints)


def _runs_in_rows(rows: Sequence[Sequence[str]], names: Sequence[str] | None) -> bool:
    """Whether rows can hardly be samples, or the rows of a confusion matrix."""
    sample = [nonblank(row[1 if names else 0 : _SAMPLED_CELLS]) for row in rows]
    if len(rows) < 2 or min(map(len, sample)) < 2:
        return False
    if names and names_both_sides(names):
        return not any(is_known_name(cell) and len(cell) > 1 for cell in _words(sample[0]))
    if len(set(map(len, rows))) > 1 and max(map(len, rows)) <= limits.MAX_COLUMNS:
        return False
    length = min(map(len, sample))
    has_truth = names and any(name_hint(name) & TRUTH and is_known_name(name) for name in names)
    if length < max(_FEWEST_UNNAMED, 2 * len(rows)) or (len(rows) > 2 and not has_truth):
        return False
    if words := _words(sample[0]):
        # Names in a header differ, where classes recur.
        return len(set(words)) < len(words) and not set(words).isdisjoint(sample[1])
    # Samples have their whole numbers, which are labels, in the same columns.
    whole = [
        [not is_number(cell) or cell.lstrip("-").isdecimal() for cell in row] for row in sample
    ]
    is_alike = whole[0] == whole[1] and whole[0][0] and not all(whole[0])
    return not is_alike and not _words(sample[1])


def _words(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if not is_value(cell)]
