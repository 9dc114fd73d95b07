"""Tables as CSV. Numbers keep every digit, and no text can become a spreadsheet formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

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
    # Joining the cells ourselves is quicker than `csv`, which looks at every digit for a quote.
    rows = map(",".join, zip(*map(_written, columns.values()), strict=True))
    # As in `csv`, a row of one empty cell is quoted, or it would read as no row.
    return delimited([map(inert, columns)]) + "".join([(row or '""') + "\n" for row in rows])


def delimited(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _written(cells: Sequence[object]) -> Iterable[str]:
    kinds = set(map(type, cells))
    if kinds <= {int, float}:
        return map(repr, cells)
    return (repr(cell) if type(cell) in (int, float) else _quoted(cell) for cell in cells)


@lru_cache(maxsize=1024, typed=True)
def _quoted(cell: object) -> str:
    return delimited([[inert(cell), ""]]).removesuffix(",\n")


def inert(cell: object) -> object:
    """The cell in a form that no spreadsheet runs as a formula."""
    if not isinstance(cell, str):
        return cell
    # Older Pythons quote only the line ending in use, and a bare return would start a row.
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) or text[:1] == "\t" else text
