"""The thresholds whose cost is within 1% of the lowest (rule 34)."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import compress, count, repeat
from typing import NamedTuple

from metrics_core.metrics.binary.choice import FLAG_NOTHING, Limit, allowed, within
from metrics_core.metrics.binary.ledger import Cuts, Ledger, Tallies

MARGIN = Fraction(1, 100)


class NearBest(NamedTuple):
    """The outermost signed scores that come near the `lowest` cost and meet every limit.

    It `has_gaps` if a threshold between them does not.
    """

    strictest: float
    loosest: float
    lowest: Fraction
    has_gaps: bool


def near_best(ledger: Ledger, corners: Cuts, limits: Sequence[Limit]) -> NearBest | None:
    """None if no threshold meets the limits.

    From one corner to the next only false alarms are added, so the cost never falls, and a limit
    that is broken stays broken. Each stretch is therefore judged by its two ends.
    """
    fit = within(ledger, corners, limits)
    if not fit.signed_scores:
        return None
    costs, (denominator, *_) = Tallies(ledger, fit).ratios("cost")
    lowest = min(costs)
    most = int(lowest * (1 + MARGIN))
    near = list(compress(count(), map(most.__ge__, costs)))
    strictest, last = fit.signed_scores[near[0]], fit.signed_scores[near[-1]]
    negatives = ledger.sweep.negatives.scores

    def qualify(descending: Sequence[float]) -> bool:
        tallies = ledger.at(descending)
        return max(tallies.ratios("cost")[0]) <= most and all(allowed(tallies, limits))

    # Every later corner fails, so the search must stop short of the next one.
    missed, cleared = fit.missed[near[-1]], fit.cleared[near[-1]]
    first = bisect_right(negatives, ledger.sweep.positives.scores[missed - 1]) if missed else 0
    # The top score is a corner itself.
    first = cleared if last == FLAG_NOTHING else first
    edge = bisect_left(negatives, True, first, cleared, key=lambda score: qualify([score]))
    loosest = negatives[edge] if edge < cleared else last
    inner = [score for score in corners.signed_scores if last <= score <= strictest]
    above = map(bisect_right, repeat(negatives), inner[1:])
    ends = {*inner, *(negatives[place] for place in above if place < len(negatives))}
    between = sorted((score for score in ends if score <= strictest), reverse=True)
    return NearBest(strictest, loosest, Fraction(lowest, denominator), not qualify(between))
