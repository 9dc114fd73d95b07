"""How wide a text is, and how to wrap or cut one that is too wide."""

import re
from collections.abc import Sequence
from itertools import accumulate
from unicodedata import combining, east_asian_width

# In ems, the wider of Arial and LaTeX's own type, for the characters that are far from average.
_EMS = {
    **dict.fromkeys(" .,:;'!il", 0.29),
    **dict.fromkeys("fjI[]-|", 0.38),
    **dict.fromkeys("tr()", 0.42),
    **dict.fromkeys("csz", 0.5),
    **dict.fromkeys("bdhnpu", 0.59),
    **dict.fromkeys("w<>=+−±×≥≤&#", 0.78),
    **dict.fromkeys("m%", 0.87),
    **dict.fromkeys("MW@—→…“”", 1.0),
}
# A group's size, a word, or any other character, with the punctuation that may not leave it.
_PIECE = re.compile(
    r"[（“「]*(?:\(n = [\d,]+\)|[^\s_/\u2e80-\uffff]+[_/]*|.)[，。、；：！？）”」]* ?"
)


def text_width(text: str) -> int:
    """The width in Latin letters, of which a Chinese character takes two."""
    return sum(map(_letter_width, text))


def em_width(text: str) -> float:
    """An estimate of the width in proportional type, since the reader's font is not known."""
    return sum(_EMS.get(letter) or _ems(letter) for letter in text)


def _ems(letter: str) -> float:
    if _letter_width(letter) == 2 or "Ⅰ" <= letter <= "ⅿ":
        return 1
    return 0 if combining(letter) else 0.75 if letter.isupper() else 0.56


def unbroken_pieces(text: str) -> list[str]:
    """The parts between which a line may break.

    >>> unbroken_pieces("IL-6 log_ratio（血清）")
    ['IL-6 ', 'log_', 'ratio', '（血', '清）']
    """
    return _PIECE.findall(" ".join(text.split()))


def wrapped(text: str, ems: float) -> list[str]:
    """The whole text in lines of this width. A word is broken only if it is wider than a line.

    >>> wrapped("University Hospital North", 10)
    ['University Hospital', 'North']
    """
    lines = [""]
    for piece in unbroken_pieces(text):
        for part in [piece] if em_width(piece.rstrip()) <= ems else piece:
            if lines[-1] and em_width(lines[-1] + part.rstrip()) > ems:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines if line.strip()]


def fitted(text: str, letters: int) -> str:
    """Shortens a text in the middle, since long names tend to differ at their ends.

    >>> fitted("gradient_boosting_v2", 11), fitted("svm", 11)
    ('gradi…ng_v2', 'svm')
    """
    if len(text) <= letters and text_width(text) <= letters:
        return text
    room = (letters - 1) // 2
    head, tail = (
        sum(used <= room for used in accumulate(map(_letter_width, end[:letters])))
        for end in (text, text[::-1])
    )
    return f"{text[:head]}…{text[len(text) - tail :]}"


def _letter_width(letter: str) -> int:
    return 2 if east_asian_width(letter) in "WF" else 1


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A table for a fixed-width font. The first column is flush left, the others flush right."""
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *rest in rows:
        cells = [first + " " * (widths[0] - text_width(first))]
        cells += [
            " " * (w - text_width(cell)) + cell for cell, w in zip(rest, widths[1:], strict=True)
        ]
        lines.append("   ".join(cells))
    return "\n".join(lines)
