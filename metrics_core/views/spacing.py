"""Fills a message's placeholders, and sets the spaces around them as Chinese typesetting does.

A message cannot know whether a name will be Chinese, which takes no space, or Latin, which does.
"""

import re
from collections.abc import Mapping
from functools import cache

_HAN = "\u4e00-\u9fff"
_IS_HAN = re.compile(f"[{_HAN}]").match
# Ideographs, and the full-width punctuation that carries its own white space.
_IS_WIDE = re.compile(f"[{_HAN}\u3001-\u303f\uff01-\uff5d]").match
_IS_LATIN = re.compile("[0-9A-Za-z]").match


def filled(template: str, values: Mapping[str, object]) -> str:
    """
    >>> filled("{a} 的{b}为 {c}", {"a": "白蛋白", "b": "AUC", "c": 1})
    '白蛋白的 AUC 为 1'
    """
    if (pieces := _pieces(template)) is None:
        return template.format_map(values)
    text, gap = "", ""
    for piece in pieces:
        if piece == " ":
            gap = piece
        elif following := piece.format_map(values):
            text += _between(text[-1:], following[0], gap) + following
            gap = ""
    return text + gap


@cache
def _pieces(template: str) -> list[str] | None:
    """The placeholders, the spaces beside them and the text between. None unless it is Chinese."""
    if not any(map(_IS_WIDE, template)) or "{{" in template:
        return None
    return list(filter(None, re.split(r"( ?)(\{[^{}]*\})( ?)", template)))


def _between(before: str, after: str, gap: str) -> str:
    if _IS_WIDE(before) and _IS_WIDE(after):
        return ""
    if (_IS_HAN(before) and _IS_LATIN(after)) or (_IS_LATIN(before) and _IS_HAN(after)):
        return " "
    is_punctuation = any(_IS_WIDE(one) and not _IS_HAN(one) for one in (before, after))
    return "" if is_punctuation else gap
