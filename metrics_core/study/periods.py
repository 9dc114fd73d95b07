"""Days, weeks or months, which divide the rows as groups do (rule 33)."""

from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.reading import Classes
from metrics_core.reading.values.classes import recode
from metrics_core.study.cache import Study, derived
from metrics_core.study.dates import dates_for
from metrics_core.study.time_options import EVERY

MAX_PERIODS = 1000
_LONGER = {"day": "week", "week": "month", "month": ""}


class Period(NamedTuple):
    """A period's first and last day, and the days in it that the table has."""

    first: date
    last: date
    days: tuple[date, ...]
    is_incomplete: bool


def bounds(day: date, every: str) -> tuple[date, date]:
    """The first and the last day of the period that holds this one.

    >>> [str(day) for day in bounds(date(2028, 2, 3), "month")]
    ['2028-02-01', '2028-02-29']
    """
    if every == "week":
        monday = day - timedelta(day.weekday())
        return monday, min(monday, date.max - timedelta(6)) + timedelta(6)
    if every == "month":
        if day.month == 12:
            return day.replace(day=1), day.replace(day=31)
        return day.replace(day=1), date(day.year, day.month + 1, 1) - timedelta(1)
    return day, day


@derived
def periods(study: Study) -> dict[str, Period]:
    """The periods that have a date, in order of time, by their first day in ISO form."""
    every, days = study[EVERY], dates_for(study, EVERY).days
    assert every is not None
    within = {ends: tuple(own) for ends, own in groupby(days, lambda day: bounds(day, every))}
    if len(within) > MAX_PERIODS:
        remedy = {EVERY.name: _LONGER[every]}
        message = Message("problem.too_many_periods", most=MAX_PERIODS, remedy=remedy)
        raise Refusal(message, setting=EVERY.name)
    # Weekly or monthly figures have one date in each period, and that date stands for all of it.
    has_one_each = len(days) == len(within) > 2
    return {
        first.isoformat(): Period(
            first, last, own, not has_one_each and (first < days[0] or days[-1] < last)
        )
        for (first, last), own in within.items()
    }


def period_classes(study: Study) -> Classes:
    """Each row's period."""
    read, every = dates_for(study, EVERY), periods(study)
    of_days = [code for code, period in enumerate(every.values()) for _ in period.days]
    codes = recode(read.codes, [*of_days, len(every)])
    return Classes(read.column, read.missing, read.invalid, read.expected, tuple(every), codes)
