"""Amounts that are written with their currency, such as $15 or 15 元."""

import re
from collections import Counter
from collections.abc import Sequence

from metrics_core.reading.values.cells import is_missing, is_number, trim

_CURRENCY = re.compile(
    r"(?<![^-−])[$＄€£¥￥₹₩]|(?:[$＄€£¥￥₹₩]|[美欧]?元|USD|EUR|GBP|CNY|RMB|dollars?|euros?|yuan)$",
    re.IGNORECASE,
)


def without_currency(text: str) -> str:
    return _CURRENCY.sub("", trim(text), count=1)


def currency_of(cells: Sequence[str]) -> str | None:
    """The one currency in which most of the filled cells are amounts, if there is one.

    >>> currency_of(["$1,200.50", "-$3", "", "€4"]), currency_of(["1", "2", "$3"])
    ('$', None)
    """
    filled = [trim(cell) for cell in cells if not is_missing(cell)]
    marks = (_CURRENCY.search(cell) for cell in filled if is_number(without_currency(cell)))
    sizes = Counter(mark[0] for mark in marks if mark)
    return next((mark for mark, size in sizes.items() if 2 * size > len(filled)), None)


def strip_currency(packed: str, currency: str) -> str:
    """A packed column without this currency. A cell in another one stays, and so is invalid."""
    mark = re.escape(currency)
    return re.sub(rf"(?<![\d.,]){mark}|{mark}(?![\d.,])", "", packed)
