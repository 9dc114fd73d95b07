"""Reliability bins, and the expected calibration error over them (rule 18)."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, starmap
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Values, absolute
from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.formula.metric import IntervalKind
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.probability.calibration import Probabilities
from metrics_core.metrics.probability.forecasts import probability
from metrics_core.metrics.probability.log_loss import ROWS
from metrics_core.problems import Message, Rule

_SIZE = Symbol("n_k", if_zero="zero.bin")
ECE = Metric(
    "ece",
    Sum("gaps", _SIZE * absolute(Symbol("o_k") - Symbol("p_k")) / ROWS),
    rule=Rule.CALIBRATION,
    better="lower",
    interval=IntervalKind(None, remark=Message("no_interval.ece")),
)
BIN_SIZE = Metric("size", _SIZE, "count", Rule.CALIBRATION, None, "bin_size")
BIN_POSITIVES = Metric("positives", Symbol("n_+"), "count", Rule.CALIBRATION, None, "bin_positives")
MEAN_PREDICTED = Metric(
    "mean_predicted",
    Sum("expected_positives", Symbol("p_i")) / _SIZE,
    "proportion",
    Rule.CALIBRATION,
    None,
)
OBSERVED = Metric("observed", Symbol("n_+") / _SIZE, "proportion", Rule.CALIBRATION, None)


class Edge(NamedTuple):
    """The boundary between two bins, as a probability and as a signed score."""

    p: float
    signed_score: float


class Bin(NamedTuple):
    """The forecasts with p from `low` up to `high`, which only the `last` bin includes.

    `size`, `positives` and `expected_positives` (Σ p) are weighted sums; `rows` is not.
    """

    low: Edge
    high: Edge
    rows: int
    size: float
    positives: float
    expected_positives: Fraction

    @property
    def last(self) -> bool:
        return self.high.signed_score == math.inf

    @property
    def mean_predicted(self) -> Fraction:
        return self.expected_positives / decimal_fraction(self.size)

    @property
    def observed(self) -> Fraction:
        return decimal_fraction(self.positives) / decimal_fraction(self.size)

    def results(self) -> list[Result]:
        values = {"n_k": self.size, "n_+": self.positives}
        expected_positives = Series(self.expected_positives, self.rows, [])
        metrics = (BIN_SIZE, BIN_POSITIVES, MEAN_PREDICTED, OBSERVED)
        return [
            metric.of({**values, "expected_positives": expected_positives}) for metric in metrics
        ]


def equal_width(sweep: Sweep, count: int, reach: float = 1) -> list[Edge]:
    """The inner edges of bins from 0 to `reach`.

    Each is rounded once, so it is the very double that 0.3 is read as; 3 × 0.1 is not.
    """
    shares = (decimal_fraction(reach) * k / count for k in range(1, count))
    return [Edge(float(p), float(p - sweep.lower_is_positive)) for p in shares]


def equal_count(sweep: Sweep, count: int) -> list[Edge]:
    """The inner edges of bins with equal numbers of rows, as nearly as ties allow.

    Edges that meet are merged, so ties can leave fewer bins than were asked for.
    """

    def below(signed_score: float) -> float:
        counts = sweep.at_signed_score(signed_score)
        return (counts.fn + counts.tn) * count

    def nearest(target: float) -> list[float]:
        near: list[float] = []
        for scores in (sweep.negatives.scores, sweep.positives.scores):
            index = bisect_left(scores, target, key=below)
            near += scores[max(index - 1, 0) : index + 1]
        inner = (score for score in near if score > sweep.signed_range[0])
        return sorted(inner, key=lambda score: (abs(below(score) - target), -score))[:1]

    cuts = sorted({cut for k in range(1, count) for cut in nearest(sweep.total * k)})
    return [Edge(float(probability(cut, sweep.lower_is_positive)), cut) for cut in cuts]


def bins(scores: Probabilities, edges: Sequence[Edge], rows: Sweep) -> list[Bin]:
    """The bins between the edges. `rows` is the sweep of the same scores without their weights."""

    def between(low: Edge, high: Edge) -> Bin:
        span = low.signed_score, high.signed_score
        negatives, positives = scores.negatives.between(*span), scores.positives.between(*span)
        row_count, hits = int(sum(weights_between(rows, *span))), positives.weight()
        expected_positives = negatives.expected_positives() + positives.expected_positives()
        return Bin(low, high, row_count, negatives.weight() + hits, hits, expected_positives)

    return list(starmap(between, pairwise([Edge(0.0, -math.inf), *edges, Edge(1.0, math.inf)])))


def histogram(sweep: Sweep, edges: Sequence[Edge]) -> list[tuple[float, float]]:
    """The weight of the positives and of the negatives in each bin."""
    signed_scores = [-math.inf, *(edge.signed_score for edge in edges), math.inf]
    return [weights_between(sweep, low, high) for low, high in pairwise(signed_scores)]


def weights_between(sweep: Sweep, low: float, high: float) -> tuple[float, float]:
    start, stop = sweep.at_signed_score(low), sweep.at_signed_score(high)
    return start.tp - stop.tp, start.fp - stop.fp


def ece(all_bins: Sequence[Bin]) -> Result:
    filled = [one for one in all_bins if one.size]
    n = sum(decimal_fraction(one.size) for one in filled)
    gaps = sum(abs(decimal_fraction(one.positives) - one.expected_positives) for one in filled)
    terms: Iterator[Values] = (
        {"n_k": one.size, "o_k": one.observed, "p_k": one.mean_predicted} for one in filled
    )
    return ECE.of({"gaps": Series.of(Fraction(gaps, n), len(filled), terms), "n": n})
