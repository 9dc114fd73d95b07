"""The areas under the two curves: AUC and average precision (rules 6 and 7)."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain, islice, repeat
from operator import add, mul, sub, truediv
from typing import NamedTuple, TypeVar

from metrics_core import progress
from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, Values
from metrics_core.formula.evaluate import evaluate
from metrics_core.metrics.confusion import RECALL, Confusion
from metrics_core.metrics.sums import terms_shown, total
from metrics_core.metrics.sweep import Sweep

T = TypeVar("T")

_POSITIVES = Symbol("n_+", if_zero="zero.positives")
_NEGATIVES = Symbol("n_-", if_zero="zero.negatives")
_IN_ORDER = Symbol("in_order", word=True)
_TIED = Symbol("tied", word=True)

# The trapezoids under ROC add up to exactly this share of pairs (Fawcett 2006, section 7).
AUC = Metric("auc", (_IN_ORDER + 0.5 * _TIED) / (_POSITIVES * _NEGATIVES), rule=6)
AP = Metric("ap", Sum("steps", (Symbol("R_k") - Symbol("R_k-1")) * Symbol("P_k")), rule=7)
OVER_ALL_THRESHOLDS = (AUC, AP)


class Rises(NamedTuple):
    """The thresholds at which recall rises, which are the distinct scores of the positives.

    They run from low to high. `gained` is the weight of positives at each, or None where that is
    always 1. `cleared` is how many negative rows lie below each, and `shared` lists those at which
    a negative has the same score.
    """

    levels: Sequence[float]
    gained: Sequence[float] | None
    tp: Sequence[float]
    cleared: Sequence[int]
    shared: Sequence[int]

    def times_gained(self, values: Iterable[float]) -> Iterable[float]:
        return values if self.gained is None else map(mul, self.gained, values)


def auc_and_ap(sweep: Sweep) -> tuple[Result, Result]:
    progress.report("areas", 0)
    rises = rises_of(sweep)
    progress.report("areas", 0.5)
    return AUC.of(_pairs(sweep, rises)), AP.of({"steps": _steps(sweep, rises)})


def rises_of(sweep: Sweep) -> Rises:
    positives = sweep.positives
    starts = positives.tie_starts()
    levels: Sequence[float]
    if len(starts) == len(positives.scores):
        levels, tp, gained = positives.scores, positives.above[:-1], positives.weights
    else:
        levels, tp = _pick(positives.scores, starts), _pick(positives.above, starts)
        gained = list(map(sub, tp, chain(islice(tp, 1, None), [0])))
    return Rises(levels, gained, tp, *sweep.negatives.place(levels))


def _pairs(sweep: Sweep, rises: Rises) -> Values:
    negatives = sweep.negatives
    below, scores = negatives.below, negatives.scores
    beaten = rises.cleared if negatives.weights is None else _pick(below, rises.cleared)
    tied = total(
        (rises.gained[k] if rises.gained else 1)
        * (below[bisect_right(scores, rises.levels[k], rises.cleared[k])] - beaten[k])
        for k in rises.shared
    )
    in_order = total(rises.times_gained(beaten))
    sizes = {"n_+": sweep.positives.total, "n_-": negatives.total}
    if isinstance(in_order, float) and 2 * in_order > math.prod(sizes.values()):
        # Sums of weights are rounded. Counted from the nearer end, a perfect order gives exactly 1.
        others = total(rises.times_gained(_pick(negatives.above, rises.cleared)))
        remainder = evaluate(_POSITIVES * _NEGATIVES - others, sizes)
        return {"in_order": remainder, "tied": tied, **sizes}
    return {"in_order": in_order, "tied": tied, **sizes}


def _steps(sweep: Sweep, rises: Rises) -> Series:
    positives, negatives = sweep.positives.total, sweep.negatives
    if not positives:
        no_recall = RECALL.of(Confusion(0, 0, 0, 0).values()).value
        assert isinstance(no_recall, Undefined)
        return Series(no_recall, 0, [])
    fp = (
        map(sub, repeat(negatives.total), rises.cleared)
        if negatives.weights is None
        else _pick(negatives.above, rises.cleared)
    )
    precisions = map(truediv, rises.tp, map(add, rises.tp, fp))
    area = math.fsum(rises.times_gained(precisions)) / total(rises.gained or [positives])
    count = len(rises.levels)
    first, recall_before = [], 0.0
    for level in islice(reversed(rises.levels), terms_shown(count)):
        counts = sweep.at_level(level)
        recall, precision = counts.tp / positives, counts.tp / (counts.tp + counts.fp)
        first.append({"R_k": recall, "R_k-1": recall_before, "P_k": precision})
        recall_before = recall
    return Series(area, count, first)


def _pick(values: Sequence[T], indexes: Sequence[int]) -> list[T]:
    return list(map(values.__getitem__, indexes))
