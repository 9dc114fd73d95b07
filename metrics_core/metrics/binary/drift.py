"""The population stability index (PSI), and the alerts a day (rule 33)."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, pairwise
from operator import neg

from metrics_core.formula import Metric, Result, Series, Symbol, Undefined
from metrics_core.formula.expression import Sum, ln
from metrics_core.formula.metric import FROM_ZERO, IntervalKind
from metrics_core.metrics.binary.sweep import SortedScores, Sweep
from metrics_core.numerics.quantiles import Ordered
from metrics_core.problems import Message, Rule

_DECILES = 10
_ACTUAL, _EXPECTED = Symbol("a"), Symbol("e")
_NO_INTERVAL = IntervalKind(None, remark=Message("no_interval.psi"))

PSI = Metric(
    "psi",
    Sum("bins", (_ACTUAL - _EXPECTED) * ln(_ACTUAL / _EXPECTED)),
    rule=Rule.PERIODS,
    better="lower",
    interval=_NO_INTERVAL,
    limits=FROM_ZERO,
)
PSI_BY_CHANCE = Metric(
    "psi_by_chance",
    (Symbol("B") - 1) * (1 / Symbol("n") + 1 / Symbol("m")),
    rule=Rule.PERIODS,
    better=None,
    interval=_NO_INTERVAL,
    limits=FROM_ZERO,
)
ALERTS_PER_DAY = Metric(
    "alerts_per_day",
    Symbol("period_alerts", word=True) / Symbol("days_with_rows", word=True),
    "money_rate",
    Rule.TIME,
    better=None,
    interval=IntervalKind(None),
    limits=FROM_ZERO,
)


def decile_edges(sweep: Sweep, *, counted: bool) -> list[float]:
    """The distinct deciles of the scores. Weights that are `counted` are numbers of rows."""
    positives, negatives = sweep.positives, sweep.negatives
    signed_scores = positives.scores + negatives.scores
    scores = list(map(neg, signed_scores) if sweep.lower_is_positive else signed_scores)
    if positives.weights is None or negatives.weights is None:
        # Each class is in order already, so this only merges them.
        ordered = Ordered(sorted(scores))
    else:
        ordered = Ordered.of(scores, [*chain(positives.weights, negatives.weights)], counted)
    shares = (Fraction(tenths, _DECILES) for tenths in range(1, _DECILES))
    return sorted({ordered.quantile(share).value for share in shares})


def bin_shares(sweep: Sweep, edges: Sequence[float]) -> list[float]:
    """The share of the scores in each bin, from the lowest up. A bin holds its lower edge."""

    def in_bins(ranked: SortedScores) -> list[float]:
        scores = ranked.scores
        if sweep.lower_is_positive:
            places = [len(scores), *(bisect_right(scores, -edge) for edge in edges), 0]
        else:
            places = [0, *(bisect_left(scores, edge) for edge in edges), len(scores)]
        runs = (slice(*sorted(ends)) for ends in pairwise(places))
        # Summed bin by bin, since a difference of running totals could lose a light one.
        weights = ranked.weights
        return [run.stop - run.start if weights is None else sum(weights[run]) for run in runs]

    by_class = zip(in_bins(sweep.positives), in_bins(sweep.negatives), strict=True)
    return [(positives + negatives) / sweep.total for positives, negatives in by_class]


def psi(actual: Sequence[float], expected: Sequence[float]) -> Result:
    """The index of two sets of shares. A bin that is empty in both adds nothing.

    >>> round(psi([0.75, 0.25, 0], [0.5, 0.5, 0]).value, 4)
    0.2747
    """
    pairs = [(a, e) for a, e in zip(actual, expected, strict=True) if a or e]
    if not all(map(all, pairs)):
        side = "period" if any(not a for a, _ in pairs) else "reference"
        return PSI.undefined(Undefined(Message(f"undefined.psi_empty_in_{side}")))
    total = math.fsum((a - e) * math.log(a / e) for a, e in pairs)
    return PSI.of({"bins": Series.of(total, len(pairs), ({"a": a, "e": e} for a, e in pairs))})


def psi_by_chance(actual: Sequence[float], expected: Sequence[float], n: float, m: float) -> Result:
    """The mean index of two samples of `n` and `m` rows from one distribution."""
    bins = sum(map(any, zip(actual, expected, strict=True)))
    return PSI_BY_CHANCE.of({"B": bins, "n": n, "m": m})
