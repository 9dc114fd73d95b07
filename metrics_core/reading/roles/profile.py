"""Describes a column, so that its role can be guessed."""

from collections import Counter
from functools import cached_property

from metrics_core.problems import Refusal
from metrics_core.reading.values.cells import any_number, polarity
from metrics_core.reading.values.classes import class_name
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import name_hint
from metrics_core.reading.values.table import Table

# A column keeps its kind despite a few mistyped cells, which are reported later with their lines.
_MOST = 0.75


def _class_key(name: str) -> bool | str:
    known = polarity(name)
    return name.casefold() if known is None else known


class Profile:
    """What a column looks like, judged from its name and a sample of its cells."""

    def __init__(self, table: Table, column: Column) -> None:
        self._table = table
        self.column = column
        self.hint = name_hint(table.heading(column))

    @cached_property
    def names(self) -> Counter[str]:
        names: Counter[str] = Counter()
        for cell, size in Counter(self._table.sample(self.column)).items():
            if (name := class_name(cell)) is not None:
                names[name] += size
        return names

    @cached_property
    def classes(self) -> Counter[bool | str]:
        classes: Counter[bool | str] = Counter()
        for name, size in self.names.items():
            classes[_class_key(name)] += size
        return classes

    @cached_property
    def numbers(self) -> list[float]:
        values = {name: any_number(name) for name in self.names}
        return [value for name in self.names.elements() if (value := values[name]) is not None]

    @property
    def is_numeric(self) -> bool:
        return bool(self.numbers) and len(self.numbers) * 2 >= self.names.total()

    @property
    def has_fractions(self) -> bool:
        return self.is_numeric and not all(value.is_integer() for value in self.numbers)

    @property
    def is_probability(self) -> bool:
        inside = sum(0 <= value <= 1 for value in self.numbers)
        return self.is_numeric and inside >= _MOST * len(self.numbers)

    @property
    def is_known_binary(self) -> bool:
        known = self.classes[True] + self.classes[False]
        return known > 0 and known >= _MOST * self.classes.total()

    @property
    def is_binary(self) -> bool:
        if self.is_known_binary:
            return True
        pair = sum(size for _, size in self.classes.most_common(2))
        share = 0.9 if self.is_numeric and len(self.classes) > 2 else _MOST
        return pair > 0 and pair >= share * self.classes.total() and not self.has_fractions

    def shares_classes(self, other: "Profile") -> bool:
        return not self.classes.keys().isdisjoint(other.classes)

    def holds_labels_like(self, truth: "Profile") -> bool:
        """Whether this holds binary labels and no scores. The whole column is checked."""
        if not self.is_numeric:
            return self.is_binary and (self.shares_classes(truth) or self.is_known_binary)
        if self.has_fractions:
            return False
        try:
            names = self._table.classes(self.column).names
        except Refusal:
            return False
        own = {_class_key(name) for name in names if any_number(name) is not None}
        if truth.is_known_binary:
            return own <= {True, False} and not {"0", "-1"} <= set(names)
        return len(own | truth.classes.keys()) <= 2 or own <= truth.classes.keys()
