"""Spreads vectors in a cell, and one-hot cells or columns, into plain columns at a table's right.

A vector of probabilities `p` gives `p[0]`, `p[1]` and so on. One-hot cells `y` give the classes in
`y[*]`, and one-hot columns `y_cat`, `y_dog` give them in `y_*`. Vectors in a column named `logits`
give their probabilities in `softmax(logits)[0]` and so on.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.reading.limits import MAX_CLASSES
from metrics_core.reading.values.cells import is_missing, listed, parse_number, shorten
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import Hint, is_known_name, name_hint
from metrics_core.reading.values.table import Table

_VECTOR = re.compile(r"(?:[\w.]+\()?[\[({]+([-+\d.\s,;，eE]+)[\])}]+(?:,\s*\w+=.*)?\)?")
_ADDED = re.compile(r"(.+?)\[(.+)\]|(.+)\*")
_PREFIX = re.compile(r"[_. :=-](?=.)")
_CLASSES = Hint.TRUE | Hint.LABEL | Hint.PREDICTED
_PROBED_ROWS = 8
# As pandas writes dummies.
_FLAGS = {"true": "1", "false": "0"}


class Spread(NamedTuple):
    """The columns that were `added` for some `sources`. `classes` go with a vector's parts."""

    name: str
    sources: tuple[Column, ...]
    added: tuple[Column, ...]
    classes: tuple[str, ...]

    @property
    def is_one_hot(self) -> bool:
        return not self.classes


def with_vectors_spread(table: Table, positions: str | None = None) -> Table:
    """The table with the added columns, if any. `positions` are classes, as in `cat,dog,fox`."""
    classes = [class_name(name) or name for name in re.split("[,，]", positions or "")]
    added: dict[str, Sequence[str]] = {}
    for column in table.columns:
        if _may_hold_vectors(table, column):
            added |= _of_cells(table, column, classes)
    for prefix, columns in _groups(table):
        added |= _of_group(table, prefix, columns)
    if not added or not added.keys().isdisjoint(column.name for column in table.columns):
        return table
    return table.with_columns(added)


def spreads(table: Table) -> list[Spread]:
    """What `with_vectors_spread` added to a table."""
    by_source: dict[str, Spread] = {}
    for column in table.columns:
        if not (match := _ADDED.fullmatch(column.name)):
            continue
        source, part, prefix = match.groups()
        if prefix and (group := dict(_groups(table)).get(prefix)):
            by_source[column.name] = Spread(prefix[:-1], tuple(group), (column,), ())
        for one in table.columns[: column.index] if source else ():
            if source in (one.reference, f"softmax({one.reference})") and _may_hold_vectors(
                table, one
            ):
                name, _, added, names = by_source.get(source) or Spread(
                    table.heading(one), (), (), ()
                )
                names += () if part == "*" else (part,)
                by_source[source] = Spread(name, (one,), (*added, column), names)
    return list(by_source.values())


def which_classes(spread: Spread, names: Sequence[str]) -> Refusal:
    """Asks which class each position of a vector stands for."""
    size = len(spread.added)
    message = Message(
        "reading.which_positions",
        column=shorten(spread.sources[0].name),
        size=size,
        classes=listed(names),
    )
    orders = [names, names[::-1]] if size == 2 else [names]
    choices = [",".join(order) for order in orders if len(order) == size]
    return Refusal(message, setting="vector_classes", choices=choices)


def _parts(cell: str) -> list[str]:
    match = _VECTOR.fullmatch(cell.strip())
    return re.findall(r"[^\s,;，]+", match[1]) if match else []


def _numbers(parts: Sequence[str]) -> list[float]:
    values = [parse_number(part, "point") for part in parts]
    return [] if None in values else [value or 0.0 for value in values]


def _may_hold_vectors(table: Table, column: Column) -> bool:
    """Judged by the first cell that is there, so that a plain table costs nothing."""
    cells = (table.cell(row, column) for row in range(min(table.row_count, _PROBED_ROWS)))
    return len(_parts(next((cell for cell in cells if not is_missing(cell)), ""))) > 1


def _hot(values: Sequence[float]) -> int | None:
    """The position of the 1 among zeros."""
    return values.index(1) if values.count(0) == len(values) - 1 and 1 in values else None


def _is_distribution(values: Sequence[float]) -> bool:
    return min(values) >= 0 and abs(sum(values) - 1) <= min(0.005 * len(values) + 0.001, 0.1)


def _of_cells(table: Table, column: Column, classes: Sequence[str]) -> dict[str, Sequence[str]]:
    sample = [_numbers(_parts(cell)) for cell in table.sample(column) if not is_missing(cell)]
    size = max(map(len, sample), default=0, key=list(map(len, sample)).count)
    if not 1 < size <= MAX_CLASSES:
        return {}
    names = classes if len(set(classes)) == len(classes) == size else list(map(str, range(size)))
    if all(len(values) == size and _hot(values) is not None for values in sample):
        cells = table.texts(column)
        vectors = {cell: _numbers(_parts(cell)) for cell in set(cells)}
        places = {cell: _hot(one) if len(one) == size else None for cell, one in vectors.items()}
        classes_of = {cell: "" if at is None else names[at] for cell, at in places.items()}
        return {f"{column.reference}[*]": list(map(classes_of.__getitem__, cells))}
    mixed = [values for values in sample if _hot(values) is None]
    are_probabilities = sum(len(one) == size and _is_distribution(one) for one in mixed) * 2 > len(
        mixed
    )
    if not are_probabilities and "logit" not in column.name.lower():
        # Lists of IDs or of labels, and embeddings, are left alone.
        return {}
    rows = [_spread(cell, size) for cell in table.texts(column)]
    name = column.reference
    if not are_probabilities:
        rows, name = list(map(_softmax, rows)), f"softmax({name})"
    headings = (f"{name}[{part}]" for part in names)
    return dict(zip(headings, zip(*rows, strict=True), strict=True))


def _spread(cell: str, size: int) -> Sequence[str]:
    """A vector's parts. Anything else is missing or invalid in each of them, with its own text."""
    parts = _parts(cell)
    if len(parts) == size:
        return parts
    return [cell if parse_number(cell, "point") is None else f"{cell}, …"] * size


def _softmax(parts: Sequence[str]) -> Sequence[str]:
    if not (logits := _numbers(parts)):
        return [part if parse_number(part, "point") is None else "?" for part in parts]
    top = max(logits)
    odds = [math.exp(logit - top) for logit in logits]
    whole = math.fsum(odds)
    return [repr(one / whole) for one in odds]


def _groups(table: Table) -> Iterator[tuple[str, list[Column]]]:
    """The columns whose names start with the same word for classes, by their longest such start."""
    groups: dict[str, list[Column]] = {}
    for column in table.columns:
        heading = table.heading(column)
        ends = [match.end() for match in _PREFIX.finditer(heading)]
        for end in () if _ADDED.fullmatch(heading) else ends:
            groups.setdefault(heading[:end], []).append(column)
    longest = {tuple(groups[prefix]): prefix for prefix in sorted(groups, key=len)}
    for columns, prefix in longest.items():
        if len(columns) > 1 and is_known_name(prefix) and name_hint(prefix) & _CLASSES:
            # `y_true` and `y_pred` are two roles, even if they never agree.
            names = [one.name[len(prefix) :] for one in columns]
            if not any(is_known_name(name) and len(name) > 1 for name in names):
                yield prefix, list(columns)


def _of_group(table: Table, prefix: str, columns: Sequence[Column]) -> dict[str, Sequence[str]]:
    def hot(cells: Sequence[str]) -> int | None:
        return _hot(_numbers([_FLAGS.get(cell.strip().lower(), cell) for cell in cells]))

    sample = set(zip(*map(table.sample, columns), strict=True))
    if any(hot(row) is None and not any(map(is_missing, row)) for row in sample):
        return {}
    names = [class_name(one.name[len(prefix) :]) or one.name for one in columns]
    rows = list(zip(*map(table.texts, columns), strict=True))
    classes_of = {row: "" if (at := hot(row)) is None else names[at] for row in set(rows)}
    if not any(classes_of.values()):
        return {}
    return {f"{prefix}*": list(map(classes_of.__getitem__, rows))}
