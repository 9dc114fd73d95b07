"""The area under a part of the ROC curve, and McClish's standardised form of it (rule 29).

Both ranges are one problem. The curve is walked from one corner *along* one class, up to a share of
that class, and its height is the share of the other class that was passed. A range of FPR walks
down from the highest score along the negatives, and one of recall up along the positives.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from operator import add, mul, not_, sub
from typing import NamedTuple

from metrics_core.formula import Expression, Metric, Result, Series, Sum, Symbol, Undefined, Values
from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.formula.metric import UNIT_RANGE
from metrics_core.metrics.binary.areas import AUC
from metrics_core.metrics.binary.ranks import Placed, Ranks
from metrics_core.metrics.binary.resampling import ranking_of
from metrics_core.metrics.binary.sweep import SortedScores, Sweep
from metrics_core.metrics.resampling import Influence, Inputs, Resampler, ResampleWeights
from metrics_core.numerics.steps import Steps, packed
from metrics_core.numerics.sums import total
from metrics_core.problems import Rule

_X, _Y = (Symbol("x_k") - Symbol("x_k-1")), (Symbol("y_k") + Symbol("y_k-1"))
_AREA = Sum("trapezoids", _X * _Y / 2)
_WIDTH = Symbol("w", parameter=True)
# McClish 1989, Medical Decision Making 9: the diagonal gives 0.5, and a perfect curve 1.
_STANDARDISED = 0.5 + (Symbol("A", _AREA) - 0.5 * _WIDTH**2) / (2 * _WIDTH - _WIDTH**2)


def _metric(key: str, expression: Expression, wording: str | None = None) -> Metric:
    return Metric(key, expression, rule=Rule.PARTIAL_AUC, wording=wording, limits=UNIT_RANGE)


PARTIAL_AUC = _metric("partial_auc", _AREA)
PARTIAL_AUC_OF_RECALL = _metric("partial_auc", _AREA, "partial_auc_of_recall")
STANDARDISED = _metric("partial_auc_standardised", _STANDARDISED)


class PartialRange(NamedTuple):
    """FPR from 0 to the `limit` or, `of_recall`, recall from the `limit` to 1."""

    limit: float
    of_recall: bool

    @property
    def width(self) -> Fraction:
        limit = decimal_fraction(self.limit)
        return 1 - limit if self.of_recall else limit

    def passed(self, scores: SortedScores) -> Sequence[float]:
        """For each place among ascending scores, the weight that the walk has passed there."""
        return scores.below if self.of_recall else scores.above


class _Walk(NamedTuple):
    """The curve in weights. From `xs[k]` to `xs[k + 1]` it rises from `before[k]` to `after[k]`."""

    xs: Sequence[float]
    before: Sequence[float]
    after: Sequence[float]

    def up_to(self, end: Fraction) -> tuple[int, Fraction, Fraction]:
        """How many steps lie wholly before `end`, the area up to it, and the height there."""
        xs, before, after = self
        whole = bisect_right(xs, end) - 1
        widths = map(sub, xs[1 : whole + 1], xs)
        area = Fraction(total(map(mul, widths, map(add, before, after)))) / 2
        if whole == len(before):
            return whole, area, Fraction(after[-1])
        start, stop, low, high = map(
            Fraction, (*xs[whole : whole + 2], before[whole], after[whole])
        )
        height = low + (high - low) * (end - start) / (stop - start)
        return whole, area + (end - start) * (low + height) / 2, height


def partial_areas(sweep: Sweep, part: PartialRange) -> tuple[Result, Result]:
    """The partial AUC and its standardised form."""
    inputs = {**_inputs(sweep, part), "w": float(part.width)}
    raw, standardised = _metrics(part)
    return raw.of(inputs), standardised.of(inputs)


def partial_inputs(
    truth: Iterable[int], scores: Sequence[float], lower: bool, part: PartialRange
) -> Steps[Resampler]:
    """The resampler. The class that is walked along takes the place of the ranking's positives."""
    along = truth if part.of_recall else map(not_, truth)
    ranking, width = (yield from ranking_of(along, scores, lower != part.of_recall)), part.width

    def resampler(weights: ResampleWeights) -> Steps[Inputs]:
        own, others, stretches = yield from ranking.counts(weights)
        if not own or not others:
            return {"trapezoids": math.nan}
        end, area = width * Fraction(own), Fraction(0)
        for counts in stretches:
            area += _Walk(counts.tp_before, counts.fp_before, counts.fp).up_to(end)[1]
            if counts.tp[-1] >= end:
                break
            yield None
        return {"trapezoids": float(min(area / Fraction(own) / Fraction(others), width))}

    return resampler


def partial_influence(ranking: Steps[Ranks], area: Result, part: PartialRange) -> Steps[Influence]:
    """The derivative of either area by each line's weight.

    A line of the other class raises the curve from where it is passed up to the limit. A line of
    the class walked along adds its own height, and pushes as much out of the range at the limit.
    """
    ranks, inputs, width = (yield from ranking), area.inputs or {}, float(part.width)
    along, other = (ranks.positives, ranks.negatives)[:: 1 if part.of_recall else -1]
    raw, size, others = PARTIAL_AUC.of(inputs).number, along.distinct.total, other.distinct.total
    height = inputs["height"]
    assert raw is not None and isinstance(height, Fraction)
    top, xs = float(height), part.passed(along.distinct)
    slope = 1 / (2 * width - width**2) if area.metric.key == STANDARDISED.key else 1

    def of_along() -> Iterator[float]:
        for *ends, (low, high) in zip(xs, xs[1:], _spans(along, other, part), strict=False):
            inside = _share_inside(min(ends) / size, max(ends) / size, width)
            own = (low + high) / 2 - top if inside == 1 else -(inside**2) * (high - low) / 2
            yield slope * (own + width * top - raw) / size

    def of_other() -> Iterator[float]:
        for start, stop in _spans(other, along, part):
            inside = _share_inside(start, stop, width)
            own = width - (start + stop) / 2 if inside == 1 else inside * (width - start) / 2
            yield slope * (own - raw) / others

    sides = (of_other(), of_along()) if part.of_recall else (of_along(), of_other())
    return Influence(ranks.by_line((yield from packed(chain(*sides)))))


@lru_cache(maxsize=8)
def _metrics(part: PartialRange) -> tuple[Metric, Metric]:
    """The two metrics, with the least and greatest values that they can have in this range."""
    width, raw = float(part.width), PARTIAL_AUC_OF_RECALL if part.of_recall else PARTIAL_AUC
    least = (1 - width) / (2 - width)
    return replace(raw, limits=(0, width)), replace(STANDARDISED, limits=(least, 1))


def _inputs(sweep: Sweep, part: PartialRange) -> Values:
    sizes = {"n_+": sweep.positives.total, "n_-": sweep.negatives.total}
    if isinstance(why := AUC.of({"in_order": 0, "tied": 0, **sizes}).value, Undefined):
        return {"trapezoids": Series(why, 0, [])}
    order = 1 if part.of_recall else -1
    along, other = (sweep.positives, sweep.negatives)[::order]
    along = along.distinct()
    under, tied = other.place(along.scores)
    through = under.copy()
    for index in tied:
        through[index] = bisect_right(other.scores, along.scores[index], under[index])
    heights = [list(map(part.passed(other).__getitem__, at[::order])) for at in (under, through)]
    walk = _Walk(part.passed(along)[::order], *heights[::order])
    size, others = Fraction(along.total), Fraction(other.total)
    end = part.width * size
    whole, area, height = walk.up_to(end)
    count = whole + (walk.xs[whole] < end)
    terms = (
        {
            "x_k-1": Fraction(walk.xs[k]) / size,
            "x_k": min(Fraction(walk.xs[k + 1]), end) / size,
            "y_k-1": Fraction(walk.before[k]) / others,
            "y_k": (height if k == whole else Fraction(walk.after[k])) / others,
        }
        for k in range(count)
    )
    share = min(area / size / others, part.width)
    return {"trapezoids": Series.of(share, count, terms), "height": height / others}


def _spans(own: Placed, other: Placed, part: PartialRange) -> Iterator[list[float]]:
    """For each score, the share of the other class that is passed before it, and after it."""
    passed, size = part.passed(other.distinct), other.distinct.total
    for places in zip(own.under, own.through, strict=True):
        yield sorted(passed[place] / size for place in places)


def _share_inside(start: float, stop: float, width: float) -> float:
    """How much of a step lies before the limit."""
    return 1 if stop <= width else 0 if start >= width else (width - start) / (stop - start)
