"""Writes named columns, such as the table of thresholds, in the format of a file's suffix."""

from collections.abc import Mapping, Sequence

from metrics_core.formula.numbers import full_text, result_text
from metrics_core.problems import Message, Refusal
from metrics_core.views.components import Cell, Table, cells
from metrics_core.views.exports.files import table_file
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.translator import Translator

# By suffix: the format, and the most rows that it is written for.
_FORMATS = {
    ".xlsx": ("xlsx", 100_000),
    ".docx": ("docx", 5_000),
    ".md": ("markdown", 100_000),
    ".tex": ("tex", 5_000),
}


def columns_file(
    columns: Mapping[str, Sequence[object]], suffix: str, t: Translator
) -> str | bytes:
    """A document rounds results, but no threshold. Any other suffix gives CSV."""
    if suffix.lower() not in _FORMATS:
        return csv_text(columns)
    format, most = _FORMATS[suffix.lower()]
    if (count := max(map(len, columns.values()))) > most:
        raise Refusal(Message("export.problem.too_long", count=count, most=most))

    def cell(name: str, value: object) -> Cell:
        if not isinstance(value, float):
            return Cell("" if value is None else str(value))
        is_exact = format == "xlsx" or name in ("threshold", "first_score")
        return Cell(full_text(value) if is_exact else result_text(value))

    body = [list(map(cell, columns, row)) for row in zip(*columns.values(), strict=True)]
    return table_file(Table("", [cells(*columns)], body, row_headings=False), format, t)[2]
