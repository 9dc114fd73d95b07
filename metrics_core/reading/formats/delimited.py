"""Reads delimited text in chunks, each by the fastest method that applies."""

import re
from dataclasses import replace
from itertools import compress, count, islice

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats import chunks, sideways
from metrics_core.reading.formats.builder import TableBuilder
from metrics_core.reading.formats.dialect import (
    COMMENT,
    SEPARATOR_CHARS,
    SEPARATORS,
    Dialect,
    Record,
)
from metrics_core.reading.formats.header import SAMPLED_ROWS, find_head
from metrics_core.reading.formats.margins import is_ellipsis
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.formats.separators import (
    TYPED_SEPARATORS,
    choose_dialect,
    steadiest_separator,
)
from metrics_core.reading.formats.set_rows import table_builder
from metrics_core.reading.limits import (
    MAX_CELL_CHARACTERS,
    MAX_COLUMNS,
    check_columns,
    check_rows,
    long_cell,
)
from metrics_core.reading.values.cells import is_value, shorten, trim
from metrics_core.reading.values.column import report_progress
from metrics_core.reading.values.table import Layout, Table

CHUNK_CHARACTERS = 1 << 16

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LONG_PREAMBLE = re.compile(r"(?:(?:#[ #].*|[,;\t ]*)\n){50,}+")
# A whole cell in quotation marks, under any separator.
_QUOTED = re.compile(r'(?<![^\s,;|，])"(?:[^"]++|"")*+"(?=[\s,;|，])')
_ROW = re.compile(rf'(?:[^"\n]++|{_QUOTED.pattern}|")*+\n')
_COLUMNS_PER_CHUNK = 64
_SAMPLED_LINES = 400
_SAMPLED_CHARACTERS = 1 << 16
_SAMPLED_WIDTH = 400
_FEWEST_SAMPLED_LINES = 12
_LINES_AROUND_DATA = 1000


def read_text(text: str, options: ReadOptions, encoding: str | None, limited: bool) -> Table:
    separator = options.separator
    if separator is not None and separator not in SEPARATORS:
        message = Message("reading.unknown_separator", name=shorten(separator), choices=SEPARATORS)
        raise Refusal(message, setting="separator", choices=SEPARATORS)
    if limited:
        _check_line_count(text)
    _check_unbroken_runs(text)
    start, line = 0, 1
    if match := _SEP_LINE.match(text):
        stated = next((name for name, char in SEPARATOR_CHARS.items() if char == match[1]), None)
        start, line, separator = match.end(), 2, separator or stated
    if turned := _read_sideways(text, start, line, separator, options, encoding, limited):
        return turned
    above = []
    while line < (options.header or 0) and start < len(text):
        end = text.index("\n", start) + 1
        if trim(text[start:end]):
            above.append(line)
        start, line = end, line + 1

    preamble = _LONG_PREAMBLE.match(text, start)
    sample_start = preamble.end() if preamble and preamble.end() < len(text) else start
    sample_end = _sample_end(text, sample_start)
    sample = _QUOTED.sub(_on_one_line, text[sample_start:sample_end])
    if options.label_sets and not separator:
        separator = steadiest_separator(sample)
    dialect = choose_dialect(sample, separator)
    check_columns(dialect.width)
    records = _first_records(text, start, line, sample_end, dialect)
    rest_start = records[-1].end if records else start
    head = find_head(
        records, options.header, dialect.separator, lambda cell: _has_cell(cell, text, rest_start)
    )
    head.titles[:0] = above
    layout = Layout(encoding, dialect.separator)
    builder = table_builder(head, layout, records, options, limited)
    for record in records:
        if record.line <= head.last_line:
            line, start = line + text.count("\n", start, record.end), record.end
    may_mix = separator is None and dialect.separator in TYPED_SEPARATORS
    _read_body(text, start, line, replace(dialect, width=head.width), builder, may_mix)
    return builder.finish()


def normalize_lines(text: str) -> str:
    """The text with a line feed after every line, which all readers of text rely on."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.find("\n", 0, len(text) - 1) < 0 and not text.startswith(("{", "[{")):
        text = re.sub("[\v\x85\u2028\u2029]", "\n", text)
    return text if text.endswith("\n") else text + "\n"


def _check_line_count(text: str) -> None:
    """Refuses early a text that is clearly too long; the builder counts rows exactly."""
    try:
        check_rows(text.count("\n") - _LINES_AROUND_DATA)
    except Refusal:
        # Blank lines, comments and cells that span lines are not rows.
        if not any(mark in text for mark in ("\n\n", '"', "#", "\n,", "\n;", "\n\t")):
            raise


def _check_unbroken_runs(text: str) -> None:
    """Refuses at once a cell far beyond the limit. The builder measures every cell exactly."""
    size = MAX_CELL_CHARACTERS + 1
    for start in range(0, len(text) - size, size):
        if all(text.find(char, start, start + size) < 0 for char in "\n,\t;，|"):
            words = text[start : start + _SAMPLED_WIDTH].split()[1:-1]
            if not words or not all(map(is_value, words)):
                raise long_cell(text.count("\n", 0, start) + 1)


def _read_sideways(
    text: str,
    start: int,
    line: int,
    separator: str | None,
    options: ReadOptions,
    encoding: str | None,
    limited: bool,
) -> Table | None:
    if options.data_in != "rows":
        filled = islice(re.compile(r"\S.*").finditer(text, start), sideways.MOST_ROWS + 1)
        if not sideways.may_guess(options) or not 1 < len(list(filled)) <= sideways.MOST_ROWS:
            return None
    lines = text[start:].split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]
    beginnings = "".join(raw[:_SAMPLED_WIDTH] + "\n" for raw in lines)
    dialect = choose_dialect(beginnings, separator)
    if limited:
        # Splitting only to count the values could exhaust the memory.
        check_rows(max(raw.count(SEPARATOR_CHARS.get(dialect.separator, " ")) for raw in lines) - 1)
    records = list(dialect.records(text, start, line))
    return sideways.from_cells(records, options, Layout(encoding, dialect.separator), limited)


def _on_one_line(quoted: re.Match[str]) -> str:
    """Hides a cell of many lines, whose contents would outvote the separator."""
    return '"…"' if "\n" in quoted[0] else quoted[0]


def _sample_end(text: str, start: int) -> int:
    end, lines = start, 0
    while end < len(text) and lines < _SAMPLED_LINES:
        if lines >= _FEWEST_SAMPLED_LINES and end - start > _SAMPLED_CHARACTERS:
            break
        row = _ROW.match(text, end)
        stop = row.end() if row else len(text)
        if stop - end > _SAMPLED_CHARACTERS and text.find('"', end, stop) < 0:
            # Splitting such a line only to count its cells could exhaust the memory.
            widest = max(text.count(char, end, stop) for char in SEPARATOR_CHARS.values())
            if not widest and stop - end > MAX_CELL_CHARACTERS:
                widest = text.count(" ", end, stop)
            check_columns(widest + 1 if widest > 10 * MAX_COLUMNS else 0)
        end, lines = stop, lines + 1
    return end


def _first_records(text: str, start: int, line: int, end: int, dialect: Dialect) -> list[Record]:
    records, rows = [], 0
    for record in dialect.records(text, start, line):
        records.append(record)
        rows += not record.is_comment and any(map(trim, record.cells))
        if rows >= SAMPLED_ROWS or (record.end >= end and rows >= _FEWEST_SAMPLED_LINES):
            break
    return records


def _has_cell(cell: str, text: str, start: int) -> bool:
    if text.find(cell, start) < 0:
        return False
    edge = r'\s,;|，"'
    return bool(re.compile(rf"(?<![^{edge}]){re.escape(cell)}(?![^{edge}])").search(text, start))


def _read_body(
    text: str, start: int, line: int, dialect: Dialect, builder: TableBuilder, may_mix: bool
) -> None:
    for position in count(1):
        if start >= len(text):
            return
        end = _chunk_end(text, start, builder.width)
        if not _add_quickly(text[start:end], line, dialect, builder, may_mix):
            records = []
            for record in dialect.records(text, start, line):
                if may_mix and len(record.cells) < builder.width and not record.is_comment:
                    record = record._replace(cells=_split_again(record.cells, dialect))
                records.append(record)
                if record.end >= end:
                    end = record.end
                    break
            builder.add_records(records)
        start, line = end, line + text.count("\n", start, end)
        report_progress(position, start / len(text))


def _chunk_end(text: str, start: int, width: int) -> int:
    """The end of the next chunk: after a whole line, and if possible outside quotes."""
    # A wide table needs longer chunks, or each block would hold only a few rows.
    size = CHUNK_CHARACTERS * (1 + width // _COLUMNS_PER_CHUNK)
    end = text.find("\n", start + size) + 1 or len(text)
    if text.find('"', start, end) >= 0 and text.count('"', start, end) % 2:
        closing = text.find('"', end, end + size)
        if closing >= 0:
            return text.index("\n", closing) + 1
    return end


def _add_quickly(
    chunk: str, line: int, dialect: Dialect, builder: TableBuilder, may_mix: bool
) -> bool:
    """Adds a chunk's rows by a fast path. False means that it must be read row by row."""
    has_comments = chunks.has_comments(chunk, dialect)
    if not has_comments and (columns := chunks.split_columns(chunk, dialect, builder.width)):
        builder.add_columns(range(line, line + columns[0].count("\n") + 1), columns)
        return True
    lines = chunk.split("\n")
    if has_comments and not _erase_comments(lines, line, dialect, builder):
        return False
    if not any(lines):
        return True
    packed = "\n".join(filter(None, lines)) + "\n"
    if packed != chunk and (columns := chunks.split_columns(packed, dialect, builder.width)):
        builder.add_columns(list(compress(count(line), lines)), columns)
        return True
    split = chunks.split_rows(lines, line, dialect)
    if split is None:
        return False
    numbers, rows = split
    if may_mix:
        width = builder.width
        rows = [_split_again(row, dialect) if len(row) < width else row for row in rows]
    builder.add_rows(numbers, rows)
    return True


def _erase_comments(lines: list[str], line: int, dialect: Dialect, builder: TableBuilder) -> bool:
    """Empties the comment lines. False if one may be inside quotes or be an ellipsis row."""
    if any(raw.count('"') % 2 for raw in lines if '"' in raw):
        return False
    for offset in [at for at, raw in enumerate(lines) if "#" in raw and COMMENT.match(raw)]:
        cells, _ = dialect.split(lines[offset])
        if is_ellipsis(cells):
            return False
        builder.add_comment(Record(line + offset, cells))
        lines[offset] = ""
    return True


def _split_again(cells: list[str], dialect: Dialect) -> list[str]:
    """The cells of a row typed with another separator than the sampled rows have."""
    if len(cells) != 1:
        return cells
    parts, _ = replace(dialect, separator="mixed").split(cells[0])
    is_row = len(parts) == dialect.width and all(map(is_value, parts))
    return parts if is_row else cells
