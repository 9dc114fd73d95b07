"""Matching probability columns to classes by name, never by order."""

import re
from collections.abc import Sequence

from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.column import Column


def match_probabilities(class_names: Sequence[str], columns: Sequence[Column]) -> tuple[str, ...]:
    """The class of each column. Every class needs one; a column beyond those names a new class."""
    found = find_classes(class_names, columns)
    lacking = [name for name in class_names if name not in found]
    names = listed([column.name for column in columns])
    if lacking:
        message = Message("reading.no_probability", classes=listed(lacking), columns=names)
        raise Refusal(message, setting="probability")
    pairs = list(zip(found, columns, strict=True))
    prefix, _, suffix = next(
        (column.name.rpartition(name) for name, column in pairs if name), ("", "", "")
    )
    matched = [
        name or column.name.removeprefix(prefix).removesuffix(suffix) or column.name
        for name, column in pairs
    ]
    for name in matched:
        if matched.count(name) > 1:
            message = Message("reading.two_probabilities", name=shorten(name), columns=names)
            raise Refusal(message, setting="probability")
    return tuple(matched)


def find_classes(class_names: Sequence[str], columns: Sequence[Column]) -> list[str | None]:
    """For each column the class it names best, unless another column names that class better."""
    claims = [_claim(class_names, column.name) for column in columns]
    best: dict[str | None, int] = {}
    for strength, name in claims:
        best[name] = max(strength, best.get(name, 0))
    return [name if strength == best[name] else None for strength, name in claims]


def _claim(class_names: Sequence[str], heading: str) -> tuple[int, str | None]:
    """An exact match is strongest, then a whole word in the heading, then any part of it."""
    if (exact := class_name(heading)) in class_names:
        return 4, exact
    folded = _fold(heading)
    held = [name for name in class_names if _fold(name) in folded]
    held.sort(key=lambda name: (len(name), folded.rfind(_fold(name)), name in heading))
    for strength, edge in ((3, "."), (2, r"[^\W_]"), (1, r"\d")):
        for name in reversed(held):
            if re.search(rf"(?<!{edge}){re.escape(_fold(name))}(?!{edge})", folded):
                return strength, name
    return 0, None


def _fold(name: str) -> str:
    return name.casefold().replace("_", " ")
