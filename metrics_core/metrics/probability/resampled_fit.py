"""The calibration intercept and slope of a resample.

Neither has a closed form, so a resample gives their values and not the inputs of a formula.
Probabilities are binned before resampling, so that a fit costs the same at any size.
The small shift that binning causes on the rows themselves is taken off every resample.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress

from metrics_core.metrics.probability.calibration_fit import INTERCEPT, SLOPE
from metrics_core.metrics.resampling import Inputs, Resampler, ResampleWeights
from metrics_core.numerics.logistic import Classes, Line, Points, Regression, overlap
from metrics_core.numerics.steps import Steps, packed, slices

_BINS = 120
# Where binning moves a fit by more than this, as it can near separation, nothing is binned.
_SMALL = 0.01
_NEWTON_STEPS = 12
# Newton's next step would be about the square of this.
_CONVERGED = 1e-5

Point = tuple[int, float, float]


def fit_values(
    truth: bytes, logits: Iterable[float], weights: Sequence[float] | None, estimates: Inputs
) -> Steps[Resampler]:
    """The resampler. `logits` are NaN at p = 0 and 1; `estimates` come from all the rows."""
    xs = yield from packed(logits)
    if width := (yield from _bin_width(xs)):
        binned = yield from _binned(truth, xs, width, estimates)
        own = yield from binned(weights or b"\1" * len(xs))
        shifts = {
            key: estimates[key] - own[key] for key in estimates if not math.isnan(estimates[key])
        }

        def shifted(drawn: ResampleWeights) -> Steps[Inputs]:
            fitted = yield from binned(drawn)
            return {key: value + shifts.get(key, 0) for key, value in fitted.items()}

        if all(abs(shift) <= _SMALL * max(abs(estimates[key]), 1) for key, shift in shifts.items()):
            return shifted
    return (yield from _binned(truth, xs, 0, estimates))


def _binned(truth: bytes, xs: Sequence[float], width: float, start: Inputs) -> Steps[Resampler]:
    numbers: defaultdict[tuple[int, float], int] = defaultdict(lambda: len(numbers))
    bins = (
        numbers[outcome, x // width if width else x] if x == x else -1
        for outcome, x in zip(truth, xs, strict=True)
    )
    codes = yield from packed(bins, "i")

    def resampler(drawn: ResampleWeights) -> Steps[Inputs]:
        # The last entry takes the lines that are left out.
        sizes, moments = [0.0] * (len(numbers) + 1), [0.0] * (len(numbers) + 1)
        for part in slices(len(drawn)):
            lines = zip(codes[part], xs[part], drawn[part], strict=True)
            for code, x, weight in compress(lines, drawn[part]):
                sizes[code] += weight
                moments[code] += weight * x
            yield None
        points = [
            (outcome, moment / size if width else place, size)
            for (outcome, place), size, moment in zip(numbers, sizes, moments, strict=False)
            if size
        ]
        return _fitted(points, start)

    return resampler


def _bin_width(xs: Sequence[float]) -> Steps[float]:
    """The width of a bin, or 0 where there are few enough values to keep each."""
    seen: set[float] = set()
    for part in slices(len(xs)):
        seen.update(filter(math.isfinite, xs[part]))
        if len(seen) > 2 * _BINS:
            break
        yield None
    else:
        return 0.0
    probes = sorted({*seen, *filter(math.isfinite, xs[:: 1 + len(xs) // 4096])})
    return min((probes[-1 - len(probes) // 100] - probes[len(probes) // 100]) / _BINS, 0.25)


def _fitted(points: list[Point], start: Inputs) -> Inputs:
    sides = [sorted((x, size) for y, x, size in points if y == outcome) for outcome in (0, 1)]
    if not all(sides):
        return {INTERCEPT.key: math.nan, SLOPE.key: math.nan}
    negatives, positives = (Points(*map(list, zip(*side, strict=True))) for side in sides)
    classes: Classes = (negatives, positives)
    held = _newton(points, start[INTERCEPT.key], 1.0, slope_too=False)
    intercept = held.height if held else Regression(classes).intercept()
    if not overlap(classes):
        return {INTERCEPT.key: intercept, SLOPE.key: math.nan}
    free = _newton(points, intercept, start[SLOPE.key], slope_too=True)
    return {INTERCEPT.key: intercept, SLOPE.key: (free or Regression(classes).line()).slope}


def _newton(points: list[Point], a: float, b: float, *, slope_too: bool) -> Line | None:
    """Plain Newton steps from a good start. None if they do not converge."""
    tanh = math.tanh
    for _ in range(_NEWTON_STEPS):
        residual = moment = weight = first = second = 0.0
        for outcome, x, size in points:
            p = 0.5 + 0.5 * tanh(0.5 * (a + b * x))
            miss, curve = size * (outcome - p), size * p * (1 - p)
            residual += miss
            moment += miss * x
            weight += curve
            first += curve * x
            second += curve * x * x
        if not weight > 0:
            return None
        centre, slope_step = first / weight, 0.0
        if slope_too:
            if not (spread := second - centre * first) > 1e-6 * second:
                return None
            slope_step = (moment - centre * residual) / spread
        intercept_step = residual / weight - centre * slope_step
        a, b = a + intercept_step, b + slope_step
        if abs(intercept_step) + abs(slope_step) < _CONVERGED:
            return Line(0.0, a, b)
    return None
