"""The thresholds that a slider's whole-number positions stand for, in ascending order."""

import math
import sys
from bisect import bisect_left, bisect_right
from decimal import Decimal
from itertools import chain

from metrics_core.metrics.binary.sweep import Sweep

MOST_POSITIONS = 1000
# With more rows than this a coarse slider would skip scores anyway.
_FEW_ROWS = 200
# This many distinct scores can be told apart on any scale.
_FEW_SCORES = 15
# Scores crowd when this share of the rows lies in the tenth of the slider at one end.
_CROWD = 0.6


def by_score(sweep: Sweep) -> list[float]:
    """Evenly spaced round numbers, from flagging everything to flagging nothing."""
    return sorted(map(sweep.orient, _round_scores(sweep)))


def by_rank(sweep: Sweep) -> list[float]:
    """Each distinct score; where those are too many, steps that shrink towards the top."""
    signed_scores = _distinct_if_few(sweep)
    if signed_scores is None:
        smallest = min(sweep.total / len(sweep), 1)
        steps = MOST_POSITIONS // 2
        flagged = {smallest * (sweep.total / smallest) ** (step / steps) for step in range(steps)}
        signed_scores = {*map(sweep.signed_score_flagging, flagged), *sweep.signed_range}
    return sorted(map(sweep.orient, {*signed_scores, _round_scores(sweep)[-1]}))


def has_many_scores(sweep: Sweep) -> bool:
    return _distinct_if_few(sweep, _FEW_SCORES) is None


def is_crowded(sweep: Sweep, positions: list[float]) -> bool:
    """Whether most rows lie at one end of the slider (rule 35).

    Those that tie at the lowest or highest score are left aside, as no scale would spread them.
    """
    lowest, highest = sweep.signed_range

    def between(low: float, high: float) -> float:
        """The weight of the rows strictly between two signed scores."""
        return sum(
            max(
                one.below[bisect_left(one.scores, high)] - one.below[bisect_right(one.scores, low)],
                0,
            )
            for one in (sweep.positives, sweep.negatives)
        )

    tenth = len(positions) // 10
    low, high = sorted(map(sweep.orient, (positions[tenth], positions[-1 - tenth])))
    at_ends = between(lowest, min(low, highest)), between(max(high, lowest), highest)
    return max(at_ends) > _CROWD * between(lowest, highest)


def _distinct_if_few(sweep: Sweep, most: int = MOST_POSITIONS) -> set[float] | None:
    signed_scores: set[float] = set()
    for scores in (sweep.positives.scores, sweep.negatives.scores):
        index = 0
        while index < len(scores):
            signed_scores.add(scores[index])
            if len(signed_scores) > most:
                return None
            index = bisect_right(scores, scores[index], index)
    return signed_scores


def _round_scores(sweep: Sweep) -> list[float]:
    low, high = (Decimal(repr(end)) for end in sweep.signed_range)
    least, greatest = sweep.score_range
    if least >= 0 and greatest <= 1 and (greatest >= 0.1 or least == greatest):
        start, stop = sorted(Decimal(sweep.orient(end)) for end in (0, 1))
    else:
        margin = 0 if low < high else abs(low) / 10
        start, stop = low - margin, high + margin
    step = round_step((stop - start) / 100)
    if len(sweep) > _FEW_ROWS or not _all_on_grid(sweep, step):
        step = round_step((stop - start) / MOST_POSITIONS)
    # Decimals, because 35 × 0.01 is more than 0.35 in doubles.
    last = max(math.ceil(stop / step), math.floor(high / step) + 1)
    grid = {float(position * step) for position in range(math.floor(start / step), last + 1)}
    if max(grid) <= float(high):
        grid.add(math.nextafter(float(high), math.inf))
    largest = sys.float_info.max
    return sorted({max(-largest, min(score, largest)) for score in grid})


def round_step(least: Decimal) -> Decimal:
    """The first of 1, 2, 5, 10, 20, … times a power of ten that is at least this large."""
    unit = Decimal(1).scaleb(least.adjusted())
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least)


def _all_on_grid(sweep: Sweep, step: Decimal) -> bool:
    scores = chain(sweep.positives.scores, sweep.negatives.scores)
    return all((steps := Decimal(repr(score)) / step) == int(steps) for score in scores)
