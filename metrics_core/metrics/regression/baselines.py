"""What can be predicted with no model at all (rule 25)."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from metrics_core.metrics.regression.sums import Summing
from metrics_core.numerics.quantiles import Ordered
from metrics_core.numerics.sums import total


def mean(values: Sequence[float], weights: Sequence[float] | None) -> float:
    weight = total(weights) if weights else len(values)
    return Summing(weights).spread(values, weight, (min(values), max(values))).mean


def median(values: Sequence[float], weights: Sequence[float] | None, *, counted: bool) -> float:
    return Ordered.of(values, weights, counted=counted).quantile(Fraction(1, 2)).value


def lagged(values: Iterable[float], series: Iterable[int], lag: int) -> Iterator[float]:
    """The value `lag` rows earlier in the same series, or NaN.

    >>> list(lagged([1.0, 10.0, 2.0, 20.0], [0, 1, 0, 1], 1))
    [nan, nan, 1.0, 10.0]
    """
    recent: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=lag))
    for value, name in zip(values, series, strict=False):
        earlier = recent[name]
        yield earlier[0] if len(earlier) == lag else math.nan
        earlier.append(value)


def moving_average(values: Iterable[float], series: Iterable[int], window: int) -> Iterator[float]:
    """The mean of the `window` rows before, or NaN unless all of them have a value.

    >>> list(moving_average([1.0, 2.0, 6.0, 0.0], [0] * 4, 2))
    [nan, nan, 1.5, 4.0]
    """
    recent: defaultdict[int, deque[int]] = defaultdict(deque)
    # In multiples of the smallest double, so that a running total neither drifts nor overflows.
    totals: Counter[int] = Counter()
    divisor = window << 1074
    for value, name in zip(values, series, strict=False):
        earlier = recent[name]
        if len(earlier) == window:
            yield totals[name] / divisor
            totals[name] -= earlier.popleft()
        else:
            yield math.nan
        if math.isnan(value):
            del recent[name], totals[name]
        else:
            top, bottom = value.as_integer_ratio()
            earlier.append(top << (1075 - bottom.bit_length()))
            totals[name] += earlier[-1]
