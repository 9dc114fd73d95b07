"""A table from lists, NumPy arrays or pandas columns, without importing either library."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.records import cell_text, check_equal_lengths
from metrics_core.reading.limits import MAX_NESTING, check_columns
from metrics_core.reading.values.column import BLOCK_ROWS, Block, pack
from metrics_core.reading.values.table import Layout, Table

_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")


def table_from_columns(columns: Mapping[str, Iterable[object]]) -> Table:
    """A table of the values as exact text, so that they follow the same rules as a file."""
    check_columns(len(columns))
    lists = {str(name): _as_list(str(name), values) for name, values in columns.items()}
    check_equal_lengths(list(lists.items()))
    length = max(map(len, lists.values()), default=0)
    if not length:
        raise Refusal(Message("reading.empty"))
    blocks = [
        Block(
            range(start + 1, min(start + BLOCK_ROWS, length) + 1),
            [_packed(name, values[start : start + BLOCK_ROWS]) for name, values in lists.items()],
        )
        for start in range(0, length, BLOCK_ROWS)
    ]
    return Table(Layout(), list(lists), blocks)


def list_cells(name: str, values: Any) -> list[str]:
    """A column whose values may be lists, as cells in which those are JSON text.

    `table_from_columns` refuses lists, so a caller that accepts them calls this first.

    >>> list_cells("retrieved", [("d1", "d2"), [0.2, 0.8], {2, 1}, None])
    ['["d1", "d2"]', '[0.2, 0.8]', '[1, 2]', '']
    """
    if getattr(values, "ndim", 1) > 1:
        values = (values.to_numpy() if hasattr(values, "to_numpy") else values).tolist()
    return [cell_text(_plain(name, value, MAX_NESTING)) for value in _as_list(name, values)]


def _plain(name: str, value: Any, levels: int) -> object:
    """A value in the types that JSON has."""
    if levels < 0:
        raise Refusal(Message("reading.too_deep", limit=MAX_NESTING))
    if type(value).__name__ in _MISSING_TYPES:
        return None
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {_text(name, key): _plain(name, item, levels - 1) for key, item in value.items()}
    if isinstance(value, list | tuple | Set):
        items = sorted(value, key=str) if isinstance(value, Set) else value
        return [_plain(name, item, levels - 1) for item in items]
    return value if isinstance(value, int | float) else _text(name, value)


def _as_list(name: str, values: Any) -> list[object]:
    ndim = getattr(values, "ndim", 1)
    if ndim > 1:
        raise Refusal(Message("reading.not_flat", column=name))
    unordered_or_single = isinstance(values, str | bytes | Mapping | Set)
    if unordered_or_single or not isinstance(values, Iterable) or ndim == 0:
        raise Refusal(Message("reading.not_a_column", column=name, kind=type(values).__name__))
    return list(values.tolist() if hasattr(values, "tolist") else values)


def _packed(name: str, values: list[object]) -> str:
    if set(map(type, values)) <= {float, int, bool, str}:
        return pack(list(map(str, values)))
    return pack([_text(name, value) for value in values])


def _text(name: str, value: Any) -> str:
    if type(value).__name__ in _MISSING_TYPES:
        return ""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, list | tuple | Mapping | Set):
        raise Refusal(Message("reading.not_flat", column=name))
    if hasattr(value, "denominator") and value.denominator != 1:
        return repr(float(value))
    return str(value)
