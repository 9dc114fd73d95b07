"""The user's names, cut to the room that a chart has for them."""

from itertools import accumulate
from unicodedata import east_asian_width


def breadth(text: str) -> int:
    """In Latin letters, of which a Chinese character takes two."""
    return sum(map(_breadth, text))


def fitted(text: str, letters: int) -> str:
    """Cut in the middle, since long names tend to differ at their ends.

    >>> fitted("gradient_boosting_v2", 11), fitted("svm", 11)
    ('gradi…ng_v2', 'svm')
    """
    if len(text) <= letters and breadth(text) <= letters:
        return text
    room = (letters - 1) // 2
    head, tail = (
        sum(used <= room for used in accumulate(map(_breadth, end[:letters])))
        for end in (text, text[::-1])
    )
    return f"{text[:head]}…{text[len(text) - tail :]}"


def _breadth(letter: str) -> int:
    return 2 if east_asian_width(letter) in "WF" else 1
