"""A few words on the values in each column, by which a person recognises it."""

import re
from collections.abc import Sequence
from math import isnan

from metrics_core.formula.numbers import full_text
from metrics_core.problems import Refusal
from metrics_core.reading import Column, Table
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.conversions import beyond_limits
from metrics_core.study import Study, attempt, derived
from metrics_core.study.columns import DECIMAL, table
from metrics_core.study.dates import dates
from metrics_core.views.translator import Translator

# Past this many cells on one page of columns, the summaries describe a sample of the rows.
_MOST_CELLS = 1_000_000
_NAMED_VALUES = 4
_LONGEST_NAME = 16
_LEADING_ZERO = re.compile(r"0\d")


def is_sampled(read: Table, shown: Sequence[Column]) -> bool:
    return read.row_count * len(shown) > _MOST_CELLS


@derived
def summary(study: Study, t: Translator, column: Column, sampled: bool) -> list[str]:
    """The lines of a column's summary, such as "0.03 to 14.2" and "4 blank"."""
    read = table(study)
    if (dated := attempt(dates, study)) and dated.column == column and dated.days:
        parts = [t("columns.range", low=str(dated.days[0]), high=str(dated.days[-1]))]
        gaps = {"columns.not_dates": len(dated.invalid), "columns.blank": len(dated.missing)}
        return parts + [t(key, count=count) for key, count in gaps.items() if count]
    profile = Profile(read, column)
    if sampled:
        cells = read.sample(column)
        read = Table.of_cells(read.layout, [column.name], range(len(cells)), [cells])
        column = read.columns[0]
    are_codes = not profile.has_fractions and any(map(_LEADING_ZERO.match, profile.names))
    if profile.is_numeric and len(profile.names) > _NAMED_VALUES and not are_codes:
        parts, blank = _numbers(read, column, study[DECIMAL], t)
    else:
        parts, blank = _classes(read, column, t)
    return [*parts, t("columns.blank", count=blank)] if blank else parts


def _numbers(
    read: Table, column: Column, decimal: str | None, t: Translator
) -> tuple[list[str], int]:
    try:
        numbers = read.numbers(column, decimal)
    except Refusal:  # The decimal mark is in question.
        return _classes(read, column, t)
    values = [value for value in numbers.values if not isnan(value)]
    parts = []
    if values:
        low, high = (full_text(float(f"{end:.10g}")) for end in (min(values), max(values)))
        parts.append(t("columns.range", low=low, high=high))
    if limits := beyond_limits(read, numbers):
        example = shorten(read.cell(min(limits), column), _LONGEST_NAME)
        parts.append(t("columns.limits", count=len(limits), example=example))
    if invalid := len(numbers.invalid) - len(limits):
        parts.append(t("columns.not_numbers", count=invalid))
    return parts, len(numbers.missing)


def _classes(read: Table, column: Column, t: Translator) -> tuple[list[str], int]:
    classes = read.classes(column, limit=None)
    if len(classes.names) > _NAMED_VALUES:
        return [t("columns.different", count=len(classes.names))], len(classes.missing)
    sizes = zip(classes.names, classes.sizes(), strict=True)
    parts = [t("columns.class", name=shorten(name, _LONGEST_NAME), size=n) for name, n in sizes]
    return parts, len(classes.missing)
