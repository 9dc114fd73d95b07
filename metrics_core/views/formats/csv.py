"""Tables as CSV. Numbers keep every digit, and no text can become a spreadsheet formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

# Without it, Excel does not read a file as UTF-8.
BYTE_ORDER_MARK = "\ufeff"
# A spreadsheet takes these, and their full-width forms, for the start of a formula.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_text(columns: Mapping[str, Sequence[object]]) -> str:
    """The columns as CSV, with an empty cell for None.

    >>> print(csv_text({"name": ["=1+1", "b"], "value": [-0.5, None]}), end="")
    name,value
    '=1+1,-0.5
    b,
    """
    rows = zip(*map(_inert_column, columns.values()), strict=True)
    return delimited(chain([map(inert, columns)], rows))


def delimited(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _inert_column(cells: Sequence[object]) -> Iterable[object]:
    has_text = any(issubclass(kind, str) for kind in set(map(type, cells)))
    return map(inert, cells) if has_text else cells


def inert(cell: object) -> object:
    """The cell in a form that no spreadsheet runs as a formula."""
    if not isinstance(cell, str):
        return cell
    # Older Pythons quote only the line ending in use, and a bare return would start a row.
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) or text[:1] == "\t" else text
