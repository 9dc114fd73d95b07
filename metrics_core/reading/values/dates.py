"""Reads a column of dates, each with an optional time of day (rule 32)."""

import math
import re
from array import array
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property

from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import canonical, is_missing, shorten
from metrics_core.reading.values.classes import Codes, coded, recode, rows_with
from metrics_core.reading.values.column import Column, TypedColumn, with_progress

ORDERS = ("dmy", "mdy", "ymd")
_SECONDS_A_DAY = 86_400
# Two-digit years from this one on are of the last century, as in POSIX.
_PIVOT_YEAR = 69
_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTHS = {"sept": 9} | {
    spelling: month for month, name in enumerate(_MONTH_NAMES, 1) for spelling in (name, name[:3])
}

# The usual time of day. Taking it off a whole block at once leaves few different texts to parse.
_PLAIN_TIME = re.compile(
    r"[ T](?<=\d.)(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[-+][01]\d:[0-5]\d)?$",
    re.MULTILINE | re.ASCII,
)
_TIME = re.compile(
    r"(?:(?<=\d)T|,? +|(?<=[日号]))(?P<before>[上下]午|凌晨|晚上)? *(?P<hour>[01]?\d|2[0-3])"
    r"(?:[:时点]|(?<=T\d\d)|(?= ?[ap]m))(?:(?P<minute>[0-5]\d|(?<=[时点])\d)[:分]?"
    r"(?:(?P<second>[0-5]?\d(?:[.,]\d+)?|60)秒?)?)?(?<!:) ?(?P<after>[ap]m)?"
    r" ?(?:Z|UTC|GMT)?(?:(?P<sign>[-+])(?P<hours>[01]?\d):?(?P<minutes>[0-5]\d)?)?$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)| ?年 ?(\d\d?) ?月(?: ?(\d\d?) ?[日号]?)?"
    r"|(\d\d)(\d\d)|[-/](\d\d?))"
)
_OPEN_ORDER = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)")
_DAY_AND_NAME = re.compile(r"(?P<day>\d\d?)[- ]?(?P<name>[a-z]+)[-., ]*(?P<year>\d{4}|\d\d)")
_NAME_AND_DAY = re.compile(r"(?P<name>[a-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{4})")
# Days since 1900, and seconds or smaller units since 1970. Neither is converted: a spreadsheet may
# count from 1904 instead, and a Unix time does not say in which zone its days begin.
_COUNTED_TIME = {
    "serial": re.compile(r"[2-6]\d{4}(?:[.,]\d+)?"),
    "unix": re.compile(r"1\d{9}(?:\d{3}){0,3}(?:\.\d+)?"),
}


@dataclass(frozen=True, eq=False)
class Dates(TypedColumn):
    """A column of dates. `codes` index the ascending `days`; a gap has the code `len(days)`.

    `order` is that of day, month and year, where the column has cells that need one.
    """

    days: Sequence[date]
    codes: Codes
    order: str | None
    blocks: Sequence[str]

    @cached_property
    def moments(self) -> Sequence[float]:
        """Each row's time in seconds, by which rows are put in order. A gap is infinite."""
        starts = [*(day.toordinal() * _SECONDS_A_DAY for day in self.days), math.inf]
        moments, codes = array("d"), iter(self.codes)
        for packed in with_progress(self.blocks):
            cells = packed.split("\n")
            seconds = {cell: split_time(cell)[1] for cell in set(cells)}
            pairs = zip(cells, codes, strict=False)
            moments.extend(starts[code] + seconds[cell] for cell, code in pairs)
        return moments


def read_dates(column: Column, blocks: Sequence[str], order: str | None) -> Dates:
    """The column's dates. Without an `order`, the whole column must settle it."""
    spellings, codes = coded(
        _PLAIN_TIME.sub("", packed) if ":" in packed else packed for packed in with_progress(blocks)
    )
    texts = [split_time(spelling)[0] for spelling in spellings]
    open_texts = list(filter(_OPEN_ORDER.fullmatch, dict.fromkeys(texts)))
    order = (order or _order_of(column, open_texts)) if open_texts else None
    day_of = {text: parse_date(text, order) for text in set(texts)}
    days = sorted(set(filter(None, day_of.values())))
    place: dict[date | None, int] = {day: code for code, day in enumerate(days)}
    gaps = {code for code, text in enumerate(texts) if day_of[text] is None}
    blank = {code for code in gaps if is_missing(texts[code]) or texts[code] in ("NaT", ".")}
    expected = f"expected.date_{order}" if order else "expected.date"
    if kind := _kind_of_number([texts[code] for code in gaps - blank]):
        expected = f"expected.date_not_{kind}"
        if not days:
            about = {"column": shorten(column.name), "text": shorten(texts[min(gaps - blank)])}
            raise Refusal(Message(f"problem.dates_as_{kind}", **about), setting="time")
    return Dates(
        column,
        rows_with(codes, blank),
        rows_with(codes, gaps - blank),
        Message(expected),
        days,
        recode(codes, [place.get(day_of[text], len(days)) for text in texts]),
        order,
        blocks,
    )


def _kind_of_number(texts: Sequence[str]) -> str | None:
    """How a program has counted time in most of these cells, which are not dates, if it has."""
    for kind, pattern in _COUNTED_TIME.items():
        if 2 * sum(map(bool, map(pattern.fullmatch, texts))) > len(texts):
            return kind
    return None


def split_time(cell: str) -> tuple[str, float]:
    """A cell's date as written, and its seconds after midnight, less any offset from UTC.

    >>> [split_time(cell) for cell in ("2026-06-01T01:00+01:00", "6/1/2026 12:01 AM")]
    [('2026-06-01', 0.0), ('6/1/2026', 60.0)]
    """
    text = canonical(cell)
    if not (time := _TIME.search(text)) or not time.start():
        return text, 0.0
    hour, half = int(time["hour"]), (time["before"] or time["after"] or "").lower()
    if half and hour <= 12:
        hour = hour % 12 + (12 if half in ("pm", "下午", "晚上") else 0)
    offset = 60 * int(time["hours"] or 0) + int(time["minutes"] or 0)
    minutes = 60 * hour + int(time["minute"] or 0) + (offset if time["sign"] == "-" else -offset)
    return text[: time.start()], 60 * minutes + float((time["second"] or "0").replace(",", "."))


def parse_date(text: str, order: str | None) -> date | None:
    """The date that a text without a time names. A month alone is its first day.

    >>> [str(parse_date(text, "dmy")) for text in ("2026年6月1日", "1/6/26", "2026/2/30")]
    ['2026-06-01', '2026-06-01', 'None']
    """
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, *day = (part for part in match.groups("") if part.isdecimal())
        return _date(year, int(month), day[0] if day else "1")
    if order and (match := _OPEN_ORDER.fullmatch(text)):
        parts = dict(zip(order, match.group(1, 3, 4), strict=True))
        return _date(parts["y"], int(parts["m"]), parts["d"])
    if match := _DAY_AND_NAME.fullmatch(text.lower()) or _NAME_AND_DAY.fullmatch(text.lower()):
        return _date(match["year"], _MONTHS.get(match["name"], 0), match["day"])
    return None


def possible_dates(cell: str) -> set[date]:
    """The dates that a cell may name, under any order."""
    text = split_time(cell)[0]
    return set(filter(None, (parse_date(text, order) for order in ORDERS)))


def _date(year: str, month: int, day: str) -> date | None:
    century = 0 if len(year) != 2 else 2000 if int(year) < _PIVOT_YEAR else 1900
    with suppress(ValueError):
        return date(century + int(year), month, int(day)) if len(year) > 1 else None
    return None


def _order_of(column: Column, texts: Sequence[str]) -> str | None:
    """The one order in which all the cells are dates. Otherwise it is a question."""
    read = {order: [parse_date(text, order) for text in texts] for order in ORDERS}
    usable = [at for at in range(len(texts)) if any(days[at] for days in read.values())]
    if not usable:
        return None
    fitting = [order for order in ORDERS if all(read[order][at] for at in usable)]
    span = cache(lambda order: _span(filter(None, read[order])))
    # 13/06/26 is also a date with the year first, but such a column then spreads over years.
    if "ymd" in fitting[1:] and span("ymd") >= min(map(span, fitting[:-1])):
        fitting.remove("ymd")
    name = shorten(column.name)
    if not fitting:
        orders = [order for order in ORDERS if any(read[order])]
        most = max(orders, key=lambda order: sum(map(bool, read[order])))
        odd = next(at for at in usable if not read[most][at])
        own = [order for order in orders if read[order][odd]]
        usual = _first_unread(texts, usable, read[own[0]])
        message = Message("problem.mixed_date_order", column=name, one=usual, other=texts[odd])
        raise Refusal(message, setting="date_order", choices=[most, *own])
    for at in usable:
        if len(days := dict.fromkeys(str(read[order][at]) for order in fitting)) > 1:
            message = Message("problem.date_order", column=name, text=texts[at], days=list(days))
            raise Refusal(message, setting="date_order", choices=fitting)
    return fitting[0]


def _first_unread(texts: Sequence[str], among: Collection[int], days: Sequence[date | None]) -> str:
    return next(texts[at] for at in among if not days[at])


def _span(days: Iterable[date]) -> int:
    ordinals = list(map(date.toordinal, days))
    return max(ordinals) - min(ordinals)
