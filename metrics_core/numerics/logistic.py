"""Maximum likelihood for logit P(y = 1) = a + b·x, on one sorted column for each class.

The likelihood is concave, so each unknown is the root of a falling function. Newton's method finds
it, inside a bracket that takes over wherever Newton crawls or overshoots. The slope's function is
taken at the best height for that slope.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, repeat
from operator import mul, sub
from typing import NamedTuple, Self

from metrics_core.numerics.sums import weighted_sum

# A Newton step this small leaves an error of about its square.
_CONVERGED = 1e-9
# What is left of a true zero after rounding.
_NOISE = 1e-13
# Longer columns are binned for a first fit: the fewest bins, and the greatest width.
_FITTED_DIRECTLY, _BINS, _BIN_WIDTH = 4000, 500, 1 / 128
# A step this small with the bins' curvature also leaves an error of about its square.
_CORRECTED = 1e-5
_RECENTRINGS = 8


class Points(NamedTuple):
    """One class: its x in ascending order, and their weights."""

    xs: Sequence[float]
    weights: Sequence[float] | None

    def weight(self) -> float:
        return len(self.xs) if self.weights is None else math.fsum(self.weights)

    def part(self, start: int, stop: int) -> Self:
        return type(self)(self.xs[start:stop], self.weights and self.weights[start:stop])


# The negatives, then the positives, so that a class's index is its outcome.
Classes = tuple[Points, Points]


class Line(NamedTuple):
    """The line height + slope·(x − centre). Centring keeps the digits of a steep line."""

    centre: float
    height: float
    slope: float

    def at(self, x: float) -> float:
        return self.height + self.slope * (x - self.centre)


class Curvature(NamedTuple):
    """The information on a line's height and on its slope, which are independent at `centre`."""

    centre: float
    of_height: float
    of_slope: float


def overlap(classes: Classes) -> bool:
    """Whether each class has a point strictly above one of the other's.

    Only then is the slope finite (Albert and Anderson 1984, Biometrika 71).
    """
    negatives, positives = classes[0].xs, classes[1].xs
    return negatives[-1] > positives[0] and positives[-1] > negatives[0]


class Regression:
    """A logistic regression on two classes, neither of them empty."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._is_binned = sum(len(points.xs) for points in classes) > _FITTED_DIRECTLY
        self._bins = (_binned(classes[0]), _binned(classes[1])) if self._is_binned else classes
        negatives, positives = (points.weight() for points in self._bins)
        mean = math.fsum(weighted_sum(*points) for points in self._bins) / (negatives + positives)
        self._flat = Line(mean, math.log(positives) - math.log(negatives), 0.0)
        ends = [points.xs[end] for points in classes for end in (0, -1)]
        self._spread = max(ends) - min(ends)

    def intercept(self) -> float:
        """The intercept a, with the slope b held at 1."""
        line = _best_height(self._bins, Line(0.0, self._flat.height - self._flat.centre, 1.0))
        if self._is_binned:
            exact, binned = _Derivatives(self._classes, line), _Derivatives(self._bins, line)
            step = _step(exact.residual, binned.curvature[0])
            if abs(step) <= _CORRECTED:
                line = line._replace(height=line.height + step)
            else:
                line = _best_height(self._classes, line)
        return line.height if abs(line.height) > _NOISE else 0.0

    def line(self) -> Line:
        """The intercept and slope fitted together. The classes must `overlap`."""
        line = _best_line(self._bins, self._flat, 1 / self._spread)
        if self._is_binned:
            line = self._corrected(line) or _best_line(self._classes, line, 1 / self._spread)
        return line if abs(line.slope) * self._spread > _NOISE else line._replace(slope=0.0)

    def curvature(self, line: Line) -> Curvature:
        sums = _Derivatives(self._bins, line)
        return Curvature(line.centre + sums.offset, sums.curvature[0], sums.slope_curvature)

    def _corrected(self, line: Line) -> Line | None:
        """The line after one Newton step on all points, or None if one is not enough."""
        exact, binned = _Derivatives(self._classes, line), _Derivatives(self._bins, line)
        slope_step = _step(exact.moment - binned.offset * exact.residual, binned.slope_curvature)
        height_step = _step(exact.residual, binned.curvature[0]) - binned.offset * slope_step
        scale = max(abs(line.slope), 1 / self._spread)
        if abs(height_step) <= _CORRECTED and abs(slope_step) <= _CORRECTED * scale:
            return Line(line.centre, line.height + height_step, line.slope + slope_step)
        return None


class _Side(NamedTuple):
    """One class's points on one side of P = ½, with x measured from the line's centre.

    y − P is `whole` + `sign` × tail, the tail being the lesser of P and 1 − P. Summed apart, the
    wholes cancel exactly and tails as small as 1e-300 still count.
    """

    points: Points
    whole: int
    sign: int
    tails: list[float]


class _Derivatives:
    """The derivatives of the log-likelihood at one line."""

    def __init__(self, classes: Classes, line: Line) -> None:
        self._sides = [
            side for outcome in (0, 1) for side in _sides(classes[outcome], outcome, line)
        ]

    @cached_property
    def residual(self) -> float:
        """Σ (y − P)."""
        wholes = [side.whole * side.points.weight() for side in self._sides if side.whole]
        return math.fsum(wholes + self._tail_sums(lambda side: side.tails))

    @cached_property
    def moment(self) -> float:
        """Σ (y − P)·x."""
        wholes = [side.whole * weighted_sum(*side.points) for side in self._sides if side.whole]
        return math.fsum(
            wholes + self._tail_sums(lambda side: map(mul, side.tails, side.points.xs))
        )

    @cached_property
    def curvature(self) -> list[float]:
        """Σ P(1 − P) times 1, x and x²."""
        sums = [0.0, 0.0, 0.0]
        for (xs, weights), _, _, tails in self._sides:
            terms = [tail - tail * tail for tail in tails]
            for power, factors in enumerate((weights, xs, xs)):
                terms = terms if factors is None else list(map(mul, terms, factors))
                sums[power] += math.fsum(terms)
        return sums

    @property
    def offset(self) -> float:
        """The distance from the line's centre to where height and slope are independent."""
        return self.curvature[1] / self.curvature[0] if self.curvature[0] else 0.0

    @property
    def slope_curvature(self) -> float:
        return self.curvature[2] - self.offset * self.curvature[1]

    def _tail_sums(self, terms: Callable[[_Side], Iterable[float]]) -> list[float]:
        return [side.sign * weighted_sum(terms(side), side.points.weights) for side in self._sides]


def _sides(points: Points, outcome: int, line: Line) -> Iterator[_Side]:
    rising, exp = line.slope >= 0, math.exp
    cut = bisect_left(points.xs, True, key=lambda x: (line.at(x) > 0) == rising)
    for start, stop, likely in ((0, cut, not rising), (cut, len(points.xs), rising)):
        xs, weights = points.part(start, stop)
        xs = list(map(sub, xs, repeat(line.centre))) if line.centre else xs
        sign = 1 if likely else -1
        height, slope = -sign * line.height, -sign * line.slope
        tails = [(odds := exp(height + slope * x)) / (1 + odds) for x in xs]
        yield _Side(Points(xs, weights), outcome - likely, sign, tails)


def _best_height(classes: Classes, line: Line) -> Line:
    def derivatives(height: float) -> tuple[float, float]:
        sums = _Derivatives(classes, line._replace(height=height))
        return sums.residual, sums.curvature[0]

    return line._replace(height=_root(derivatives, line.height, 1.0))


def _best_line(classes: Classes, line: Line, unit: float) -> Line:
    def derivatives(slope: float) -> tuple[float, float]:
        nonlocal line
        line = line._replace(slope=slope)
        for _ in range(_RECENTRINGS):
            line = _best_height(classes, line)
            sums = _Derivatives(classes, line)
            centre = line.centre + sums.offset
            line = Line(centre, line.at(centre), slope)
            # Far from the centre, the two differences below would cancel their digits.
            if sums.slope_curvature >= sums.curvature[2] / 1000:
                break
        return sums.moment - sums.offset * sums.residual, sums.slope_curvature

    slope = _root(derivatives, line.slope, unit)
    return _best_height(classes, line._replace(slope=slope))


def _root(derivatives: Callable[[float], tuple[float, float]], at: float, unit: float) -> float:
    """The root of a decreasing function. `derivatives` gives its value and rate of descent."""
    low, high, max_step, last_step = -math.inf, math.inf, 8 * unit, math.inf
    while True:
        value, descent = derivatives(at)
        low, high = (at, high) if value > 0 else (low, at)
        step, scale = _step(value, descent), max(abs(at), unit)
        if abs(step) <= _CONVERGED * scale:
            return at + step
        if high - low <= _NOISE * scale:
            return at
        if abs(step) < min(last_step / 2, max_step) and low < at + step < high:
            at += step
        elif math.isfinite(high - low):
            at = (low + high) / 2
        else:
            at += math.copysign(max_step, value)
            max_step *= 2
        last_step = abs(step)


def _step(value: float, descent: float) -> float:
    return value and (value / descent if descent > 0 else math.copysign(math.inf, value))


def _binned(points: Points) -> Points:
    """Neighbouring points merged at their mean. The ends are kept, and so is any overlap."""
    xs, last = points.xs, len(points.xs) - 1
    if last < _BINS:
        return points
    cuts = [0, 1]
    while (start := cuts[-1]) < last:
        most = min(start + last // _BINS, last)
        cuts.append(bisect_left(xs, xs[start] + _BIN_WIDTH, start, most))
    means, weights = [], []
    for start, stop in pairwise([*cuts, last + 1]):
        merged = points.part(start, stop)
        weights.append(merged.weight())
        means.append(min(max(weighted_sum(*merged) / weights[-1], merged.xs[0]), merged.xs[-1]))
    return Points(means, weights)
