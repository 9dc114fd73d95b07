"""Each line's influence on AUC, Gini and AP: the derivative of the metric by the line's weight."""

from array import array
from itertools import repeat
from operator import sub, truediv

from metrics_core.formula import Result
from metrics_core.metrics.binary.areas import AP, GINI
from metrics_core.metrics.binary.ranks import Ranks
from metrics_core.metrics.resampling import Influence
from metrics_core.numerics.steps import Steps, batches, packed, summed


def area_influence(ranking: Steps[Ranks], area: Result) -> Steps[Influence]:
    assert area.number is not None
    if area.metric is AP:
        return _ap_influence(ranking, area.number)
    return auc_influence(ranking, doubled=area.metric is GINI)


def auc_influence(ranking: Steps[Ranks], *, doubled: bool = False) -> Steps[Influence]:
    """A line's placement less the AUC, over its class's weight (DeLong et al. 1988)."""
    ranks = yield from ranking
    sides = ranks.negatives.distinct, ranks.positives.distinct
    pairs, by_place = (1 if doubled else 2) * sides[0].total * sides[1].total, array("d")
    # A negative does the better, the fewer positives lie below it.
    for own, placements, scale in zip(sides, ranks.placements(), (-pairs, pairs), strict=True):
        twice = yield from packed(placements)
        mean = (yield from summed(own.weighted(twice))) / own.total
        by_place += yield from packed(map(truediv, map(sub, twice, repeat(mean)), repeat(scale)))
    return Influence(ranks.by_line(by_place))


def _ap_influence(ranking: Steps[Ranks], area: float) -> Steps[Influence]:
    """The derivative of AP = Σ g·TP / (TP + FP) / n₊, where g is the positives' weight at a score.

    A line is flagged at every score up to its own. At each, a negative takes g·TP / (TP + FP)² from
    the sum, and a positive adds g·FP / (TP + FP)². A positive also adds to its own g and to n₊.
    """
    ranks = yield from ranking
    positives, fps = ranks.positives.distinct, ranks.negatives.distinct.above
    gains = positives.weights or repeat(1)
    steps = zip(positives.above, map(fps.__getitem__, ranks.positives.under), gains, strict=False)
    falls, of_positives, fall, rise, size = array("d", [0]), array("d"), 0.0, -area, positives.total
    for batch in batches(steps):
        for tp, fp, gain in batch:
            precision, share = tp / (tp + fp), gain / (tp + fp)
            fall += share * precision
            rise += share - share * precision
            falls.append(-fall / size)
            of_positives.append((precision + rise) / size)
        yield None
    of_negatives = yield from packed(map(falls.__getitem__, ranks.negatives.through))
    return Influence(ranks.by_line(of_negatives + of_positives))
