"""Evaluates a formula in exact fractions, so that a result is rounded once, at the end."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice

from metrics_core.formula.expression import Exact, Expression, Number, Operation, Sum, Symbol, Terms
from metrics_core.formula.undefined import TOO_LARGE, Undefined
from metrics_core.problems import Message

Input = float | Fraction | Undefined


@dataclass(frozen=True, slots=True)
class Series:
    """What a `Sum` needs: its total, how many terms it has, and the inputs of the first few."""

    total: Input
    count: int
    first: Sequence[Values]

    @classmethod
    def of(cls, total: Input, count: int, terms: Iterable[Values]) -> Series:
        """Reads only as many of the `terms` as are written out."""
        return cls(total, count, list(islice(terms, terms_shown(count))))


def terms_shown(count: int) -> int:
    """How many terms of a sum to write out. An ellipsis never stands for a single one."""
    return count if count <= 4 else 3


Values = Mapping[str, Input | Series]

_ROOT_BITS = 128


def exact(number: Input) -> Exact | Undefined:
    """A double is taken at its shortest decimal form, which is the number the user typed."""
    if not isinstance(number, float):
        return number
    if not math.isfinite(number):
        return TOO_LARGE
    return Fraction(*Decimal(repr(number)).as_integer_ratio())


def decimal_fraction(number: float) -> Fraction:
    """A finite double at its shortest decimal form."""
    value = exact(number)
    assert isinstance(value, int | Fraction)
    return Fraction(value)


def evaluate(expression: Expression, values: Values) -> Exact | Undefined:
    if isinstance(expression, Symbol) and expression.definition is not None:
        return evaluate(expression.definition, values)
    if isinstance(expression, (Symbol, Sum)):
        value = values[expression.name]
        if type(value) is int:
            return value
        return exact(value.total if isinstance(value, Series) else value)
    if isinstance(expression, Operation):
        return _operate(expression, values)
    if isinstance(expression, Number):
        return expression.value
    assert isinstance(expression, Terms)
    return expression.total


def _operate(operation: Operation, values: Values) -> Exact | Undefined:
    operands: list[Exact] = []
    for operand in operation.operands:
        value = evaluate(operand, values)
        if isinstance(value, Undefined):
            return value
        operands.append(value)
    if operation.operator == "divide" and operands[1] == 0:
        return Undefined(_why_zero(operation.operands[1], values))
    try:
        return _ARITHMETIC[operation.operator](operands)
    except OverflowError:
        return TOO_LARGE


def _why_zero(quantity: Expression, values: Values) -> Message:
    """Name the smallest quantity to blame: of a product, the factor that is zero."""
    meaning = quantity.if_zero if isinstance(quantity, Symbol | Operation | Sum) else None
    if meaning is not None:
        return Message("undefined.zero_because", quantity=quantity, meaning=Message(meaning))
    if isinstance(quantity, Operation) and quantity.operator in ("multiply", "sqrt", "square"):
        factor = next(part for part in quantity.operands if evaluate(part, values) == 0)
        return _why_zero(factor, values)
    return Message("undefined.zero", quantity=quantity)


def _root(number: Exact) -> Fraction:
    # Integer roots neither overflow on huge counts nor miss a perfect square.
    scaled = (number.numerator * number.denominator) << (2 * _ROOT_BITS)
    return Fraction(math.isqrt(scaled), number.denominator << _ROOT_BITS)


_ARITHMETIC: dict[str, Callable[[list[Exact]], Exact]] = {
    "add": sum,
    "multiply": math.prod,
    "subtract": lambda x: x[0] - x[1],
    "divide": lambda x: Fraction(x[0], x[1]),
    "square": lambda x: x[0] * x[0],
    "negate": lambda x: -x[0],
    "absolute": lambda x: max(x[0], -x[0]),
    "sqrt": lambda x: _root(x[0]),
    "exp": lambda x: Fraction(math.exp(x[0])),
    "ln": lambda x: Fraction(math.log(x[0])),
    "log2": lambda x: Fraction(math.log2(x[0])),
    "min": min,
    "max": max,
}
