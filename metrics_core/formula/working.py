"""The worked steps between a formula and its value."""

from itertools import starmap

from metrics_core.formula.evaluate import Series, Values, evaluate
from metrics_core.formula.expression import Expression, Number, Operation, Sum, Symbol, Terms
from metrics_core.formula.undefined import Undefined

# A reader wants to see what goes into these, so the second step leaves them standing.
_KEPT = frozenset({"divide", "sqrt", "exp", "ln", "log2", "min", "max"})


def working(expression: Expression, values: Values) -> list[Expression]:
    """The formula with numbers put in, then simplified. Empty if an input is undefined."""
    substituted = _substitute(expression, values)
    if substituted is None or isinstance(substituted, Number):
        return []
    reduced = _reduce(substituted)
    if isinstance(reduced, Number) or reduced is substituted:
        return [substituted]
    return [substituted, reduced]


def _substitute(expression: Expression, values: Values) -> Expression | None:
    if isinstance(expression, Operation):
        operands = _substitute_all([(operand, values) for operand in expression.operands])
        return None if operands is None else Operation(expression.operator, operands)
    value = evaluate(expression, values)
    if isinstance(value, Undefined):
        return None
    if isinstance(expression, Symbol):
        return Number(value, expression.name)
    if isinstance(expression, Sum):
        series = values[expression.name]
        assert isinstance(series, Series)
        shown = _substitute_all([(expression.term, {**values, **term}) for term in series.first])
        return Terms(shown, len(shown) == series.count, value) if shown else Number(value)
    return expression


def _substitute_all(parts: list[tuple[Expression, Values]]) -> tuple[Expression, ...] | None:
    results = tuple(filter(None, starmap(_substitute, parts)))
    return results if len(results) == len(parts) else None


def _reduce(expression: Expression) -> Expression:
    """The expression partly evaluated, or the same object if nothing can be."""
    if isinstance(expression, Terms):
        return Number(expression.total)
    if not isinstance(expression, Operation):
        return expression
    operands = tuple(map(_reduce, expression.operands))
    reduced = Operation(expression.operator, operands)
    if expression.operator not in _KEPT and all(isinstance(part, Number) for part in operands):
        return Number(evaluate(reduced, {}))
    unchanged = all(new is old for new, old in zip(operands, expression.operands, strict=True))
    return expression if unchanged else reduced
