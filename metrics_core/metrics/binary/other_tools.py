"""The binary arithmetic of conventions that other tools follow and this site does not."""

import math
from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate, chain
from operator import add, truediv

from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.metrics.binary.areas import recall_steps
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.sweep import SortedScores, Sweep
from metrics_core.numerics.quantiles import weighted_quantile


def strictly_beyond(sweep: Sweep, threshold: float) -> Confusion:
    """The matrix if a score equal to the threshold is negative."""
    return sweep.at_signed_score(math.nextafter(sweep.orient(threshold), math.inf))


def midpoint(sweep: Sweep, threshold: float) -> float:
    """Halfway between the last score flagged and the first one not; infinite at either end."""
    classes = sweep.positives.scores, sweep.negatives.scores
    cuts = [(scores, bisect_left(scores, sweep.orient(threshold))) for scores in classes]
    cleared = [scores[cut - 1] for scores, cut in cuts if cut]
    flagged = [scores[cut] for scores, cut in cuts if cut < len(scores)]
    if not cleared or not flagged:
        return sweep.orient(math.inf if cleared else -math.inf)
    halfway = float((decimal_fraction(max(cleared)) + decimal_fraction(min(flagged))) / 2)
    # Neighbouring doubles have nothing between them.
    return sweep.orient(halfway if halfway > max(cleared) else min(flagged))


def medians_reverse(sweep: Sweep) -> bool:
    """Whether the two classes' medians suggest the other direction. Equal ones suggest "higher"."""
    positive, negative = _median(sweep.positives), _median(sweep.negatives)
    return sweep.lower_is_positive if positive == negative else positive < negative


def pr_areas(sweep: Sweep) -> tuple[float, float]:
    """The area under the PR curve by trapezoids from (0, 1), and with interpolated precision.

    There must be a positive.
    """
    steps, negatives = recall_steps(sweep), sweep.negatives
    fp = list(map(negatives.above.__getitem__, steps.cleared))
    after = list(map(truediv, steps.tp, map(add, steps.tp, fp)))
    # Just before a rise, neither its positives nor the negatives tied with them are flagged.
    for k in steps.shared:
        past_ties = bisect_right(negatives.scores, steps.signed_scores[k], steps.cleared[k])
        fp[k] = negatives.above[past_ties]
    tp = steps.tp[1:]
    before = chain(map(truediv, tp, map(add, tp, fp)), [0.0 if fp[-1] else 1.0])
    trapezoids = math.fsum(steps.times_gained(map(add, after, before))) / 2
    interpolated = math.fsum(steps.times_gained(accumulate(after, max)))
    return trapezoids / sweep.positives.total, interpolated / sweep.positives.total


def _median(ranked: SortedScores) -> float:
    """Midway between the scores that reach half the weight from below and from above."""
    ends = (ranked.scores, ranked.below), (ranked.scores[::-1], ranked.above[::-1])
    half = Fraction(1, 2)
    return sum(weighted_quantile(x.__getitem__, running, half).lower / 2 for x, running in ends)
