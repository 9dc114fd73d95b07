"""Matches probability columns to classes by name, never by order."""

import re
from collections.abc import Sequence

from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.column import Column


def match_probabilities(class_names: Sequence[str], columns: Sequence[Column]) -> tuple[str, ...]:
    """The class of each column. Every class needs one; a column beyond those names a new class."""
    classes = find_classes(class_names, columns)
    lacking = [name for name in class_names if name not in classes.values()]
    names = listed([column.name for column in columns])
    if lacking:
        message = Message("reading.no_probability", classes=listed(lacking), columns=names)
        raise Refusal(message, setting="probability")
    prefix, _, suffix = next(
        (column.name.rpartition(name) for column, name in classes.items()), ("", "", "")
    )
    matched = [
        classes.get(column) or column.name.removeprefix(prefix).removesuffix(suffix) or column.name
        for column in columns
    ]
    for name in matched:
        if matched.count(name) > 1:
            message = Message("reading.two_probabilities", name=shorten(name), columns=names)
            raise Refusal(message, setting="probability")
    return tuple(matched)


def find_classes(class_names: Sequence[str], columns: Sequence[Column]) -> dict[Column, str]:
    """The class that each column names, leaving out columns that another one beats."""
    matches = {column: _best_match(class_names, column.name) for column in columns}
    best: dict[str | None, int] = {}
    for strength, name in matches.values():
        best[name] = max(strength, best.get(name, 0))
    return {
        one: name for one, (strength, name) in matches.items() if name and strength == best[name]
    }


def _best_match(class_names: Sequence[str], heading: str) -> tuple[int, str | None]:
    """How strongly a heading names a class, and which: exactly, as a word, or in part."""
    if (exact := class_name(heading)) in class_names:
        return 4, exact
    folded = _fold(heading)
    contained = [name for name in class_names if _fold(name) in folded]
    contained.sort(key=lambda name: (len(name), folded.rfind(_fold(name)), name in heading))
    for strength, edge in ((3, "."), (2, r"[^\W_]"), (1, r"\d")):
        for name in reversed(contained):
            if re.search(rf"(?<!{edge}){re.escape(_fold(name))}(?!{edge})", folded):
                return strength, name
    return 0, None


def _fold(name: str) -> str:
    return name.casefold().replace("_", " ")
