"""The areas under the two curves: AUC, Gini and average precision (rules 6, 7 and 29)."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from operator import add, mul, sub, truediv
from typing import NamedTuple, TypeVar

from metrics_core import progress
from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, Values
from metrics_core.formula.evaluate import evaluate
from metrics_core.formula.metric import DELONG, SIGNED_RANGE, UNIT_RANGE
from metrics_core.metrics.binary.confusion import RECALL, Confusion
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.numerics.sums import total
from metrics_core.problems import Rule

T = TypeVar("T")

_POSITIVES = Symbol("n_+", if_zero="zero.positives")
_NEGATIVES = Symbol("n_-", if_zero="zero.negatives")
_IN_ORDER = Symbol("in_order", word=True)
_TIED = Symbol("tied", word=True)

# The trapezoids under ROC add up to exactly this share of pairs (Fawcett 2006, section 7).
AUC = Metric(
    "auc",
    (_IN_ORDER + 0.5 * _TIED) / (_POSITIVES * _NEGATIVES),
    rule=Rule.AUC,
    interval=DELONG,
    limits=UNIT_RANGE,
)
AP = Metric(
    "ap",
    Sum("steps", (Symbol("R_k") - Symbol("R_k-1")) * Symbol("P_k")),
    rule=Rule.AP,
    limits=UNIT_RANGE,
)
OVER_ALL_THRESHOLDS = (AUC, AP)
# It takes the inputs of the AUC.
GINI = Metric(
    "gini",
    2 * Symbol("AUC", AUC.expression) - 1,
    rule=Rule.PARTIAL_AUC,
    interval=DELONG,
    limits=SIGNED_RANGE,
)


class RecallSteps(NamedTuple):
    """The thresholds at which recall rises, which are the distinct scores of the positives.

    They run from low to high. `gained` is the weight of positives at each, or None where that is
    always 1. `cleared` is how many negative rows lie below each, and `shared` lists those at which
    a negative has the same score.
    """

    signed_scores: Sequence[float]
    gained: Sequence[float] | None
    tp: Sequence[float]
    cleared: Sequence[int]
    shared: Sequence[int]

    def times_gained(self, values: Iterable[float]) -> Iterable[float]:
        return values if self.gained is None else map(mul, self.gained, values)


def auc_and_ap(sweep: Sweep) -> tuple[Result, Result]:
    progress.report("areas", 0)
    steps = recall_steps(sweep)
    progress.report("areas", 0.5)
    return AUC.of(_pairs(sweep, steps)), AP.of({"steps": _steps(sweep, steps)})


def recall_steps(sweep: Sweep) -> RecallSteps:
    positives = sweep.positives
    starts = positives.tie_starts()
    signed_scores: Sequence[float]
    if len(starts) == len(positives.scores):
        signed_scores, tp, gained = positives.scores, positives.above[:-1], positives.weights
    else:
        signed_scores, tp = _pick(positives.scores, starts), _pick(positives.above, starts)
        gained = list(map(sub, tp, chain(islice(tp, 1, None), [0])))
    return RecallSteps(signed_scores, gained, tp, *sweep.negatives.place(signed_scores))


def _pairs(sweep: Sweep, steps: RecallSteps) -> Values:
    negatives = sweep.negatives
    below, scores = negatives.below, negatives.scores
    beaten = steps.cleared if negatives.weights is None else _pick(below, steps.cleared)
    tied = total(
        (steps.gained[k] if steps.gained else 1)
        * (below[bisect_right(scores, steps.signed_scores[k], steps.cleared[k])] - beaten[k])
        for k in steps.shared
    )
    in_order = total(steps.times_gained(beaten))
    sizes = {"n_+": sweep.positives.total, "n_-": negatives.total}
    if isinstance(in_order, float) and 2 * in_order > math.prod(sizes.values()):
        # Sums of weights are rounded. Counted from the nearer end, a perfect order gives exactly 1.
        others = total(steps.times_gained(_pick(negatives.above, steps.cleared)))
        remainder = evaluate(_POSITIVES * _NEGATIVES - others, sizes)
        return {"in_order": remainder, "tied": tied, **sizes}
    return {"in_order": in_order, "tied": tied, **sizes}


def _steps(sweep: Sweep, steps: RecallSteps) -> Series:
    positives, negatives = sweep.positives.total, sweep.negatives
    if not positives:
        no_recall = RECALL.of(Confusion(0, 0, 0, 0).values()).value
        assert isinstance(no_recall, Undefined)
        return Series(no_recall, 0, [])
    fp = (
        map(sub, repeat(negatives.total), steps.cleared)
        if negatives.weights is None
        else _pick(negatives.above, steps.cleared)
    )
    precisions = map(truediv, steps.tp, map(add, steps.tp, fp))
    area = math.fsum(steps.times_gained(precisions)) / total(steps.gained or [positives])

    def terms() -> Iterator[Values]:
        recall_before = 0.0
        for tp, fp, _, _ in map(sweep.at_signed_score, reversed(steps.signed_scores)):
            yield {"R_k": tp / positives, "R_k-1": recall_before, "P_k": tp / (tp + fp)}
            recall_before = tp / positives

    return Series.of(area, len(steps.signed_scores), terms())


def _pick(values: Sequence[T], indexes: Sequence[int]) -> list[T]:
    return list(map(values.__getitem__, indexes))
