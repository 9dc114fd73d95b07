"""The best threshold under limits, found exactly (rule 19)."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from operator import neg
from typing import NamedTuple

from metrics_core import progress
from metrics_core.metrics.binary.ledger import Cuts, Ledger, Tallies, count_below
from metrics_core.metrics.binary.sweep import Sweep

FLAG_NOTHING = math.inf
MOST_LISTED = 100
_LOWER_IS_BETTER = ("cost", "alerts", "alert_rate", "fpr")


class Limit(NamedTuple):
    """A bound on the metric of that key. Reaching it exactly meets it; being undefined does not.

    A daily capacity is a bound on the alerts of all the `days` together.
    """

    key: str
    bound: Fraction
    is_minimum: bool
    days: int = 0

    @property
    def name(self) -> str:
        return f"daily_{self.key}" if self.days else self.key

    def per_day(self, amount: Fraction) -> Fraction:
        """An amount as the user gave this limit: for one day, if it is a daily one."""
        return amount / (self.days or 1)

    def met(self, tallies: Tallies) -> list[bool]:
        pairs = zip(*tallies.ratios(self.key), strict=True)
        over, under = self.bound.as_integer_ratio()
        if self.is_minimum:
            return [top * under >= over * bottom and bottom > 0 for top, bottom in pairs]
        return [top * under <= over * bottom and bottom > 0 for top, bottom in pairs]


class Choice(NamedTuple):
    """The best signed score, and lower ones that are `equally_good`. `more` went unlisted."""

    signed_score: float
    equally_good: Sequence[float]
    more: bool


def corners(sweep: Sweep) -> Cuts:
    """The only candidates that can win: flagging nothing, the top score, and positives' scores.

    Any other adds nothing but false alarms to the one before it, which helps no objective or limit.
    """
    scores, top = sweep.positives.scores, sweep.signed_range[1]
    starts = sweep.positives.tie_starts()[::-1]
    first = [FLAG_NOTHING] if top in scores[-1:] else [FLAG_NOTHING, top]
    signed_scores = [*first, *map(scores.__getitem__, starts)]
    missed = [*[len(scores)] * len(first), *starts]
    return Cuts(signed_scores, missed, count_below(sweep.negatives, signed_scores))


def allowed(tallies: Tallies, limits: Sequence[Limit]) -> list[bool]:
    everywhere = [True] * len(tallies.cuts.signed_scores)
    return list(map(all, zip(everywhere, *(limit.met(tallies) for limit in limits), strict=True)))


def within(ledger: Ledger, cuts: Cuts, limits: Sequence[Limit]) -> Cuts:
    """The cuts that meet every limit."""
    for limit in sorted(limits, key=lambda limit: limit.key == "precision"):
        if limit.key == "precision":
            cuts = cuts.where(limit.met(Tallies(ledger, cuts)))
        else:
            cuts = _within_rising(ledger, cuts, limit)
    return cuts


def best_corners(
    ledger: Ledger, cuts: Cuts, objective: str, limits: Sequence[Limit]
) -> list[float]:
    """The signed scores of the allowed cuts at which the objective is best, from high to low."""
    cuts = within(ledger, cuts, limits)
    tops, bottoms = Tallies(ledger, cuts).ratios(objective)
    best = _highest(list(map(neg, tops)) if objective in _LOWER_IS_BETTER else tops, bottoms)
    return [cuts.signed_scores[index] for index in best]


def choose(ledger: Ledger, cuts: Cuts, objective: str, limits: Sequence[Limit]) -> Choice | None:
    """The best of the sweep's `corners`. None if no allowed one has a defined objective."""
    progress.report("choosing", 0)
    winners = best_corners(ledger, cuts, objective, limits)
    progress.report("choosing", 0.5)
    if not winners:
        return None
    tied = (score for corner in winners for score in _plateau(ledger, corner, objective, limits))
    signed_score, *others = islice(tied, MOST_LISTED + 2)
    return Choice(signed_score, others[:MOST_LISTED], len(others) > MOST_LISTED)


def _within_rising(ledger: Ledger, cuts: Cuts, limit: Limit) -> Cuts:
    """Bisects for a limit on alerts, recall or FPR, which only rise as the threshold falls."""

    def past_the_bound(signed_score: float) -> bool:
        return limit.met(ledger.at([signed_score]))[0] == limit.is_minimum

    edge = bisect_left(cuts.signed_scores, True, key=past_the_bound)
    kept = slice(edge, None) if limit.is_minimum else slice(edge)
    return Cuts(cuts.signed_scores[kept], cuts.missed[kept], cuts.cleared[kept])


def _highest(tops: Sequence[int], bottoms: Sequence[int]) -> list[int]:
    """Every index at which the ratio is greatest. Cross-multiplied, so nothing is rounded."""
    best: list[int] = []
    best_top, best_bottom = -1, 0
    for index, (top, bottom) in enumerate(zip(tops, bottoms, strict=True)):
        lead = top * best_bottom - best_top * bottom
        if lead >= 0 and bottom:
            if lead:
                best, best_top, best_bottom = [], top, bottom
            best.append(index)
    return best


def _plateau(
    ledger: Ledger, corner: float, objective: str, limits: Sequence[Limit]
) -> Iterator[float]:
    """A corner, and the scores before the next one whose false alarms change nothing."""
    yield corner
    if corner == FLAG_NOTHING:
        return  # The top score is a corner itself.
    at_corner, scores = ledger.at([corner]), ledger.sweep.negatives.scores
    (best_top,), (best_bottom,) = at_corner.ratios(objective)
    here = at_corner
    while cleared := here.cuts.cleared[0]:
        here = ledger.at([scores[cleared - 1]])
        (top,), (bottom,) = here.ratios(objective)
        as_good = top * best_bottom == best_top * bottom and allowed(here, limits)[0]
        if here.tp != at_corner.tp or not as_good:
            return
        yield here.cuts.signed_scores[0]
