"""Prints an expression, with brackets where precedence needs them."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import ClassVar

from metrics_core.formula.expression import Expression, Number, Operation, Sum, Symbol, Terms
from metrics_core.formula.numbers import intermediate_text
from metrics_core.formula.undefined import Undefined

_SIGNED, _SUM, _PRODUCT, _POWER, _ATOM = range(5)
_PRECEDENCE = {
    "negate": _SIGNED,
    "add": _SUM,
    "subtract": _SUM,
    "multiply": _PRODUCT,
    "divide": _PRODUCT,
    "square": _POWER,
}


class Notation:
    """Base class of the printers. `word` translates the symbols that are words."""

    # Format strings, for the operators that take a fixed number of operands and for
    # "brackets", "row" and "sum"; plain strings for "add", "times", "dot" and "ellipsis".
    forms: ClassVar[Mapping[str, str]]
    # A fraction bar and a radical's roof group their operands with no brackets.
    stacked = True

    def __init__(self, word: Callable[[str], str] = str) -> None:
        self._word = word

    def name(self, name: str, subscript: str, *, word: bool) -> str:
        raise NotImplementedError

    def number(self, digits: str, origin: str | None = None) -> str:
        return digits

    def fill(self, form: str, *parts: str) -> str:
        return self.forms[form].format(*parts)

    def write(self, expression: Expression) -> str:
        return self._write(expression)[0]

    def _write(self, expression: Expression) -> tuple[str, int]:
        """The text, and the precedence of its outermost operator."""
        if isinstance(expression, Number):
            assert not isinstance(expression.value, Undefined)
            digits = intermediate_text(expression.value)
            precedence = _SIGNED if digits[0] == "-" else _PRODUCT if "e" in digits else _ATOM
            return self.number(digits, expression.origin), precedence
        if isinstance(expression, Operation):
            return self._operation(expression)
        if isinstance(expression, Symbol):
            if expression.word:
                return self.name(self._word(expression.name), "", word=True), _ATOM
            name, _, subscript = expression.name.partition("_")
            return self.name(name, subscript, word=False), _ATOM
        if isinstance(expression, Sum):
            return self.fill("sum", self._operand(expression.term, _PRODUCT)), _PRODUCT
        assert isinstance(expression, Terms)
        if expression.complete and len(expression.shown) == 1:
            return self._write(expression.shown[0])
        return self.fill("row", self.forms["add"].join(self.terms(expression))), _SUM

    def terms(self, terms: Terms) -> list[str]:
        shown = [self._operand(term, _PRODUCT) for term in terms.shown]
        return shown if terms.complete else [*shown, self.forms["ellipsis"]]

    def _operand(self, expression: Expression, needed: int) -> str:
        text, precedence = self._write(expression)
        return text if precedence >= needed else self.fill("brackets", text)

    def _operation(self, operation: Operation) -> tuple[str, int]:
        operator, operands = operation.operator, operation.operands
        precedence = _PRECEDENCE.get(operator, _ATOM)
        if operator == "add":
            rest = (self._operand(operand, _SUM) for operand in operands[1:])
            text = self.forms["add"].join([self.write(operands[0]), *rest])
            return self.fill("row", text), precedence
        if operator == "multiply":
            return self.fill("row", self._product(operands)), precedence
        if self.stacked and operator in ("divide", "sqrt"):
            return self.fill(operator, *map(self.write, operands)), _POWER
        needs = zip(operands, _OPERAND_PRECEDENCE[operator], strict=True)
        return self.fill(operator, *(self._operand(*need) for need in needs)), precedence

    def _product(self, factors: tuple[Expression, ...]) -> str:
        text = self._operand(factors[0], _PRODUCT)
        for before, factor in pairwise(factors):
            sign = self.forms.get(_multiplication_sign(before, factor), "")
            text += sign + self._operand(factor, _POWER)
        return text


_OPERAND_PRECEDENCE = {
    "subtract": (_SIGNED, _PRODUCT),
    "divide": (_PRODUCT, _POWER),
    "square": (_ATOM,),
    "negate": (_PRODUCT,),
    "sqrt": (_ATOM,),
    "absolute": (_SIGNED,),
    "exp": (_SIGNED,),
    "ln": (_SIGNED,),
    "log2": (_SIGNED,),
    "min": (_SIGNED, _SIGNED),
    "max": (_SIGNED, _SIGNED),
}


def _multiplication_sign(left: Expression, right: Expression) -> str:
    """The sign that textbooks use: none in 2TP and (a + b)(c + d), but TP·TN and 2 × 6."""
    if _is_numeric(right):
        return "times"
    if isinstance(right, Symbol) and right.word:
        return "dot"
    if isinstance(left, Number) or _is_bracketed(left) or _is_bracketed(right):
        return "none"
    return "dot"


def _is_numeric(expression: Expression) -> bool:
    if isinstance(expression, Operation):
        return all(map(_is_numeric, expression.operands))
    return isinstance(expression, Number | Terms)


def _is_bracketed(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.operator in ("add", "subtract")
