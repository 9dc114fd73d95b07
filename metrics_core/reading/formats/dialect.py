"""Splits text into cells row by row. The fast paths in `chunks` must agree with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from metrics_core.reading.limits import MAX_CELL_CHARACTERS, long_cell
from metrics_core.reading.values.cells import SPREADSHEET_ERRORS, is_number, is_value, trim

SEPARATORS = ("comma", "tab", "semicolon", "space", "chinese_comma", "pipe", "mixed")
SEPARATOR_CHARS = {"comma": ",", "tab": "\t", "semicolon": ";", "chinese_comma": "，", "pipe": "|"}

COMMENT = re.compile(
    rf"^[ \ufeff]*(?!{'|'.join(map(re.escape, SPREADSHEET_ERRORS))}|##+[,;\t])#",
    re.MULTILINE | re.IGNORECASE,
)

# The space in `85 %` is part of the cell.
_SPACES = r"[^\S\n]++(?!%(?!\S))"
_COMMA_OR_SPACES = rf"[^\S\n]*+[,，][^\S\n]*+|{_SPACES}"
_ROWS_LOOKED_BACK = 8
_JUDGED_CHARACTERS = 1000
_TO_CLOSING_QUOTE = re.compile(r'(?:[^"]++|"")*+"')


class Record(NamedTuple):
    """A row or comment split into cells. `end` is where the next one starts in the text."""

    line: int
    cells: list[str]
    end: int = 0
    is_comment: bool = False
    open_quote: bool = False


@dataclass(frozen=True)
class Dialect:
    """How a text is split. `width` is the usual row length; `bordered` rows are `|a|b|`."""

    separator: str
    width: int = 2
    bordered: bool = False
    has_comments: bool = True

    def records(self, text: str, start: int = 0, line: int = 1) -> Iterator[Record]:
        """Every row that is not an empty line. `text` ends with a line feed."""
        while start < len(text):
            end = text.index("\n", start)
            raw = text[start:end]
            if trim(raw):
                cells, closed = self.split(raw)
                is_comment = self.has_comments and bool(COMMENT.match(raw))
                may_continue = not closed and not is_comment
                if may_continue and (longer := self._multiline_row(text, start, end)):
                    (cells, end), closed = longer, True
                if self.separator == "space" and 1 < len(cells) < self.width and "  " in raw:
                    cells = self._fill_blanks(cells, raw, text, start)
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
        char = SEPARATOR_CHARS[self.separator]
        return _split(raw, re.escape(char)) if '"' in raw else (raw.split(char), True)

    def _fill_blanks(self, cells: list[str], raw: str, text: str, start: int) -> list[str]:
        """A short space-aligned row, with blanks where a full row above shows cells to be."""
        for _ in range(_ROWS_LOOKED_BACK):
            end, start = max(start - 1, 0), text.rfind("\n", 0, max(start - 1, 0)) + 1
            spans = [match.span() for match in re.finditer(r"\S+", text[start:end])]
            present = [bool(raw[left:right].strip()) for left, right in spans]
            if len(spans) == self.width and sum(present) == len(cells):
                remaining = iter(cells)
                return [next(remaining) if there else "" for there in present]
        return cells

    def _multiline_row(self, text: str, start: int, first_end: int) -> tuple[list[str], int] | None:
        """The cells and end of a row with a multi-line cell; None if the quote is a typo."""
        end = first_end
        for _ in range(self.width + 1):
            closing = _TO_CLOSING_QUOTE.match(text, end)
            if not closing:
                return None
            if closing.end() - end > MAX_CELL_CHARACTERS:
                if self.look_like_rows(text[start : end + _JUDGED_CHARACTERS].split("\n")[:-1]):
                    return None
                raise long_cell(text.count("\n", 0, start) + 1)
            end = text.index("\n", closing.end())
            cells, closed = self.split(text[start:end])
            if closed:
                lines = text[start:end].split("\n")
                spans = sum(cell.count("\n") for cell in cells) == len(lines) - 1
                return (cells, end) if spans and not self.look_like_rows(lines) else None
        return None

    def look_like_rows(self, lines: Sequence[str]) -> bool:
        """Whether the lines of a quoted cell would each be a row without the quotes."""
        rows = [self.split(line.replace('"', ""))[0] for line in lines if trim(line)]
        if any(len(row) != self.width for row in rows):
            return False
        columns = list(zip(*rows, strict=True))
        has_numbers = any(all(map(is_number, column)) for column in columns)
        return has_numbers or all(len(cell.split()) == 1 for row in rows for cell in row)


@cache
def _patterns(separator: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    after = "" if separator in (_SPACES, _COMMA_OR_SPACES) else " *"
    quoted = rf' *"((?:[^"]++|"")*+)"{after}(?={separator}|\Z)'
    return re.compile(separator), re.compile(quoted)


def _split(raw: str, separator: str) -> tuple[list[str], bool]:
    """Splits as `csv` does, except that `"0.9"5` stays as typed and does not become 0.95."""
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
    """Splits at one separator if that is enough, so that a cell may contain the others."""
    splits = [_split(raw, char) for char in ("\t", "，", ",") if char in raw]
    splits = [split for split in splits if len(split[0]) >= width]
    loose = _split(raw.strip(), _COMMA_OR_SPACES)
    if not splits:
        return loose
    splits += [split for split in (_split(raw.strip(), _SPACES), loose) if len(split[0]) == width]
    return max(splits, key=lambda split: _tidiness(split[0]))


def _tidiness(cells: Sequence[str]) -> tuple[bool, bool]:
    has_leftovers = any('"' in cell or trim(cell).endswith((",", "，")) for cell in cells)
    return all(map(is_value, cells)), not has_leftovers
