"""Slider positions on a logarithmic scale, for scores that crowd at one end (rule 35)."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple, Self

from metrics_core.metrics.binary.slider_positions import MOST_POSITIONS, by_score
from metrics_core.metrics.binary.sweep import Sweep

# This share of each class, at either end, may be outliers. They get at most so many positions.
_OUTLYING, _OUTER_POSITIONS = 0.005, 50
# Further out, exponentials would leave the range of doubles.
_LEAST, _GREATEST = 1e-300, 1e300


class LogScale(NamedTuple):
    """The logarithm of a score. Under a `ceiling`, such as 1, it is that of the score's odds."""

    ceiling: float

    @classmethod
    def of(cls, sweep: Sweep) -> Self | None:
        """None if a score is negative."""
        low, high = sweep.score_range
        if low < 0 or high > _GREATEST:
            return None
        are_percentages = (
            high <= 100 and sweep.orient(sweep.signed_score_flagging(sweep.total / 2)) > 90
        )
        return cls(1 if high <= 1 else 100 if are_percentages else math.inf)

    def place(self, score: float) -> float:
        return math.log(score) - (math.log(self.ceiling - score) if self.ceiling < math.inf else 0)

    def score(self, place: float) -> float:
        return self.ceiling / (1 + math.exp(-place)) if self.ceiling < math.inf else math.exp(place)

    def round_scores(self, low: float, high: float) -> Iterator[float]:
        """Candidates for ticks within a range, the roundest first."""
        is_bounded = self.ceiling < math.inf
        top = Decimal(self.ceiling if is_bounded else high)
        powers = range(top.adjusted(), Decimal(max(low, _LEAST)).adjusted() - 1, -1)
        marks = [top / 2] * is_bounded
        for digit in (1, 5, 2):
            for power in powers:
                mark = Decimal(digit).scaleb(power)
                marks += [mark] * (not is_bounded or 2 * mark < top)
            if is_bounded:
                marks += (top - Decimal(digit).scaleb(top.adjusted() - n) for n in range(1, 16))
        return (mark for mark in map(float, marks) if low <= mark <= high)


def by_log(sweep: Sweep) -> list[float] | None:
    """Round numbers, evenly spaced on the log scale. None if the scores have no such scale.

    The first and last positions flag everything and nothing, and so reach a score of 0 or 1.
    """
    scale = LogScale.of(sweep)
    if scale is None or not (spans := list(_spans(sweep, scale))):
        return None
    # The slider starts at the default threshold, which may lie beyond every score.
    default = [one for one in [sweep.default_threshold()] if _LEAST <= one < scale.ceiling]
    outer = [*(end for span in spans for end in span), *map(scale.place, default)]
    inner = [end for span in spans for end in span[1:3]]
    low, high = min(inner), max(inner)
    if low == high:
        return None
    step = (high - low) / (MOST_POSITIONS - 2 * _OUTER_POSITIONS)

    def edges(start: float, stop: float, most: int) -> list[float]:
        steps = min(math.ceil((stop - start) / step), most)
        return [start + (stop - start) * k / steps for k in range(steps)]

    places = [
        *edges(min(outer), low, _OUTER_POSITIONS),
        *edges(low, high, MOST_POSITIONS),
        *edges(high, max(outer) + step, _OUTER_POSITIONS),
        max(outer) + step,
    ]
    cells = pairwise(map(scale.score, places))
    first, *_, last = by_score(sweep)
    within = (_roundest(start, stop) for start, stop in cells if start < stop)
    return sorted({first, last, *(score for score in within if first < score < last)})


def _spans(sweep: Sweep, scale: LogScale) -> Iterator[list[float]]:
    """For each class, the places of its extremes and, between them, those without its outliers."""
    low, high = sorted(map(sweep.orient, (_LEAST, scale.ceiling)))
    for one in (sweep.positives, sweep.negatives):
        start, stop = bisect_right(one.scores, low), bisect_left(one.scores, high)
        if start < stop:
            before, after = one.below[start], one.below[stop]
            margin = _OUTLYING * (after - before)
            inner = (
                bisect_right(one.below, weight, start, stop) - 1
                for weight in (before + margin, after - margin)
            )
            ends = (one.scores[index] for index in (start, *inner, stop - 1))
            yield sorted(scale.place(sweep.orient(end)) for end in ends)


def _roundest(start: float, stop: float) -> float:
    """The number with the fewest digits from `start` up to, but without, `stop`.

    >>> _roundest(0.0491, 0.0502), _roundest(0.99871, 0.99884)
    (0.05, 0.9988)
    """
    low, high = Decimal(repr(start)), Decimal(repr(stop))
    unit = Decimal(1).scaleb((high - low).adjusted())
    multiples = (math.ceil(low / step) * step for step in (10 * unit, 5 * unit, unit))
    return float(next(multiple for multiple in multiples if multiple < high))
