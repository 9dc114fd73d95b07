"""The arithmetic of conventions that other tools follow and this site does not."""

import math
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, chain, islice, repeat
from operator import add, ge, truediv

from metrics_core.formula import Undefined
from metrics_core.formula.expression import Exact
from metrics_core.metrics.binary.areas import recall_steps
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.sweep import Ranked, Sweep
from metrics_core.metrics.probability.forecasts import as_typed
from metrics_core.metrics.ranking.definitions import Top, Totals
from metrics_core.metrics.ranking.lists import discounts, running_dcg
from metrics_core.metrics.regression.errors import Errors

EPSILON = sys.float_info.epsilon


def strictly_beyond(sweep: Sweep, threshold: float) -> Confusion:
    """The matrix if a score equal to the threshold is negative."""
    return sweep.at_signed_score(math.nextafter(sweep.orient(threshold), math.inf))


def midpoint(sweep: Sweep, threshold: float) -> float:
    """Halfway between the last score flagged and the first one not; infinite at either end."""
    signed_score = sweep.orient(threshold)
    cuts = [
        (r.scores, bisect_left(r.scores, signed_score)) for r in (sweep.positives, sweep.negatives)
    ]
    cleared = [scores[cut - 1] for scores, cut in cuts if cut]
    flagged = [scores[cut] for scores, cut in cuts if cut < len(scores)]
    if not cleared or not flagged:
        return sweep.orient(math.inf if cleared else -math.inf)
    halfway = float((as_typed(max(cleared)) + as_typed(min(flagged))) / 2)
    # Neighbouring doubles have nothing between them.
    return sweep.orient(halfway if halfway > max(cleared) else min(flagged))


def medians_reverse(sweep: Sweep) -> bool:
    """Whether the two classes' medians suggest the other direction. Equal ones suggest "higher"."""
    positive, negative = _median(sweep.positives), _median(sweep.negatives)
    return sweep.lower_is_positive if positive == negative else positive < negative


def _median(ranked: Ranked) -> float:
    half = ranked.below[-1] / 2
    middle = (bisect_left(ranked.below, half), bisect_right(ranked.below, half))
    return sum(ranked.scores[index - 1] / 2 for index in middle)


def pr_areas(sweep: Sweep) -> tuple[float, float]:
    """By trapezoids from (0, 1), and under the best precision at each recall or a higher one.

    There must be a positive.
    """
    steps, negatives = recall_steps(sweep), sweep.negatives
    fp = list(map(negatives.above.__getitem__, steps.cleared))
    after = list(map(truediv, steps.tp, map(add, steps.tp, fp)))
    # Just before a rise, neither its positives nor the negatives tied with them are flagged.
    for k in steps.shared:
        fp[k] = negatives.above[
            bisect_right(negatives.scores, steps.signed_scores[k], steps.cleared[k])
        ]
    tp = steps.tp[1:]
    before = chain(map(truediv, tp, map(add, tp, fp)), [0.0 if fp[-1] else 1.0])
    trapezoids = math.fsum(steps.times_gained(map(add, after, before))) / 2
    interpolated = math.fsum(steps.times_gained(accumulate(after, max)))
    return trapezoids / sweep.positives.total, interpolated / sweep.positives.total


def mean_of_defined(values: Sequence[float | Undefined], weights: Sequence[Exact]) -> float | None:
    """None if no weight is left."""
    pairs = zip(values, weights, strict=True)
    kept = [(Fraction(v), Fraction(w)) for v, w in pairs if not isinstance(v, Undefined)]
    weight = sum(w for _, w in kept)
    return float(sum(v * w for v, w in kept) / weight) if weight else None


def floored_mape(errors: Errors) -> float:
    """As a ratio over all rows, with no truth taken as smaller than machine epsilon."""
    floored = map(max, map(abs, errors.truth), repeat(EPSILON))
    ratios = list(map(truediv, errors.sizes, floored))
    summed = errors.summing.total(ratios, max(ratios))
    if not isinstance(summed, float | Fraction):
        return math.inf
    return float(Fraction(summed) / Fraction(errors.weight))


def ties_by_name(top: Top, names: Sequence[str], depth: int) -> Totals:
    """Each list's totals down to `depth`, with tied items in descending order of their `names`."""
    lists, least = top.lists, top.relevance.least
    divisors = discounts(min(depth, max(top.lengths)))
    hits, dcg = list(top.mean.hits), list(top.mean.dcg)
    for query, rows in enumerate(lists.rows):
        if top.worst.hits[query] is top.best.hits[query]:
            continue  # No order of its ties makes a difference.
        reach = lists.tie_at(query, min(depth, len(rows)) - 1).stop
        ordered = sorted(rows[:reach], key=names.__getitem__, reverse=True)
        ordered.sort(key=lists.keys.__getitem__)
        gains = list(map(lists.gains.__getitem__, islice(ordered, depth)))
        hits[query] = list(accumulate(map(ge, gains, repeat(least)), initial=0))
        dcg[query] = running_dcg(gains, divisors)
    return Totals(hits, dcg)
