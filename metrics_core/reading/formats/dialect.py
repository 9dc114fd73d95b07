"""Splitting text into rows of cells, one row at a time. This defines what the quick paths do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from metrics_core.reading.values.cells import SPREADSHEET_ERRORS, clean, is_number, is_value

SEPARATORS = ("comma", "tab", "semicolon", "space", "chinese_comma", "pipe", "mixed")
MARKS = {"comma": ",", "tab": "\t", "semicolon": ";", "chinese_comma": "，", "pipe": "|"}

COMMENT = re.compile(
    rf"^[ \ufeff]*(?!{'|'.join(map(re.escape, SPREADSHEET_ERRORS))}|##+[,;\t])#",
    re.MULTILINE | re.IGNORECASE,
)

# The space in `85 %` is part of the cell.
_SPACES = r"[^\S\n]++(?!%(?!\S))"
_ANY_MARK = rf"[^\S\n]*+[,，][^\S\n]*+|{_SPACES}"
_ROWS_LOOKED_BACK = 8
_LONGEST_CELL = 1_000_000


class Record(NamedTuple):
    """`end` is where the next record starts. A comment's cells are split like any others."""

    line: int
    cells: list[str]
    end: int = 0
    is_comment: bool = False
    open_quote: bool = False


@dataclass(frozen=True)
class Dialect:
    """`width` is the usual number of cells; a `bordered` row has a pipe at each end."""

    separator: str
    width: int = 2
    bordered: bool = False
    has_comments: bool = True

    def records(self, text: str, start: int = 0, line: int = 1) -> Iterator[Record]:
        """Every row that is not an empty line. `text` ends with a line feed."""
        while start < len(text):
            end = text.index("\n", start)
            raw = text[start:end]
            if clean(raw):
                cells, closed = self.split(raw)
                is_comment = self.has_comments and bool(COMMENT.match(raw))
                if not closed and not is_comment and (longer := self._continued(text, start, end)):
                    (cells, end), closed = longer, True
                if self.separator == "space" and 1 < len(cells) < self.width and "  " in raw:
                    cells = self._aligned(cells, raw, text, start)
                yield Record(line, cells, end + 1, is_comment, not closed)
            line += text.count("\n", start, end + 1)
            start = end + 1

    def split(self, raw: str) -> tuple[list[str], bool]:
        """A row's cells, and whether all its quotes are closed."""
        if self.separator == "space":
            return _split(raw.strip(), _SPACES)
        if self.separator == "mixed":
            return _split_mixed(raw, self.width)
        if self.bordered:
            raw = raw.strip().removeprefix("|").removesuffix("|")
            cells, closed = _split(raw, r"(?<!\\)\|")
            return [cell.replace("\\|", "|") for cell in cells], closed
        mark = MARKS[self.separator]
        return _split(raw, re.escape(mark)) if '"' in raw else (raw.split(mark), True)

    def _aligned(self, cells: list[str], raw: str, text: str, start: int) -> list[str]:
        """In columns lined up with spaces, a full row above shows which cells a short row lacks."""
        for _ in range(_ROWS_LOOKED_BACK):
            end, start = max(start - 1, 0), text.rfind("\n", 0, max(start - 1, 0)) + 1
            spans = [match.span() for match in re.finditer(r"\S+", text[start:end])]
            present = [bool(raw[left:right].strip()) for left, right in spans]
            if len(spans) == self.width and sum(present) == len(cells):
                remaining = iter(cells)
                return [next(remaining) if there else "" for there in present]
        return cells

    def _continued(self, text: str, start: int, first_end: int) -> tuple[list[str], int] | None:
        """A row whose quoted cell spans lines, unless the quote is a slip that swallows rows."""
        end = first_end
        for _ in range(self.width + 1):
            closing = re.compile(r'(?:[^"]++|"")*+"').match(text, end, start + _LONGEST_CELL)
            if not closing:
                return None
            end = text.index("\n", closing.end())
            cells, closed = self.split(text[start:end])
            if closed:
                lines = text[start:end].split("\n")
                spans = sum(cell.count("\n") for cell in cells) == len(lines) - 1
                return (cells, end) if spans and not self.are_rows(lines) else None
        return None

    def are_rows(self, lines: Sequence[str]) -> bool:
        """Whether the lines of a quoted cell would each be a row without the quotes."""
        rows = [self.split(line.replace('"', ""))[0] for line in lines if clean(line)]
        if any(len(row) != self.width for row in rows):
            return False
        columns = list(zip(*rows, strict=True))
        has_numbers = any(all(map(is_number, column)) for column in columns)
        return has_numbers or all(len(cell.split()) == 1 for row in rows for cell in row)


@cache
def _patterns(separator: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    after = "" if separator in (_SPACES, _ANY_MARK) else " *"
    quoted = rf' *"((?:[^"]++|"")*+)"{after}(?={separator}|\Z)'
    return re.compile(separator), re.compile(quoted)


def _split(raw: str, separator: str) -> tuple[list[str], bool]:
    """Quoting is the `csv` module's, but `"0.9"5` stays as typed and does not become 0.95."""
    between, quoted = _patterns(separator)
    if '"' not in raw:
        return between.split(raw), True
    cells, closed, position = [], True, 0
    while True:
        match = quoted.match(raw, position)
        gap = between.search(raw, match.end() if match else position)
        if match:
            cells.append(match[1].replace('""', '"'))
        else:
            cells.append(raw[position : gap.start() if gap else len(raw)])
            if cells[-1].lstrip(" ").startswith('"') and cells[-1].count('"') % 2:
                closed = False
        if not gap:
            return cells, closed
        position = gap.end()


def _split_mixed(raw: str, width: int) -> tuple[list[str], bool]:
    """One mark is enough for most lines, which leaves the others free to be part of a cell."""
    splits = [_split(raw, mark) for mark in ("\t", "，", ",") if mark in raw]
    splits = [split for split in splits if len(split[0]) >= width]
    loose = _split(raw.strip(), _ANY_MARK)
    if not splits:
        return loose
    splits += [split for split in (_split(raw.strip(), _SPACES), loose) if len(split[0]) == width]
    return max(splits, key=lambda split: _tidiness(split[0]))


def _tidiness(cells: Sequence[str]) -> tuple[bool, bool]:
    ragged = any('"' in cell or clean(cell).endswith((",", "，")) for cell in cells)
    return all(map(is_value, cells)), not ragged
