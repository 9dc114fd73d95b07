"""Quick ways to split thousands of lines at once. Each gives None where it does not fit."""

import re
from itertools import compress, count

from metrics_core.reading.formats.dialect import COMMENT, MARKS, Dialect
from metrics_core.reading.values.cells import clean
from metrics_core.reading.values.column import unwrap

_SIMPLY_QUOTED = re.compile(r'(?:(?:"[^"\n]*+"|[^"\n]*+)\n)*+')
_EMPTY_CELL = re.compile(r"[,\t\n][^\S\t\n]*[,\t\n]")


def has_comments(chunk: str, dialect: Dialect) -> bool:
    return dialect.has_comments and "#" in chunk and bool(COMMENT.search(chunk))


def split_columns(chunk: str, dialect: Dialect, width: int) -> list[str] | None:
    """Packed columns, if every line has the same number of cells and quotes hide no separator."""
    flat = _flattened(chunk, dialect)
    if flat is None:
        return None
    cells, line_end, length = flat
    found = cells.index(line_end)
    step = found + 1
    if dialect.separator == "mixed" and found != width:
        return None
    if found < width or len(cells) != length * step + 1:
        return None
    if cells[found::step].count(line_end) != length:
        return None
    columns = []
    for index in range(found):
        packed = _unquoted("\n".join(cells[index:-1:step]))
        if packed is None or (index >= width and clean(packed)):
            return None
        columns.append(packed)
    return columns[:width]


def _flattened(chunk: str, dialect: Dialect) -> tuple[list[str], str, int] | None:
    """All cells, with each line end as a cell of its own; that cell; and the number of lines."""
    if dialect.separator in ("space", "mixed"):
        if "\0" in chunk or ("%" in chunk and re.search(r"\s%", chunk)):
            return None
        if dialect.separator == "mixed":
            chunk = chunk.replace("，", ",")
            if '"' in chunk or _EMPTY_CELL.search("\n" + chunk):
                return None
            chunk = chunk.replace(",", " ")
        return [*chunk.replace("\n", " \0 ").split(), ""], "\0", chunk.count("\n")
    mark = MARKS[dialect.separator]
    if dialect.bordered:
        inner = unwrap(chunk[:-1], "|", "|")
        if inner is None or "\\" in inner:
            return None
        chunk = inner + "\n"
    marked = chunk.replace("\n", f"{mark}\n{mark}")
    return marked.split(mark), "\n", (len(marked) - len(chunk)) // 2


def _unquoted(packed: str) -> str | None:
    if '"' not in packed:
        return packed
    bare = unwrap(packed, '"', '"')
    if bare is not None and '"' not in bare:
        return bare
    return packed.replace('"', "") if _SIMPLY_QUOTED.fullmatch(packed + "\n") else None


def split_rows(
    lines: list[str], first_line: int, dialect: Dialect
) -> tuple[list[int], list[list[str]]] | None:
    """The line number and the cells of each row, if all quoting is regular."""
    mark = MARKS.get(dialect.separator)
    if mark is None or dialect.bordered:
        return None
    if '"' not in "".join(lines):
        rows = [line.split(mark) for line in lines if line]
        return list(compress(count(first_line), lines)), rows
    import csv

    ended = [line + "\n" for line in lines]
    reader = csv.reader(ended, delimiter=mark, skipinitialspace=True, strict=True)
    numbers, rows, start = [], [], 0
    try:
        for row in reader:
            end = reader.line_num
            if end - start > 1 and dialect.are_rows(lines[start:end]):
                return None
            if row:
                numbers.append(first_line + start)
                rows.append(row)
            start = end
    except csv.Error:
        return None
    return numbers, rows
