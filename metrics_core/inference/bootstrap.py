"""The percentile bootstrap (rules 22 and 23).

A resample is never built. It is a *mass* for each line: how often it was drawn, times its weight.
One plan and one seed always give the same masses, which is what pairs two models' resamples.
"""

from __future__ import annotations

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import repeat
from operator import add, mul, neg, sub
from random import Random
from typing import Literal

from metrics_core.formula import Expression, Result, Sum, Symbol, Undefined, Values
from metrics_core.formula.evaluate import evaluate
from metrics_core.formula.expression import Operation
from metrics_core.numerics import draws
from metrics_core.numerics.steps import Steps, listed
from metrics_core.problems import Message

Drawn = Literal["rows", "units", "blocks", "queries"]
Masses = Sequence[float]
# Of one resample: metrics by their keys, or the symbols of their formulas. NaN is undefined.
Figures = Mapping[str, float]
Measure = Callable[[Masses], Steps[Figures]]
Replicates = Mapping[str, Sequence[float]]


@dataclass(frozen=True, eq=False)
class Plan:
    """What is drawn. `size` is the number of rows, units or queries there are to draw from.

    `counts` and `units` give each line's rows and its unit's number; `weights` multiply how often
    a line was drawn. With an `obstacle` nothing can be drawn.
    """

    drawn: Drawn
    size: int
    counts: Sequence[int] | None = None
    units: Sequence[int] | None = None
    weights: Sequence[float] | None = None
    block: int = 1
    obstacle: Message | None = None

    @property
    def lines(self) -> int:
        return len(self.counts or self.units or ()) or self.size

    @property
    def is_plain(self) -> bool:
        """Whether rows are independent and unweighted, so that the closed forms hold."""
        return self.drawn == "rows" and self.weights is None

    def masses(self, random: Random) -> Steps[Masses]:
        times: Sequence[int]
        if self.drawn == "blocks":
            times = yield from draws.blocks(random, self.size, self.block)
            if self.counts is not None:
                times = yield from draws.by_line(times, self.counts)
        elif self.counts is not None:
            times = yield from draws.multinomial(random, self.counts, self.size)
        else:
            times = yield from draws.uniform(random, self.size)
        if self.units is None and self.weights is None:
            return times
        each = times if self.units is None else map(times.__getitem__, self.units)
        return (yield from listed(each if self.weights is None else map(mul, each, self.weights)))


def resample(plan: Plan, preparing: Steps[Measure], resamples: int, seed: int) -> Steps[Replicates]:
    measure = yield from preparing
    random = Random(seed)
    columns: defaultdict[str, array[float]] = defaultdict(lambda: array("d"))
    for done in range(1, resamples + 1):
        figures = yield from measure((yield from plan.masses(random)))
        for name, figure in figures.items():
            columns[name].append(figure)
        yield done / resamples
    return dict(columns)


def replicated(result: Result, columns: Replicates) -> Sequence[float]:
    """The metric in each resample, by its own formula. What was not resampled, such as β, stays."""
    if result.metric.key in columns:
        return columns[result.metric.key]
    values = _by_column(result.metric.expression, columns, result.inputs or {})
    return [value for value, _ in zip(values, next(iter(columns.values())), strict=False)]


def percentiles(values: Iterable[float], level: float) -> tuple[tuple[float, float] | None, int]:
    """The bounds, interpolated linearly, and how many of the values were defined.

    >>> percentiles([0.0, math.nan, 4.0, 8.0], 0.5)
    ((2.0, 6.0), 3)
    """
    ordered = sorted(filter(math.isfinite, values))
    if len(ordered) < 2:
        return None, len(ordered)

    def at(share: float) -> float:
        rank = share * (len(ordered) - 1)
        lower, upper, part = ordered[math.floor(rank)], ordered[math.ceil(rank)], rank % 1
        return min(max(lower * (1 - part) + upper * part, lower), upper)

    return (at((1 - level) / 2), at((1 + level) / 2)), len(ordered)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def _by_column(expression: Expression, columns: Replicates, fixed: Values) -> Iterable[float]:
    if isinstance(expression, Symbol | Sum) and expression.name in columns:
        return columns[expression.name]
    if isinstance(expression, Symbol) and expression.definition is not None:
        return _by_column(expression.definition, columns, fixed)
    if not isinstance(expression, Operation):
        value = evaluate(expression, fixed)
        return repeat(math.nan if isinstance(value, Undefined) else float(value))
    operands = [_by_column(operand, columns, fixed) for operand in expression.operands]
    if expression.operator in _OF_ONE:
        return map(_OF_ONE[expression.operator], operands[0])
    combine = _OF_TWO[expression.operator]
    return reduce(lambda left, right: map(combine, left, right), operands)


_OF_ONE: dict[str, Callable[[float], float]] = {
    "square": lambda x: x * x,
    "negate": neg,
    "absolute": abs,
    "sqrt": math.sqrt,
}
_OF_TWO: dict[str, Callable[[float, float], float]] = {
    "add": add,
    "subtract": sub,
    "multiply": mul,
    "divide": ratio,
}
