"""Rows that are not data: rules, fences, totals, footnotes, and the marks of a shortened print."""

import re
from collections.abc import Sequence

from metrics_core.reading.cells import PADDING, filled, is_value

_RULE = re.compile(r"[-=+:|─━═┼┌┐└┘├┤┬┴╞╡╪ ]*")
_FENCE = re.compile(r"(?:```|~~~)[\w ]*")
_COLUMN_TYPES = re.compile(r"(?:<(?:dbl|int|chr|fct|lgl|ord|num|char|fctr|date|dttm)> ?)+")
_SIZE = re.compile(r"\[\d+ rows x \d+ columns\]|\(\d+ (?:rows?|行记录)\)|\d+ rows × \d+ columns")
_ELLIPSIS = re.compile(r"\.{2,}|…+|⋮")
_MORE_ROWS = re.compile(r"#.{0,12}?\d[\d, ]* more rows?\b")

_SUBTOTALS = "subtotal|小计"
_TOTAL = re.compile(
    rf"(?:{_SUBTOTALS}|(?:grand )?totals?|sum|mean|average|avg|overall|all"
    r"|合计|总计|总和|汇总|求和|均值|平均[值数]?)\s*[:：]?",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(
    r"(?:notes?|sources?|data source|注|注释|备注|说明|(?:数据|资料)?来源|制表人?)\s*[:：]"
    r"|(?:generated|exported|printed|created) (?:by|on|at|from)\b|\*+ ?[^\W\d]",
    re.IGNORECASE,
)


def suspects(heading: str) -> re.Pattern[str]:
    """Finds, in a packed column, every cell whose row may be blank, decoration or a header."""
    starts = rf"\n|-(?![\d.])|\+(?![\d.])|\.\.|[=:|─━═┌└├╞…⋮`~<(]|\[\d+ r|(?i:{_SUBTOTALS})"
    again = f"|{re.escape(heading)}" if heading else ""
    padding = PADDING.replace("\n", "")
    return re.compile(rf"\n(?=[{padding}]*+(?:{starts}{again}))")


def is_decoration(cells: Sequence[str]) -> bool:
    """Whether a row is blank, or only part of how the table was drawn."""
    text = " ".join(filled(cells))
    if not text:
        return True
    if _RULE.fullmatch(text):
        return any(run in text for run in ("--", "==", ":-", "-:", "─", "━", "═"))
    return any(pattern.fullmatch(text) for pattern in (_FENCE, _COLUMN_TYPES, _SIZE))


def is_gap(cells: Sequence[str]) -> bool:
    """Whether a row stands for rows that pandas or R did not print."""
    texts = filled(cells)
    return bool(texts) and bool(
        all(map(_ELLIPSIS.fullmatch, texts)) or _MORE_ROWS.match(" ".join(texts))
    )


def is_total(cells: Sequence[str]) -> bool:
    texts = filled(cells)
    if not texts or not _TOTAL.fullmatch(texts[0]):
        return False
    return all(is_value(text) or text in ("-", "—") for text in texts[1:])


def is_subtotal(cells: Sequence[str]) -> bool:
    return is_total(cells) and bool(re.match(_SUBTOTALS, filled(cells)[0], re.IGNORECASE))


def is_footnote(cells: Sequence[str], after_blank: bool) -> bool:
    """Whether one of the last rows is prose. A mistyped row has values in it, and is not."""
    texts = filled(cells)
    if not texts or any(map(is_value, re.split(r"[\s,;，；]", texts[0])[:1])):
        return False
    if _FOOTNOTE.match(texts[0]):
        return True
    if any(map(is_value, texts)):
        return False
    words = len(" ".join(texts).split())
    if len(texts) == 1:
        return after_blank or words > 2 or bool(re.search("[:：。]", texts[0]))
    return after_blank and words > 2 * len(texts) + 1
