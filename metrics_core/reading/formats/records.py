"""Turns records, which are dictionaries of plain or nested values, into columns of cells."""

import json
from collections.abc import Iterator, Mapping, Sequence, Sized
from itertools import chain
from typing import Any

from metrics_core.problems import Message, Refusal
from metrics_core.reading import limits
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.column import Block, pack
from metrics_core.reading.values.table import Layout, RowErrors, Table

# The keys that lead to a value, from the outermost.
Path = tuple[str, ...]


class Numeral(str):
    """A number as it was written, which JSON text shows without quotation marks."""

    __slots__ = ()


def cell_text(value: object) -> str:
    """A value as a cell. A list or a dictionary becomes JSON text.

    >>> [cell_text(value) for value in (None, True, "d1", [Numeral("0.20"), "d1", None])]
    ['', 'true', 'd1', '[0.20, "d1", null]']
    """
    if value is None:
        return ""
    return value if isinstance(value, str) else _json_text(value)


def _json_text(value: object) -> str:
    if isinstance(value, Numeral):
        return value
    if isinstance(value, list):
        return f"[{', '.join(map(_json_text, value))}]"
    if isinstance(value, dict):
        pairs = (f"{_json_text(key)}: {_json_text(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, bool):
        return "true" if value else "false"
    return json.dumps(value, ensure_ascii=False)


def by_key(records: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """The values under each key that any record has, with None where a record lacks it."""
    keys = dict.fromkeys(chain.from_iterable(records))
    limits.check_columns(len(keys))
    return {key: [record.get(key) for record in records] for key in keys}


def check_equal_lengths(columns: Sequence[tuple[str, Sized]]) -> None:
    if len({len(values) for _, values in columns}) > 1:
        sizes = [
            Message("reading.column_length", column=shorten(name), count=len(values))
            for name, values in columns
        ]
        raise Refusal(Message("reading.unequal_lengths"), details=sizes)


class RecordTable:
    """Takes columns of values in batches; `finish` returns the table. Nested keys are `a.b`."""

    def __init__(self, limited: bool) -> None:
        self._limited = limited
        self._batches: list[tuple[Sequence[int], dict[Path, str]]] = []
        # Whether each column has had any value so far.
        self._is_filled: dict[Path, bool] = {}
        self._row_count = 0

    def add(self, lines: Sequence[int], columns: Mapping[str, Sequence[Any]]) -> None:
        packed = {}
        for path, cells in _flattened(columns, ()):
            # JSON can spell half of a surrogate pair, which no output could encode.
            text = packed[path] = pack(cells).encode(errors="replace").decode()
            limits.check_cells(text, lines)
            self._is_filled[path] = self._is_filled.get(path) or any(cells)
            limits.check_columns(len(self._is_filled))
        self._batches.append((lines, packed))
        self._row_count += len(lines)
        if self._limited:
            limits.check_rows(self._row_count)
            limits.check_size(self._row_count * len(self._is_filled))

    def finish(
        self, layout: Layout, errors: RowErrors | None = None, notes: Sequence[Message] = ()
    ) -> Table:
        # A null in place of a nested record is no column of its own.
        parents = {path[:end] for path in self._is_filled for end in range(len(path))}
        paths = [path for path, filled in self._is_filled.items() if filled or path not in parents]
        if not paths or not self._row_count:
            details = errors.messages if errors else ()
            raise Refusal(Message("reading.empty"), details=details)
        blocks = [
            Block(lines, [packed.get(path, "\n" * (len(lines) - 1)) for path in paths])
            for lines, packed in self._batches
        ]
        names = [".".join(path).encode(errors="replace").decode() for path in paths]
        return Table(layout, names, blocks, errors, notes)


def _flattened(
    columns: Mapping[str, Sequence[Any]], above: Path
) -> Iterator[tuple[Path, Sequence[str]]]:
    for key, values in columns.items():
        path, types = (*above, key), set(map(type, values))
        if types <= {str, Numeral}:
            yield path, values
        elif dict not in types:
            yield path, list(map(cell_text, values))
        else:
            if types - {dict, type(None)}:
                yield path, ["" if type(value) is dict else cell_text(value) for value in values]
            nested = [value if type(value) is dict else {} for value in values]
            yield from _flattened(by_key(nested), path)
