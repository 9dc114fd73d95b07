"""Evaluates a formula in doubles, over whole columns: every row, query or resample at once."""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import repeat, tee
from operator import add, mul, neg, sub

from metrics_core.formula.expression import Expression, Number, Operation, Sum, Symbol, inputs_of
from metrics_core.formula.metric import Metric
from metrics_core.formula.undefined import Undefined

# A single number stands for a column that is the same throughout. An iterator serves
# only for a symbol that occurs once.
Columns = Mapping[str, Iterable[float] | float]


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def in_doubles(
    expression: Expression, columns: Columns, divide: Callable[[float, float], float] = ratio
) -> Iterable[float]:
    """The formula's value at each position of the columns. NaN stands for undefined.

    Where no divisor can be zero, `operator.truediv` is a quicker `divide`.

    >>> list(in_doubles(Symbol("a") / Symbol("b"), {"a": 1, "b": [4, 0]}))
    [0.25, nan]
    """
    if isinstance(expression, Operation):
        first, *rest = [in_doubles(operand, columns, divide) for operand in expression.operands]
        if expression.operator == "square":
            return map(mul, *tee(first))
        apply = _ARITHMETIC[expression.operator]
        for operand in rest:
            first = map(divide if apply is ratio else apply, first, operand)
        return first if rest else map(apply, first)
    if isinstance(expression, Symbol) and expression.definition is not None:
        return in_doubles(expression.definition, columns, divide)
    if isinstance(expression, Symbol | Sum):
        column = columns[expression.name]
        return repeat(column) if isinstance(column, int | float) else column
    assert isinstance(expression, Number) and not isinstance(expression.value, Undefined)
    return repeat(float(expression.value))


def one_double(expression: Expression, inputs: Mapping[str, float | Fraction]) -> float:
    return next(iter(in_doubles(expression, {name: float(x) for name, x in inputs.items()})))


def terms_of(
    metrics: Iterable[Metric], columns: Columns, divide: Callable[[float, float], float] = ratio
) -> dict[str, Iterable[float]]:
    """The terms of each sum in the metrics' formulas, by the sum's name."""
    return {name: in_doubles(term, columns, divide) for name, term in sums_in(metrics).items()}


def sums_in(metrics: Iterable[Metric]) -> dict[str, Expression]:
    """The general term of each sum in the metrics' formulas, by the sum's name."""
    inputs = (one for metric in metrics for one in inputs_of(metric.expression))
    return {one.name: one.term for one in inputs if isinstance(one, Sum)}


_ARITHMETIC: dict[str, Callable[..., float]] = {
    "add": add,
    "subtract": sub,
    "multiply": mul,
    "divide": ratio,
    "negate": neg,
    "absolute": abs,
    # Rounding can leave a true zero a little below it.
    "sqrt": lambda x: 0.0 if x < 0 else math.sqrt(x),
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    # Python's own would let a number win over NaN.
    "min": lambda x, y: x if x < y or math.isnan(x) else y,
    "max": lambda x, y: x if x > y or math.isnan(x) else y,
}
