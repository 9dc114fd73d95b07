"""How wide a text is, and how to cut one that is too wide."""

from collections.abc import Sequence
from itertools import accumulate
from unicodedata import east_asian_width


def text_width(text: str) -> int:
    """The width in Latin letters, of which a Chinese character takes two."""
    return sum(map(_letter_width, text))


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
