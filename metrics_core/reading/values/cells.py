"""What the text of one cell means."""

import math
import re
from collections.abc import Sequence

INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060"
PADDING = " \t\r\n\v\f\xa0\u2002\u2003\u2007\u2009\u202f\u3000" + INVISIBLE

SPREADSHEET_ERRORS = (
    "#N/A",
    "#DIV/0!",
    "#VALUE!",
    "#REF!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#CALC!",
    "#ERROR!",
)
_MISSING = {"", "na", "n/a", "nan", "-nan", "null", "<na>", *map(str.lower, SPREADSHEET_ERRORS)}

_POLARITY = {
    **dict.fromkeys(("true", "yes", "positive", "正", "是", "阳性"), True),
    **dict.fromkeys(("false", "no", "negative", "负", "否", "阴性"), False),
}

# NFKC would do this too, but it also turns 10² into 102.
_TO_ASCII: dict[int, int | str | None] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−–‐‑﹣"), "-"),
    **dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, INVISIBLE)),
    ord("。"): ".",
    ord("’"): "'",
}

_WRAPPED = re.compile(
    r"(?:tensor|array|(?:np|numpy)\.\w+)\((.*?)(?:,\s*\w+=.*)?\)|\[(.*)\]|=\"(.*)\"|'(.*)'"
)
_LIMIT = re.compile(r"(?:([<≤≦⩽﹤])|[>≥≧⩾﹥])=? *(.+)")


def _numeral(point: str, groupers: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?P<grouper>[{groupers}])\d{{3}}(?:(?P=grouper)\d{{3}})*|\d*"
    return re.compile(
        rf"(?P<sign>[-+]?)(?P<whole>{whole})(?:[{point}](?P<fraction>\d*))?"
        r"(?:[eE](?P<exponent>[-+]?\d{1,9}))?(?P<percent> *%)?"
    )


_NUMERALS = {"point": _numeral(".", ", '"), "comma": _numeral(",", ". '")}


def trim(cell: str) -> str:
    return cell.strip(PADDING)


def canonical(cell: str) -> str:
    """A cell with ASCII digits and signs, unwrapped from `tensor(…)`, brackets or quotes."""
    text = (cell if cell.isascii() else cell.translate(_TO_ASCII)).strip()
    for _ in range(3):
        if not text.endswith((")", "]", '"', "'")) or not (match := _WRAPPED.fullmatch(text)):
            break
        text = match[match.lastindex or 0].strip()
    return text


def is_missing(cell: str) -> bool:
    return canonical(cell).lower() in _MISSING


def parse_number(cell: str, decimal: str) -> float | None:
    """The finite number in a cell, where `decimal` is "point" or "comma"."""
    match = _NUMERALS[decimal].fullmatch(canonical(cell))
    if not match:
        return None
    sign, whole, grouper, fraction, exponent, percent = match.groups("")
    if not whole and not fraction:
        return None
    # Shifting the exponent rounds once; dividing by 100 would round twice.
    shift = int(exponent or 0) - (2 if percent else 0)
    value = float(f"{sign}{whole.replace(grouper, '')}.{fraction}e{shift}")
    return value if math.isfinite(value) else None


def any_number(cell: str) -> float | None:
    """The number in a cell under either decimal mark: good for guessing, not for computing."""
    value = parse_number(cell, "point")
    return parse_number(cell, "comma") if value is None else value


def is_number(cell: str) -> bool:
    return any_number(cell) is not None


def detection_limit(cell: str) -> tuple[bool, str] | None:
    """Whether a cell such as `<0.03` or `≥100` lies above its limit, and the limit's text."""
    match = _LIMIT.fullmatch(canonical(cell))
    return (match[1] is None, match[2]) if match and is_number(match[2]) else None


def polarity(cell: str) -> bool | None:
    """Whether a binary label is positive; None if it is not one of the known labels."""
    word = _POLARITY.get(canonical(cell).lower())
    if word is not None:
        return word
    value = any_number(cell)
    return value == 1 if value in (1, 0, -1) else None


def is_value(cell: str) -> bool:
    """Whether a cell is surely data: a number, a known label or a missing-value marker."""
    text = canonical(cell).lower()
    if not text or text.endswith(","):
        return False
    return text in _POLARITY or text in _MISSING or is_number(text)


def split_loosely(text: str) -> list[str]:
    """The parts of a text between any characters that might be meant as separators."""
    return re.findall(r"[^\s,;，；、|/]+", text)


def nonblank(cells: Sequence[str]) -> list[str]:
    return [text for text in map(trim, cells) if text]


def shorten(text: str, limit: int = 40) -> str:
    text = text.replace("\r", " ").replace("\n", " ")
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listed(items: Sequence[object], limit: int = 12) -> tuple[str, ...]:
    """The first `limit` items as short texts for a message, then "…" if there are more."""
    shown = tuple(shorten(str(item)) for item in items[:limit])
    return (*shown, "…") if len(items) > limit else shown
