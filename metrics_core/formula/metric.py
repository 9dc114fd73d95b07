"""A metric's definition, and its result on one set of inputs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from metrics_core.formula.evaluate import Values, evaluate
from metrics_core.formula.expression import Expression, Symbol
from metrics_core.formula.undefined import TOO_LARGE, Undefined
from metrics_core.formula.working import working
from metrics_core.rules import Rule

# How a value is shown: a proportion also as a percentage, a percent with its sign,
# a count with no decimals it does not need.
Kind = Literal["number", "proportion", "percent", "count"]


@dataclass(frozen=True, slots=True, eq=False)
class Metric:
    """`key` is its public name, and `rule` the number of the convention that governs it.

    Its name and question stand in the catalogues under `metric.<key>`, or under `metric.<wording>`
    where two calculators give one key different words.
    """

    key: str
    expression: Expression
    kind: Kind = "number"
    rule: Rule = Rule.UNDEFINED
    better: Literal["higher", "lower"] | None = "higher"
    wording: str | None = None

    @property
    def symbol(self) -> Symbol:
        """This metric as a word in another's formula."""
        return Symbol(self.key, self.expression, word=True)

    def of(self, values: Values) -> Result:
        exact = evaluate(self.expression, values)
        if isinstance(exact, Undefined) or (self.kind == "count" and isinstance(exact, int)):
            return Result(self, exact, values)
        try:
            return Result(self, float(exact), values)
        except OverflowError:
            return Result(self, TOO_LARGE, values)

    def undefined(self, why: Undefined) -> Result:
        """The result where the inputs themselves cannot be had."""
        return Result(self, why, None)


@dataclass(frozen=True, slots=True)
class Result:
    metric: Metric
    value: float | Undefined
    inputs: Values | None

    def working(self) -> list[Expression]:
        return [] if self.inputs is None else working(self.metric.expression, self.inputs)
