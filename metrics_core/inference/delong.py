"""The variance of an AUC, and of a difference of two (DeLong et al. 1988, Biometrics 44).

A row's *placement* is the share of the other class that it is rightly ordered against, a tie
counting half. They are held as twice the number of rows, so that all sums are exact.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import compress, repeat
from operator import add, mul, neg, sub
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Symbol, sqrt
from metrics_core.metrics.binary.sweep import OTHER_CLASS, Sweep
from metrics_core.numerics.steps import Steps, batches, listed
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


class Scored(NamedTuple):
    """Unweighted lines, each standing for `counts` rows, and their sweep."""

    truth: bytes
    scores: Sequence[float]
    counts: Sequence[int] | None
    sweep: Sweep


class Side(NamedTuple):
    """One class's lines, in the table's order."""

    placements: Sequence[int]
    counts: Sequence[int] | None
    rows: int


Sides = tuple[Side, Side]


def placements(scored: Scored) -> Steps[Sides]:
    """The placements of the positives, then of the negatives."""
    truth, scores, counts, sweep = scored
    sides = []
    for members, own, other, beaten in (
        (truth, sweep.positives, sweep.negatives, sweep.negatives.below),
        (truth.translate(OTHER_CLASS), sweep.negatives, sweep.positives, sweep.positives.above),
    ):
        twice: list[float] = []
        own_scores = compress(scores, members)
        for signed in batches(map(neg, own_scores) if sweep.lower_is_positive else own_scores):
            first = list(map(bisect_left, repeat(other.scores), signed))
            yield None
            last = map(bisect_right, repeat(other.scores), signed)
            twice += map(add, map(beaten.__getitem__, first), map(beaten.__getitem__, last))
            yield None
        sizes = None if counts is None else (yield from listed(compress(counts, members)))
        sides.append(Side(twice, sizes, int(own.total)))  # type: ignore[arg-type]
    return sides[0], sides[1]


def standard_error(sides: Sides, minus: Sides | None = None) -> Steps[Result]:
    """The AUC's standard error, or with `minus` the difference's. Each class needs two rows."""
    values: dict[str, Fraction | int] = {}
    for index, sign in enumerate("+-"):
        own, counts, rows = sides[index]
        terms = own if minus is None else map(sub, own, minus[index].placements)
        sizes, plain, squares = iter(counts or repeat(1)), 0, 0
        for batch in batches(terms):
            counted = batch if counts is None else list(map(mul, batch, sizes))
            plain += sum(counted)
            squares += sum(map(mul, counted, batch))
            yield None
        scale = rows * (rows - 1) * (2 * sides[1 - index].rows) ** 2
        values |= {f"S_{sign}": Fraction(rows * squares - plain**2, scale), f"n_{sign}": rows}
    return (ERROR if minus is None else PAIRED_ERROR).of(values)
