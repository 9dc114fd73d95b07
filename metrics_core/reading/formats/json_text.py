"""Reads JSON Lines, arrays of records, and the tables that pandas saves as one JSON object."""

import json
import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from metrics_core import progress
from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.records import Numeral, RecordTable, by_key, check_equal_lengths
from metrics_core.reading.limits import LISTED_PROBLEMS, MAX_NESTING
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.column import BLOCK_ROWS
from metrics_core.reading.values.names import Hint, is_known_name, name_hint
from metrics_core.reading.values.table import Layout, RowErrors, Table

_DECODER = json.JSONDecoder(
    parse_float=Numeral, parse_int=Numeral, parse_constant=Numeral, strict=False
)
_COMMENT_OR_FENCE = re.compile(r"\n[ \t]*+(?:```|//|#).*")
_RECORD_ON_A_LINE = re.compile(r"^\{.*\}[, \t]*$", re.MULTILINE)
_GAP = re.compile(r"[\s,\ufeff]*")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"\n'))
_ROLES = Hint.TRUE | Hint.LABEL | Hint.PREDICTED | Hint.SCORE

# A record with its line, or in its place the text of a line that is not one.
Entry = tuple[int, dict[str, Any] | str]


def read_json(text: str, encoding: str | None, limited: bool) -> Table:
    text = _COMMENT_OR_FENCE.sub("\n", "\n" + text)[1:]
    is_array = text.lstrip().startswith("[")
    opens_list = is_array or text[: text.index("\n")].rstrip().endswith("[")
    by_line = not opens_list and len(list(islice(_RECORD_ON_A_LINE.finditer(text), 2))) == 2
    _check_nesting(text, by_line)
    entries = _line_entries(text) if by_line else _document_entries(text)
    first = list(islice(entries, 2))
    notes: list[Message] = []
    if len(first) == 1 and not is_array and isinstance(whole := first[0][1], dict):
        records, unread = _records_within(whole)
        first = list(enumerate(records, 1))
        if unread:
            notes.append(Message("reading.unread_keys", keys=listed(unread)))
    table = RecordTable(limited)
    errors = _add_entries(chain(first, entries), table)
    return table.finish(Layout(encoding), errors, notes)


def _check_nesting(text: str, by_line: bool) -> None:
    """Refuses deep nesting before the parser meets it, since that would overflow its stack."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(bytes.maketrans(b"{}", b"[]"), _NOT_STRUCTURE)
    if not by_line:
        marks = marks.replace(b"\n", b"")
    brackets = re.sub(rb'"[^"\n]*"?', b"", marks.replace(b'""', b""))
    unclosed = b"[" * (MAX_NESTING + 1)
    for _ in range(MAX_NESTING):
        if unclosed in brackets:
            break
        brackets = brackets.replace(b"[]", b"")
    if unclosed in brackets or b"[]" in brackets:
        raise Refusal(Message("reading.too_deep", limit=MAX_NESTING))


def _line_entries(text: str) -> Iterator[Entry]:
    for line, match in enumerate(re.finditer(r".*\n", text), 1):
        if not (raw := match[0].strip(" \t\n,\ufeff")):
            continue
        if raw.endswith((",}", ", }")):
            raw = raw[:-1].rstrip(", ") + "}"
        try:
            record, end = _DECODER.raw_decode(raw)
        except ValueError:
            record, end = None, 0
        yield line, record if end == len(raw) and isinstance(record, dict) else raw
        _report(line, match.end(), text)


def _document_entries(text: str) -> Iterator[Entry]:
    """The records of an array, or one after another. Those that share a line are counted on."""
    position, counted, line, number, in_array = 0, 0, 1, 0, False
    while (position := _after_gap(text, position)) < len(text):
        if text[position] == ("]" if in_array else "["):
            position, in_array = position + 1, not in_array
            continue
        line, counted = line + text.count("\n", counted, position), position
        try:
            record, position = _DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise _broken(text, error.pos) from None
        number = max(line, number + 1)
        yield number, record if isinstance(record, dict) else text[counted:position]
        _report(number, position, text)
    if in_array:
        raise _broken(text, position)


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _report(line: int, position: int, text: str) -> None:
    if line % (BLOCK_ROWS * 8) == 0:
        progress.report("reading", position / len(text))


def _broken(text: str, position: int) -> Refusal:
    rest = text[position : position + 80].strip()
    line = text.count("\n", 0, min(position, len(text.rstrip()))) + 1
    key = "reading.broken_json" if rest else "reading.unfinished_json"
    return Refusal(Message(key, line=line, text=shorten(rest)))


def _add_entries(entries: Iterator[Entry], table: RecordTable) -> RowErrors:
    rows, messages, done = array("i"), list[Message](), 0
    while batch := list(islice(entries, BLOCK_ROWS)):
        records: list[dict[str, Any]] = []
        for row, (line, record) in enumerate(batch, done):
            records.append({} if isinstance(record, str) else record)
            if isinstance(record, str):
                rows.append(row)
                if len(messages) < LISTED_PROBLEMS:
                    text = shorten(record, 60)
                    messages.append(Message("reading.row.no_record", line=line, text=text))
        table.add(array("i", [line for line, _ in batch]), by_key(records))
        done += len(batch)
    return RowErrors(rows, messages)


def _records_within(whole: dict[str, Any]) -> tuple[list[dict[str, Any]], list[str]]:
    """The records in a text that is a single object, and the keys that are no part of them."""
    lists = {key: value for key, value in whole.items() if isinstance(value, list) and value}
    if {"columns", "data"} <= lists.keys() and all(type(row) is list for row in lists["data"]):
        names = list(map(str, lists["columns"]))
        return [dict(zip(names, row, strict=False)) for row in lists["data"]], []
    tables = [key for key, items in lists.items() if all(type(item) is dict for item in items)]
    if len(tables) > 1:
        raise Refusal(Message("reading.several_tables", keys=listed(tables)))
    if tables:
        return lists[tables[0]], [key for key in whole if key not in (*tables, "schema")]
    if len(lists) == len(whole) or sum(bool(name_hint(key) & _ROLES) for key in lists) > 1:
        check_equal_lengths(list(lists.items()))
        records = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
        return records, [key for key in whole if key not in lists]
    if all(isinstance(value, dict) for value in whole.values()):
        return _indexed_records(whole), []
    return [whole], []


def _indexed_records(whole: Mapping[str, dict[str, Any]]) -> list[dict[str, Any]]:
    """The records in an object of objects, which may be by column and then row, or the reverse."""
    inner = list(dict.fromkeys(chain.from_iterable(whole.values())))
    if _as_names(list(whole)) >= _as_names(inner):
        whole = {row: {name: cells.get(row) for name, cells in whole.items()} for row in inner}
    if list(whole) == list(map(str, range(len(whole)))):
        return list(whole.values())
    return [{"index": row, **record} for row, record in whole.items()]


def _as_names(keys: Sequence[str]) -> tuple[bool, bool, int]:
    """Greater for keys that are more like the names of columns than those of rows."""
    return not all(map(str.isdecimal, keys)), any(map(is_known_name, keys[:100])), -len(keys)
