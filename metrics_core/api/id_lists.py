"""Writes each query's list of IDs as the cell that a file would hold."""

import json
from collections.abc import Iterable, Mapping, Set
from typing import Any


def list_cells(lists: Iterable[Any], *, ordered: bool) -> list[str]:
    """Each query's IDs as a file would hold them. Text is taken to be such a cell already."""
    if isinstance(lists, str | Mapping):
        raise TypeError("give one list of IDs for each query")
    return [_cell(one, ordered) for one in lists]


def _cell(given: Any, ordered: bool) -> str:
    if ordered and isinstance(given, Set | Mapping):
        raise TypeError("the retrieved IDs need an order, which a set or a mapping does not give")
    if isinstance(given, Mapping):
        return json.dumps(
            {str(item): str(grade) for item, grade in given.items()}, ensure_ascii=False
        )
    if isinstance(given, str) or not isinstance(given, Iterable):
        return "" if given is None else str(given)
    items = list(map(str, given.tolist() if hasattr(given, "tolist") else given))
    # Sorted, so that a set gives the same report every time.
    return json.dumps(items if ordered else sorted(items), ensure_ascii=False)
