"""The inputs of the binary formulas in a resample. The scores are sorted only once."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, repeat
from operator import mul, ne, neg, not_, sub
from typing import NamedTuple

from metrics_core.formula.doubles import ratio
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.resampling import CellSizes, Inputs, Resampler, ResampleWeights
from metrics_core.numerics.sorting import argsort
from metrics_core.numerics.steps import Getter, Steps, cumulative, getter, getters, packed, slices
from metrics_core.numerics.sums import total


class _StepIndexes(NamedTuple):
    """Where to read the running totals for a stretch of the positives' distinct scores.

    `tp` also reads the total before the first. `fp_before` is None where no negative ties.
    """

    tp: Getter
    fp: Getter
    fp_before: Getter | None


class _Counts(NamedTuple):
    tp_before: Sequence[float]
    tp: Sequence[float]
    fp_before: Sequence[float]
    fp: Sequence[float]


class Ranking(NamedTuple):
    """The lines of each class from the most positive down, to total any weights over."""

    positives: Sequence[Getter]
    negatives: Sequence[Getter]
    steps: Sequence[_StepIndexes]

    def counts(self, weights: ResampleWeights) -> Steps[tuple[float, float, Iterator[_Counts]]]:
        """The weight of each class, and the counts on either side of each step of recall."""
        tps = yield from cumulative(weights, self.positives)
        fps = yield from cumulative(weights, self.negatives)

        def read(steps: _StepIndexes) -> _Counts:
            tp, fp = steps.tp(tps), steps.fp(fps)
            return _Counts(tp, tp[1:], steps.fp_before(fps) if steps.fp_before else fp, fp)

        return tps[-1], fps[-1], map(read, self.steps)


def cell_sizes(counts: Confusion) -> CellSizes:
    """The four counts by their cells. Class 1 is the positive one."""
    return {(1, 1): counts.tp, (0, 1): counts.fp, (1, 0): counts.fn, (0, 0): counts.tn}


def four_counts(sizes: CellSizes) -> Inputs:
    size = sizes.get
    tp, fp, fn, tn = size((1, 1), 0), size((0, 1), 0), size((1, 0), 0), size((0, 0), 0)
    classes = {"n_+": tp + fn, "n_-": fp + tn, "n": tp + fp + fn + tn}
    return {"TP": tp, "FP": fp, "FN": fn, "TN": tn, **classes}


def area_inputs(
    truth: Iterable[int], scores: Sequence[float], lower: bool = False
) -> Steps[Resampler]:
    """The resampler for AUC and AP. `lower` says that lower scores mean positive."""
    ranking = yield from ranking_of(truth, scores, lower)

    def resampler(weights: ResampleWeights) -> Steps[Inputs]:
        positives, negatives, stretches = yield from ranking.counts(weights)
        add_up = sum if isinstance(positives + negatives, int) else math.fsum
        unbeaten: list[float] = []
        tied: list[float] = []
        precisions = []
        for counts in stretches:
            gained = list(map(sub, counts.tp, counts.tp_before))
            unbeaten.append(add_up(map(mul, gained, counts.fp)))
            if counts.fp_before is not counts.fp:
                tied.append(unbeaten[-1] - add_up(map(mul, gained, counts.fp_before)))
            each = zip(gained, counts.tp, counts.fp, strict=True)
            precisions.append(math.fsum([step * tp / (tp + fp) for step, tp, fp in each if step]))
            yield None
        return {
            "in_order": max(positives * negatives - total(unbeaten), 0),
            "tied": total(tied),
            "n_+": positives,
            "n_-": negatives,
            "steps": min(ratio(math.fsum(precisions), positives), 1.0),
        }

    return resampler


def ks_inputs(truth: Iterable[int], scores: Sequence[float], lower: bool) -> Steps[Resampler]:
    """The counts where |TPR − FPR| is widest: just after a positive's score, or just before."""
    ranking = yield from ranking_of(truth, scores, lower)

    def resampler(weights: ResampleWeights) -> Steps[Inputs]:
        positives, negatives, stretches = yield from ranking.counts(weights)
        widest: tuple[float, float, float] = (0, 0, 0)
        for counts in stretches:
            for tps, fps, extreme in (
                (counts.tp, counts.fp, max),
                (counts.tp_before, counts.fp_before, min),
            ):
                scaled = map(mul, tps, repeat(negatives)), map(mul, fps, repeat(positives))
                gaps = list(map(sub, *scaled))
                at = gaps.index(extreme(gaps))
                widest = max(widest, (abs(gaps[at]), tps[at], fps[at]))
            yield None
        _, tp, fp = widest
        return {"TP": tp, "FP": fp, "FN": positives - tp, "TN": negatives - fp}

    return resampler


def ranking_of(truth: Iterable[int], scores: Sequence[float], lower: bool) -> Steps[Ranking]:
    flags = yield from packed(truth, "b")
    # The most positive line has the lowest key.
    keys = scores if lower else (yield from packed(map(neg, scores)))
    picks, ordered = [], []
    for members in (flags, map(not_, flags)):
        order = yield from argsort(compress(count(), members), keys)
        picks.append((yield from getters(order)))
        ordered.append((yield from packed(map(keys.__getitem__, order))))
    own, others = ordered
    starts = yield from packed(compress(count(), map(ne, own, chain([math.inf], own))), "i")
    starts.append(len(own))
    steps = []
    for part in slices(len(starts) - 1):
        distinct = list(map(own.__getitem__, starts[part]))
        before = list(map(bisect_left, repeat(others), distinct))
        yield None
        through = list(map(bisect_right, repeat(others), distinct))
        tp = getter(starts[part.start : part.stop + 1])
        fp_before = None if before == through else getter(before)
        steps.append(_StepIndexes(tp, getter(through), fp_before))
        yield None
    return Ranking(picks[0], picks[1], steps)
