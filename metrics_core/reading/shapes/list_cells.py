"""Reads a list of IDs in one cell: as JSON or Python writes it, or merely separated."""

import json
import re
from collections.abc import Sequence

from metrics_core.reading.values.cells import is_missing, is_number, trim
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.table import Table

_SAMPLED = 24
_SEPARATORS = "|;；,，、\n "
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_ITEM = re.compile(rf"{_QUOTED.pattern}|[^\s,]+")
_KEY_OR_VALUE = re.compile(rf"{_QUOTED.pattern}|[^\s,:]+")
_SIMPLE_JSON = re.compile(r'\[(?:"[^"\\]*+"(?:, ?)?)*+\]')
_CALL = re.compile(r"(?:array|tensor)\((\[.*\])[^\[\]]*\)", re.DOTALL)
_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
# A list inside a list, or the dots with which a long one is cut short when it is printed.
_NOT_FLAT = re.compile(r"[\[\]{}]|(?:^|[\s,])(?:\(\s*(?:[\d,])|\.\.\.)")


def holds_lists(table: Table, column: Column) -> bool:
    cells = list(filter(None, map(trim, table.sample(column)[:_SAMPLED])))
    return sum(map(_is_list, cells)) * 2 > len(cells)


def _is_list(cell: str) -> bool:
    """Whether a cell looks like several IDs, and not like a number or a sentence."""
    if is_number(cell):
        return False
    parts = re.split(r"[\s,;，；、]+", trim(cell))
    has_digits = len(parts) > 1 and all(re.search(r"\d", part) for part in parts)
    return has_digits or "|" in cell or _inside(cell) is not None


def separator_of(cells: Sequence[str], ids: str = "") -> str | None:
    """What separates the IDs in a column's plain cells. It is nothing that the `ids` hold."""
    text = "".join(cell for cell in cells if _inside(cell) is None)
    return next((mark for mark in _SEPARATORS if mark in text and mark not in ids), None)


def ids_in(cell: str, separator: str | None) -> list[str] | None:
    """The IDs in their order, or None if the cell is not a flat list."""
    if _SIMPLE_JSON.fullmatch(cell):
        return cell.split('"')[1::2]
    inside = _inside(cell)
    if inside is None:
        if cell.startswith(("[", "{")):
            return None
        parts = cell.split(separator) if separator else [cell]
        return [] if is_missing(cell) else list(filter(None, map(trim, parts)))
    bare = _QUOTED.sub("", inside)
    if _NOT_FLAT.search(bare) or (cell.startswith("{") and ":" in bare):
        return None
    if bare == inside:
        return list(filter(None, map(trim, inside.split("," if "," in inside else None))))
    return list(map(_unquoted, _ITEM.findall(inside)))


def grades_in(cell: str, separator: str | None) -> dict[str, str] | None:
    """Each ID's grade: 1 in a list, or its value in a mapping such as `{"d1": 2}`."""
    if (ids := ids_in(cell, separator)) is not None:
        return dict.fromkeys(ids, "1")
    inside = _inside(cell)
    if inside is None or _NOT_FLAT.search(_QUOTED.sub("", inside)):
        return None
    parts = list(map(_unquoted, _KEY_OR_VALUE.findall(inside)))
    return None if len(parts) % 2 else dict(zip(parts[::2], parts[1::2], strict=True))


def _inside(cell: str) -> str | None:
    """What a cell has between its brackets, without NumPy's names for the types."""
    if cell.endswith(")") and (call := _CALL.fullmatch(cell)):
        cell = call[1]
    if cell == "set()":
        return ""
    if cell[:1] + cell[-1:] not in ("[]", "()", "{}"):
        return None
    return _SCALAR.sub(r"\1", cell[1:-1])


def _unquoted(item: str) -> str:
    if len(item) < 2 or item[0] not in "'\"" or item[-1] != item[0]:
        return item
    if "\\" not in item:
        return item[1:-1]
    try:
        return str(json.loads(item))
    except ValueError:
        return re.sub(r"\\(.)", r"\1", item[1:-1])
