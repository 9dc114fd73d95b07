"""The immutable tree that Python's arithmetic operators build from symbols."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from metrics_core.formula.undefined import Undefined

Exact = int | Fraction
Operator = Literal["add", "subtract", "multiply", "divide", "square", "negate"]
Function = Literal["sqrt", "absolute", "exp", "ln", "log2", "min", "max"]


class Expression:
    __slots__ = ()

    def __add__(self, other: Operand) -> Operation:
        return _chain("add", self, other)

    def __radd__(self, other: float) -> Operation:
        return _chain("add", other, self)

    def __sub__(self, other: Operand) -> Operation:
        return _apply("subtract", self, other)

    def __rsub__(self, other: float) -> Operation:
        return _apply("subtract", other, self)

    def __mul__(self, other: Operand) -> Operation:
        return _chain("multiply", self, other)

    def __rmul__(self, other: float) -> Operation:
        return _chain("multiply", other, self)

    def __truediv__(self, other: Operand) -> Operation:
        return _apply("divide", self, other)

    def __rtruediv__(self, other: float) -> Operation:
        return _apply("divide", other, self)

    def __pow__(self, exponent: Literal[2]) -> Operation:
        if exponent != 2:
            raise ValueError("only squares can be written")
        return _apply("square", self)

    def __neg__(self) -> Operation:
        return _apply("negate", self)


Operand = Expression | float


@dataclass(frozen=True, slots=True)
class Symbol(Expression):
    """A named input, supplied under its `name`. `R_k` prints with a subscript.

    With a `definition` it stands for that expression, and needs no value of its own.
    A `word` is printed in the reader's language, from `symbol.<name>` in the catalogues.
    `if_zero` is the key of the sentence that says what it means for it to be zero.
    A `parameter`, such as β, is set by the user. Any other input comes from the data.
    """

    name: str
    definition: Expression | None = None
    word: bool = False
    if_zero: str | None = None
    parameter: bool = False


@dataclass(frozen=True, slots=True)
class Number(Expression):
    """A constant, or the value that took the place of the symbol named `origin`."""

    value: Exact | Undefined
    origin: str | None = None


@dataclass(frozen=True, slots=True)
class Operation(Expression):
    operator: Operator | Function
    operands: tuple[Expression, ...]
    if_zero: str | None = None

    def zero_means(self, key: str) -> Operation:
        """Name the sentence that explains a division by this quantity when it is zero."""
        return replace(self, if_zero=key)


@dataclass(frozen=True, slots=True)
class Sum(Expression):
    """Σ `term`. Ordinary Python does the adding, and supplies a `Series` under `name`."""

    name: str
    term: Expression
    if_zero: str | None = None


@dataclass(frozen=True, slots=True)
class Terms(Expression):
    """A sum written out: its first terms, an ellipsis unless `complete`, and its total."""

    shown: tuple[Expression, ...]
    complete: bool
    total: Exact | Undefined


def sqrt(operand: Operand) -> Operation:
    return _apply("sqrt", operand)


def absolute(operand: Operand) -> Operation:
    return _apply("absolute", operand)


def exp(operand: Operand) -> Operation:
    return _apply("exp", operand)


def ln(operand: Operand) -> Operation:
    return _apply("ln", operand)


def log2(operand: Operand) -> Operation:
    return _apply("log2", operand)


def minimum(one: Operand, other: Operand) -> Operation:
    return _apply("min", one, other)


def maximum(one: Operand, other: Operand) -> Operation:
    return _apply("max", one, other)


def symbols(expression: Expression) -> Iterator[Symbol]:
    """Every symbol an expression rests on, through definitions and sums."""
    match expression:
        case Symbol(definition=definition):
            yield expression
            if definition is not None:
                yield from symbols(definition)
        case Operation(operands=operands):
            for operand in operands:
                yield from symbols(operand)
        case Sum(term=term):
            yield from symbols(term)


def inputs_of(expression: Expression) -> Iterator[Symbol | Sum]:
    """The symbols and sums whose values must be supplied."""
    match expression:
        case Symbol(definition=Expression() as definition):
            yield from inputs_of(definition)
        case Symbol() | Sum():
            yield expression
        case Operation(operands=operands):
            for operand in operands:
                yield from inputs_of(operand)


def _node(operand: Operand) -> Expression:
    if isinstance(operand, Expression):
        return operand
    return Number(operand if isinstance(operand, int) else Fraction(repr(operand)))


def _apply(operator: Operator | Function, *operands: Operand) -> Operation:
    return Operation(operator, tuple(map(_node, operands)))


def _chain(operator: Operator, left: Operand, right: Operand) -> Operation:
    if isinstance(left, Operation) and left.operator == operator and left.if_zero is None:
        return _apply(operator, *left.operands, right)
    return _apply(operator, left, right)
