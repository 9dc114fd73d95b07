"""How much lies beyond a tolerance, judged on the decimals as written.

In doubles 0.8 − 0.6 is more than 0.2 and 0.3 − 0.1 is less. To a user both are exactly 0.2.
"""

import math
from bisect import bisect_left, bisect_right
from decimal import MAX_PREC, Context, Decimal
from functools import cache
from itertools import compress, count, repeat
from operator import ge, gt, ne

from metrics_core.metrics.regression.errors import Errors
from metrics_core.numerics.sums import total

_EXACT = Context(prec=MAX_PREC)


def weight_beyond(errors: Errors, tolerance: float) -> float:
    """The number of rows, or their weight, with |e| above the tolerance.

    >>> weight_beyond(Errors([0.6, 0.1, 0.1], [0.8, 0.3, 0.31]), 0.2)
    1
    """
    ordered = errors.ordered_sizes
    sizes, end = ordered.values, len(ordered.values)
    if errors.grid or not tolerance:
        return ordered.weight_between(bisect_right(sizes, tolerance, key=errors.as_written), end)
    low, high = _doubtful(errors, tolerance)
    certain = bisect_right(sizes, high)
    beyond = ordered.weight_between(certain, end)
    if bisect_left(sizes, low) == certain:
        return beyond
    close = list(compress(count(), (low <= size <= high for size in errors.sizes)))
    weights = repeat(1) if errors.weights is None else map(errors.weights.__getitem__, close)
    return beyond + total(compress(weights, _exceeding(errors, close, tolerance)))


def rows_beyond(errors: Errors, tolerance: float) -> bytes:
    """1 for each row with |e| above the tolerance.

    >>> list(rows_beyond(Errors([0.6, 0.1, 0.1], [0.8, 0.3, 0.31]), 0.2))
    [0, 0, 1]
    """
    if not tolerance:
        return bytes(map(bool, errors.sizes))
    low, high = _doubtful(errors, tolerance)
    beyond = bytearray(map(gt, errors.sizes, repeat(high)))
    close = list(compress(count(), map(ne, beyond, map(ge, errors.sizes, repeat(low)))))
    for row in compress(close, _exceeding(errors, close, tolerance)):
        beyond[row] = 1
    return bytes(beyond)


def _doubtful(errors: Errors, tolerance: float) -> tuple[float, float]:
    """The sizes between which doubles cannot tell whether an error is above the tolerance."""
    # In a row that is near the tolerance, neither number is much above the other column's largest.
    noise = 8 * math.ulp(max(min(errors.magnitudes), tolerance))
    return tolerance - noise, tolerance + noise


def _exceeding(errors: Errors, rows: list[int], tolerance: float) -> list[bool]:
    written = cache(lambda number: Decimal(repr(number)))
    limit = written(tolerance)
    return [
        _EXACT.subtract(written(errors.predicted[row]), written(errors.truth[row])).copy_abs()
        > limit
        for row in rows
    ]
