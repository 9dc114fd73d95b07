"""The time column: each row's date, and the order that it gives the rows (rule 32)."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column, Table
from metrics_core.reading.values.cells import is_missing, nonblank, shorten
from metrics_core.study.cache import Study, derived
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.settings import Setting
from metrics_core.study.time_options import DATE_ORDER, TEST_FROM, TIME

if TYPE_CHECKING:
    from datetime import date

    from metrics_core.reading.values.dates import Dates

_NAMED_LIKE_TIME = re.compile(
    r"date|time|day|week|month|^d[st]$|_at$|日期|时间|月份", re.IGNORECASE
)
_OF_BIRTH = re.compile(r"birth|^dob$|出生|生日", re.IGNORECASE)
# A quick look at the first cells, which spares most tables the reader of dates.
_MAY_BE_DATE = re.compile(r"\d[-/.年]\d+[-/.月]|\d[- ]?[A-Za-z]{3}|[A-Za-z]{3} \d")
_FIRST_CELLS = 5
_SHARE_OF_DATES = 0.9


@derived
def dates(study: Study) -> Dates | None:
    """Each row's date, if a column has the time role."""
    column = chosen_column(study, TIME)
    return table(study).dates(column, study[DATE_ORDER]) if column else None


def dates_for(study: Study, setting: Setting[Any]) -> Dates:
    """The dates that a setting cannot do without."""
    if (read := dates(study)) is None:
        offered = date_columns(table(study), ())
        remedy = {TIME.name: offered[0].reference} if offered else {setting.name: ""}
        key = "problem.needs_this_time" if offered else "problem.needs_time"
        about = {"setting": setting, "time": TIME, "column": offered and shorten(offered[0].name)}
        raise Refusal(Message(key, **about, remedy=remedy), setting=setting.name)
    return read


@derived
def first_test_day(study: Study) -> date | None:
    """The date of a split by date. It is read as the time column's cells are."""
    if (typed := study[TEST_FROM]) is None:
        return None
    from metrics_core.reading.values.dates import parse_date, possible_dates, split_time

    order = dates_for(study, TEST_FROM).order or study[DATE_ORDER]
    text, possible = split_time(typed)[0], possible_dates(typed)
    day = parse_date(text, order) or (possible.pop() if len(possible) == 1 else None)
    # A date from Python comes with midnight. Any other time would cut a day in two.
    if day is None or re.search("[1-9]", re.split("[-+]", typed[len(text) :])[0]):
        about = {"setting": TEST_FROM, "text": shorten(typed)}
        message = Message("problem.bad_setting", **about, expected=Message("expected.day"))
        raise Refusal(message, setting=TEST_FROM.name)
    return day


def in_time_order(moments: Sequence[float]) -> list[int]:
    """The places of these moments from the earliest on. Equal ones keep their order."""
    return sorted(range(len(moments)), key=moments.__getitem__)


def date_columns(read: Table, taken: Collection[Column]) -> list[Column]:
    """The columns that could be the time, with those that are named like it first."""
    free = (one for one in read.columns if one not in taken and not _OF_BIRTH.search(one.name))
    dated = [column for column in free if _holds_dates(read, column)]
    return sorted(dated, key=lambda column: not _NAMED_LIKE_TIME.search(column.name))


def _holds_dates(read: Table, column: Column) -> bool:
    first = (read.cell(row, column) for row in range(min(_FIRST_CELLS, read.row_count)))
    if not _NAMED_LIKE_TIME.search(column.name) and not any(map(_MAY_BE_DATE.search, first)):
        return False
    from metrics_core.reading.values.dates import possible_dates

    cells = [cell for cell in nonblank(read.sample(column)) if not is_missing(cell)]
    days = [min(possible) for possible in map(possible_dates, cells) if possible]
    return len(set(days)) > 1 and len(days) >= _SHARE_OF_DATES * len(cells)
