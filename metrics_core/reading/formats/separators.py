"""Guesses the separator from a table's first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from metrics_core.reading.formats.dialect import SEPARATOR_CHARS, Dialect, Record
from metrics_core.reading.values.cells import is_value, nonblank, trim
from metrics_core.reading.values.names import is_known_name

# A tie goes to the one that is least likely to be part of a cell.
_BY_PREFERENCE = ("tab", "pipe", "semicolon", "chinese_comma", "comma", "space")
TYPED_SEPARATORS = ("tab", "chinese_comma", "comma", "space")

_SAMPLED_ROWS = 100
_SAMPLED_COLUMNS = 30
_TWO_NUMBERS = re.compile(r"\d+\s+-?\d+")


def usual_width(rows: Sequence[Sequence[str]]) -> int:
    """The commonest number of cells, ignoring one-cell rows such as titles."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=lambda width: widths[width], default=1)


def choose_dialect(sample: str, separator: str | None) -> Dialect:
    if separator is not None and separator != "mixed":
        return _try_separator(sample, separator)[0]
    names = TYPED_SEPARATORS if separator else _BY_PREFERENCE
    present = [name for name in names if name == "space" or SEPARATOR_CHARS[name] in sample]
    dialect, records = max(
        (_try_separator(sample, name) for name in present), key=lambda trial: _plausibility(*trial)
    )
    mixed = replace(dialect, separator="mixed", width=max(dialect.width, 2))
    if separator or (dialect.separator in TYPED_SEPARATORS and _is_mixed(sample, records, mixed)):
        return mixed
    return dialect if dialect.width > 1 else replace(dialect, separator="comma")


def steadiest_separator(sample: str) -> str | None:
    """The separator that gives the most lines one width. One inside cells gives many widths."""
    shares = {}
    for name in ("tab", "comma", "chinese_comma", "semicolon", "pipe"):
        if SEPARATOR_CHARS[name] in sample:
            records = _try_separator(sample, name)[1]
            widths = [len(one.cells) for one in records if one.cells[1:] or nonblank(one.cells)]
            width = usual_width([one.cells for one in records])
            shares[name] = widths.count(width) / len(widths) if width > 1 else 0
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] > 0.5 else None


def _try_separator(sample: str, separator: str) -> tuple[Dialect, list[Record]]:
    dialect = Dialect(separator)
    if separator == "pipe":
        lines = [line.strip() for line in sample.split("\n") if "|" in line]
        borders = sum(line.startswith("|") for line in lines)
        dialect = replace(dialect, bordered=borders * 2 > len(lines))
    records = list(islice(dialect.records(sample), _SAMPLED_ROWS * 10))
    if hashes_are_data(records):
        dialect = replace(dialect, has_comments=False)
    rows = [record for record in records if not (record.is_comment and dialect.has_comments)]
    rows = rows[:_SAMPLED_ROWS]
    with_values = [row.cells for row in rows if any(map(is_value, row.cells[:_SAMPLED_COLUMNS]))]
    # Among a few rows, the words of a title must not decide the width.
    counted = with_values if len(with_values) * 3 >= len(rows) else [row.cells for row in rows]
    return replace(dialect, width=usual_width(counted)), rows


def hashes_are_data(records: Sequence[Record]) -> bool:
    """Whether `#` starts IDs or class names here, as in `#1042` or `#ff0000`."""
    others = [record.cells for record in records if not record.is_comment]
    width = usual_width(others or [record.cells for record in records])
    tagged = [
        trim(record.cells[0])
        for record in records
        if record.is_comment and len(record.cells) == width > 1 and record.cells[0][1:2].isalnum()
    ]
    if not tagged:
        return False
    first_cells_are_values = any(is_value(cells[0]) for cells in others)
    if len(tagged) > max(len(others), 1) and not first_cells_are_values:
        return True
    return not {trim(cell) for cells in others for cell in cells[1:]}.isdisjoint(tagged)


def _plausibility(dialect: Dialect, records: Sequence[Record]) -> float:
    """Higher where rows have one width, and cells are values or known column names."""
    total = 0.0
    for record in records:
        if len(record.cells) > 1:
            cells = record.cells[:_SAMPLED_COLUMNS]
            recognised = (cell for cell in cells if is_value(cell) or is_known_name(cell))
            points = 2.0 + len(list(islice(recognised, 2)))
            if any(_is_cut_wrongly(cell, dialect.separator) for cell in cells):
                points -= 1.5
            total += points if len(record.cells) == dialect.width else points / 2
    # Titles and free text hold spaces too.
    return total * 0.8 if dialect.separator == "space" else total


def _is_cut_wrongly(cell: str, separator: str) -> bool:
    if separator == "space":
        return any(char in cell for char in SEPARATOR_CHARS.values()) and not is_value(cell)
    if separator == "comma":  # As `1,200 1,300` would be.
        return bool(_TWO_NUMBERS.fullmatch(cell)) and not is_value(cell)
    return False


def _is_mixed(sample: str, records: Sequence[Record], mixed: Dialect) -> bool:
    """Whether a line that the best separator splits badly is a good row under another."""
    lines = sample.split("\n")
    # Quotes that fit the best separator settle how their line is split.
    raws = [lines[record.line - 1] for record in records]
    resplit = [
        nonblank(
            record.cells if '"' in raw and len(record.cells) == mixed.width else mixed.split(raw)[0]
        )
        for record, raw in zip(records, raws, strict=True)
    ]
    # A line that only spaces split may be one cell of two words, so it is no evidence.
    evidence = [
        set(cells) if len(record.cells) == mixed.width or " " not in record.cells[0] else set()
        for record, cells in zip(records, resplit, strict=True)
    ]
    lines_with = Counter(cell for cells in evidence for cell in cells)
    for record, cells, own in zip(records, resplit, evidence, strict=True):
        if len(cells) != mixed.width or cells == nonblank(record.cells):
            continue
        words = [cell for cell in cells if not is_value(cell)]
        recurring = [word for word in words if lines_with[word] > (word in own)]
        if recurring == words:
            return True
        if len(record.cells) < mixed.width:
            if all(map(is_known_name, cells)):
                return True
            if record != records[0] and (recurring or (own and len(record.cells) == 1)):
                return True
    return False
