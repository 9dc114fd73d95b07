"""Finds the columns that are named after labels in one way, as `true_bug` and `true_docs` are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics_core.reading import Column
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.names import OUTPUT, Hint, is_known_name, name_hint

# A name can be cut anywhere but inside a word of Latin letters or a number.
_INSIDE_A_WORD = re.compile(r"[A-Za-z][a-z]|[A-Z]{2}|\d\d")
PUNCTUATION = " _.:=-()[]（）：/"


class Pattern(NamedTuple):
    """What stands before and after the label in a column's name."""

    head: str
    tail: str

    def __str__(self) -> str:
        return f"{self.head}*{self.tail}"

    @property
    def hint(self) -> Hint:
        return name_hint(f"{self.head} {self.tail}")

    def label_in(self, name: str) -> str | None:
        middle = name[len(self.head) : len(name) - len(self.tail)]
        fits = middle and name.startswith(self.head) and name.endswith(self.tail)
        return class_name(middle) or middle if fits else None


# A family is the columns of one pattern, such as `prob_*`, by their labels.
Family = dict[str, Column]


def truth_families(columns: Sequence[Column]) -> dict[Pattern, Family]:
    """The families whose pattern has a word for the truth, the likeliest first."""
    by_pattern: defaultdict[Pattern, Family] = defaultdict(dict)
    for column in columns:
        for pattern in _ends_of(column.name):
            hint = pattern.hint
            # `y_` begins the predictions' names too, while `true_output` is a truth.
            is_truth = Hint.TRUE in hint or (Hint.LABEL in hint and not _is_output(column.name))
            if is_truth and is_known_name("".join(pattern)):
                by_pattern[pattern][pattern.label_in(column.name) or ""] = column
    ranked = sorted(by_pattern, key=lambda one: (len(by_pattern[one]), len(str(one))), reverse=True)
    return {pattern: by_pattern[pattern] for pattern in ranked if len(by_pattern[pattern]) > 1}


def common_pattern(columns: Sequence[Column]) -> Pattern:
    """The pattern of columns that were all chosen as the truth. Their whole names may be labels."""
    families = truth_families(columns).items()
    return next((one for one, family in families if len(family) == len(columns)), Pattern("", ""))


def families(
    labels: Sequence[str], columns: Sequence[Column], *, bare: bool = True
) -> dict[Pattern, Family]:
    """The columns that are named after these labels, each in the largest family that it fits.

    A `bare` name is the label and nothing else.
    """
    by_pattern: defaultdict[Pattern, Family] = defaultdict(dict)
    spelled = {label.casefold(): label for label in labels} | {label: label for label in labels}
    longest = max(map(len, labels), default=0)
    for column in columns:
        name = column.name
        cuts = [0, *_cuts(name), len(name)]
        for at, start in enumerate(cuts):
            for stop in (stop for stop in cuts[at + 1 :] if stop - start <= longest):
                middle = name[start:stop]
                if label := spelled.get(middle) or spelled.get(middle.casefold()):
                    by_pattern[Pattern(name[:start], name[stop:])].setdefault(label, column)
    if not bare:
        by_pattern.pop(Pattern("", ""), None)
    kept, used = {}, set[Column]()
    for pattern in sorted(by_pattern, key=lambda one: (-len(by_pattern[one]), len(str(one)))):
        family = by_pattern[pattern]
        if len(family) >= min(len(labels), 2) and used.isdisjoint(family.values()):
            kept[pattern] = family
            used.update(family.values())
    return kept


def _is_output(name: str) -> bool:
    return bool(name_hint(name) & OUTPUT) and any(
        pattern.hint & OUTPUT and is_known_name("".join(pattern)) for pattern in _ends_of(name)
    )


def _cuts(name: str) -> list[int]:
    return [at for at in range(1, len(name)) if not _INSIDE_A_WORD.match(name, at - 1)]


def _ends_of(name: str) -> Iterator[Pattern]:
    """Each way to take a label from the end of a name, or from its start."""
    for at in _cuts(name):
        if name[at] not in PUNCTUATION:
            yield Pattern(name[:at], name[-1] if name[at - 1] in "([（" else "")
        if name[at - 1] not in PUNCTUATION:
            yield Pattern("", name[at:])
