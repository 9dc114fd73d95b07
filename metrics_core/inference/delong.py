"""The variance of an AUC, and of a difference of two (DeLong et al. 1988, Biometrics 44).

A row's *placement* is the share of the other class that it is rightly ordered against, a tie
counting half. They are held as twice the number of rows, so that all sums are exact.
A negative's is held as the rows that it is wrongly ordered against, which has the same variance.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, compress, count
from operator import add, mul
from typing import NamedTuple, cast

from metrics_core.formula import Metric, Result, Symbol, Undefined, sqrt
from metrics_core.metrics.binary.areas import AUC
from metrics_core.metrics.binary.ranks import Ranks
from metrics_core.metrics.binary.sweep import OTHER_CLASS, Sweep
from metrics_core.numerics.steps import Steps, listed, packed, slices, summed
from metrics_core.problems import Rule

_Z, _AUC, _SE = Symbol("z"), Symbol("AUC"), Symbol("SE", if_zero="zero.standard_error")
_GAP = Symbol("AUC_1") - Symbol("AUC_2")
_ERROR = sqrt(Symbol("S_+") / Symbol("n_+") + Symbol("S_-") / Symbol("n_-"))

ERROR = Metric("delong_se", _ERROR, rule=Rule.INTERVALS, better=None)
LOW = Metric("delong_low", _AUC - _Z * _SE, rule=Rule.INTERVALS, better=None)
HIGH = Metric("delong_high", _AUC + _Z * _SE, rule=Rule.INTERVALS, better=None)
PAIRED_ERROR = Metric(
    "delong_se", _ERROR, rule=Rule.COMPARISONS, better=None, wording="delong_paired_se"
)
PAIRED_LOW = Metric("delong_low", _GAP - _Z * _SE, rule=Rule.COMPARISONS, better=None)
PAIRED_HIGH = Metric("delong_high", _GAP + _Z * _SE, rule=Rule.COMPARISONS, better=None)
STATISTIC = Metric("delong_z", _GAP / _SE, rule=Rule.COMPARISONS, better=None)
# The ends of each metric's interval, and of a difference's. Gini's are the AUC's, stretched.
ENDS = {
    "auc": (LOW, HIGH),
    "gini": (
        replace(LOW, expression=2 * LOW.expression - 1),
        replace(HIGH, expression=2 * HIGH.expression - 1),
    ),
}
PAIRED_ENDS = {
    "auc": (PAIRED_LOW, PAIRED_HIGH),
    "gini": (
        replace(PAIRED_LOW, expression=2 * PAIRED_LOW.expression),
        replace(PAIRED_HIGH, expression=2 * PAIRED_HIGH.expression),
    ),
}


class Side(NamedTuple):
    """One class's lines, in the table's order, with the sums of their placements and squares."""

    placements: Sequence[int]
    counts: Sequence[int] | None
    rows: int
    total: int
    squares: int

    @property
    def spread(self) -> int:
        """The sum of squares about the mean, times the rows."""
        return self.rows * self.squares - self.total**2


Sides = tuple[Side, Side]


def auc_behind(result: Result) -> float | Undefined:
    """The AUC that a result rests on, which is the result itself unless that is Gini."""
    return result.value if result.inputs is None else AUC.of(result.inputs).value


def placements(ranking: Steps[Ranks], counts: Sequence[int] | None) -> Steps[Sides]:
    """The placements of the positives, then of the negatives. A line stands for `counts` rows."""
    ranks, sides = (yield from ranking), []
    # Packed numbers are quicker to pick at random, but counts may have any size.
    placed = chain(*ranks.placements())
    by_place = cast(Sequence[int], (yield from listed(placed) if counts else packed(placed, "i")))
    for members, own in (
        (ranks.truth, ranks.positives.distinct),
        (ranks.truth.translate(OTHER_CLASS), ranks.negatives.distinct),
    ):
        sizes = None if counts is None else (yield from listed(compress(counts, members)))
        rows, places = int(own.total), compress(ranks.places, members)
        if len(own.scores) == 1:
            only = by_place[next(places)]
            sides.append(Side([only] * members.count(1), sizes, rows, rows * only, rows * only**2))
            continue
        twice = yield from listed(map(by_place.__getitem__, places))
        total = yield from _sum(twice, sizes)
        sides.append(
            Side(twice, sizes, rows, total, (yield from _sum(map(mul, twice, twice), sizes)))
        )
    return sides[0], sides[1]


def unpaired_sides(sweep: Sweep) -> Steps[Sides]:
    """The sums of `placements` without each line's own, which only a difference needs.

    Every row must count once. It takes one pass over the sorted scores, and no ranks.
    """
    positives, negatives = sweep.positives.scores, sweep.negatives.scores
    under: list[int] = []
    through: list[int] = []
    for part in slices(len(positives)):
        some = positives[part]
        within = slice(bisect_left(negatives, some[0]), bisect_right(negatives, some[-1]))
        counts, tied = sweep.negatives.place(some, within)
        under += counts
        for index in tied:
            counts[index] = bisect_right(negatives, some[index], counts[index])
        through += counts
        yield None
    twice, size = list(map(add, under, through)), len(negatives)
    total, squares = sum(twice), (yield from _sum(map(mul, twice, twice), None))
    # The j-th negative's placement is how many of these ends are at most j, and the square of a
    # count is the sum of that many odd numbers.
    ends = sorted(under + through)
    weighted_ends = yield from _sum(map(mul, ends, count(1, 2)), None)
    return (
        Side((), None, len(positives), total, squares),
        Side((), None, size, size * len(ends) - total, size * len(ends) ** 2 - weighted_ends),
    )


def standard_error(sides: Sides, minus: Sides | None = None) -> Steps[Result]:
    """The AUC's standard error, or with `minus` the difference's. Each class needs two rows."""
    values: dict[str, Fraction | int] = {}
    for index, sign in enumerate("+-"):
        own = sides[index]
        rows, spread = own.rows, own.spread
        if minus is not None:
            other = minus[index]
            spread += other.spread
            # Placements that do not vary, as a baseline's, have no covariance.
            if own.spread and other.spread:
                products = yield from _sum(map(mul, own.placements, other.placements), own.counts)
                spread -= 2 * (rows * products - own.total * other.total)
        scale = rows * (rows - 1) * (2 * sides[1 - index].rows) ** 2
        values |= {f"S_{sign}": Fraction(spread, scale), f"n_{sign}": rows}
    return (ERROR if minus is None else PAIRED_ERROR).of(values)


def _sum(terms: Iterable[int], counts: Sequence[int] | None) -> Steps[int]:
    return cast(int, (yield from summed(terms if counts is None else map(mul, terms, counts))))
