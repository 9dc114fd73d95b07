"""Guessing the separator from a table's first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from metrics_core.reading.formats.dialect import MARKS, Dialect, Record
from metrics_core.reading.values.cells import clean, filled, is_value
from metrics_core.reading.values.names import is_known_name

# A tie goes to the mark that is least likely to be part of a cell.
_BY_PREFERENCE = ("tab", "pipe", "semicolon", "chinese_comma", "comma", "space")
TYPED_SEPARATORS = ("tab", "chinese_comma", "comma", "space")

_SAMPLED_ROWS = 100
_JUDGED_CELLS = 30
_TWO_NUMBERS = re.compile(r"\d+\s+-?\d+")


def usual_width(rows: Sequence[Sequence[str]]) -> int:
    """The commonest number of cells. Titles have one cell, and have no say."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=lambda width: widths[width], default=1)


def choose_dialect(sample: str, separator: str | None) -> Dialect:
    if separator is not None and separator != "mixed":
        return _fitted(sample, separator)[0]
    names = TYPED_SEPARATORS if separator else _BY_PREFERENCE
    present = [name for name in names if name == "space" or MARKS[name] in sample]
    dialect, records = max(
        (_fitted(sample, name) for name in present), key=lambda fitted: _merit(*fitted)
    )
    mixed = replace(dialect, separator="mixed", width=max(dialect.width, 2))
    if separator or (dialect.separator in TYPED_SEPARATORS and _mixes(sample, records, mixed)):
        return mixed
    return dialect if dialect.width > 1 else replace(dialect, separator="comma")


def _fitted(sample: str, separator: str) -> tuple[Dialect, list[Record]]:
    dialect = Dialect(separator)
    if separator == "pipe":
        lines = [line.strip() for line in sample.split("\n") if "|" in line]
        borders = sum(line.startswith("|") for line in lines)
        dialect = replace(dialect, bordered=borders * 2 > len(lines))
    every = list(islice(dialect.records(sample), _SAMPLED_ROWS * 10))
    if hashes_are_data(every):
        dialect = replace(dialect, has_comments=False)
    rows = [record for record in every if not (record.is_comment and dialect.has_comments)]
    rows = rows[:_SAMPLED_ROWS]
    with_values = [row.cells for row in rows if any(map(is_value, row.cells[:_JUDGED_CELLS]))]
    # Among a few rows, the words of a title must not outvote the data.
    voters = with_values if len(with_values) * 3 >= len(rows) else [row.cells for row in rows]
    return replace(dialect, width=usual_width(voters)), rows


def hashes_are_data(records: Sequence[Record]) -> bool:
    """Whether `#` starts IDs or class names here, as in `#1042` or `#ff0000`."""
    others = [record.cells for record in records if not record.is_comment]
    width = usual_width(others or [record.cells for record in records])
    tagged = [
        clean(record.cells[0])
        for record in records
        if record.is_comment and len(record.cells) == width > 1 and record.cells[0][1:2].isalnum()
    ]
    if not tagged:
        return False
    first_cells_are_values = any(is_value(cells[0]) for cells in others)
    if len(tagged) > max(len(others), 1) and not first_cells_are_values:
        return True
    return not {clean(cell) for cells in others for cell in cells[1:]}.isdisjoint(tagged)


def _merit(dialect: Dialect, records: Sequence[Record]) -> float:
    """A good separator gives rows of one width, with cells that are values or known names."""
    merit = 0.0
    worth: float
    for record in records:
        if len(record.cells) > 1:
            cells = record.cells[:_JUDGED_CELLS]
            telling = (cell for cell in cells if is_value(cell) or is_known_name(cell))
            worth = 2 + len(list(islice(telling, 2)))
            if any(_is_cut_wrongly(cell, dialect.separator) for cell in cells):
                worth -= 1.5
            merit += worth if len(record.cells) == dialect.width else worth / 2
    # Titles and free text hold spaces too.
    return merit * 0.8 if dialect.separator == "space" else merit


def _is_cut_wrongly(cell: str, separator: str) -> bool:
    if separator == "space":
        return any(mark in cell for mark in MARKS.values()) and not is_value(cell)
    if separator == "comma":  # As `1,200 1,300` would be.
        return bool(_TWO_NUMBERS.fullmatch(cell)) and not is_value(cell)
    return False


def _mixes(sample: str, records: Sequence[Record], mixed: Dialect) -> bool:
    """Whether some line that the best single mark spoils is a sound row under another."""
    lines = sample.split("\n")
    # Quotes that fit the best mark settle how their line is split.
    raws = [lines[record.line - 1] for record in records]
    resplit = [
        filled(
            record.cells if '"' in raw and len(record.cells) == mixed.width else mixed.split(raw)[0]
        )
        for record, raw in zip(records, raws, strict=True)
    ]
    # A line that only spaces split may be one cell of two words, so it vouches for no other line.
    vouching = [
        set(cells) if len(record.cells) == mixed.width or " " not in record.cells[0] else set()
        for record, cells in zip(records, resplit, strict=True)
    ]
    lines_with = Counter(cell for cells in vouching for cell in cells)
    for record, cells, own in zip(records, resplit, vouching, strict=True):
        if len(cells) != mixed.width or cells == filled(record.cells):
            continue
        words = [cell for cell in cells if not is_value(cell)]
        familiar = [word for word in words if lines_with[word] > (word in own)]
        if familiar == words:
            return True
        if len(record.cells) < mixed.width:
            if all(map(is_known_name, cells)):
                return True
            if record != records[0] and (familiar or (own and len(record.cells) == 1)):
                return True
    return False
