"""The points of the ROC and PR curves (rules 5 and 7), thinned for drawing only."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.sweep import SortedScores, Sweep

# Up to this many rows, every threshold is drawn.
DRAWN_IN_FULL = 1000
# Past that, each class moves by at most this share between two drawn points: under a pixel.
DRAWING_STEP = 1 / 300
# PR and a logarithmic axis magnify the top of the ranking, so points there grow by a ratio.
_GROWTH = 1.1


class Point(NamedTuple):
    threshold: float
    counts: Confusion


def points(sweep: Sweep) -> list[Point]:
    """The curve's points, from "flag nothing" through every distinct score."""
    return _points(sweep, sweep.signed_scores())


def drawn_points(sweep: Sweep) -> list[Point]:
    """Some of `points`, chosen so that the line through them keeps the curve's shape."""
    if len(sweep) <= DRAWN_IN_FULL:
        return points(sweep)
    classes = (sweep.positives, sweep.negatives)
    signed_scores = {score for ranked in classes for score in _landmarks(ranked)}
    # The point before a jump matters as much as the one after: it anchors a tie's diagonal.
    before = {_next_above(classes, score) for score in signed_scores} - {math.inf}
    return _points(sweep, sorted(signed_scores | before, reverse=True))


def roc(curve: list[Point]) -> list[tuple[float, float]]:
    """(FPR, TPR) at each point. Empty without both classes."""
    positives, negatives = curve[-1].counts.tp, curve[-1].counts.fp
    if not positives or not negatives:
        return []
    return [(counts.fp / negatives, counts.tp / positives) for _, counts in curve]


def precision_recall(curve: list[Point]) -> list[tuple[float, float]]:
    """(recall, precision) at each point that flags something. Empty without positives."""
    positives = curve[-1].counts.tp
    if not positives:
        return []
    return [(counts.tp / positives, counts.tp / (counts.tp + counts.fp)) for _, counts in curve[1:]]


def _points(sweep: Sweep, signed_scores: list[float]) -> list[Point]:
    scores = [math.inf, *signed_scores]
    return [Point(sweep.orient(score), sweep.at_signed_score(score)) for score in scores]


def _landmarks(ranked: SortedScores) -> Iterator[float]:
    scores = ranked.scores
    if not scores:
        return
    for step in range(round(1 / DRAWING_STEP)):
        yield scores[bisect_right(ranked.below, ranked.total * step * DRAWING_STEP) - 1]
    rank = 1
    while rank <= len(scores):
        yield scores[-rank]
        rank = math.ceil(rank * _GROWTH)


def _next_above(classes: tuple[SortedScores, SortedScores], signed_score: float) -> float:
    higher = [math.inf]
    for ranked in classes:
        index = bisect_right(ranked.scores, signed_score)
        higher += ranked.scores[index : index + 1]
    return min(higher)
