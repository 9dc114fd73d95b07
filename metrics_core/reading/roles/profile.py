"""Describes a column, so that its role can be guessed."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from metrics_core.problems import Refusal
from metrics_core.reading.values import names as words
from metrics_core.reading.values.cells import any_number, detection_limit
from metrics_core.reading.values.classes import class_key, class_name, without_lone_points
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.table import Table

# A column keeps its kind despite a few mistyped cells, which are reported later with their lines.
_MOST = 0.75
# Fewer whole numbers than this may all differ by chance.
_FEWEST_IDS = 6
_SEVERAL_LABELS = re.compile(r"""[^|]+(\|[^|]+)+|[\[{]["'].*["'], ?["'].*["'][\]}]""")


class Profile:
    """What a column looks like, judged from its name and a sample of its cells."""

    def __init__(self, table: Table, column: Column, name: str | None = None) -> None:
        self.table = table
        self.column = column
        self.name = table.heading(column) if name is None else name
        self.hint = words.name_hint(self.name)

    @cached_property
    def is_wholly_named(self) -> bool:
        return words.is_whole_name(self.name)

    @cached_property
    def has_technical_name(self) -> bool:
        return words.is_technical_name(self.name)

    @property
    def is_clearly_named(self) -> bool:
        """True of `score` and `xgb_prob`, but not of `credit_score`, which may be any input."""
        return self.is_wholly_named or self.has_technical_name

    @cached_property
    def subject(self) -> str:
        """What a model's column is named as predicting: `price`, for `predicted_price`."""
        hint = words.Hint.PREDICTED if words.Hint.PREDICTED in self.hint else words.Hint.SCORE
        return words.subject_of(self.name, hint)

    @cached_property
    def cells(self) -> list[str | None]:
        """The sampled cells, None where missing. Every column's sample has the same rows."""
        sample = self.table.sample(self.column)
        spellings = list(dict.fromkeys(sample))
        names = without_lone_points(list(map(class_name, spellings)))
        return list(map(dict(zip(spellings, names, strict=True)).__getitem__, sample))

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(name for name in self.cells if name is not None)

    @cached_property
    def keys(self) -> list[bool | str | None]:
        keys = {name: class_key(name) for name in self.names}
        return [None if name is None else keys[name] for name in self.cells]

    @cached_property
    def values(self) -> list[float | None]:
        """Each sampled cell's number. `<0.03` counts as its limit."""
        values = {name: any_number(name) for name in self.names}
        limits = {name: any_number(one[1]) for name in values if (one := detection_limit(name))}
        # `<=50` and `>50` alone are two classes.
        if len({*values.values(), *limits.values()} - {None}) > 1:
            values |= limits
        return [None if name is None else values[name] for name in self.cells]

    @cached_property
    def coded(self) -> list[float | None]:
        """The values, with two classes as 0 and 1. A known positive is the 1."""
        if self.is_known_binary and not self.has_fractions:
            return [float(key) if isinstance(key, bool) else None for key in self.keys]
        if self.is_numeric:
            return self.values
        pair = sorted((key for key, _ in self.classes.most_common(2)), key=str)
        return [float(pair.index(key)) if key in pair else None for key in self.keys]

    @cached_property
    def classes(self) -> Counter[bool | str]:
        classes: Counter[bool | str] = Counter()
        for name, size in self.names.items():
            classes[class_key(name)] += size
        return classes

    @cached_property
    def numbers(self) -> list[float]:
        return [value for value in self.values if value is not None]

    @property
    def is_numeric(self) -> bool:
        return bool(self.numbers) and len(self.numbers) * 2 >= self.names.total()

    @cached_property
    def has_fractions(self) -> bool:
        return self.is_numeric and not all(value.is_integer() for value in self.numbers)

    @property
    def is_probability(self) -> bool:
        inside = sum(0 <= value <= 1 for value in self.numbers)
        return self.is_numeric and inside >= _MOST * len(self.numbers)

    @property
    def is_soft_probability(self) -> bool:
        """Whether these are probabilities, and not just zeros and ones."""
        return self.is_probability and self.has_fractions

    @property
    def is_id(self) -> bool:
        """Whether these are serial numbers: whole, and rising by one or all long and alike."""
        numbers = self.numbers
        if self.has_fractions or not _FEWEST_IDS <= len(numbers) == len(set(numbers)):
            return False
        low, high = min(numbers), max(numbers)
        is_serial = numbers == sorted(numbers) and high - low < self.table.row_count
        return (is_serial and self.column.index == 0) or (low >= 1e5 and high - low < low / 10)

    @property
    def varies(self) -> bool:
        """Whether the whole column has two values or more. A sample may miss a rare class."""
        return len(self.names) > 1 or len(self.table.classes(self.column, limit=None).names) > 1

    def lies_within(self, low: float, high: float) -> bool:
        """Whether every number of the whole column does. The sample is asked first."""
        if not self.is_numeric or not all(low <= value <= high for value in self.numbers):
            return False
        if len(self.cells) == self.table.row_count:
            return True
        return not any(value < low or value > high for value in self.all_values())

    def all_values(self) -> Sequence[float]:
        """Every row's number, or NaN. The decimal mark is the sample's, so nothing is asked."""
        has_commas = any("," in name for name in self.names)
        return self.table.numbers(self.column, "comma" if has_commas else "point").values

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

    @cached_property
    def several_labels(self) -> str | None:
        """A cell such as `a|b`, if there is one. `a;b` counts only where `a` is a cell too."""
        for name in self.names:
            first, *others = re.split("[;,；，、]", name)
            is_joined = others and first in self.names and not self.is_numeric
            if is_joined or _SEVERAL_LABELS.fullmatch(name):
                return name
        return None

    def shares_classes(self, other: "Profile") -> bool:
        return not self.classes.keys().isdisjoint(other.classes)

    def holds_labels_like(self, truth: "Profile") -> bool:
        """Whether this holds binary labels and no scores. The whole column is checked."""
        if not self.is_numeric:
            return self.is_binary and (self.shares_classes(truth) or self.is_known_binary)
        if self.has_fractions:
            return False
        try:
            names = self.table.classes(self.column).names
        except Refusal:
            return False
        own = {class_key(name) for name in names if any_number(name) is not None}
        if truth.is_known_binary:
            return own <= {True, False} and not {"0", "-1"} <= set(names)
        return len(own | truth.classes.keys()) <= 2 or own <= truth.classes.keys()
