"""The percentile bootstrap (rules 22 and 23).

One plan and one seed always draw the same resamples, which is what pairs those of two models.
"""

import math
from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate, compress, filterfalse, islice, repeat
from operator import floordiv, mul
from random import Random
from typing import Any, NamedTuple, TypeVar

from metrics_core.formula import Metric, Result, Symbol, Values
from metrics_core.formula.doubles import in_doubles, ratio
from metrics_core.formula.expression import Operation, inputs_of
from metrics_core.inference.findings import Drawn
from metrics_core.metrics.resampling import Inputs, Resampler, ResampleWeights
from metrics_core.numerics import draws
from metrics_core.numerics.quantiles import interpolated_quantile
from metrics_core.numerics.steps import Steps, listed, summed
from metrics_core.problems import Message

T = TypeVar("T")

# Each input of the formulas, with one value for each resample.
Resamples = Mapping[str, Sequence[float]]
# A product of four inputs within this factor of 1 neither overflows nor vanishes in doubles.
_ORDINARY = 1e60
_ROUNDING = 1e-14


class FixedClasses(NamedTuple):
    """The lines of the negatives and of the positives, and the weight that each class must keep."""

    members: tuple[bytes, bytes]
    totals: tuple[float, float]

    def restored(self, weights: Sequence[float]) -> Steps[list[float]]:
        """A resample's weights, scaled so that each class that was drawn has its total again."""
        factors = []
        for members, total in zip(self.members, self.totals, strict=True):
            factors.append(total / ((yield from summed(compress(weights, members))) or 1))
        return (yield from listed(map(mul, weights, map(factors.__getitem__, self.members[1]))))


@dataclass(frozen=True, eq=False)
class Plan:
    """What a resample draws. `size` is the number of rows, units or queries there are to draw from.

    `counts` and `units` give each line's rows and its unit's number; `weights` multiply how often
    a line was drawn. With an `obstacle` nothing can be drawn. A plan that `is_of_large_table` may
    be linearised. Blocks run along the lines in their `order`, by default that of the table.
    Rows that were weighted to a prevalence have `fixed_classes` (rule 36).
    """

    drawn: Drawn
    size: int
    counts: Sequence[int] | None = None
    units: Sequence[int] | None = None
    weights: Sequence[float] | None = None
    block: int = 1
    obstacle: Message | None = None
    is_of_large_table: bool = False
    order: Sequence[int] | None = None
    fixed_classes: FixedClasses | None = None

    @property
    def lines(self) -> int:
        return len(self.counts or self.units or ()) or self.size

    @property
    def is_plain(self) -> bool:
        """Whether rows are independent and unweighted, so that the closed forms hold."""
        return self.drawn == "rows" and self.weights is None

    def weighted(self, terms: Iterable[float]) -> Iterable[float]:
        return terms if self.weights is None else map(mul, terms, self.weights)

    def in_order(self, values: Iterable[T]) -> Iterable[T]:
        """The lines' values in the order along which blocks run."""
        return values if self.order is None else map(list(values).__getitem__, self.order)

    def by_line(self, ordered: Iterable[T]) -> Iterable[T]:
        """The reverse of `in_order`."""
        return ordered if self.order is None else map(list(ordered).__getitem__, self._places)

    def blocks(self) -> Iterable[int]:
        """Each line's block, which is that of its first row."""
        counts = self.counts and self.in_order(self.counts)
        first_rows = accumulate(counts, initial=0) if counts else range(self.lines)
        return self.by_line(islice(map(floordiv, first_rows, repeat(self.block)), self.lines))

    @cached_property
    def _places(self) -> Sequence[int]:
        return sorted(range(self.lines), key=(self.order or range(self.lines)).__getitem__)

    def draw(self, random: Random) -> Steps[ResampleWeights]:
        times: Sequence[int]
        if self.drawn == "blocks":
            times = yield from draws.blocks(random, self.size, self.block)
            if self.counts is not None:
                times = yield from draws.by_line(times, list(self.in_order(self.counts)))
            if self.order is not None:
                times = yield from listed(self.by_line(times))
        elif self.counts is not None:
            times = yield from draws.multinomial(random, self.counts, self.size)
        else:
            times = yield from draws.uniform(random, self.size)
        if self.units is None and self.weights is None:
            return times
        each = times if self.units is None else map(times.__getitem__, self.units)
        weights = yield from listed(self.weighted(each))
        if self.fixed_classes and self.weights is not None:
            return (yield from self.fixed_classes.restored(weights))
        return weights


def resample(
    plan: Plan, preparing: Steps[Resampler], resamples: int, seed: int
) -> Steps[Resamples]:
    resampler = yield from preparing
    random, drawn = Random(seed), []
    for done in range(1, resamples + 1):
        drawn.append((yield from resampler((yield from plan.draw(random)))))
        yield done / resamples
    return as_columns(drawn)


def as_columns(inputs: Sequence[Inputs]) -> Resamples:
    names = inputs[0] if inputs else ()
    return {name: _packed_if_ordinary([one[name] for one in inputs]) for name in names}


def replicates(result: Result, resamples: Resamples) -> Sequence[float]:
    """The metric in each resample, by its own formula. NaN is undefined.

    A ratio of x / 0 is infinite for x > 0, since dropping those would cut off its upper tail.
    """
    metric, inputs = result.metric, result.inputs or {}
    if metric.key in resamples:
        return resamples[metric.key]
    if not metric.interval.is_ratio:
        return _evaluated(metric, inputs, resamples)
    assert isinstance(metric.expression, Operation)
    parts = (replace(metric, expression=part) for part in metric.expression.operands)
    tops, bottoms = (_evaluated(part, inputs, resamples) for part in parts)
    pairs = zip(tops, bottoms, strict=True)
    return [math.inf if x > 0 and y == 0 else ratio(x, y) for x, y in pairs]


def gaps(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """Two models' difference in each resample. ∞ − ∞ is undefined."""
    # Rounding alone must never keep an interval clear of zero.
    pairs = zip(first, second, strict=True)
    return [0.0 if abs(a - b) < _ROUNDING * abs(a) else a - b for a, b in pairs]


def _evaluated(metric: Metric, inputs: Values, resamples: Resamples) -> list[float]:
    """Only parameters such as β keep their value. Any other input must have been resampled."""
    columns: dict[str, Sequence[float]] = {}
    parameters: dict[str, Any] = {}
    for one in inputs_of(metric.expression):
        if isinstance(one, Symbol) and one.parameter:
            parameters[one.name] = inputs[one.name]
        elif one.name in resamples:
            columns[one.name] = resamples[one.name]
        else:
            raise LookupError(f"{metric.key} needs {one.name}, which was not resampled")
    if all(isinstance(column, array) for column in columns.values()):
        return list(in_doubles(metric.expression, {**parameters, **columns}))
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    values = (metric.of(parameters | row).number for row in rows)
    return [math.nan if value is None else value for value in values]


def percentiles(values: Iterable[float], level: float) -> tuple[tuple[float, float] | None, int]:
    """The bounds, interpolated linearly, and how many of the values were defined.

    >>> percentiles([0.0, math.nan, 4.0, 8.0], 0.5)
    ((2.0, 6.0), 3)
    """
    defined = sorted(filterfalse(math.isnan, values))
    if len(defined) < 2:
        return None, len(defined)
    at = partial(interpolated_quantile, defined.__getitem__, range(len(defined) + 1))
    return (at((1 - level) / 2).value, at((1 + level) / 2).value), len(defined)


def _packed_if_ordinary(column: list[float]) -> Sequence[float]:
    """A column of extreme values stays a list, and its formulas are then evaluated exactly."""
    largest = max((abs(value) for value in column if value == value), default=0)
    return array("d", column) if not largest or 1 / _ORDINARY < largest < _ORDINARY else column
