"""A metric's definition, and its result on one set of inputs."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from metrics_core.formula.evaluate import Values, evaluate
from metrics_core.formula.expression import Expression, Symbol
from metrics_core.formula.undefined import TOO_LARGE, Undefined
from metrics_core.formula.working import working
from metrics_core.problems import Message, Rule

# How a value is shown: a proportion also as a percentage, a percent with its sign,
# a count and money in groups of three digits, and a single row's own value as it is.
Kind = Literal["number", "proportion", "percent", "count", "money", "money_rate", "row"]
# Whole results of these kinds stay integers.
EXACT_KINDS = ("count", "money", "row")
Method = Literal["wilson", "exact", "delong", "log", "woolf", "bootstrap", "linearised"]
# The least and the greatest value that a metric can have.
Range = tuple[float, float]
UNIT_RANGE, SIGNED_RANGE, FROM_ZERO, UP_TO_ONE = (0, 1), (-1, 1), (0, math.inf), (-math.inf, 1)


class IntervalKind(NamedTuple):
    """How a metric's confidence interval is found (rule 22).

    Closed forms need independent, unweighted rows, and otherwise give way to the bootstrap, which
    a large table linearises. Wilson's takes its successes and trials from `fraction`, by default
    the formula. The formula of a metric that `is_ratio` is a quotient with no upper limit, and
    `log_error` is the standard error of its logarithm. With fewer independent draws than the metric
    `needs`, an interval from resampling or linearisation carries a warning.
    `remark` is a warning about the interval or, without a method, the reason why there is none.
    """

    method: Method | None
    fraction: Expression | None = None
    remark: Message | None = None
    is_ratio: bool = False
    log_error: Expression | None = None
    needs: int = 50


WILSON = IntervalKind("wilson")
DELONG = IntervalKind("delong")
BOOTSTRAP = IntervalKind("bootstrap")
# For a mean of terms with a long tail, such as squares.
LONG_TAILED = IntervalKind("bootstrap", needs=100)


@dataclass(frozen=True, slots=True, eq=False)
class Metric:
    """The definition of a metric, under its public `key`.

    Its name and question stand in the catalogues under `metric.<key>`, or under `metric.<wording>`
    where two calculators give one key different words. One that `describes_data`, as prevalence
    does, is the same for every model, so comparisons leave it out. `limits` are the least and
    greatest possible values, which a proportion need not state.
    """

    key: str
    expression: Expression
    kind: Kind = "number"
    rule: Rule = Rule.UNDEFINED
    better: Literal["higher", "lower"] | None = "higher"
    wording: str | None = None
    interval: IntervalKind = BOOTSTRAP
    describes_data: bool = False
    limits: Range = (-math.inf, math.inf)

    @property
    def range(self) -> Range:
        return UNIT_RANGE if self.kind == "proportion" else self.limits

    @property
    def catalogue_key(self) -> str:
        return f"metric.{self.wording or self.key}"

    @property
    def name(self) -> Message:
        return Message(f"{self.catalogue_key}.name")

    @property
    def symbol(self) -> Symbol:
        """This metric as a word in another's formula."""
        return Symbol(self.key, self.expression, word=True)

    def of(self, values: Values) -> Result:
        exact = evaluate(self.expression, values)
        if isinstance(exact, Undefined) or (self.kind in EXACT_KINDS and isinstance(exact, int)):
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
    """A metric's value, with the inputs that its working shows."""

    metric: Metric
    value: float | Undefined
    inputs: Values | None

    @property
    def number(self) -> float | None:
        """The value, or None where it is undefined."""
        return None if isinstance(self.value, Undefined) else self.value

    def working(self) -> list[Expression]:
        return [] if self.inputs is None else working(self.metric.expression, self.inputs)
