"""Every class's counts and results against the rest."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from metrics_core.formula import Result
from metrics_core.metrics.multiclass.matrix import ClassCounts


class ClassResults(NamedTuple):
    """One class's counts and results. With weights, `raw_counts` are its numbers of rows.

    `of_counts` are precision, recall, F1 and support. With scores, `areas` are AUC and AP.
    """

    counts: ClassCounts
    raw_counts: ClassCounts | None
    of_counts: Sequence[Result]
    areas: Sequence[Result]

    @property
    def results(self) -> list[Result]:
        return [*self.of_counts, *self.areas]

    def number(self, key: str) -> float | None:
        return next(one.number for one in self.results if one.metric.key == key)


def undefined_in(classes: Mapping[str, ClassResults], key: str) -> list[str]:
    """The classes for which this metric is undefined."""
    return [name for name, own in classes.items() if own.number(key) is None]


def in_order(classes: Mapping[str, ClassResults], key: str) -> list[str]:
    """The names as they are, with the largest support first, or with a metric's worst first."""
    if key == "name":
        return list(classes)

    def value(name: str) -> float:
        number = classes[name].number(key)
        return -math.inf if number is None else number

    return sorted(classes, key=value, reverse=key == "support")
