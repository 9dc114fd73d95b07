"""Fast paths that split thousands of lines at once, or return None if they cannot."""

import re
from itertools import compress, count

from metrics_core.reading.formats.dialect import COMMENT, SEPARATOR_CHARS, Dialect
from metrics_core.reading.values.cells import trim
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
    cells, line_end, line_count = flat
    row_width = cells.index(line_end)
    step = row_width + 1
    if row_width < width or (dialect.separator == "mixed" and row_width != width):
        return None
    if len(cells) != line_count * step + 1 or cells[row_width::step].count(line_end) != line_count:
        return None
    columns = []
    for index in range(row_width):
        packed = _unquoted("\n".join(cells[index:-1:step]))
        if packed is None or (index >= width and trim(packed)):
            return None
        columns.append(packed)
    return columns[:width]


def _flattened(chunk: str, dialect: Dialect) -> tuple[list[str], str, int] | None:
    """All cells with a line-end marker after each row, that marker, and the number of lines."""
    if dialect.separator in ("space", "mixed"):
        if "\0" in chunk or ("%" in chunk and re.search(r"\s%", chunk)):
            return None
        if dialect.separator == "mixed":
            chunk = chunk.replace("，", ",")
            if '"' in chunk or _EMPTY_CELL.search("\n" + chunk):
                return None
            chunk = chunk.replace(",", " ")
        return [*chunk.replace("\n", " \0 ").split(), ""], "\0", chunk.count("\n")
    char = SEPARATOR_CHARS[dialect.separator]
    if dialect.bordered:
        inner = unwrap(chunk[:-1], "|", "|")
        if inner is None or "\\" in inner:
            return None
        chunk = inner + "\n"
    marked = chunk.replace("\n", f"{char}\n{char}")
    return marked.split(char), "\n", (len(marked) - len(chunk)) // 2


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
    char = SEPARATOR_CHARS.get(dialect.separator)
    if char is None or dialect.bordered:
        return None
    if '"' not in "".join(lines):
        rows = [line.split(char) for line in lines if line]
        return list(compress(count(first_line), lines)), rows
    import csv

    ended = [line + "\n" for line in lines]
    reader = csv.reader(ended, delimiter=char, skipinitialspace=True, strict=True)
    numbers, rows, start = [], [], 0
    try:
        for row in reader:
            end = reader.line_num
            if end - start > 1 and dialect.look_like_rows(lines[start:end]):
                return None
            if row:
                numbers.append(first_line + start)
                rows.append(row)
            start = end
    except csv.Error:
        return None
    return numbers, rows
