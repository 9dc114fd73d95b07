"""Measures of a resample that rest on the order of its lines, which are sorted only once."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, compress, count, repeat
from operator import mul, ne, neg, not_, sub
from typing import NamedTuple

from metrics_core.inference.bootstrap import Figures, Masses, Measure, ratio
from metrics_core.numerics.steps import (
    Getter,
    Steps,
    ascending,
    getter,
    getters,
    packed,
    running,
    slices,
)
from metrics_core.numerics.sums import total


class _Levels(NamedTuple):
    """Where to read the running totals for a stretch of the positives' distinct scores.

    `tp` also reads the total before the first. `fp_before` is None where no negative ties.
    """

    tp: Getter
    fp: Getter
    fp_before: Getter | None


class _Rise(NamedTuple):
    tp_before: Sequence[float]
    tp: Sequence[float]
    fp_before: Sequence[float]
    fp: Sequence[float]


class _Ranking(NamedTuple):
    positives: Sequence[Getter]
    negatives: Sequence[Getter]
    levels: Sequence[_Levels]

    def rises(self, masses: Masses) -> Steps[tuple[float, float, Iterator[_Rise]]]:
        """The mass of each class, and the counts on either side of each level."""
        tps = yield from running(masses, self.positives)
        fps = yield from running(masses, self.negatives)

        def read(levels: _Levels) -> _Rise:
            tp, fp = levels.tp(tps), levels.fp(fps)
            return _Rise(tp, tp[1:], levels.fp_before(fps) if levels.fp_before else fp, fp)

        return tps[-1], fps[-1], map(read, self.levels)


def areas(truth: Iterable[int], scores: Sequence[float], lower: bool = False) -> Steps[Measure]:
    """`auc` and `ap`. `lower` says that lower scores mean positive."""
    ranking = yield from _ranking(truth, scores, lower)

    def measure(masses: Masses) -> Steps[Figures]:
        positives, negatives, rises = yield from ranking.rises(masses)
        add_up = sum if isinstance(positives + negatives, int) else math.fsum
        twice_wrong: list[float] = []
        precisions = []
        for rise in rises:
            steps = list(map(sub, rise.tp, rise.tp_before))
            twice_wrong.append(add_up(map(mul, steps, rise.fp)))
            tied = rise.fp_before is not rise.fp
            twice_wrong.append(add_up(map(mul, steps, rise.fp_before)) if tied else twice_wrong[-1])
            each = zip(steps, rise.tp, rise.fp, strict=True)
            precisions.append(math.fsum([step * tp / (tp + fp) for step, tp, fp in each if step]))
            yield None
        pairs = 2 * positives * negatives
        return {
            "auc": max(ratio(pairs - total(twice_wrong), pairs), 0.0),
            "ap": min(ratio(math.fsum(precisions), positives), 1.0),
        }

    return measure


def separation(truth: Iterable[int], scores: Sequence[float], lower: bool) -> Steps[Measure]:
    """`ks`. TPR − FPR peaks just after a positive's score, and dips just before one."""
    ranking = yield from _ranking(truth, scores, lower)

    def measure(masses: Masses) -> Steps[Figures]:
        positives, negatives, rises = yield from ranking.rises(masses)

        def gaps(tp: Sequence[float], fp: Sequence[float]) -> Iterator[float]:
            return map(sub, map(mul, tp, repeat(negatives)), map(mul, fp, repeat(positives)))

        widest: float = 0
        for rise in rises:
            dip = min(gaps(rise.tp_before, rise.fp_before))
            widest = max(widest, max(gaps(rise.tp, rise.fp)), -dip)
            yield None
        return {"ks": ratio(widest, positives * negatives)}

    return measure


def macro_auc(truth: Sequence[int], columns: Sequence[Sequence[float]]) -> Steps[Measure]:
    measures = []
    for index, column in enumerate(columns):
        measures.append((yield from areas(map(index.__eq__, truth), column)))

    def measure(masses: Masses) -> Steps[Figures]:
        found = []
        for of_class in measures:
            found.append((yield from of_class(masses))["auc"])
        defined = list(filter(math.isfinite, found))
        return {"macro_auc": ratio(math.fsum(defined), len(defined))}

    return measure


def quantiles(
    values: Sequence[float], shares: Mapping[str, Fraction], *, interpolated: bool
) -> Steps[Measure]:
    """Between the two nearest ranks, or else the first value to reach the share of the weight."""
    order = yield from ascending(range(len(values)), values)
    picks = yield from getters(order)

    def measure(masses: Masses) -> Steps[Figures]:
        totals = yield from running(masses, picks)

        def quantile(share: Fraction) -> float:
            if not interpolated:
                needed = totals[-1] * share.numerator / share.denominator * (1 - 1e-15)
                return values[order[bisect_left(totals, needed, 1) - 1]]
            rank, rest = divmod((totals[-1] - 1) * share.numerator, share.denominator)
            lower = values[order[bisect_right(totals, rank) - 1]]
            upper = values[order[bisect_right(totals, rank + bool(rest)) - 1]]
            return lower + (upper - lower) * (rest / share.denominator)

        return {key: quantile(share) for key, share in shares.items()}

    return measure


def _ranking(truth: Iterable[int], scores: Sequence[float], lower: bool) -> Steps[_Ranking]:
    flags = yield from packed(truth, "b")
    # The most positive line has the lowest key.
    keys = scores if lower else (yield from packed(map(neg, scores)))
    picks, ordered = [], []
    for members in (flags, map(not_, flags)):
        order = yield from ascending((yield from packed(compress(count(), members), "i")), keys)
        picks.append((yield from getters(order)))
        ordered.append((yield from packed(map(keys.__getitem__, order))))
    own, others = ordered
    starts = yield from packed(compress(count(), map(ne, own, chain([math.inf], own))), "i")
    starts.append(len(own))
    levels = []
    for part in slices(len(starts) - 1):
        distinct = list(map(own.__getitem__, starts[part]))
        before = list(map(bisect_left, repeat(others), distinct))
        yield None
        through = list(map(bisect_right, repeat(others), distinct))
        tp = getter(starts[part.start : part.stop + 1])
        levels.append(_Levels(tp, getter(through), None if before == through else getter(before)))
        yield None
    return _Ranking(picks[0], picks[1], levels)
