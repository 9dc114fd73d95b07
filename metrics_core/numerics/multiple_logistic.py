"""Unpenalised logistic regression on several columns, by Newton's method in short steps.

Each column is centred, scaled, and negated in the negative rows. The linear predictor is then a
row's *margin*: the log-odds of its true class.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, repeat
from operator import mul, sub
from typing import NamedTuple, Self

from metrics_core.numerics.cholesky import Cholesky
from metrics_core.numerics.steps import Steps, slices

_SAMPLED = 1000
# Squares of values this many spreads from the centre stay within doubles, even when weighted.
_FARTHEST = 1e50
# One far-off value costs about five steps for each power of ten.
_MOST_STEPS, _MOST_HALVINGS = 300, 50
_CONVERGED = 1e-9
# The curvature is used again until a margin has moved this far, which changes it by 2% at most.
_STALE = 0.02
# Beyond this margin a probability rounds to 0 or 1.
_CERTAIN = 40
_ROUNDING = 1e-12

# Python 3.12 has this built in, and several times quicker.
_dot: Callable[[Iterable[float], Iterable[float]], float] = getattr(
    math, "sumprod", lambda ours, theirs: sum(map(mul, ours, theirs))
)


class Scale(NamedTuple):
    """A column's median and the spread of its middle values, which no outlier can move."""

    centre: float
    spread: float

    @classmethod
    def of(cls, column: Sequence[float]) -> Self:
        some = sorted(column[:: 1 + len(column) // _SAMPLED])
        distinct = sorted(set(some))
        spread = distinct[3 * len(distinct) // 4] - distinct[len(distinct) // 4]
        return cls(some[len(some) // 2], spread or max(column) - min(column) or 1.0)

    def applied(self, values: Iterable[float]) -> list[float]:
        centre, spread = self
        return [(value - centre) / spread for value in values]


class Batch(NamedTuple):
    """Consecutive rows. The first column is the intercept's: 1 for a positive, else −1."""

    columns: Sequence[Sequence[float]]
    weights: Sequence[float] | None

    def margins(self, coefficients: Sequence[float]) -> list[float]:
        return linear_combination(self.columns, coefficients)

    def weighted(self, terms: list[float]) -> list[float]:
        return terms if self.weights is None else list(map(mul, terms, self.weights))

    def reweighted(self, weights: Sequence[float]) -> Batch:
        """Only the rows whose new weight is above zero."""
        kept = list(filter(None, weights))
        columns = [array("d", compress(column, weights)) for column in self.columns]
        return Batch(columns, None if kept.count(1) == len(kept) else kept)


class Fit(NamedTuple):
    """The intercept and the scaled columns' coefficients, where Newton's method stopped.

    They maximise the likelihood unless the classes are `separated`, so that it has no maximum.
    The `dependent` columns, counted from the intercept's, are determined by those before them.
    """

    coefficients: Sequence[float]
    log_likelihood: float
    information: Cholesky
    dependent: Sequence[int]
    separated: bool

    def influence(self, batches: Sequence[Batch], row: Sequence[float]) -> Iterator[float]:
        """The derivative of a sum of coefficients by each row's weight.

        `row` holds that sum's covariances with the coefficients.
        """
        for batch in batches:
            misses = _chances_of_error(batch.margins(self.coefficients))
            yield from map(mul, batch.margins(row), misses)


class _Point(NamedTuple):
    """The log-likelihood and its derivatives at some coefficients, with each batch's margins."""

    coefficients: Sequence[float]
    margins: Sequence[Sequence[float]]
    log_likelihood: float
    gradient: Sequence[float]


def linear_combination(
    columns: Sequence[Iterable[float]], coefficients: Sequence[float]
) -> list[float]:
    sums = list(map(mul, columns[0], repeat(coefficients[0])))
    for column, factor in zip(columns[1:], coefficients[1:], strict=True):
        sums = [before + factor * value for before, value in zip(sums, column, strict=True)]
    return sums


def batches_of(
    truth: bytes,
    columns: Sequence[Sequence[float]],
    scales: Sequence[Scale],
    weights: Sequence[float] | None,
) -> Steps[list[Batch] | None]:
    """The rows as `fit` takes them, or None if a value is too far from the rest for doubles."""
    batches = []
    for part in slices(len(truth)):
        signs = array("d", [1.0 if flag else -1.0 for flag in truth[part]])
        scaled = [scale.applied(one[part]) for one, scale in zip(columns, scales, strict=True)]
        if not all(sum(map(abs, column)) < _FARTHEST for column in scaled):
            return None
        signed = [array("d", map(mul, column, signs)) for column in scaled]
        batches.append(Batch([signs, *signed], weights and list(map(float, weights[part]))))
        yield None
    return batches


def fit(
    batches: Sequence[Batch], start: Sequence[float] | None = None, tolerance: float = _CONVERGED
) -> Steps[Fit]:
    """Maximises the likelihood, until no margin moves by more than the `tolerance`.

    Where the classes are separated, even with ties on the boundary, the steps turn towards a
    direction that lowers no row's margin. That direction proves the separation (Albert and
    Anderson 1984, Biometrika 71).
    """
    point = yield from _point(batches, start or [0.0] * len(batches[0].columns))
    information = yield from _information(batches, point)
    dependent, drift, converged = information.dependent, 0.0, False
    for done in range(1, _MOST_STEPS):
        before, step = point, information.solve(point.gradient)
        point = yield from _no_lower(batches, before, step)
        moved, least = yield from _moves(before, point)
        yield done / (done + 3)
        converged, drift = moved <= tolerance, drift + moved
        size = max(map(abs, map(sub, point.coefficients, before.coefficients)))
        if not converged and (least > -_CONVERGED * size or min(map(min, point.margins)) > 0):
            break
        # Standard errors need the curvature at the maximum itself.
        if drift > _STALE or (converged and tolerance <= _CONVERGED):
            information, drift = (yield from _information(batches, point)), 0.0
        # A column that becomes dependent has lost its information, which only separation causes.
        if information.dependent != dependent or converged:
            break
    separated = not converged or information.dependent != dependent
    return Fit(point.coefficients, point.log_likelihood, information, dependent, separated)


def _no_lower(batches: Sequence[Batch], start: _Point, step: Sequence[float]) -> Steps[_Point]:
    """The end of the step, which is halved for as long as it overshoots."""
    for halvings in range(_MOST_HALVINGS):
        pairs = zip(start.coefficients, step, strict=True)
        end = yield from _point(batches, [at + by / 2**halvings for at, by in pairs])
        if end.log_likelihood >= start.log_likelihood * (1 + _ROUNDING):
            break
    return end


def _point(batches: Sequence[Batch], coefficients: Sequence[float]) -> Steps[_Point]:
    margins, losses, gradients = [], [], []
    exp, log1p = math.exp, math.log1p
    for batch in batches:
        own = batch.margins(coefficients)
        margins.append(array("d", own))
        each = [log1p(exp(-m)) if m > 0 else log1p(exp(m)) - m for m in own]
        losses.append(sum(batch.weighted(each)))
        residuals = batch.weighted(_chances_of_error(own))
        gradients.append([_dot(residuals, column) for column in batch.columns])
        yield None
    return _Point(coefficients, margins, -math.fsum(losses), _totals(gradients))


def _information(batches: Sequence[Batch], point: _Point) -> Steps[Cholesky]:
    size, exp = len(point.coefficients), math.exp
    rows: list[list[list[float]]] = [[] for _ in range(size)]
    for batch, margins in zip(batches, point.margins, strict=True):
        variances = batch.weighted([(odds := exp(-abs(m))) / (1 + odds) ** 2 for m in margins])
        columns = list(map(list, batch.columns))
        for index, column in enumerate(columns):
            terms = list(map(mul, variances, column))
            rows[index].append([_dot(terms, other) for other in columns[: index + 1]])
            yield None
    return Cholesky(list(map(_totals, rows)))


def _moves(before: _Point, after: _Point) -> Steps[tuple[float, float]]:
    """The largest change of a margin, as a share of any large one, and the lowest change."""
    largest, least = 0.0, math.inf
    for old, new in zip(before.margins, after.margins, strict=True):
        changes = list(map(sub, new, old))
        pairs = zip(changes, old, strict=True)
        largest = max(
            largest, *[abs(change) / (1 + abs(margin) / _CERTAIN) for change, margin in pairs]
        )
        least = min(least, *changes)
        yield None
    return largest, least


def _chances_of_error(margins: Iterable[float]) -> list[float]:
    exp = math.exp
    return [1 / (1 + exp(m)) if m < 700 else 0.0 for m in margins]


def _totals(rows: Sequence[Sequence[float]]) -> list[float]:
    return list(map(math.fsum, zip(*rows, strict=True)))
