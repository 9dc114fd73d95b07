"""Finds the lines of a text file that are not rows, such as comments and totals.

Our own reader passes over them, but DuckDB would count them, so a file with one is refused.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from metrics_core.reading import Table
from metrics_core.reading.formats import margins
from metrics_core.reading.formats.dialect import COMMENT, SEPARATOR_CHARS, Dialect
from metrics_core.reading.formats.separators import TYPED_SEPARATORS
from metrics_core.reading.values.cells import is_value, nonblank, trim

# How a line that is not a row can begin. Only such lines are split and judged.
_ODD_STARTS = r"[-+](?![\d.])|\.\.|[#=:|─━═┌└├╞…⋮`~<]|[(\[]\d+ (?:row|行)|(?i:subtotal)|小计"


def first_stray_line(
    chunks: Iterable[str], first: Table, dialect: Dialect
) -> tuple[int, str] | None:
    """The number and text of the first line below the header that is not a row, if there is one.

    `chunks` are the file's text in whole lines, and `first` is its first rows as we read them.
    """
    headings = nonblank(list(map(first.heading, first.columns))) if first.has_header else []
    mark = SEPARATOR_CHARS[dialect.separator]
    starts = "|".join([_ODD_STARTS, *map(re.escape, headings[:1])])
    # Most lines begin with a digit, and are quickly passed.
    not_digit = "" if headings and headings[0][0].isdigit() else "(?![0-9])"
    odd = re.compile(rf'\n{not_digit}(?=[ "\ufeff{mark}]*+(?:{starts}))')
    odd_or_one_cell = re.compile(rf"{odd.pattern}|\n(?=[^\n{mark}]++\n)")
    header_line = first.layout.header_line or first.line_of(0) - 1
    lines, quotes, ending = 0, 0, ""
    for chunk in chunks:
        size = chunk.count("\n")
        is_regular = chunk.count(mark) == size * (dialect.width - 1)
        suspects = odd if is_regular else odd_or_one_cell
        for number, line in _unquoted_lines(f"\n{chunk}", suspects, quotes):
            if lines + number > header_line and _is_stray(line, headings, dialect):
                return lines + number, line
        lines, quotes = lines + size, quotes + chunk.count('"')
        ending = chunk if chunk.strip() else ending + chunk
    *before, last = ending.rstrip(f" \n{mark}").split("\n")
    number = lines - ending.count("\n") + len(before) + 1
    after_blank = len(before) > 2 and not trim(before[-1]) and bool(trim(before[-3]))
    if number > header_line and _is_footer(last, after_blank, first, dialect):
        return number, last
    return None


def _unquoted_lines(text: str, starts: re.Pattern[str], quotes: int) -> Iterator[tuple[int, str]]:
    """The matching lines that are not inside a quoted cell. `quotes` came before the text."""
    number = counted = 0
    for match in starts.finditer(text):
        start = match.end()
        number += text.count("\n", counted, start)
        quotes += text.count('"', counted, start)
        counted = start
        if quotes % 2 == 0:
            yield number, text[start : text.index("\n", start)]


def _is_stray(line: str, headings: list[str], dialect: Dialect) -> bool:
    if dialect.has_comments and COMMENT.match(line):
        return True
    cells, is_closed = dialect.split(line)
    if not is_closed or not nonblank(cells):
        return False
    # Our reader splits a row that was typed with another separator.
    if len(cells) == 1 < dialect.width and dialect.separator in TYPED_SEPARATORS:
        parts, _ = replace(dialect, separator="mixed").split(line)
        if len(parts) == dialect.width and all(map(is_value, parts)):
            return True
    is_header = nonblank(cells) == headings and not all(map(str.isdecimal, headings))
    kinds = margins.is_decoration, margins.is_ellipsis, margins.is_subtotal
    return is_header or any(is_kind(cells) for is_kind in kinds)


def _is_footer(line: str, after_blank: bool, first: Table, dialect: Dialect) -> bool:
    cells, _ = dialect.split(line)
    cells += [""] * (dialect.width - len(cells))
    if line.count('"') % 2 or not (
        margins.is_total(cells) or margins.is_footnote(cells, after_blank)
    ):
        return False
    # A class may be called `average`, but then the first rows have it too.
    return not any(nonblank(cells)[0] in first.texts(column) for column in first.columns)
