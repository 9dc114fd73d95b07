"""Reads what a student typed: a fraction, a decimal, a percentage, or "undefined"."""

import re
from fractions import Fraction
from typing import NamedTuple

from metrics_core.problems import Message, Refusal

LONGEST_ANSWER = 40

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# A Chinese keyboard gives 。 for the point and 、 for the slash.
_SIGNS = str.maketrans("。、÷⁄∕−–—﹪", ".////---%")
_UNDEFINED = {"undefined", "undef", "not defined", "nan", "无定义", "未定义", "没有定义", "无意义"}
_NUMBER = r"(?:[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?|\d+(?:[.,]\d+|\.)?|\.\d+)"
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?")
_FORMS = [
    re.compile(rf"[=≈]? ?(?P<sign>[-+负]?) ?{form}", re.ASCII)
    for form in (
        rf"(?P<top>{_NUMBER}) ?(?P<percent>%?)",
        rf"(?P<top>{_NUMBER}) ?/ ?(?P<bottom>{_NUMBER})",
        r"(?P<whole>\d+) (?P<top>\d+) ?/ ?(?P<bottom>\d+)",
        rf"(?P<percent>百)分之 ?(?P<top>{_NUMBER})",
        rf"(?P<bottom>{_NUMBER}) ?分之 ?(?P<top>{_NUMBER})",
    )
]


class Answer(NamedTuple):
    """A `value`, which is None for "undefined".

    `decimals` are the places to which it was given: 2 for both 0.75 and 75%, and None for a
    fraction of whole numbers, which claims to be exact.
    """

    value: Fraction | None
    decimals: int | None = None
    is_percentage: bool = False


def half_width(text: str) -> str:
    """Not Unicode's own normalisation, which would turn 1½ into 11⁄2."""
    return text.translate(_HALF_WIDTH)


def read_answer(typed: str) -> Answer:
    """
    >>> read_answer("７５％")
    Answer(value=Fraction(3, 4), decimals=2, is_percentage=True)
    """
    text = " ".join(half_width(typed).translate(_SIGNS).lower().split())
    if not text:
        raise Refusal(Message("practice.unread.empty"))
    if text.strip(".\"'“”") in _UNDEFINED:
        return Answer(None)
    matches = (form.fullmatch(text) for form in _FORMS if len(text) <= LONGEST_ANSWER)
    if (match := next(filter(None, matches), None)) is None:
        raise Refusal(Message("practice.unread.no_number"))
    parts, sign = match.groupdict(""), -1 if match["sign"] in ("-", "负") else 1
    top, decimals = _number(parts["top"])
    if "bottom" not in parts:
        if parts["percent"]:
            return Answer(sign * top / 100, decimals + 2, is_percentage=True)
        return Answer(sign * top, decimals)
    bottom, more_decimals = _number(parts["bottom"])
    if not bottom:
        raise Refusal(Message("practice.unread.zero"))
    # A quotient of rounded numbers, such as DCG / IDCG, is as good as two decimals.
    places = 2 if max(decimals, more_decimals) > 1 else None
    return Answer(sign * (int(parts.get("whole", 0)) + top / bottom), places)


def _number(text: str) -> tuple[Fraction, int]:
    """The value and its decimal places. A comma that does not group thousands is a point."""
    digits = re.sub("[, ]", "", text) if _GROUPED.fullmatch(text) else text.replace(",", ".")
    return Fraction(digits), len(digits.partition(".")[2])
