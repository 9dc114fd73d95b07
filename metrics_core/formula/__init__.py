"""A metric is one expression: it gives the value, the formula and the substitution."""

from metrics_core.formula.evaluate import Series, Values
from metrics_core.formula.expression import Expression, Sum, Symbol, absolute, ln, log2, sqrt
from metrics_core.formula.metric import Metric, Result
from metrics_core.formula.undefined import Undefined

__all__ = [
    "Expression",
    "Metric",
    "Result",
    "Series",
    "Sum",
    "Symbol",
    "Undefined",
    "Values",
    "absolute",
    "ln",
    "log2",
    "sqrt",
]
