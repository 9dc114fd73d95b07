"""Finds the header and any titles among the first rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats import margins
from metrics_core.reading.formats.dialect import Record
from metrics_core.reading.formats.separators import usual_width
from metrics_core.reading.values.cells import (
    is_missing,
    is_number,
    is_value,
    nonblank,
    polarity,
    shorten,
    split_loosely,
    trim,
)
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.names import Hint, is_known_name, name_hint

SAMPLED_ROWS = 120

_MISTYPED_NUMBER = re.compile(r"[-+]?(?:\d*[.,]+\d+\S{0,3}|inf|infinity|\d+e\d+|\d+_\d+)", re.I)
_LOOKALIKES = str.maketrans("OoIl", "0011")
_SAMPLED_COLUMNS = 40
_TITLE_ROWS = 50


@dataclass
class Head:
    """The header and titles, up to `last_line`. `rows_above` the header look like data."""

    width: int
    names: list[str] | None = None
    line: int | None = None
    last_line: int = 0
    titles: list[int] = field(default_factory=list)
    rows_above: list[Record] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)


class _Sample:
    """The first rows of a table, and what its columns usually hold."""

    def __init__(self, records: Sequence[Record], occurs_later: Callable[[str], bool]) -> None:
        self.records = records
        self.rows = [list(map(trim, record.cells)) for record in records]
        self._occurs_later = occurs_later
        lower_rows = self.rows[len(self.rows) // 2 :]
        with_values = [row for row in self.rows if any(map(is_value, row[:_SAMPLED_COLUMNS]))]
        body = with_values if len(with_values) * 2 >= len(lower_rows) else lower_rows
        self.width = usual_width(body) if usual_width(body) > 1 else usual_width(self.rows)
        self.numeric: list[int] = []
        self.binary: list[int] = []
        for index in range(min(self.width, _SAMPLED_COLUMNS)):
            cells = [row[index] for row in body if index < len(row) and not is_missing(row[index])]
            if cells and sum(map(is_number, cells)) * 2 >= len(cells):
                self.numeric.append(index)
            if cells and sum(polarity(cell) is not None for cell in cells) * 2 >= len(cells):
                self.binary.append(index)
        # Distinct rows, so that a repeated header does not count as recurring data.
        distinct = {tuple(row[:_SAMPLED_COLUMNS]) for row in self.rows}
        self._rows_with = Counter(text for row in distinct for text in set(map(str.lower, row)))

    def recurs(self, cell: str) -> bool:
        return bool(cell) and self._rows_with[cell.lower()] > 1

    def is_unique(self, row: Sequence[str]) -> bool:
        cells = nonblank(row[:_SAMPLED_COLUMNS])
        if len(set(cells)) < len(cells) or all(map(is_value, cells)):
            return False
        return not any(self.recurs(cell) or self._occurs_later(cell) for cell in cells)

    def is_data(self, row: Sequence[str]) -> bool:
        """Whether a row looks like data, even if mistyped."""
        if all(map(is_missing, row)) or margins.is_ellipsis(row) or self._has_wrong_separator(row):
            return True
        is_pair = self.width == len(row) == 2 and row[0] == row[1]
        is_familiar = len(row) == self.width and all(map(self.recurs, row))
        if (is_pair or is_familiar) and not any(map(is_known_name, row)):
            return True
        for index, cell in enumerate(row[:_SAMPLED_COLUMNS]):
            if index in self.numeric and (is_number(cell) or _MISTYPED_NUMBER.fullmatch(cell)):
                return True
            if is_known_name(cell):
                continue
            if index in self.binary and polarity(cell) is not None:
                return True
            if index not in self.numeric and self.recurs(cell) and self._in_column(cell, index):
                return True
        return False

    def is_complete(self, row: Sequence[str]) -> bool:
        """Whether a row has a value in every numeric or binary column."""
        columns = {*self.numeric, *self.binary}
        if not columns:
            return len(nonblank(row)) > 1 and all(map(self.recurs, nonblank(row)))
        return all(index < len(row) and is_value(row[index]) for index in columns)

    def has_known_names(self, position: int) -> bool:
        row = self.rows[position]
        known = [cell for cell in row[:_SAMPLED_COLUMNS] if is_known_name(cell)]
        if len(known) < 2 or all(map(is_value, known)):
            return False
        if position and (all(len(cell) == 1 for cell in known) or len(row) < self.width - 1):
            return False
        if any(index < len(row) and is_number(row[index]) for index in self.numeric):
            return False
        if not position:
            return True
        # Classes may be called `name` and `date`, so among them a header must name a role.
        roles = Hint.TRUE | Hint.LABEL | Hint.PREDICTED
        names_role = any(name_hint(cell) & roles and not self.recurs(cell) for cell in known)
        return names_role or (bool(self.numeric) and not all(map(self.recurs, known)))

    def has_numbers_for_names(self, position: int) -> bool:
        """Whether a row of numbers is a header: of a matrix, default names or numbered classes."""
        row, below = self.rows[position], self.rows[position + 1 :]
        if len(row) == self.width - 1:
            row = ["", *row]
        if len(row) != self.width or not below:
            return False
        corner, rest = row[0], row[1:]
        firsts = [cells[0] for cells in below]
        if len(rest) > 1 and not is_value(corner) and corner not in firsts:
            across, down = set(map(class_name, rest)), set(map(class_name, firsts))
            distinct = len(across) == len(rest) and len(down) == len(firsts)
            # A cross table lacks the column of a class that is never predicted.
            if distinct and (across == down or (not corner and (across < down or down < across))):
                return True
            if rest == _numerals(len(rest)) and (not corner or 0 in self.numeric):
                return True
        if self.width > 2 and row == _numerals(self.width):
            return all("." in cell for cell in below[0][2:])
        if any(is_number(cell) and not cell.isdecimal() for cell in row):
            return False
        has_fractions = any(is_number(cell) and not cell.isdecimal() for cell in below[0])
        return any(
            is_known_name(cell)
            and (index in self.numeric or has_fractions)
            and name_hint(cell) & (Hint.TRUE | Hint.LABEL | Hint.ID)
            and not self.recurs(cell)
            and not (is_value(cell) and (index not in self.numeric or self.width == 2))
            and (len(cell) > 1 or index in self.numeric)
            for index, cell in enumerate(row[:_SAMPLED_COLUMNS])
        )

    def could_be_header(self, row: Sequence[str]) -> bool:
        names = nonblank(row)
        enough = len(names) > 1 or (len(row) == self.width == 2 and not row[0]) or self.width == 1
        return enough and len(row) >= self.width - 1

    def _has_wrong_separator(self, row: Sequence[str]) -> bool:
        cells = split_loosely(" ".join(row))
        return len(nonblank(row)) < len(cells) == self.width and all(
            is_value(cell) or self.recurs(cell) or _MISTYPED_NUMBER.fullmatch(cell)
            for cell in cells
        )

    def _in_column(self, cell: str, index: int) -> bool:
        return sum(row[index : index + 1] == [cell] for row in self.rows) > 1


def _numerals(length: int) -> list[str]:
    return list(map(str, range(length)))


def find_head(
    records: Sequence[Record],
    given_line: int | None,
    separator: str | None,
    occurs_later: Callable[[str], bool],
) -> Head:
    """The head of a table, from its first `records`, which start at `given_line` if set."""
    content = [record for record in records if not _is_ignored(record, separator)]
    header = None
    if given_line:
        if not records or records[0].line != given_line or not nonblank(records[0].cells):
            raise Refusal(Message("reading.no_such_header", line=given_line), setting="header")
        header = _uncommented(records[0])
        content = [record for record in content if record.line > given_line]
    if not content:
        raise Refusal(Message("reading.only_header" if header else "reading.empty"))
    sample = _Sample(content, occurs_later)
    start = 0
    if not given_line:
        position, start = _locate_header(sample, may_have_header=given_line is None)
        if position is not None:
            header = content[position]
        elif given_line is None:
            header = _commented_header(records, content[start].line, sample)
    names = _column_names(header, sample, start, separator) if header else None
    if names is None and header and given_line:
        names = header.cells
    if names and start + 1 < len(content) and _is_subheading(sample, start, names, separator):
        start += 1
    head = Head(len(names), names, header.line) if header and names else Head(sample.width, names)
    head.last_line = max(content[start - 1].line if start else 0, head.line or 0)
    for record, row in zip(content[:start], sample.rows, strict=False):
        if record.line == head.line:
            continue
        if len(row) == head.width and len(nonblank(row)) > 1 and all(map(is_value, nonblank(row))):
            head.rows_above.append(record)
        else:
            head.titles.append(record.line)
    for record in records:
        if head.last_line < record.line < content[min(start, len(content) - 1)].line:
            if record.is_comment:
                break
            head.last_line = record.line
    if given_line is None:
        head.notes += _mistyped_rows(head, sample, start)
    if given_line is None and not names and _may_be_default_names(sample, start):
        head.notes.append(Message("reading.maybe_header", number=content[start].line))
    return head


def _mistyped_rows(head: Head, sample: _Sample, start: int) -> Iterator[Message]:
    """Notes on a header or titles that may be rows with a slip, such as `O,O.95` or `1:0.05`."""
    for record, row in zip(sample.records[:start], sample.rows, strict=False):
        text = " ".join(nonblank(row))
        parts = re.findall(r"[^\s,，;；:：、|/]+", text)
        values = [is_value(part.translate(_LOOKALIKES)) or sample.recurs(part) for part in parts]
        if record.line == head.line:
            # Numbers may well name columns, and `l1` may name a model.
            is_plain = all(is_value(part) or re.fullmatch(r"\D\d+", part) for part in parts)
            if len(parts) == head.width and all(values) and not is_plain and _has_digit(text):
                remedy = {"header": "0"}
                yield Message(
                    "reading.mistyped_header", line=record.line, text=shorten(text), remedy=remedy
                )
        elif record.line in head.titles and _has_digit(text):
            is_one_number = len(parts) == 1 and re.fullmatch(r"[-+.\d]*\.[-+.\d]*", text)
            if is_one_number or (len(parts) == head.width and all(values)):
                yield Message("reading.mistyped_title", line=record.line, text=shorten(text))


def _has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def _is_ignored(record: Record, separator: str | None) -> bool:
    if record.is_comment:
        # A header may call its first column `#`.
        if trim(record.cells[0]) != "#":
            return True
        if separator in ("space", "mixed"):
            return len(record.cells) < 3 or not all(map(is_known_name, record.cells[1:]))
        return len(nonblank(record.cells)) < 3
    return margins.is_decoration(record.cells) or (
        separator == "pipe" and margins.is_markdown_rule(record.cells)
    )


def _is_subheading(
    sample: _Sample, position: int, names: Sequence[str], separator: str | None
) -> bool:
    """Whether a row under the header holds units, or the name of a pandas index."""
    row = sample.rows[position]
    if separator == "space" and not names[0] and len(row) == 1 and not is_value(row[0]):
        return True
    return bool(sample.numeric) and margins.is_units(row) and not any(map(sample.recurs, row))


def _locate_header(sample: _Sample, may_have_header: bool) -> tuple[int | None, int]:
    """The positions of the header, if there is one, and of the first row of data."""
    rows = sample.rows
    leading = range(min(len(rows), _TITLE_ROWS))
    first = next(
        (at for at in leading if sample.is_data(rows[at]) or sample.could_be_header(rows[at])), 0
    )
    if not may_have_header:
        return None, first
    named = next((at for at in leading if sample.has_known_names(at)), None)
    if named is not None:
        while sample.numeric and named + 1 < len(rows) and sample.has_known_names(named + 1):
            named += 1
        return named, named + 1
    if not sample.numeric and not sample.binary:
        return _locate_without_values(sample, first)
    if sample.has_numbers_for_names(first) and (
        first + 1 == len(rows) or sample.is_data(rows[first + 1])
    ):
        return first, first + 1
    complete = next((at for at in leading if sample.is_complete(rows[at])), None)
    if complete is None:
        complete = next((at for at in leading if sample.is_data(rows[at])), 1)
    for at in reversed(range(complete)):
        row = rows[at]
        if sample.could_be_header(row) and not sample.is_data(row) and not margins.is_units(row):
            return at, at + 1
    return None, first


def _locate_without_values(sample: _Sample, first: int) -> tuple[int | None, int]:
    rows, records = sample.rows, sample.records
    if not sample.is_unique(rows[first]):
        return None, first
    apart = first + 2 < len(rows) and (
        records[first + 1].line - records[first].line
        > records[first + 2].line - records[first + 1].line
    )
    if apart and sample.is_unique(rows[first + 1]):
        first += 1
    return first, first + 1


def _uncommented(record: Record) -> Record:
    if not record.is_comment or trim(record.cells[0]) == "#":
        return record
    return record._replace(cells=[record.cells[0].lstrip("# "), *record.cells[1:]])


def _commented_header(records: Sequence[Record], first_line: int, sample: _Sample) -> Record | None:
    """The header that `numpy.savetxt` writes as a comment, if there is one."""
    for record in records:
        if record.is_comment and record.line == first_line - 1:
            cells = nonblank(_uncommented(record).cells)
            if len(cells) == sample.width and all(map(is_known_name, cells)):
                return record._replace(cells=cells)
    return None


def _column_names(
    header: Record, sample: _Sample, start: int, separator: str | None
) -> list[str] | None:
    """The header's cells, lined up with the data; None if it turns out to be a title."""
    names = list(map(trim, header.cells))
    body = sample.rows[start:]
    if separator in ("space", "mixed") and body and len(names) > sample.width:
        names = _rejoin_words(names[1:] if names[0] == "#" else names, sample.width)
        if len(names) > sample.width:
            return names if sum(map(is_known_name, names)) > 1 else None
    if len(names) == sample.width - 1 and names[0] and _has_row_names(body, names, separator):
        return ["", *names]
    return names


def _rejoin_words(words: Sequence[str], width: int) -> list[str]:
    """Rejoins names such as `true label`, which a space separator splits in two."""
    names: list[str] = []
    for word in words:
        if names and name_hint(names[-1]) in (Hint.TRUE, Hint.PREDICTED) and " " not in names[-1]:
            qualified = not name_hint(word) & (Hint.TRUE | Hint.PREDICTED)
            if qualified and is_known_name(f"{names[-1]} {word}"):
                names[-1] += f" {word}"
                continue
        names.append(word)
    return names if len(names) >= width - 1 else list(words)


def _has_row_names(
    body: Sequence[Sequence[str]], names: Sequence[str], separator: str | None
) -> bool:
    """Whether rows have one cell more than the header because pandas or R put a name first."""
    rows = [row for row in body if len(row) == len(names) + 1 and not margins.is_ellipsis(row)]
    firsts = [row[0] for row in rows]
    if not rows or len(set(firsts)) < len(firsts) or not any(row[-1] for row in rows):
        return False
    if set(firsts) == set(names):
        return True
    if separator == "space":
        return all(first.isdecimal() or not is_number(first) for first in firsts)
    # Elsewhere the extra cell may be half of a number with a decimal comma, or an unnamed column.
    split_numbers = all(row[-1].isdecimal() and row[-2].lstrip("-").isdecimal() for row in rows)
    if separator == "comma" and split_numbers:
        return False
    labels_follow = all(polarity(row[1]) is not None or is_missing(row[1]) for row in rows)
    if len(rows) > 2 and labels_follow and name_hint(names[0]) & (Hint.TRUE | Hint.LABEL):
        return True
    is_numbered = firsts in (_numerals(len(rows)), _numerals(len(rows) + 1)[1:])
    return is_numbered and len(rows) > 2 and name_hint(names[0]) != Hint.ID


def _may_be_default_names(sample: _Sample, start: int) -> bool:
    """Whether the first row, `0,1`, may be pandas' default column names."""
    below = sample.rows[start + 1 :]
    has_fractions = bool(below) and all("." in "".join(row) for row in below)
    return sample.rows[start] == ["0", "1"] and has_fractions
