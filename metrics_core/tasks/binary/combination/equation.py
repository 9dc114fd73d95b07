"""The logistic regression of the truth on several markers, or the reason why there is none."""

import math
from array import array
from collections.abc import Sequence
from itertools import compress, repeat
from typing import NamedTuple

from metrics_core.formula import Undefined
from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.numerics import multiple_logistic
from metrics_core.numerics.multiple_logistic import Batch, Fit, Scale, linear_combination
from metrics_core.numerics.steps import Steps, slices
from metrics_core.problems import Message, Rule

# Adding this and taking it off again rounds to about 1e-10. Log-odds that are equal but for the
# last digits of two coefficients then tie, in every Python.
_GRID = 3.0 * 2**18
_NOISE = 1e-13

Columns = Sequence[Sequence[float]]


class Equation(NamedTuple):
    """A fit, with the `names` and `scales` of its markers and the rows that it was made on."""

    names: Sequence[str]
    fit: Fit
    scales: Sequence[Scale]
    batches: Sequence[Batch]

    def conversions(self) -> list[list[float]]:
        """For the intercept and each marker, the sum of scaled coefficients that gives its own."""
        size = len(self.scales) + 1
        return [
            [1.0, *(-centre / spread for centre, spread in self.scales)],
            *(
                [(index == own) / scale.spread for index in range(size)]
                for own, scale in enumerate(self.scales, 1)
            ),
        ]

    def probabilities(self, columns: Columns) -> Sequence[float]:
        fitted, exp = array("d"), math.exp
        for part in slices(len(columns[0])):
            scaled = [scale.applied(x[part]) for x, scale in zip(columns, self.scales, strict=True)]
            ones = repeat(1.0, len(scaled[0]))
            logits = rounded(linear_combination([ones, *scaled], self.fit.coefficients))
            fitted.fromlist([1 / (1 + exp(-x)) if x > -700 else 0.0 for x in logits])
        return fitted


def rounded(logits: Sequence[float]) -> list[float]:
    return [logit + _GRID - _GRID for logit in logits]


def fitted_equation(
    names: Sequence[str], truth: bytes, columns: Columns, weights: Sequence[float] | None
) -> Steps[Equation | Undefined]:
    if not 0 < truth.count(1) < len(truth):
        return no_fit("one_class")
    scales = []
    for name, column in zip(names, columns, strict=True):
        if column.count(column[0]) == len(column):
            return no_fit("constant", marker=name)
        scales.append(Scale.of(column))
        yield None
    batches = yield from multiple_logistic.batches_of(truth, columns, scales, weights)
    if batches is None:
        return no_fit("extreme")
    fit = yield from multiple_logistic.fit(batches)
    if fit.dependent:
        place = fit.dependent[0] - 1
        return no_fit("collinear", marker=names[place], others=names[:place] or names[1:])
    if fit.separated:
        for name, column in zip(names, columns, strict=True):
            if _separates(truth, column):
                return no_fit("separated_by", marker=name)
            yield None
        return no_fit("separated")
    return Equation(names, _without_noise(fit, batches), scales, batches)


def no_fit(why: str, **params: object) -> Undefined:
    cause = Message(f"no_fit.{why}", **params, rule=Rule.COMBINATION)
    return Undefined(cause, Rule.COMBINATION)


def _separates(truth: bytes, column: Sequence[float]) -> bool:
    positives, negatives = (
        list(compress(column, of)) for of in (truth, truth.translate(OTHER_CLASS))
    )
    return min(positives) >= max(negatives) or min(negatives) >= max(positives)


def _without_noise(fit: Fit, batches: Sequence[Batch]) -> Fit:
    """The fit with 0 for a coefficient that moves no row's log-odds by more than rounding."""

    def matters(index: int, coefficient: float) -> bool:
        values = (value for batch in batches for value in batch.columns[index])
        return bool(coefficient) and any(abs(coefficient * value) > _NOISE for value in values)

    kept = [one if matters(index, one) else 0.0 for index, one in enumerate(fit.coefficients)]
    return fit._replace(coefficients=kept)
