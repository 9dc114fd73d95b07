"""A table from lists, NumPy arrays or the columns of frames, without importing any such library."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.records import check_equal_lengths
from metrics_core.reading.limits import check_columns
from metrics_core.reading.values.column import BLOCK_ROWS, Block, pack
from metrics_core.reading.values.table import Layout, Table

_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")


def table_from_columns(
    columns: Mapping[str, Iterable[object]], separator: str | None = None
) -> Table:
    """A table of the values as exact text, so that they follow the same rules as a file.

    Cells that come from a text file bring its `separator`, which bears on their decimal mark.
    """
    check_columns(len(columns))
    lists = {str(name): as_list(str(name), values) for name, values in columns.items()}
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
    return Table(Layout(separator=separator), list(lists), blocks)


def as_list(name: str, values: Any) -> list[object]:
    ndim = getattr(values, "ndim", 1)
    if ndim > 1:
        raise Refusal(Message("reading.not_flat", column=name))
    unordered_or_single = isinstance(values, str | bytes | Mapping | Set)
    if unordered_or_single or not isinstance(values, Iterable) or ndim == 0:
        raise Refusal(Message("reading.not_a_column", column=name, kind=type(values).__name__))
    values = _with_listable_dates(values)
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(values, method):
            return list(getattr(values, method)())
    return list(values)


def _with_listable_dates(values: Any) -> Any:
    """NumPy lists dates in nanoseconds as integers. pandas, which has `to_numpy`, does not."""
    in_nanoseconds = str(getattr(values, "dtype", "")) == "datetime64[ns]"
    is_numpy = not hasattr(values, "to_numpy")
    return values.astype("datetime64[us]") if in_nanoseconds and is_numpy else values


def _packed(name: str, values: list[object]) -> str:
    if set(map(type, values)) <= {float, int, bool, str}:
        return pack(list(map(str, values)))
    return pack([_text(name, value) for value in values])


def _text(name: str, value: Any) -> str:
    if type(value).__name__ in _MISSING_TYPES:
        return ""
    if hasattr(value, "tolist") and (value := _with_listable_dates(value).tolist()) is None:
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, list | tuple | Mapping | Set):
        raise Refusal(Message("reading.not_flat", column=name))
    if hasattr(value, "denominator") and value.denominator != 1:
        return repr(float(value))
    return str(value)
