"""Recognises rows that are not data: rules, code fences, totals, footnotes and ellipses."""

import re
from collections.abc import Sequence

from metrics_core.reading.values.cells import (
    PADDING,
    is_number,
    is_value,
    nonblank,
    split_loosely,
    trim,
)

_RULE = re.compile(r"[-=+:|─━═┼┌┐└┘├┤┬┴╞╡╪ ]*")
_FENCE = re.compile(r"(?:```|~~~)[\w ]*")
_COLUMN_TYPES = re.compile(r"(?:<(?:dbl|int|chr|fct|lgl|ord|num|char|fctr|date|dttm)> ?)+")
_SIZE = re.compile(r"\[?\d+ rows [x×] \d+ columns\]?|\(\d+ (?:rows?|行记录)\)|\d+ rows? in set.*")
_UNIT = re.compile(r"[(\[（].*[)\]）]|[-%]")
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


_SUSPECT_STARTS = ("..", "ubtotal", "UBTOTAL", "小计", *"-+=:|─━═┌└├╞…⋮`~<([")
_BLANKS = PADDING.replace("\n", "")


def suspect_rows(packed: str, heading: str) -> list[int]:
    """The offsets in a column whose rows may be blank, decoration or a repeated header."""
    text = f"\n{packed}\n"
    heading = heading.partition("\n")[0]
    # Searching for a few characters is far quicker than trying a pattern at every cell.
    clues = ("\n\n", heading or "\n\n", *_SUSPECT_STARTS, *_BLANKS)
    if not any(clue[0] in text and clue in text for clue in clues):
        return []
    starts = rf"\n|[-+](?![\d.])|\.\.|[=:|─━═┌└├╞…⋮`~<(]|\[\d+ r|(?i:{_SUBTOTALS})"
    or_heading = f"|{re.escape(heading)}" if heading else ""
    not_digit = "" if heading[:1].isdigit() else "(?![0-9])"
    offsets, offset, counted = [], 0, 0
    for match in re.finditer(rf"\n{not_digit}(?=[{_BLANKS}]*+(?:{starts}{or_heading}))", text):
        offset += text.count("\n", counted, match.start())
        counted = match.start()
        offsets.append(offset)
    return offsets


def is_decoration(cells: Sequence[str]) -> bool:
    """Whether a row is blank, or only part of how the table was drawn."""
    text = " ".join(nonblank(cells))
    if not text:
        return True
    if _RULE.fullmatch(text):
        return any(run in text for run in ("---", "===", ":-", "-:", "─", "━", "═"))
    return any(pattern.fullmatch(text) for pattern in (_FENCE, _COLUMN_TYPES, _SIZE))


def is_markdown_rule(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(":?-+:?", trim(cell)) for cell in cells)


def is_units(cells: Sequence[str]) -> bool:
    """Whether a row under the header gives units, as in `(0/1),(%)`."""
    texts = nonblank(cells)
    return bool(texts) and all(_UNIT.fullmatch(text) and not is_value(text) for text in texts)


def is_ellipsis(cells: Sequence[str]) -> bool:
    """Whether a row stands for rows that pandas or R did not print."""
    texts = nonblank(cells)
    return bool(texts) and bool(
        all(map(_ELLIPSIS.fullmatch, texts)) or _MORE_ROWS.match(" ".join(texts))
    )


def is_total(cells: Sequence[str]) -> bool:
    texts = nonblank(cells)
    if not texts or not _TOTAL.fullmatch(texts[0]):
        return False
    if len(texts) == 1:
        return texts[0].lower().startswith(("total", "合计", "总计"))
    return all(is_value(text) or text in ("-", "—") for text in texts[1:])


def is_subtotal(cells: Sequence[str]) -> bool:
    return is_total(cells) and bool(re.match(_SUBTOTALS, nonblank(cells)[0], re.IGNORECASE))


def is_marked_as_note(cells: Sequence[str]) -> bool:
    """Whether a row starts with a word such as "Note:", or gives the table's size."""
    texts = nonblank(cells)
    return bool(texts and (_FOOTNOTE.match(texts[0]) or _SIZE.fullmatch(" ".join(texts))))


def is_footnote(cells: Sequence[str], after_blank: bool) -> bool:
    """Whether one of the last rows is prose, and not a mistyped row of values."""
    texts = nonblank(cells)
    if not texts:
        return False
    if is_marked_as_note(cells):
        return True
    words = split_loosely(" ".join(texts))
    if any(map(is_value, texts + words[:1])):
        return False
    if len(texts) > 1:
        return after_blank and len(words) > 2 * len(texts) + 1
    if re.search("[:：。]", texts[0]):
        return True
    if len(words) <= len(cells) + 1 and any(map(is_number, words)):
        return False
    return after_blank or len(words) > 2
