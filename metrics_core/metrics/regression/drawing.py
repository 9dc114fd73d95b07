"""The data of the regression charts: thinned scatter plots and a histogram of errors."""

import math
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from metrics_core.metrics.binary.slider_positions import round_step
from metrics_core.metrics.regression.errors import Errors

MOST_POINTS = 1500
_CELLS_ACROSS = 70
_SAMPLED_FOR_DENSITY = 50_000
_DENSE_SHARE = 0.8
_FEWEST_BINS, _MOST_BINS = 15, 50


class Cloud(NamedTuple):
    """The rows to draw. If they were thinned, `dense` are those that stand for most of the data."""

    rows: Sequence[int]
    dense: Sequence[int] = ()


class Bin(NamedTuple):
    low: float
    high: float
    weight: float


def clouds(errors: Errors) -> tuple[Cloud, Cloud]:
    """The points of prediction against truth, and of error against prediction.

    Thinning keeps one row in each cell of a fine grid, so a point that stands alone is never lost.
    """
    if len(errors.truth) <= MOST_POINTS:
        return (Cloud(range(len(errors.truth))),) * 2
    signed = errors.ordered.values
    truth = _cells(errors.truth, *errors.ranges[0])
    predicted = _cells(errors.predicted, *errors.ranges[1])
    error = _cells(errors.values, signed[0], signed[-1])
    return _thinned(truth, predicted, errors.weights), _thinned(predicted, error, errors.weights)


def histogram(errors: Errors) -> list[Bin]:
    """Bins [low, high) of a round width, centred on its multiples, so that 0 is in a middle."""
    ordered = errors.ordered
    ends = ordered.values[0], ordered.values[-1]
    least, greatest = (Decimal(repr(errors.as_written(end))) for end in ends)
    rows = errors.weight if errors.counted else len(errors.truth)
    wanted = min(max(math.isqrt(int(4 * rows)), _FEWEST_BINS), _MOST_BINS)
    span = max(greatest, Decimal(0)) - min(least, Decimal(0))
    width = round_step(span / wanted or Decimal(1))
    half = Decimal("0.5")
    first, last = (math.floor(end / width + half) for end in (least, greatest))
    edges = [float((k - half) * width) for k in range(first, last + 2)]
    inner = [bisect_left(ordered.values, edge, key=errors.as_written) for edge in edges[1:-1]]
    # Only at the very end of the range of doubles does an outer edge overflow.
    edges = [edge if math.isfinite(edge) else ends[edge > 0] for edge in edges]
    stretches = pairwise([0, *inner, len(ordered.values)])
    return [
        Bin(low, high, ordered.weight_between(*stretch))
        for (low, high), stretch in zip(pairwise(edges), stretches, strict=True)
    ]


def _cells(values: Sequence[float], low: float, high: float) -> bytes:
    if low == high:
        return bytes(len(values))
    width = min(high - low, sys.float_info.max) / _CELLS_ACROSS or 1.0
    start = low / width
    return bytes(map(math.trunc, [value / width - start for value in values]))


def _thinned(across: bytes, up: bytes, weights: Sequence[float] | None) -> Cloud:
    # Two bytes side by side are one number for the cell, far cheaper to hash than a pair.
    pairs = bytearray(2 * len(across))
    pairs[::2], pairs[1::2] = across, up
    cells = memoryview(pairs).cast("H")
    kept = dict(zip(cells, count()))
    held: dict[int, float] = defaultdict(float)
    # An odd stride does not fall in step with alternating rows.
    for row in range(0, len(across), len(across) // _SAMPLED_FOR_DENSITY | 1):
        held[kept[cells[row]]] += 1 if weights is None else weights[row]
    fullest = sorted(held, key=held.__getitem__, reverse=True)
    running = list(accumulate(map(held.__getitem__, fullest)))
    dense = fullest[: bisect_left(running, _DENSE_SHARE * running[-1]) + 1]
    return Cloud(list(kept.values()), dense)
