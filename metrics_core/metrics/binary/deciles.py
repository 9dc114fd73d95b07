"""The decile table: ten bands of about equal weight, from the highest score down (rule 35)."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from metrics_core.metrics.binary.confusion import PRECISION, RECALL, Confusion
from metrics_core.metrics.binary.decision import KS, LIFT
from metrics_core.metrics.binary.sweep import SUMMING_ERROR, Sweep

BANDS = 10


class Band(NamedTuple):
    """One band, whose scores run from `first_score` to `threshold`. None is undefined.

    `rows` counts its rows. Its `weight`, its `positives` and all the rest are weighted. The
    cumulative values and `ks` are those at the `threshold`, which flags the bands down to this one.
    """

    band: int
    first_score: float
    threshold: float
    rows: float
    weight: float
    positives: float
    rate: float | None
    lift: float | None
    cumulative_recall: float | None
    cumulative_lift: float | None
    ks: float | None

    def fields(self) -> dict[str, object]:
        return self._asdict()


def bands(sweep: Sweep, unweighted: Sweep) -> list[Band]:
    """The bands of a sweep. `unweighted` has the same scores, and counts their rows.

    >>> ranked = Sweep.of(bytes([1, 0, 1, 0]), [0.9, 0.4, 0.4, 0.4])
    >>> [(band.rows, band.lift) for band in bands(ranked, ranked)]
    [(1, 2.0), (3, 0.6666666666666666)]
    """
    cuts = sorted({math.inf, *_cuts(sweep)}, reverse=True)
    return [
        _band(number, sweep, unweighted, *edges) for number, edges in enumerate(pairwise(cuts), 1)
    ]


def _cuts(sweep: Sweep) -> Iterator[float]:
    """For each tenth, the signed score that flags most nearly that much; of two, the lower."""
    whole = Fraction(sweep.total)
    # An edge that is as near but for rounding counts as equally near.
    slack = 0 if isinstance(sweep.total, int) else whole * Fraction(SUMMING_ERROR)
    for tenths in range(1, BANDS):
        wanted = whole * tenths / BANDS
        over = sweep.signed_score_flagging(wanted)
        under = sweep.signed_score_within(wanted)
        excess = Fraction(_flagged(sweep, over)) - wanted
        yield over if excess <= wanted - Fraction(_flagged(sweep, under)) + slack else under
    yield sweep.signed_range[0]


def _band(number: int, sweep: Sweep, unweighted: Sweep, above: float, lowest: float) -> Band:
    before, so_far = sweep.at_signed_score(above), sweep.at_signed_score(lowest)
    tp, fp = so_far.tp - before.tp, so_far.fp - before.fp
    # The matrix of a rule that flags this band alone.
    alone = Confusion(tp, fp, before.tp + so_far.fn, before.fp + so_far.tn).values()
    highest = max(
        one.scores[index - 1]
        for one in (sweep.positives, sweep.negatives)
        if (index := bisect_left(one.scores, above))
    )
    return Band(
        number,
        sweep.orient(highest),
        sweep.orient(lowest),
        _flagged(unweighted, lowest) - _flagged(unweighted, above),
        tp + fp,
        tp,
        *(metric.of(alone).number for metric in (PRECISION, LIFT)),
        *(metric.of(so_far.values()).number for metric in (RECALL, LIFT, KS)),
    )


def _flagged(sweep: Sweep, signed_score: float) -> float:
    counts = sweep.at_signed_score(signed_score)
    return counts.tp + counts.fp
