"""A sheet of a workbook in either of Excel's formats, and the choice of the one to read."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.dialect import Record
from metrics_core.reading.values.cells import is_value, listed, nonblank, shorten, trim
from metrics_core.reading.values.names import OUTPUT, TRUTH, is_known_name, name_hint

DAMAGED = "reading.damaged_workbook"

_PEEKED_ROWS = 128
_LONGEST_COVER = 40


class Merge(NamedTuple):
    """A merged cell: its lines, counted from 1, and its columns, counted from 0."""

    lines: range
    columns: range


class Markup(NamedTuple):
    """What a sheet has besides its values. The last two are line numbers."""

    merges: Sequence[Merge]
    hidden: Sequence[int]
    uncalculated: Sequence[int] = ()


class Sheet(NamedTuple):
    """`rows` gives the values of every row from the first, and may be called again."""

    title: str
    is_visible: bool
    rows: Callable[[], Iterator[Sequence[object]]]
    markup: Callable[[], Markup]

    def records(self) -> Iterator[Record]:
        """The rows that are not empty."""
        for line, values in enumerate(self.rows(), 1):
            cells = list(map(_text, values))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Record(line, cells)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return value if isinstance(value, str) else str(value).removesuffix(" 00:00:00")


def choose_sheet(sheets: Sequence[Sheet], wanted: str | None) -> Sheet:
    """The sheet with this name or number. Without one, the first visible sheet with a table."""
    titles = [sheet.title for sheet in sheets]
    if not sheets:
        raise Refusal(Message("reading.empty"))
    if wanted is None:
        return _first_with_a_table([sheet for sheet in sheets if sheet.is_visible] or sheets)
    key, *folded = (trim(title).casefold() for title in (wanted, *titles))
    numbers = [str(number) for number in range(1, len(sheets) + 1)]
    for keys in (folded, numbers):
        if key in keys:
            return sheets[keys.index(key)]
    message = Message("reading.unknown_sheet", name=shorten(wanted), sheets=listed(titles, 30))
    raise Refusal(message, setting="sheet", choices=titles)


def _first_with_a_table(sheets: Sequence[Sheet]) -> Sheet:
    covers = []
    for sheet in sheets:
        first = islice(sheet.records(), _PEEKED_ROWS)
        rows = [record.cells for record in first if len(nonblank(record.cells)) > 1]
        if len(rows) > 1:
            if not _is_cover(rows):
                return sheet
            covers.append(sheet)
    return (covers or sheets)[0]


def _is_cover(rows: Sequence[Sequence[str]]) -> bool:
    """Whether rows describe a study, as `Date | 1 May` does, and are not its samples."""
    if len(rows) > _LONGEST_COVER or any(map(_names_roles, rows)):
        return False
    times = Counter(cell for row in rows for cell in nonblank(row))
    regular = 0
    for column in map(nonblank, zip_longest(*rows, fillvalue="")):
        usual = sum(is_value(cell) or times[cell] > 1 for cell in column)
        regular += usual * 2 >= len(rows)
    return regular < 2


def _names_roles(row: Sequence[str]) -> bool:
    """Whether a row names two roles, unlike `score | predicted probability` in a list of terms."""
    names = [cell for cell in nonblank(row) if is_known_name(cell) and not is_value(cell)]
    hints = [name_hint(name) for name in names]
    truths = [hint for hint in hints if hint & TRUTH]
    return bool(truths) and any(hint & OUTPUT for hint in hints)
