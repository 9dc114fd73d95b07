"""Quick ways to split thousands of lines at once. Each gives None where it does not fit."""

import re

from metrics_core.reading.cells import clean
from metrics_core.reading.column import unwrap
from metrics_core.reading.dialect import COMMENT, MARKS, Dialect

_SIMPLY_QUOTED = re.compile(r'(?:(?:"[^"\n]*+"|[^"\n]*+)\n)*+')


def has_comments(chunk: str, dialect: Dialect) -> bool:
    return dialect.has_comments and "#" in chunk and bool(COMMENT.search(chunk))


def split_columns(chunk: str, dialect: Dialect, width: int) -> list[str] | None:
    """Packed columns, if every line has the same number of cells and quotes hide no separator."""
    count = chunk.count("\n")
    # Each line end becomes a cell of its own, so one slice shows whether the rows line up.
    if dialect.separator == "space":
        if "\0" in chunk:
            return None
        line_end, cells = "\0", [*chunk.replace("\n", " \0 ").split(), ""]
    elif dialect.separator == "mixed":
        return None
    else:
        mark = MARKS[dialect.separator]
        if dialect.bordered:
            inner = unwrap(chunk[:-1], "|", "|")
            if inner is None or "\\" in inner:
                return None
            chunk = inner + "\n"
        line_end, cells = "\n", chunk.replace("\n", f"{mark}\n{mark}").split(mark)
    found = cells.index(line_end)
    step = found + 1
    if found < width or len(cells) != count * step + 1:
        return None
    if cells[found::step].count(line_end) != count:
        return None
    columns = []
    for index in range(found):
        packed = _unquoted("\n".join(cells[index:-1:step]))
        if packed is None or (index >= width and clean(packed)):
            return None
        columns.append(packed)
    return columns[:width]


def _unquoted(packed: str) -> str | None:
    if '"' not in packed:
        return packed
    bare = unwrap(packed, '"', '"')
    if bare is not None and '"' not in bare:
        return bare
    return packed.replace('"', "") if _SIMPLY_QUOTED.fullmatch(packed + "\n") else None


def split_rows(lines: list[str], dialect: Dialect) -> list[list[str]] | None:
    """The cells of each line, if no row spans lines and all quoting is regular."""
    mark = MARKS.get(dialect.separator)
    if mark is None or dialect.bordered:
        return None
    if '"' not in "".join(lines):
        return [line.split(mark) for line in lines]
    import csv

    try:
        rows = list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    return rows if len(rows) == len(lines) else None
